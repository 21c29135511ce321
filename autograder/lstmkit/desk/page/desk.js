// Switches the report's controls on, and keeps its sections up with the marks.

const CHANGING_SECTIONS = ["review", "marks", "questions", "misconceptions", "unnamed", "students", "written"];
const staleSections = new Set();

changes.addEventListener("news", ({ detail: news }) => {
  Object.assign(data, news.overview);
  if (news.changes) {
    const { students, verdicts, written } = news.changes;
    data.written = written;
    for (const [position, marks] of Object.entries(students)) Object.assign(data.students[position], marks);
    for (const [position, own] of Object.entries(verdicts)) {
      for (const [question, verdict] of Object.entries(own)) {
        data.students[position].questions[question] = data.verdicts.length;
        data.verdicts.push(verdict);
      }
    }
  }
  if (news.changes || news.overview) changes.dispatchEvent(new Event("change"));
});

/** Not behind a dialog, where it would only slow the keys, nor under the hands of somebody who is using it. */
function redrawSections() {
  if (document.querySelector("dialog[open]")) return;
  summaryLine.textContent = summaryText();
  for (const { id, draw } of SECTIONS.filter((section) => staleSections.has(section.id))) {
    const old = document.getElementById(id).lastElementChild;
    const inputs = [...old.querySelectorAll("input")];
    if (inputs.includes(document.activeElement)) continue;
    const focusedId = old.contains(document.activeElement) && document.activeElement.title;
    const fresh = el("div", draw());
    old.replaceWith(fresh);
    staleSections.delete(id);
    restoreInputs(inputs, fresh);
    if (focusedId) [...fresh.querySelectorAll(".name")].find(({ title }) => title === focusedId)?.focus({ preventScroll: true });
  }
}

function restoreInputs(inputs, fresh) {
  inputs.forEach(({ type, value, checked }, n) => {
    const input = fresh.querySelectorAll("input")[n];
    if (input?.type !== type) return;
    if (checked) input.click();
    else if (type === "search" && value) Object.assign(input, { value }).dispatchEvent(new Event("input"));
  });
}

const pageStatus = el("div.status");
const statusHomes = new Map([[studentDialog, reviewStatus], [markingDialog, markingStatus]]);

/** What is behind a dialog cannot be read or pressed, so the status goes where the TA is. */
function placeStatus() {
  (statusHomes.get(document.querySelector("dialog[open]")) ?? pageStatus).append(saveStatus, saveTrouble);
  redrawSections();
}

const openFirstUnmarked = () => {
  const isWaiting = ({ id }) => answersToMark().some((submission) => writtenScore(firstMember(submission), id) === null);
  openMarking((data.written.find(isWaiting) ?? data.written[0]).id);
};

document.querySelector("header").append(
  el("p.row.keys",
    data.entry && keyButton("p", _("Enter the papers"), () => location.assign(data.entry)),
    keyButton("r", _("Review the flagged students"), reviewNext),
    data.written.length > 0 && keyButton("w", _("Mark the written answers"), openFirstUnmarked),
    sectionNames.length > 1 && withKey("f", sectionLabel)),
  pageStatus);
sectionMenu.addEventListener("keydown", ({ key }) => key === "Escape" && sectionMenu.blur());
document.querySelector("#review > p").textContent = _("Open a name to see the code and the feedback, and to settle the mark.");
document.querySelector("#written > p").replaceChildren(...data.written.map(({ id }) =>
  el("button", { onclick: () => openMarking(id) }, _("Mark {question}", { question: id }))));
document.body.append(markingDialog);

for (const dialog of statusHomes.keys()) new MutationObserver(placeStatus).observe(dialog, { attributeFilter: ["open"] });
changes.addEventListener("change", () => {
  CHANGING_SECTIONS.forEach((id) => staleSections.add(id));
  redrawSections();
});
placeStatus();
showStatus();
setTimeout(poll, POLL_MS);

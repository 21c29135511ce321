// The oral check. Its dialog shows no mark or note, so that the student can look at the screen.

const ORAL_QUESTIONS = 3;
const oralTitle = el("h2", { id: "oral-title" });
const oralBody = el("div", { id: "oral-questions", ariaLive: "polite" });
const showAnswers = () => {
  const folds = [...oralBody.querySelectorAll("details")];
  const open = folds.some((fold) => !fold.open);
  for (const fold of folds) fold.open = open;
};
const oralDialog = el("dialog", { id: "oral", tabIndex: -1 },
  el("div.head", el("form.row.spread", { method: "dialog" }, oralTitle,
    el("span.row", keyButton("a", _("Show or hide the answers"), showAnswers), el("button", _("Close"))))),
  oralBody);
oralDialog.setAttribute("aria-labelledby", oralTitle.id);
let examined; // the student whose check is in the dialog

function oralCard({ call, case: special, lines, rewrite, question, answer }, n) {
  const { line, before, old, after } = rewrite;
  const code = lines.map(([number, text]) => [number === line ? [before, el("mark", old), after] : text, "\n"]);
  return el("div.beside.card", codeBlock(code),
    el("div",
      el("p.asked", `${n + 1}. `, withCode(question)),
      el("p.muted", _("The call:"), " ", el("code", call), special && [" (", withCode(special), ")"]),
      el("details", withKey(String(n + 1), el("summary", _("Answer"))), el("p", withCode(answer)))));
}

function oralContents({ questions, problem }) {
  if (problem) return [el("p.bad.prose", withCode(problem))];
  const tooLittle = questions.length === 0
    ? _("There is too little of their own code that runs to make a question from.")
    : _("There is too little of their own code that runs to make more questions from.");
  return [
    ...questions.map(oralCard),
    questions.length < ORAL_QUESTIONS && el("p.warn", tooLittle),
    questions.length > 0 && el("p.muted", _("Ask why, too. The answers come from running this code, right or wrong. Nothing here changes a mark.")),
  ];
}

async function openOral() {
  const student = reviewed;
  examined = student;
  oralTitle.textContent = _("Oral check") + ": " + nameOf(student);
  oralBody.replaceChildren(el("p.muted", _("Running their code…")));
  studentDialog.close();
  oralDialog.showModal();
  oralDialog.focus();
  const request = fetch("oral", { method: "POST", body: JSON.stringify(asStudent(student)) });
  const check = await request.then((response) => response.json()).catch(() => ({ problem: NO_SERVER }));
  if (examined !== student) return;
  oralBody.replaceChildren(el("div", oralContents(check)));
  for (const mark of oralBody.querySelectorAll("mark")) {
    const block = mark.parentElement;
    block.scrollTop = mark.offsetTop - block.clientHeight / 2;
  }
}

oralDialog.addEventListener("close", () => {
  if (oralDialog.open) return;
  showStudent(examined, []);
  studentDialog.focus();
});
const hasCode = ({ code }) => Object.keys(code).length > 0;
if (data.students.some(hasCode)) reviewCount.before(keyButton("v", _("Oral check"), openOral));
document.body.append(oralDialog);

// Sends edits one at a time, and takes in what has changed. Nothing shows as saved before the server says so.

const POLL_MS = 1000;
const NO_SERVER = _("The desk has stopped. Run `lstmkit review` again, and open the address that it prints.");

const seen = { grading: data.desk.grading, revision: data.desk.revision, settled: data.desk.settled };
const link = { waiting: 0, problem: data.desk.problem, isGone: false, isRegraded: false, unsaved: [] };
const changes = new EventTarget(); // "news" follows each answer, "change" new marks, and "idle" the last of the waiting saves
let exchanges = Promise.resolve();

const saveStatus = el("span", { id: "save-status", role: "status" });
const saveTrouble = el("div", { id: "save-trouble", role: "alert" });

function statusWords() {
  if (link.waiting > 0) return ["muted", _("Saving…")];
  if (link.unsaved.length > 0) return ["bad", _("Not saved")];
  if (link.isGone || link.problem || link.isRegraded) return ["bad", _("Not up to date")];
  return ["good", seen.settled === seen.revision ? _("Saved. The gradebook and pages are up to date.") : _("Saved. Updating the gradebook and pages…")];
}

let shownTrouble;
function showStatus() {
  const [tone, words] = statusWords();
  if (saveStatus.textContent !== words) Object.assign(saveStatus, { className: tone, textContent: words });
  const lines = [
    link.isGone ? NO_SERVER : link.problem,
    link.isRegraded && _("The class was graded again. Reload the page to see the new marks."),
  ].filter(Boolean);
  const trouble = JSON.stringify([lines, link.unsaved]);
  if (trouble === shownTrouble) return;
  shownTrouble = trouble;
  const dismiss = () => {
    link.unsaved = [];
    showStatus();
  };
  saveTrouble.replaceChildren(el("div",
    lines.map((line) => el("p.bad", withCode(line))),
    link.unsaved.map(({ what, why }) => el("p.prose", el("b.bad", _("Not saved"), ": "), what, " ", el("span.bad", withCode(why)))),
    link.unsaved.length > 0 && el("button", { onclick: dismiss }, _("Dismiss"))));
}

function takeIn(news) {
  Object.assign(link, { problem: news.problem, isRegraded: news.grading !== seen.grading });
  if (link.isRegraded) return;
  Object.assign(seen, { revision: news.revision, settled: news.settled });
  changes.dispatchEvent(new CustomEvent("news", { detail: news }));
}

/** Gives the reason why `edit` was not saved, or nothing. */
async function exchange(edit) {
  let news;
  try {
    const response = await fetch("news", { method: "POST", body: JSON.stringify({ seen, edit }) });
    if (!response.ok && response.status !== 403) return `HTTP ${response.status}`;
    news = await response.json();
  } catch {
    link.isGone = true;
    return NO_SERVER;
  }
  link.isGone = false;
  takeIn(news);
  return news.refusal;
}

/** `makeEdit` is called when the edits before it are done. `what` names it, with any typed words, should it fail. */
function save(what, makeEdit) {
  link.waiting += 1;
  showStatus();
  exchanges = exchanges.then(async () => {
    const why = await exchange(makeEdit());
    if (why) link.unsaved.push({ what, why });
    link.waiting -= 1;
    showStatus();
    if (link.waiting === 0) changes.dispatchEvent(new Event("idle"));
    return !why;
  });
  return exchanges;
}

const askForNews = () => (exchanges = exchanges.then(() => exchange()));

async function poll() {
  await askForNews();
  showStatus();
  const isAtRest = link.waiting === 0 && link.unsaved.length === 0 && !isTyping(document.activeElement);
  if (link.isRegraded && isAtRest) location.reload();
  else setTimeout(poll, link.isGone ? 5 * POLL_MS : POLL_MS);
}

const asStudent = ({ id, digest }) => ({ id, digest });

addEventListener("beforeunload", (event) => {
  document.activeElement?.blur(); // which saves what is being typed
  if (link.waiting > 0 || link.unsaved.length > 0) event.preventDefault();
});

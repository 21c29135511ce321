// Finds a sheet by its code, or its student's number or name, and puts the page together.

const MOST_MATCHES = 8;
const lines = new Map();
let matches = [];
let chosen = -1; // among the matches, by the arrow keys

const finder = el("input", { id: "finder", type: "search", autocomplete: "off", placeholder: _("Code, student number or name"), ariaLabel: _("Code, student number or name") });
const matchList = el("div", { id: "matches" });
const progress = el("span.muted", { id: "progress" });
const warning = el("p.warn", { role: "alert" });

function allSheets() {
  const used = new Set([...lines.values()].map(({ code }) => code));
  const spares = data.spares.filter((code) => !used.has(code)).map((code) => ({ code, id: "", name: _("Spare sheet"), filled: 0 }));
  return [...lines.values(), ...spares];
}

/** A whole code or number outranks a part of one. */
function sheetsFor(query) {
  const sheets = allSheets();
  const terms = searchable(query).split(/\s+/);
  const exact = sheets.filter(({ code, id }) => [code, id].some((text) => text.toLowerCase() === query.toLowerCase()));
  const fits = (line) => {
    line.words ??= searchable(`${line.code} ${line.id} ${line.name}`);
    return terms.every((term) => line.words.includes(term));
  };
  return exact.length > 0 ? exact : sheets.filter(fits);
}

function drawMatches() {
  const query = finder.value.trim();
  matches = query ? sheetsFor(query) : [];
  const row = (line, n) =>
    el("button.match", { ariaCurrent: n === chosen || matches.length === 1, onclick: () => pick(line) },
      el("code", line.code), el("span", line.name), el("span.muted", line.id),
      el("span.good", line.filled > 0 && _("{count} of {total} boxes", { count: line.filled, total: boxes.length })));
  const count = query && matches.length !== 1 && el("p.muted", _("{count} found", { count: whole(matches.length) }));
  matchList.replaceChildren(...matches.slice(0, MOST_MATCHES).map(row), count || "");
}

function pick(line) {
  finder.value = "";
  drawMatches();
  whoseForm.hidden = true;
  if (line.id) openSheet(line);
  else askWhose(line.code);
}

function pickAnother() {
  finder.focus({ preventScroll: true });
  finder.select();
}

finder.oninput = () => {
  chosen = -1;
  drawMatches();
};
// Enter never guesses among several: the wrong student would get the marks.
finder.onkeydown = (event) => {
  const step = { ArrowDown: 1, "+": 1, ArrowUp: -1 }[event.key];
  const line = matches.length === 1 ? matches[0] : matches[chosen];
  const shown = Math.min(matches.length, MOST_MATCHES);
  if (step && shown > 0) {
    event.preventDefault();
    if (step > 0) chosen = (chosen + 1) % shown;
    else chosen = chosen > 0 ? chosen - 1 : shown - 1;
    drawMatches();
  } else if (event.key === "Enter" && line) {
    event.preventDefault();
    pick(line);
  }
};

const whoseTitle = el("b");
const whoseNumber = el("input", { required: true, autocomplete: "off", ariaLabel: _("Student number"), placeholder: _("Student number") });
const whoseName = el("input", { autocomplete: "off", ariaLabel: _("Name, if not on the roster"), placeholder: _("Name, if not on the roster") });
const whoseForm = el("form.card.row", { hidden: true, onsubmit: assignSheet }, whoseTitle, whoseNumber, whoseName, el("button", _("Save")));

function askWhose(code) {
  document.activeElement.blur();
  openSheet(null);
  whoseForm.reset();
  Object.assign(whoseForm, { hidden: false, code });
  whoseTitle.textContent = _("Who wrote on the sheet {code}?", { code });
  whoseNumber.focus();
}

async function assignSheet(event) {
  event.preventDefault();
  const edit = { action: "assign", id: whoseNumber.value.trim(), name: whoseName.value, code: whoseForm.code };
  seen.opened = edit.id;
  const isSaved = await save(`${edit.code}: ${edit.id} ${edit.name}`, () => edit);
  const line = isSaved && [...lines.values()].find(({ id }) => id === latest.sheet?.id);
  if (line && !whoseForm.hidden) pick(line);
}

let latest; // the server's last news
function takeInLines(news) {
  latest = news;
  for (const [key, line] of Object.entries(news.lines)) {
    if (line) lines.set(key, line);
    else lines.delete(key);
  }
  const entered = [...lines.values()].filter(({ filled }) => filled > 0).length;
  progress.textContent = _("{count} of {total} students entered, in {file}", { count: whole(entered), total: whole(lines.size), file: data.file });
  warning.textContent = news.warning;
  showSheet(news.sheet, link.waiting === 0);
}

const keyHint = (key, words) => el("span", el("kbd", key), " ", words);
document.body.append(
  el("header",
    el("div.row.spread", el("h1", document.title), el("a", { href: "../" }, _("Marks and review"))),
    el("p.row.muted",
      keyHint("Enter", _("Next box")), keyHint("+", _("Previous box")), keyHint("*", _("Another sheet")),
      el("span", _("For a blank paper, type - in any box.")))),
  el("div.bar",
    el("div.row", finder, progress),
    saveStatus, saveTrouble, warning, matchList, sheetHead),
  el("main", whoseForm, sheetBody),
  el("footer.row.muted", Object.values(OUTCOME_SIGNS).map(([tone, sign, words]) => el("span", el(`b.${tone}`, sign), " ", words))));

changes.addEventListener("news", ({ detail }) => takeInLines(detail));
changes.addEventListener("idle", () => {
  if (!link.isGone) showSheet(latest.sheet, true);
});
takeInLines(data.desk);
showStatus();
finder.focus();
setTimeout(poll, POLL_MS);

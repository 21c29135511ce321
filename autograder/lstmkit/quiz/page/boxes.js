// One sheet's boxes. Every sheet has the same ones, so typing need not wait for the server.

const OUTCOME_SIGNS = {
  right: ["good", "✓", _("Right")],
  follows: ["good", "→", _("Follows from earlier boxes")],
  repeats: ["good", "↻", _("A repeated mistake, charged once")],
  wrong: ["bad", "✗", _("Wrong")],
  doubt: ["warn", "?", _("Check this entry")],
  empty: ["muted", "", ""],
};
const SPAN_TAGS = { text: "span", code: "code", italic: "i", sub: "sub" };
const rich = (spans) => spans.map(([style, words]) => el(SPAN_TAGS[style], words));

let opened = null; // the line whose sheet is in view
let openedEntries = []; // as the server last gave them

function makeBox({ column, label, prompt }) {
  const input = el("input", { name: column, inputMode: "decimal", autocomplete: "off", maxLength: 40, spellcheck: false });
  const box = { column, input, sign: el("b.sign", { role: "img" }), prompt: el("span.prompt"), known: "" };
  box.element = el(prompt ? "label.box.prompted" : "label.box", prompt && box.prompt, el("span.label", rich(label)), el("span.field", input, box.sign));
  input.onfocus = () => input.select();
  input.onblur = () => saveBox(box);
  input.oninput = () => showOutcome(box, "empty");
  input.onkeydown = (event) => moveFrom(box, event);
  return box;
}

const items = data.items.map(({ title, points, width, boxes }, n) => {
  const item = { points, boxes: boxes.map(makeBox), score: el("b.number"), notes: el("div", { role: "alert" }) };
  item.element = el("section.card",
    el("div.row.spread", el("h3", `${n + 1}. ${title}`), item.score),
    el("div.boxes", { style: `--width: ${width || 1}` }, item.boxes.map(({ element }) => element)),
    item.notes);
  return item;
});
const boxes = items.flatMap((item) => item.boxes);
const isEdited = ({ input, known }) => input.value.trim() !== known;

function showOutcome({ sign, input }, outcome) {
  const [tone, textContent, title] = OUTCOME_SIGNS[outcome];
  Object.assign(sign, { className: `sign ${tone}`, textContent, title, ariaLabel: title });
  input.dataset.outcome = outcome;
}

/** `known` is what the box held when it was last seen, so the server refuses to replace anything else. */
function saveBox(box) {
  if (!opened || !isEdited(box)) return;
  const { id, code } = opened;
  const edit = { action: "enter", id, code, column: box.column, entry: box.input.value.trim(), was: box.known };
  box.known = edit.entry;
  save(`${opened.name || id}, ${box.column}: ${edit.entry}`, () => edit);
}

// The number pad has + and *, and no answer needs them.
const STEPS = { Enter: 1, ArrowDown: 1, "+": -1, ArrowUp: -1 };

function moveFrom(box, event) {
  const leaves = event.key === "*" || event.key === "Escape";
  if (event.isComposing || !(leaves || event.key in STEPS)) return;
  event.preventDefault();
  const step = event.shiftKey && event.key === "Enter" ? -1 : STEPS[event.key];
  const place = boxes.indexOf(box) + step;
  if (leaves || place === boxes.length) pickAnother();
  else boxes[Math.max(place, 0)].input.focus();
}

const sheetTitle = el("h2", { id: "owner" });
const sheetTotal = el("b.number", { id: "total" });
const clearButton = el("button", { onclick: clearSheet }, _("Clear this sheet"));
const borrowedButton = el("button", { onclick: () => askWhose(opened.code) }, _("Somebody else wrote on it"));
const sheetHead = el("div.row.spread", { hidden: true }, sheetTitle, el("span.row", borrowedButton, clearButton, sheetTotal));
const sheetBody = el("div", { id: "sheet", hidden: true }, items.map(({ element }) => element));

function openSheet(line) {
  opened = line;
  seen.opened = line?.id ?? "";
  sheetHead.hidden = sheetBody.hidden = !line;
  if (!line) return;
  sheetTitle.replaceChildren(el("code", line.code), " ", line.name, " ", el("span.muted", line.id));
  sheetTotal.textContent = "";
  clearButton.hidden = borrowedButton.hidden = true;
  for (const item of items) [item.score, item.notes].forEach((part) => part.replaceChildren());
  for (const box of boxes) {
    box.input.value = box.known = "";
    box.prompt.replaceChildren();
    showOutcome(box, "empty");
  }
  boxes[0].input.focus();
  askForNews();
}

function clearSheet() {
  const edit = { action: "clear", id: opened.id, code: opened.code, was: openedEntries };
  const name = opened.name || opened.id;
  if (!confirm(_("Remove every entry of {name}? They then count as absent.", { name }))) return;
  save(`${name}: ` + _("Clear this sheet"), () => edit);
  openSheet(null);
  pickAnother();
}

/** The server's entry replaces the box's only while no save is waiting. Its outcome shows whenever the two agree. */
function showBox(box, { entry, outcome, prompt }, isIdle) {
  if (prompt && !box.prompt.hasChildNodes()) box.prompt.append(...rich(prompt));
  if (isIdle && !isEdited(box) && box.known !== entry) {
    box.input.value = box.known = entry;
    if (document.activeElement === box.input) box.input.select();
  }
  if (box.input.value.trim() === entry) showOutcome(box, outcome);
}

function showSheet(sheet, isIdle) {
  if (!sheet || sheet.id !== opened?.id) return;
  if (sheet.code !== opened.code) {
    if (isIdle) openSheet({ ...opened, code: sheet.code });
    return;
  }
  sheet.items.forEach(({ boxes, score, notes }, n) => {
    const item = items[n];
    boxes.forEach((shown, place) => showBox(item.boxes[place], shown, isIdle));
    item.score.textContent = outOf(score, item.points);
    if (item.notes.textContent !== notes.join("")) item.notes.replaceChildren(...notes.map((note) => el("p.warn", note)));
  });
  const sum = (field) => sheet.items.reduce((total, item) => total + item[field], 0);
  const hasEntries = sheet.entries.some(Boolean);
  openedEntries = sheet.entries;
  sheetTotal.textContent = hasEntries ? outOf(sum("score"), sum("points")) : _("no mark");
  clearButton.hidden = !hasEntries && !data.spares.includes(sheet.code);
  borrowedButton.hidden = !clearButton.hidden;
}

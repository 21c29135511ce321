// What every page needs: equations, the language switcher, and helpers for the interactive pieces.

/** The functions that draw each kind of `<div data-widget>`, given the div and its `data-given`. */
const widgets = {};

/** Words are `{en, id}`, or a string where both languages agree. */
const say = (words) => words[document.documentElement.lang] ?? words;

const signed = (text) => String(text).replace("-", "−");
const fixed = (value, digits) => signed(value.toFixed(digits));

/** A typed number, or NaN. A comma is a decimal mark, but a count may have its thousands grouped, as 10.000 or 10,000. */
function readNumber(typed, isWhole) {
  const text = typed.trim().replace(/[−–]/, "-");
  if (isWhole && /^[1-9]\d{0,2}([., ])\d{3}(\1\d{3})*$/.test(text)) return Number(text.replace(/\D/g, ""));
  const [above, below = "1", ...more] = text.replaceAll(",", ".").split(/ ?\/ ?/);
  const isReadable = /^[-+]?(\d+\.?\d*|\.\d+)$/.test(above) && /^\d*\.?\d+$/.test(below) && more.length === 0;
  return isReadable && Number(below) !== 0 ? above / below : NaN;
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const html = (name, attributes, ...children) => fill(document.createElement(name), attributes, children);
const svg = (name, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

function field(words, control) {
  return html("label", {}, html("span", {}, say(words)), control);
}

function slider(name, words, min, max, step, value) {
  const label = field(words, html("input", { type: "range", name, min, max, step, value }));
  label.append(html("span", { class: "reading", "aria-hidden": true }));
  return label;
}

function menu(name, words, options) {
  const choices = Object.entries(options).map(([value, text]) => html("option", { value }, say(text)));
  return field(words, html("select", { name }, ...choices));
}

function table(header, rows) {
  const head = html("tr", {}, ...header.map((words) => html("th", { scope: "col" }, say(words))));
  const body = rows.map(([name, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, say(name)), ...cells.map((cell) => html("td", {}, cell))),
  );
  return html("table", { class: "readout" }, html("thead", {}, head), html("tbody", {}, ...body));
}

/** Makes `root` a form of these parts, and calls `draw(controls, changed)` now and after each change. */
function interactive(root, parts, draw) {
  const form = html("form", { autocomplete: "off" }, ...parts);
  const update = (event) => {
    draw(form.elements, event?.target);
    for (const reading of form.querySelectorAll(".reading")) {
      reading.textContent = signed(reading.previousSibling.value);
    }
  };
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The controls get their first values back only after this event.
  form.addEventListener("reset", () => setTimeout(update));
  root.replaceChildren(form);
  update();
}

function typeset(node) {
  // Punctuation moves into the equation before it, or a line could break between the two.
  const stop = node.nextSibling?.data?.match(/^[.,;:]/)?.[0] ?? "";
  if (stop) node.nextSibling.deleteData(0, 1);
  const tex = node.textContent.slice(2, -2) + (stop && `\\text{${stop}}`);
  katex.render(tex, node, { displayMode: node.tagName === "DIV" });
}

/** Without a server, a folder's address would show a list of its files. */
function nameTheIndex({ target }) {
  const link = target.closest("a[href]");
  if (link?.protocol === "file:" && !link.pathname.split("/").pop()) link.pathname += "index.html";
}
for (const type of ["click", "auxclick", "contextmenu"]) document.addEventListener(type, nameTheIndex, true);

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".arithmatex").forEach(typeset);
  for (const root of document.querySelectorAll("[data-widget]")) {
    widgets[root.dataset.widget](root, JSON.parse(root.dataset.given ?? "{}"));
  }
  // The theme leaves the menu button of narrow screens out of the keyboard's reach.
  fill(document.querySelector(".md-header [for=__drawer]"), { tabindex: 0, role: "button", "aria-label": "Menu" }, []);
  document.querySelector(".switcher").addEventListener("click", (event) => {
    event.currentTarget.hash = location.hash;
  });
});

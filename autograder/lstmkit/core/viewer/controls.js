// Puts the page together, and turns the pointer and the keys into changes of `state`.

const changed = new Set(Object.keys(state));
let scheduled = false;

/** Changes the state now, and redraws what depends on it at the next frame. */
function update(changes) {
  for (const [name, value] of Object.entries(changes)) if (state[name] !== value) changed.add(name);
  Object.assign(state, changes);
  if (!scheduled) requestAnimationFrame(draw);
  scheduled = true;
}

const SIGHT = ["left", "width"];
const SEARCH = ["selection", "threshold", "name", "layer"];
/** Each step of drawing, in order, with the parts of the state that it shows. */
const STEPS = [
  [chooseUnits, SEARCH],
  [drawStrips, [...SIGHT, "prediction"]],
  [drawCurves, SIGHT],
  [drawMap, [...SIGHT, ...SEARCH]],
  [drawLines, [...SIGHT, "layer", "unit"]],
  [drawMarks, [...SIGHT, "cursor", "selection", "unit"]],
  [drawLegend, ["name", "unit"]],
  [drawReadout, ["layer", "cursor", "unit"]],
  [drawWhy, ["prediction"]],
  [drawThreshold, SEARCH],
  [drawUnits, SEARCH],
];

function draw() {
  for (const [step, parts] of STEPS) if (parts.some((part) => changed.has(part))) step();
  changed.clear();
  scheduled = false;
}

function chooseUnits() {
  state.chosen = state.selection ? unitsOnThroughout(shownQuantity(), state.selection, state.threshold) : [];
}

const slider = el("input", { type: "range", step: 0.05, oninput: () => update({ threshold: slider.valueAsNumber }) });
const rule = el("code");

function drawThreshold() {
  const { name, isGate, limit } = shownQuantity();
  const end = Math.ceil(limit);
  Object.assign(slider, { min: isGate ? 0 : -end, max: end, value: state.threshold });
  rule.textContent = `${name} ${state.threshold < 0 ? "≤" : "≥"} ${state.threshold.toFixed(2)}`;
}

const quantityChoice = (name) => {
  const onchange = () => update({ name, threshold: layers[0][name].isGate ? 0.7 : 0.3 });
  return el("label.choice", el("input", { type: "radio", name: "quantity", value: name, checked: name === state.name, onchange }),
    el("b", name), " ", FULL_NAMES[name]);
};
const layerChoice = el("select",
  { ariaLabel: _("Layer"), hidden: layers.length === 1, onchange: () => update({ layer: layerChoice.selectedIndex }) },
  layers.map((layer, n) => el("option", { selected: n === state.layer }, _("Layer {number}", { number: n + 1 }))));

document.getElementById("without-scripts").replaceWith(el("main",
  el("div.row", el("h1", document.title),
    el("span.muted", _("{kind} · {units} units · {tokens} tokens", { kind: data.kind, units, tokens: tokens.length })), layerChoice),
  el("section.card",
    el("div.choices", { role: "radiogroup", ariaLabel: _("Show") }, quantityNames.map(quantityChoice)),
    timeline,
    el("small.muted", HELP)),
  el("div.panels", whyPanel,
    el("section.card", el("h2", _("Units that stay on")), el("label.row", _("On means"), slider, rule), unitsPanel))));

const between = (one, other) => ({ first: Math.min(one, other), last: Math.max(one, other) });
const pointedAt = ({ clientX }) => positionAt(clientX - scroller.getBoundingClientRect().left + scroller.scrollLeft);

const measure = () => update({ left: Math.round(scroller.scrollLeft), width: Math.max(1, scroller.clientWidth) });
scroller.onscroll = measure;
scroller.onpointermove = (event) => update({ cursor: pointedAt(event) });
predictionRow.onpointermove = predictionRow.onpointerdown = (event) => update({ prediction: predictionAt[pointedAt(event)] });
map.onclick = (event) => update({ unit: clamp(Math.floor((event.offsetY * units) / MAP_HEIGHT), units - 1) });

const EDGE = 24; // pixels, within which a drag scrolls
let drag = null;

function selectDragged() {
  const { left, right } = scroller.getBoundingClientRect();
  const selection = between(drag.anchor, pointedAt({ clientX: left + clamp(drag.clientX - left, right - left) }));
  if (selection.first !== state.selection?.first || selection.last !== state.selection?.last) update({ selection });
}

/** At each frame, since a pointer that rests at an edge sends no events. */
function scrollWhileDragging(own) {
  if (drag !== own) return;
  const { left, right } = scroller.getBoundingClientRect();
  const beyond = Math.max(0, drag.clientX - right + EDGE) - Math.max(0, left + EDGE - drag.clientX);
  if (drag.hasMoved) scroller.scrollLeft += beyond / 2;
  selectDragged();
  requestAnimationFrame(() => scrollWhileDragging(own));
}

tokenRow.onpointerdown = (event) => {
  tokenRow.setPointerCapture(event.pointerId);
  drag = { anchor: pointedAt(event), clientX: event.clientX, hasMoved: false };
  scrollWhileDragging(drag);
};
tokenRow.onpointermove = ({ clientX }) => {
  if (!drag) return;
  Object.assign(drag, { clientX, hasMoved: true });
  selectDragged();
};
tokenRow.onpointerup = tokenRow.onlostpointercapture = () => (drag = null);

const TOKEN_KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -20, PageDown: 20, Home: -Infinity, End: Infinity };
const UNIT_KEYS = { ArrowUp: -1, ArrowDown: 1 };

scroller.onkeydown = (event) => {
  if (event.key in TOKEN_KEYS) {
    const cursor = clamp(state.cursor + TOKEN_KEYS[event.key], tokens.length - 1);
    if (event.shiftKey) {
      const { first, last } = state.selection ?? {};
      const fixed = state.cursor === first ? last : state.cursor === last ? first : state.cursor;
      update({ selection: between(fixed, cursor) });
    }
    scroller.scrollLeft = Math.min(edges[cursor], Math.max(scroller.scrollLeft, edges[cursor + 1] - scroller.clientWidth));
    update({ cursor, prediction: predictionAt[cursor] });
  } else if (event.key in UNIT_KEYS) update({ unit: clamp(state.unit + UNIT_KEYS[event.key], units - 1) });
  else if (event.key === "Escape") update({ selection: null });
  else return;
  event.preventDefault();
};

new ResizeObserver(() => {
  measure();
  if (window.frameElement) window.frameElement.style.height = `${document.body.offsetHeight + 1}px`;
}).observe(document.body);

/** A notebook's theme need not be the system's. Light text around the frame means a dark one. */
function followTheme(frame) {
  const [red, green, blue] = parent.getComputedStyle(frame).color.match(/[\d.]+/g)?.map(Number) ?? [];
  document.documentElement.dataset.theme = red + green + blue > 384 ? "dark" : "light";
}

if (window.frameElement) {
  followTheme(window.frameElement);
  setInterval(followTheme, 1000, window.frameElement); // no event tells of a new theme
}

measure();
draw();

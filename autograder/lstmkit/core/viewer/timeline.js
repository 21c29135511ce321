// Predictions, tokens, the map of all units and the lines of one, in columns. Only those in sight are drawn.

const MAP_HEIGHT = Math.max(112, units, Math.min(256, 14 * units));
const CURVES_HEIGHT = 48;
const LINE_HEIGHT = 26;
const HELP = _("Click the map to follow a unit. Keys: ← → token, ↑ ↓ unit, Shift + ← → select, Esc clear.");
const quantityNames = Object.keys(layers[0]);

const clamp = (value, last) => Math.max(0, Math.min(last, value));
const visible = (text) => text.replaceAll("\n", "↵").replace(/^\s$/, "·");
const sureness = ({ probability }) => (probability === null ? "" : ` (${percent(probability)})`);
const everyToken = predictions.length === tokens.length;
const captionOf = (prediction) => visible(prediction.label) + (everyToken ? "" : sureness(prediction));

const edges = [0];
tokens.forEach((token, at) => {
  const prediction = predictionAt[at];
  const caption = captionOf(prediction).length / (prediction.position - prediction.from + 1);
  edges.push(edges[at] + 6 + 8 * Math.min(16, Math.ceil(Math.max(token.length, caption))));
});

function positionAt(x) {
  let [low, high] = [0, tokens.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (edges[middle] <= x) low = middle;
    else high = middle - 1;
  }
  return low;
}

const inSight = () => range(positionAt(state.left), positionAt(state.left + state.width) + 1);

const predictionRow = el("div.strip", { id: "predictions" });
const tokenRow = el("div.strip", { id: "tokens" });
const curves = el("canvas", { id: "curves", hidden: data.series.length === 0, style: `height: ${CURVES_HEIGHT}px` });
const map = el("canvas", { id: "map", style: `height: ${MAP_HEIGHT}px` });
const lines = el("canvas", { id: "lines", style: `height: ${quantityNames.length * LINE_HEIGHT}px` });
const marks = el("div.marks");
const track = el("div", { style: `width: ${edges.at(-1)}px; height: 1px` });
const scroller = el("div", { id: "timeline", tabIndex: 0, role: "application", ariaLabel: HELP },
  el("div.stage", predictionRow, tokenRow, curves, map, lines, marks), track);
const legend = el("div.legend", { style: `height: ${MAP_HEIGHT}px` });
const readout = el("div", { id: "readout" });
const timeline = el("div.timeline",
  el("div.gutter", el("div.strip", _("prediction")), el("div.strip", _("token")),
    el("div", { hidden: curves.hidden, style: `line-height: ${CURVES_HEIGHT}px` }, _("input")), legend, readout),
  scroller);

/** Sizes and clears a canvas, and moves its origin to that of the whole timeline. */
function pen(canvas) {
  canvas.width = state.width * devicePixelRatio;
  canvas.height = parseInt(canvas.style.height) * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(-state.left, 0);
  return context;
}

const POSITIVE = [226, 88, 34];
const NEGATIVE = [46, 116, 224];
const C_COLOUR_LIMIT = Math.min(3, Math.ceil(Math.max(...layers.map((layer) => layer.c?.limit ?? 1))));
const squashed = (quantity, value) => (quantity.name === "c" ? Math.max(-1, Math.min(1, value / C_COLOUR_LIMIT)) : value);

/** The input series. Its first feature stands out. */
function drawCurves() {
  const context = pen(curves);
  data.series.forEach((heights, feature) => {
    Object.assign(context, feature === 0 ? { strokeStyle: "#9061d9", lineWidth: 2 } : { strokeStyle: "#8888", lineWidth: 1 });
    context.beginPath();
    for (const at of inSight()) {
      const point = [(edges[at] + edges[at + 1]) / 2, CURVES_HEIGHT - 4 - (CURVES_HEIGHT - 8) * heights[at]];
      if (startOf[at] === at) context.moveTo(...point);
      else context.lineTo(...point);
    }
    context.stroke();
  });
}

/** One row of pixels for each unit, which the page stretches. */
function drawMap() {
  const quantity = shownQuantity();
  const positions = inSight();
  const image = new ImageData(state.width, units);
  const pixels = new Uint32Array(image.data.buffer);
  const [positive, negative] = [POSITIVE, NEGATIVE].map(([red, green, blue]) => red | (green << 8) | (blue << 16));
  const x = (at) => clamp(edges[at] - state.left, state.width);
  for (let unit = 0; unit < units; unit++) {
    const opacity = state.chosen.length === 0 || state.chosen.includes(unit) ? 255 : 70;
    for (const at of positions) {
      const value = squashed(quantity, valueOf(quantity, at, unit));
      const colour = (value < 0 ? negative : positive) | ((opacity * Math.abs(value)) << 24);
      pixels.fill(colour, unit * state.width + x(at), unit * state.width + x(at + 1));
    }
  }
  Object.assign(map, { width: state.width, height: units }).getContext("2d").putImageData(image, 0, 0);
}

/** Each quantity of the followed unit, as bars from a base line. */
function drawLines() {
  const positions = inSight();
  const context = pen(lines);
  quantityNames.forEach((name, row) => {
    const quantity = layers[state.layer][name];
    const room = (LINE_HEIGHT - 6) / (quantity.isGate ? 1 : 2);
    const base = row * LINE_HEIGHT + 3 + room;
    const values = positions.map((at) => valueOf(quantity, at, state.unit));
    const top = Math.max(1, ...values.map(Math.abs));
    positions.forEach((at, column) => {
      const width = edges[at + 1] - edges[at];
      context.fillStyle = "#8885";
      context.fillRect(edges[at], base, width, 1);
      context.fillStyle = `rgb(${values[column] < 0 ? NEGATIVE : POSITIVE}, 0.75)`;
      context.fillRect(edges[at] + 1, base, width - 2, (-room * values[column]) / top);
    });
  });
}

/** An element over the columns from `first` to `last`, cut to what is in sight. */
function over(name, first, last, ...contents) {
  const left = Math.max(edges[first] - state.left, -3);
  const right = Math.min(edges[last + 1] - state.left, state.width + 3);
  const element = el(name, contents);
  element.style.left = `${left}px`;
  element.style.width = `${Math.max(0, right - left)}px`;
  return element;
}

function shade(element, position) {
  element.style.setProperty("--influence", influenceOf(state.prediction, position));
  return element;
}

function drawStrips() {
  const positions = inSight();
  const captions = [...new Set(positions.map((at) => predictionAt[at]))].map((one) =>
    over(one === state.prediction ? "span.current" : "span", one.from, one.position, captionOf(one)));
  predictionRow.replaceChildren(...captions);
  tokenRow.replaceChildren(...positions.map((at) => shade(over("span.shaded", at, at, visible(tokens[at])), at)));
}

function drawMarks() {
  const { cursor, selection, unit } = state;
  const followed = over("i.followed", 0, tokens.length - 1);
  followed.style.bottom = `${quantityNames.length * LINE_HEIGHT + (MAP_HEIGHT * (units - 1 - unit)) / units}px`;
  followed.style.height = `${MAP_HEIGHT / units}px`;
  marks.replaceChildren(
    followed,
    over("i.cursor", cursor, cursor),
    ...inSight().filter((at) => at > 0 && startOf[at] === at).map((at) => over("i.start", at, at)),
    ...(selection ? [over("i.selection", selection.first, selection.last)] : []));
}

function drawLegend() {
  const { name, isGate } = shownQuantity();
  const end = name === "c" ? C_COLOUR_LIMIT : 1;
  legend.replaceChildren(
    el("div", el("b", name), " ", FULL_NAMES[name],
      el(isGate ? "div.scale" : "div.scale.signed"),
      el("div.row.spread", el("small", isGate ? "0" : `−${end}`), el("small", end))),
    el("b", { id: "unit" }, _("unit {unit}", { unit: state.unit })));
}

function drawReadout() {
  readout.replaceChildren(...quantityNames.map((name) =>
    el("div.row.spread", { title: FULL_NAMES[name], style: `line-height: ${LINE_HEIGHT}px` },
      el("b", name), el("code", valueOf(layers[state.layer][name], state.cursor, state.unit).toFixed(3)))));
}

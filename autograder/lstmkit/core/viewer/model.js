// The recording, and the questions that can be asked of it. Nothing here touches the page.

const { tokens } = data;
const FULL_NAMES = {
  i: _("input gate"),
  f: _("forget gate"),
  g: _("candidate"),
  o: _("output gate"),
  c: _("cell state"),
  h: _("hidden state"),
  r: _("reset gate"),
  z: _("update gate"),
  n: _("candidate"),
};

function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  return bytes;
}

const layers = data.layers.map((layer) =>
  Object.fromEntries(Object.entries(layer).map(([name, { kind, scale, limit, bytes }]) => {
    const codes = new { u1: Uint8Array, i1: Int8Array, i2: Int16Array }[kind](decode(bytes).buffer);
    return [name, { name, codes, scale, limit, isGate: "iforz".includes(name) }];
  })));
const units = layers[0].h.codes.length / tokens.length;
const valueOf = (quantity, position, unit) => quantity.codes[position * units + unit] * quantity.scale;

const startOf = new Int32Array(tokens.length);
data.starts.forEach((start, n) => startOf.fill(start, start, data.starts[n + 1]));

const influences = decode(data.influence);
let unread = 0;
/** Each stands over the tokens from `from` to `position`. Its influence runs backward from `position`. */
const predictions = data.predictions.map(([position, label, probability, reach], n) => ({
  from: n > 0 ? data.predictions[n - 1][0] + 1 : 0,
  position,
  label,
  probability,
  influence: influences.subarray(unread, (unread += reach)),
}));
const predictionAt = predictions.flatMap((prediction) => range(prediction.from, prediction.position + 1).fill(prediction));
const influenceOf = (prediction, position) => (prediction.influence[prediction.position - position] ?? 0) / 255;

/** A negative threshold looks for units that are on in the negative direction. */
const isOn = (value, threshold) => (threshold < 0 ? value <= threshold : value >= threshold);

function unitsOnThroughout(quantity, { first, last }, threshold) {
  const positions = range(first, last + 1);
  return range(0, units).filter((unit) => positions.every((at) => isOn(valueOf(quantity, at, unit), threshold)));
}

/** Stretches as long as the selection with at least half of `chosen` on throughout: most first, then fewest others. */
function otherPlaces(quantity, selection, threshold, chosen, most) {
  const length = selection.last - selection.first + 1;
  const isChosen = Uint8Array.from(range(0, units), (unit) => chosen.includes(unit));
  const { codes, scale } = quantity;
  const onFor = new Int32Array(units);
  const candidates = [];
  for (let last = 0; last < tokens.length; last++) {
    if (startOf[last] === last) onFor.fill(0);
    let shared = 0;
    let on = 0;
    // Without branches, which a CPU cannot predict here.
    for (let unit = 0; unit < units; unit++) {
      onFor[unit] = (onFor[unit] + 1) * +isOn(codes[last * units + unit] * scale, threshold);
      const throughout = +(onFor[unit] >= length);
      on += throughout;
      shared += throughout * isChosen[unit];
    }
    if (2 * shared >= chosen.length) candidates.push({ first: last - length + 1, last, shared, on });
  }
  candidates.sort((a, b) => b.shared - a.shared || a.on - b.on);
  const taken = [selection];
  for (const place of candidates) {
    if (taken.length > most) break;
    if (taken.every(({ first, last }) => place.last < first || place.first > last)) taken.push(place);
  }
  return taken.slice(1);
}

const state = {
  left: 0,
  width: 1,
  layer: layers.length - 1,
  name: "h",
  unit: 0,
  cursor: 0,
  threshold: 0.3,
  selection: null,
  prediction: predictionAt[Math.min(40, tokens.length - 1, (data.starts[1] ?? Infinity) - 1)],
  chosen: [],
};
const shownQuantity = () => layers[state.layer][state.name];

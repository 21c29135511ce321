// The two panels under the timeline: what affected a prediction, and the units that stay on.

const LONGEST_PASSAGE = 300;
const CONTEXT = 5;
const MOST_PLACES = 12;

// Characters bring their own spaces.
const byCharacter = tokens.some((token) => /^\s$/.test(token));
const spaced = (pieces) => pieces.map((piece) => [piece, !byCharacter && " "]);
const inline = (at) => tokens[at].replaceAll("\n", "↵");
const passage = (first, last) =>
  last - first > 60
    ? `${passage(first, first + 20)} … ${passage(last - 20, last)}`
    : range(first, last + 1).map(inline).join(byCharacter ? "" : " ");

const whyPanel = el("section.card", { id: "why" });
const unitsPanel = el("div", { id: "units" });

function drawWhy() {
  const { prediction } = state;
  const reach = Math.min(prediction.influence.length, LONGEST_PASSAGE);
  const positions = range(prediction.position - reach + 1, prediction.position + 1);
  const total = prediction.influence.reduce((sum, value) => sum + value, 0) / 255 || 1;
  const share = (at) => percent(influenceOf(prediction, at) / total);
  const strongest = range(prediction.position - prediction.influence.length + 1, prediction.position + 1)
    .sort((a, b) => influenceOf(prediction, b) - influenceOf(prediction, a))
    .slice(0, 3);
  whyPanel.replaceChildren(
    el("h2", _("What affected the prediction {label}", { label: `“${visible(prediction.label)}”` }), sureness(prediction)),
    el("p.passage", spaced(positions.map((at) => shade(el("span.shaded", { title: share(at) }, inline(at)), at)))),
    el("p", { id: "strongest" }, _("Most of all:"), strongest.map((at) => [" ", el("span.chip", el("b", visible(tokens[at])), ` ${share(at)}`)])),
    el("p.muted", _("Point at a prediction above. The stronger a token's colour, the more a small change in it would move that prediction."),
      positions[0] > startOf[prediction.position] && [" ", _("Only the last {count} tokens are shown.", { count: reach })]));
}

function placeButton({ first, last, shared }) {
  const span = byCharacter ? 3 * CONTEXT : CONTEXT;
  const before = Math.max(startOf[first], first - span);
  const after = range(last, last + span + 1).findLast((at) => startOf[at] === startOf[last]);
  const onclick = () => {
    scroller.scrollLeft = edges[first] - scroller.clientWidth / 3;
    update({ cursor: first });
  };
  return el("button.place", { onclick },
    el("span", spaced([passage(before, first - 1), el("mark", passage(first, last)), passage(last + 1, after)])),
    el("small.muted", _("{shared} of {units}", { shared, units: state.chosen.length })));
}

function drawUnits() {
  const { selection, threshold, chosen } = state;
  if (!selection) return unitsPanel.replaceChildren(el("p.muted", _("Drag across some tokens to find the units that are on throughout them.")));
  const selected = el("p.passage", el("mark", passage(selection.first, selection.last)));
  if (chosen.length === 0) return unitsPanel.replaceChildren(selected, el("p.muted", _("No unit is on throughout this range. Try a shorter one, or another threshold.")));
  const places = otherPlaces(shownQuantity(), selection, threshold, chosen, MOST_PLACES);
  unitsPanel.replaceChildren(
    selected,
    el("div.chips", chosen.map((unit) =>
      el("button.chip", { ariaLabel: _("unit {unit}", { unit }), onclick: () => update({ unit }) }, unit))),
    el("h3", _("Other places where they are on")),
    places.length > 0 ? el("div.places", places.map(placeButton)) : el("p.muted", _("There are none.")));
}

// The histogram of marks, and the table of questions.

function histogram({ counts, mean, median, deviation }) {
  const edge = (n) => decimal((n * data.maxScore) / counts.length);
  const bars = counts.map((size, n) => {
    const label = `${edge(n)}–${edge(n + 1)}`;
    return el("div", { role: "img", ariaLabel: `${label}: ${countOf.submissions(size)}` },
      el("b", size || ""),
      el("i", { style: `height: ${(10 * size) / Math.max(...counts)}rem` }),
      el("small.muted", label));
  });
  const figures = [[_("Mean"), mean], [_("Median"), median], [_("Standard deviation"), deviation]];
  return el("div.card",
    el("p.row", figures.map(([name, value]) => el("span", el("span.muted", name), " ", el("b", fixed(value, 1))))),
    el("div.histogram", bars));
}

function outcomeBar(statuses) {
  const present = Object.keys(OUTCOMES).filter((status) => statuses[status]);
  const label = (status) => `${OUTCOMES[status]}: ${statuses[status]}`;
  return el("div.outcomes", { role: "img", ariaLabel: present.map(label).join(", ") },
    present.map((status) => el(`i.${status}`, { style: `flex: ${statuses[status]}`, title: label(status) })));
}

function questionTable() {
  const row = ({ id, points, statuses, difficulty, discrimination }) => el("tr",
    el("td", el("code", id)),
    el("td.number", decimal(points)),
    el("td.wide", outcomeBar(statuses)),
    el("td.number", statuses.passed ?? 0),
    el("td.number", difficulty === null ? "–" : percent(difficulty)),
    discrimination === null
      ? el("td.number.muted", { title: _("Too few submissions, or no variation in the marks") }, "–")
      : el(discrimination < 0.2 ? "td.number.warn" : "td.number", fixed(discrimination, 2)));
  const legend = Object.entries(OUTCOMES).map(([status, name]) => el("span", el(`i.dot.${status}`), " ", name));
  return el("div.card.scroll",
    el("table",
      el("thead", el("tr", el("th", _("Question")), el("th.number", _("Points")), el("th", el("div.row", legend)),
        [_("Passed"), _("Difficulty"), _("Discrimination")].map((name) => el("th.number", name)))),
      el("tbody", shownFigures().questions.map(row))));
}

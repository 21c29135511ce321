// The cell explorer: the worked example, with inputs and biases to drag and mistakes to switch on.

const GATES = ["i", "f", "g", "o"];
const QUANTITIES = [...GATES, "c", "h"];
const MISTAKES = {
  none: { en: "none", id: "tidak ada" },
  "gate-order": { en: "f and i swapped", id: "f dan i tertukar" },
  "one-bias": { en: "one bias left out", id: "satu bias terlewat" },
  "recurrent-not-transposed": { en: "U not transposed", id: "U tidak ditranspos" },
  "candidate-sigmoid": { en: "σ on the candidate", id: "σ pada kandidat" },
  "no-output-tanh": { en: "no tanh on c", id: "c tanpa tanh" },
  "stale-cell": { en: "h from the old c", id: "h dari c yang lama" },
  "state-not-carried": { en: "state not carried", id: "state tidak diteruskan" },
};

const logistic = (z) => 1 / (1 + Math.exp(-z));
const dot = (a, b) => a.reduce((sum, value, k) => sum + value * b[k], 0);

/** For each step, a record of i, f, g, o, c and h for each unit. */
function runCell(weights, inputs, shifts, mistake) {
  const size = weights.weight_hh[0].length;
  const order = mistake === "gate-order" ? ["f", "i", "g", "o"] : GATES;
  let before = Array(size).fill({ c: 0, h: 0 });

  function preactivation(gate, unit, x) {
    const block = order.indexOf(gate);
    const row = block * size + unit;
    const column = weights.weight_hh.slice(block * size, (block + 1) * size).map((values) => values[unit]);
    const recurrent = mistake === "recurrent-not-transposed" ? column : weights.weight_hh[row];
    const bias = weights.bias_ih[row] + shifts[block] + (mistake === "one-bias" ? 0 : weights.bias_hh[row]);
    return dot(weights.weight_ih[row], x) + dot(recurrent, before.map(({ h }) => h)) + bias;
  }

  return inputs.map((x) => {
    const step = before.map((old, unit) => {
      const z = GATES.map((gate) => preactivation(gate, unit, x));
      const [i, f, squashed, o] = z.map(logistic);
      const g = mistake === "candidate-sigmoid" ? squashed : Math.tanh(z[2]);
      const c = f * old.c + i * g;
      const shown = mistake === "stale-cell" ? old.c : c;
      return { i, f, g, o, c, h: o * (mistake === "no-output-tanh" ? shown : Math.tanh(shown)) };
    });
    if (mistake !== "state-not-carried") before = step;
    return step;
  });
}

function describeDrift(run, right) {
  for (const [t, step] of run.entries()) {
    const name = QUANTITIES.find((name) => step.some((unit, j) => Math.abs(unit[name] - right[t][j][name]) > 1e-12));
    if (name) {
      return {
        en: `No error is raised, and every shape is right. The first wrong value is ${name} at t = ${t}.`,
        id: `Tidak ada error, dan semua bentuk benar. Angka pertama yang salah adalah ${name} pada t = ${t}.`,
      };
    }
  }
  return { en: "These are the numbers that torch gives.", id: "Angka-angka ini sama dengan hasil torch." };
}

function showOnDiagram(diagram, now, before) {
  const values = { "c_t−1": before.c, "h_t−1": before.h };
  for (const name of QUANTITIES) values[`${name}_t`] = now[name];
  for (const slot of diagram.querySelectorAll("[data-symbol]")) {
    slot.textContent = fixed(values[slot.dataset.symbol], 2);
  }
  for (const gate of GATES) {
    diagram.querySelector(`g.${gate}`).style.strokeWidth = 0.5 + 3.5 * Math.abs(now[gate]);
  }
}

widgets.explorer = (root, { weights, inputs: given }) => {
  const diagram = root.parentNode.querySelector(".diagram");
  const [plots, readout] = [html("div", { class: "pair" }), html("div", {})];
  const status = html("p", { role: "status" });
  const stepper = slider("t", { en: "Step t", id: "Langkah t" }, 0, given.length - 1, 1, 1);
  const dials = [
    ...given[1].map((value, k) => slider(`x${k}`, { en: `x[${k}] at t`, id: `x[${k}] pada t` }, -3, 3, 0.1, value)),
    ...GATES.map((gate) => slider(gate, `Bias ${gate} +`, -8, 8, 0.5, 0)),
    menu("mistake", { en: "Mistake", id: "Kesalahan" }, MISTAKES),
    html("button", { type: "reset", class: "md-button" }, say({ en: "Start again", id: "Atur ulang" })),
  ];
  const parts = [
    html("div", { class: "pair" }, stepper, menu("unit", { en: "Unit shown", id: "Unit" }, ["0", "1", "2"])),
    html("div", { class: "pair" }, diagram, readout),
    html("div", { class: "pair" }, ...dials),
    status,
    plots,
  ];
  let inputs;

  interactive(root, parts, (controls, changed) => {
    const [t, unit, mistake] = [Number(controls.t.value), controls.unit.value, controls.mistake.value];
    const xs = [controls.x0, controls.x1];
    if (!changed) inputs = structuredClone(given);
    if (xs.includes(changed)) inputs[t] = xs.map(({ value }) => Number(value));
    xs.forEach((control, k) => (control.value = inputs[t][k]));

    const shifts = GATES.map((gate) => Number(controls[gate].value));
    const run = runCell(weights, inputs, shifts, mistake);
    const right = runCell(weights, inputs, shifts, "none");
    const other =
      mistake === "none"
        ? { name: { en: "with no input", id: "tanpa input" }, run: runCell(weights, inputs.map(() => [0, 0]), shifts) }
        : { name: { en: "without the mistake", id: "tanpa kesalahan" }, run: right };

    showOnDiagram(diagram, run[t][unit], run[t - 1]?.[unit] ?? { c: 0, h: 0 });
    const rows = QUANTITIES.map((name) => [name, ...run[t].map((values) => fixed(values[name], 4))]);
    readout.replaceChildren(table([`t = ${t}`, "unit 0", "unit 1", "unit 2"], rows));
    status.textContent = say(describeDrift(run, right));
    const plot = (name) => {
      const of = (steps) => steps.map((step) => step[unit][name]);
      const series = [
        { name, colour: name, values: of(run) },
        { name: other.name, colour: "plain", dashed: true, values: of(other.run) },
      ];
      return chart({ series, x: "t", y: `${name}, unit ${unit}`, cursor: t });
    };
    plots.replaceChildren(plot("c"), plot("h"));
  });
};

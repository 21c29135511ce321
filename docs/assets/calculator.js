// Parameters of a recurrent network with a dense head, as each source counts them.

const BLOCKS = { LSTM: 4, GRU: 3, RNN: 1 };
const SOURCES = [
  { name: "torch", biases: () => 2 },
  { name: "Keras", biases: (cell) => (cell === "GRU" ? 2 : 1) },
  { name: { en: "Textbook", id: "Buku teks" }, biases: () => 1 },
];

function countParameters({ inputs, hidden, layers, directions, outputs }, blocks, biases) {
  const layer = (width) => directions * blocks * hidden * (width + hidden + biases);
  const recurrent = layer(inputs) + (layers - 1) * layer(directions * hidden);
  const dense = outputs * (directions * hidden + 1);
  return [recurrent, dense, recurrent + dense];
}

widgets.calculator = (root) => {
  // A browser's own number field would read the Indonesian 10.000 as 10.
  const whole = (name, words, min, max, value) =>
    field(words, html("input", { inputmode: "numeric", "data-min": min, "data-max": max, name, value }));
  const fits = ({ value, dataset }) => {
    const size = readNumber(value, true);
    return Number.isInteger(size) && size >= dataset.min && size <= dataset.max;
  };
  const fields = [
    menu("cell", { en: "Cell", id: "Sel" }, Object.fromEntries(Object.keys(BLOCKS).map((cell) => [cell, cell]))),
    whole("inputs", { en: "Inputs, D", id: "Input, D" }, 1, 100000, 2),
    whole("hidden", { en: "Hidden units, H", id: "Unit tersembunyi, H" }, 1, 100000, 3),
    whole("layers", { en: "Layers", id: "Lapisan" }, 1, 100, 1),
    menu("directions", { en: "Directions", id: "Arah" }, { 1: "1", 2: "2" }),
    whole("outputs", { en: "Dense outputs, K", id: "Output dense, K" }, 0, 100000, 0),
  ];
  const readout = html("div", { "aria-live": "polite" });

  interactive(root, [...fields, readout], (controls) => {
    const wrong = [...root.querySelectorAll("input")].find((input) => !fits(input));
    if (wrong) {
      const [name, { min, max }] = [wrong.previousSibling.textContent, wrong.dataset];
      const en = `“${name}” must be a whole number from ${min} to ${max}.`;
      const id = `“${name}” harus bilangan bulat dari ${min} sampai ${max}.`;
      readout.replaceChildren(html("p", {}, say({ en, id })));
      return;
    }
    const cell = controls.cell.value;
    const sizes = Object.fromEntries([...controls].map(({ name, value }) => [name, readNumber(value, true)]));
    const rows = SOURCES.map(({ name, biases }) => [name, ...countParameters(sizes, BLOCKS[cell], biases(cell))]);
    const header = [{ en: "Counted by", id: "Menurut" }, { en: "Recurrent", id: "Rekuren" }, "Dense", "Total"];
    readout.replaceChildren(table(header, rows));
  });
};

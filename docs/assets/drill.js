// A quiz item to practise. Its right and known wrong values come listed, so nothing here computes an answer.

/** Each drill's variants, put here by its own script. */
const drills = {};

const DRILL_WORDS = {
  loading: { en: "Loading…", id: "Memuat…" },
  failed: {
    en: "The drill did not load. Close and open it to try again.",
    id: "Latihan gagal dimuat. Tutup lalu buka kembali untuk mencoba lagi.",
  },
  check: { en: "Check", id: "Periksa" },
  again: { en: "New numbers", id: "Angka baru" },
  solution: { en: "Worked solution", id: "Pembahasan" },
  more: { en: "More", id: "Selengkapnya" },
  right: { en: "Right.", id: "Benar." },
  wrong: { en: "Not right yet.", id: "Belum benar." },
  empty: "",
  unreadable: { en: "Type one number.", id: "Ketik satu bilangan." },
  waiting: { en: "Correct the earlier value first.", id: "Perbaiki dahulu nilai sebelumnya." },
};

/** For HTML that the site's build wrote. */
const built = (name, attributes, innerHTML) => Object.assign(html(name, attributes), { innerHTML });

function askFor({ id, label, choices, isWhole }) {
  const note = html("div", { class: "remark" });
  if (choices.length > 0) {
    const options = choices.map((choice, n) =>
      html("label", {}, html("input", { type: "radio", name: id, value: n + 1 }), built("span", {}, `(${n + 1}) ${choice}`)));
    return html("fieldset", { class: "box" }, built("legend", {}, label), ...options, note);
  }
  // A phone's keypad for decimals may have no minus sign.
  const input = html("input", { name: id, inputmode: isWhole ? "numeric" : "text", autocapitalize: "off", spellcheck: false });
  return html("div", { class: "box" }, html("label", {}, built("span", {}, label), input), note);
}

/** The outcome of one box, given those of the earlier ones, and the mistake if its value is listed. */
function compare(box, typed, outcomes) {
  if (typed.trim() === "") return ["empty"];
  const number = readNumber(typed, box.isWhole);
  if (Number.isNaN(number)) return ["unreadable"];
  const isNear = ({ value, within }) => Math.abs(number - value) <= within + 1e-9;
  if (isNear(box.right)) return ["right"];
  if (box.restsOn.some((id) => outcomes[id] === "wrong")) return ["waiting"];
  return ["wrong", box.wrong.find(isNear)];
}

function tell(row, outcome, mistake) {
  const note = row.querySelector(".remark");
  row.dataset.outcome = outcome;
  note.replaceChildren(say(DRILL_WORDS[outcome]));
  if (!mistake) return;
  const entry = html("a", { href: `../../mistakes/#${mistake.anchor}`, target: "_blank" }, say(DRILL_WORDS.more));
  note.replaceChildren(built("b", {}, mistake.words), " ", built("span", {}, mistake.cause), " ", entry);
}

function drillForm({ wording, boxes, solution }, buttons) {
  const rows = boxes.map(askFor);
  const tally = html("p", { role: "status" });
  const worked = html("details", { class: "success", hidden: "" }, html("summary", {}, say(DRILL_WORDS.solution)), built("div", {}, solution));
  const check = html("button", { class: "md-button" }, say(DRILL_WORDS.check));
  const form = html("form", { autocomplete: "off", tabindex: -1 },
    built("div", {}, wording), ...rows, html("div", { class: "buttons" }, check, ...buttons), tally, worked);

  form.addEventListener("input", ({ target }) => tell(target.closest(".box"), "empty"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const outcomes = {};
    boxes.forEach((box, n) => {
      const [outcome, mistake] = compare(box, new FormData(form).get(box.id) ?? "", outcomes);
      outcomes[box.id] = outcome;
      tell(rows[n], outcome, mistake);
    });
    const right = Object.values(outcomes).filter((outcome) => outcome === "right").length;
    tally.textContent = say({ en: `${right} of ${boxes.length} right.`, id: `${right} dari ${boxes.length} benar.` });
    worked.hidden = false;
    form.querySelector("[data-outcome=wrong], [data-outcome=unreadable]")?.scrollIntoView({ block: "nearest" });
  });
  return form;
}

widgets.drill = (root, id) => {
  function show(number) {
    const variants = drills[id];
    const again = html("button", { type: "button", class: "md-button" }, say(DRILL_WORDS.again));
    again.addEventListener("click", () => {
      show((number + 1) % variants.length);
      root.firstChild.focus({ preventScroll: true });
      root.parentElement.scrollIntoView({ block: "nearest" });
    });
    root.dataset.variant = number;
    root.replaceChildren(drillForm(variants[number], variants.length > 1 ? [again] : []));
  }

  const state = (words) => root.replaceChildren(html("p", {}, say(words)));
  const fold = root.parentElement;
  fold.addEventListener("toggle", () => {
    if (!fold.open || id in drills) return;
    state(DRILL_WORDS.loading);
    const script = html("script", { src: `../../drills/${id}.js` });
    script.onload = () => show(Math.floor(Math.random() * drills[id].length));
    script.onerror = () => state(DRILL_WORDS.failed);
    document.head.append(script);
  });
  state(DRILL_WORDS.loading);
};

// Lists that put only what is shown into the page, so that a class of any size opens at once.

const nothing = (words) => el("p.card.muted", words);

/** Keeps `holder` filled with the first of some items, `step` more at each press of `more`. */
function pager(holder, draw, step) {
  let items = [];
  const more = el("button.more");
  const extend = () => {
    const shown = holder.childElementCount;
    holder.append(...items.slice(shown, shown + step).map(draw));
    const left = items.length - holder.childElementCount;
    more.hidden = left === 0;
    more.textContent = _("Show more ({count} left)", { count: whole(left) });
  };
  more.onclick = () => {
    const last = holder.lastElementChild;
    extend();
    last.nextElementSibling.querySelector("button, summary")?.focus();
  };
  const show = (chosen) => {
    items = chosen;
    holder.replaceChildren();
    extend();
  };
  return { more, show };
}

/** Items in pages. With `headings` it is a table, and with `search` a long one gets a search box. */
function list(items, draw, { step = 10, headings, search, empty } = {}) {
  if (empty && items.length === 0) return nothing(empty);
  const holder = el(headings ? "tbody" : "div");
  const { more, show } = pager(holder, draw, step);
  show(items);
  const table = headings && el("div.card.scroll", el("table", el("thead", el("tr", headings)), holder));
  return el("div", search && items.length > 10 && searchBox(items, search, show), table ?? holder, more);
}

// Letters whose stroke or ligature Unicode does not take apart.
const PLAIN_LETTERS = { đ: "d", ð: "d", ł: "l", ø: "o", ı: "i", ħ: "h", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** Without accents or apostrophes, so that "jose" finds José, and "Ma'ruf" finds Ma’ruf. */
const searchable = (text) =>
  text.toLowerCase().replace(/['’‘ʼʻʾʿ`´]/g, "").normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "")
    .replace(/[^\0-~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);

function searchBox(items, { label, textsOf }, show) {
  let index;
  const found = el("span.muted", { role: "status" });
  const oninput = ({ target }) => {
    index ??= items.map((item) => searchable(textsOf(item).join(" ")));
    const terms = searchable(target.value).split(/\s+/);
    const chosen = items.filter((item, n) => terms.every((term) => index[n].includes(term)));
    found.textContent = _("{count} found", { count: whole(chosen.length) });
    show(chosen);
  };
  return el("p.row", el("input", { type: "search", placeholder: label, ariaLabel: label, oninput }), found);
}

/** A fold whose contents are drawn when it is first opened. */
function fold(summary, draw) {
  const details = el("details", el("summary", summary));
  details.addEventListener("toggle", () => details.append(el("div", draw())), { once: true });
  return details;
}

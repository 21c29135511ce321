// Changing a rubric, and drawing the mathematics in an answer.

// As in a notebook. A price is no formula: "$5 or $6" has a space before its second sign.
const MATHEMATICS = /(\$\$[^$]+\$\$|\\\[[^]{1,2000}?\\\]|\\\([^]{1,2000}?\\\)|\$(?!\s)[^$\n]+(?<!\s)\$(?!\d))/;

/** What KaTeX cannot draw stays as it was typed. */
function withMathematics(text) {
  return text.split(MATHEMATICS).map((piece, n) => {
    if (n % 2 === 0) return piece;
    const displayMode = piece.startsWith("$$") || piece.startsWith("\\[");
    const fence = displayMode || piece.startsWith("\\(") ? 2 : 1;
    const holder = el("span", { title: piece });
    try {
      katex.render(piece.slice(fence, -fence), holder, { displayMode, trust: false, strict: "ignore", maxSize: 10 });
      return holder;
    } catch {
      return piece;
    }
  });
}

/** The form of one item. Without `item`, it adds one. */
function itemForm(asked, item, afterwards) {
  const words = el("textarea.words", { rows: 2, required: true, value: item?.words ?? "", ariaLabel: item ? _("Item") : _("New item"), placeholder: _("New item") });
  const percentField = numberField(_("Percent of the points"));
  percentField.value = item ? decimal(100 * item.share) : "";
  const known = item && { item: item.id, was: [item.words, item.share] };
  const send = async (edit) => {
    const isSaved = await save(_("Rubric") + ": " + words.value, () => ({ question: asked.id, ...known, ...edit }));
    if (isSaved) afterwards(form, edit.action);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const value = numberIn(percentField, -100, 100);
    if (value !== null) send({ action: item ? "change_item" : "add_item", words: words.value.trim(), percent: value });
  };
  const form = el("form.item", { onsubmit }, words, el("span", percentField, " %"), el("button", item ? _("Save") : _("Add")),
    item ? el("button", { type: "button", onclick: () => send({ action: "remove_item" }) }, _("Remove")) : null);
  words.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  return form;
}

/** A saved item is drawn again by itself, so that what is typed in the others stays. */
function rubricEditor(currentQuestion, dialog) {
  const afterwards = (form, action) => {
    const asked = currentQuestion();
    const position = [...form.parentElement.children].indexOf(form);
    const items = { change_item: [asked.rubric[position]], add_item: [asked.rubric.at(-1), null], remove_item: [] }[action];
    form.replaceWith(...items.map((item) => itemForm(asked, item, afterwards)));
    dialog.focus();
  };
  const asked = currentQuestion();
  return [
    el("p.muted", _("A change here changes the mark of everybody who has that item. Students read the items that they have.")),
    el("div", [...asked.rubric, null].map((item) => itemForm(asked, item, afterwards))),
  ];
}

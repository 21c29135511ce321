// Buttons that have a key, and fields for numbers.

const FIELDS = "textarea, select, input:not([type=checkbox])";
const isTyping = (element) => element?.matches(FIELDS) ?? false;

const KEY_SIGNS = { ArrowLeft: "←", ArrowRight: "→" };

/** Makes `key` press `control`, while it is on the screen in front. */
function withKey(key, control) {
  control.dataset.key = key;
  control.setAttribute("aria-keyshortcuts", key);
  control.prepend(el("kbd", { ariaHidden: "true" }, KEY_SIGNS[key] ?? key), " ");
  return control;
}

const keyButton = (key, words, onclick) => withKey(key, el("button", { type: "button", onclick }, words));

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const dialog = document.querySelector("dialog[open]");
  if (isTyping(event.target)) {
    if (event.key !== "Escape" || !dialog) return;
    event.preventDefault();
    dialog.focus();
    return;
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const isOffered = (control) => control.dataset.key === key && control.offsetParent !== null;
  const control = [...(dialog ?? document).querySelectorAll("[data-key]")].find(isOffered);
  if (!control) return;
  event.preventDefault();
  if (event.repeat && !(key in KEY_SIGNS)) return; // a key held down must not settle the whole class
  const field = control.querySelector(FIELDS);
  if (!field) return control.click();
  field.focus();
  if (field.matches("input")) field.select();
});

const typedNumber = (text) => (/^\s*-?(\d+([.,]\d{0,2})?|[.,]\d{1,2})\s*$/.test(text) ? Number(text.replace(",", ".")) : NaN);

const numberField = (label) => {
  const field = el("input.points", { inputMode: "decimal", ariaLabel: label, autocomplete: "off" });
  field.addEventListener("input", () => field.setCustomValidity(""));
  return field;
};

/** Its number, with a decimal point or comma. If it has none in range, it says so and gives null. */
function numberIn(field, least, most) {
  const value = typedNumber(field.value);
  if (value >= least && value <= most) return value;
  field.setCustomValidity(_("Type a number from {least} to {most}.", { least: decimal(least), most: decimal(most) }));
  field.reportValidity();
  return null;
}

/** The first after `current` that is wanted, going round. */
function nextOf(items, current, isWanted) {
  const start = items.indexOf(current) + 1;
  return [...items.slice(start), ...items.slice(0, start)].find((item) => item !== current && isWanted(item));
}

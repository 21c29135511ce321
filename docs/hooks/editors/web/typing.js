// Makes a plain textarea fit for Python. Tab is left alone, so that it always moves on to the next control.

const INDENT = "    ";

/** Replaces the text from `start` to `end`, as typing would, so that the browser can undo it. */
function typeInto(area, text, start = area.selectionStart, end = area.selectionEnd) {
  area.focus();
  area.setSelectionRange(start, end);
  if (text === "" && start === end) return;
  if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
    area.setRangeText(text, start, end, "end");
    area.dispatchEvent(new Event("input"));
  }
}

const lineStart = (text, position) => text.slice(0, position).lastIndexOf("\n") + 1;

/** Moves each line that the selection touches one level in (1) or out (-1). */
function shiftLines(area, direction) {
  const { value, selectionStart: from, selectionEnd: to } = area;
  const start = lineStart(value, from);
  const last = to > from && value[to - 1] === "\n" ? to - 1 : to;
  const end = (value + "\n").indexOf("\n", last);
  const lines = value.slice(start, end).split("\n");
  const shifted = lines.map((line) => (direction > 0 ? INDENT + line : line.replace(/^( {1,4}|\t)/, "")));
  const text = shifted.join("\n");
  typeInto(area, text, start, end);
  area.setSelectionRange(
    Math.max(start, from + shifted[0].length - lines[0].length),
    Math.max(start, to + text.length - (end - start)),
  );
}

function helpWithTyping(area, touchKeys) {
  // A touch keyboard sends no usable keydown.
  area.addEventListener("beforeinput", (event) => {
    const { value, selectionStart: caret, selectionEnd } = area;
    const before = value.slice(lineStart(value, caret), caret);
    if (!event.cancelable) return;
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      const opensBlock = /^[^#]*:\s*(#.*)?$/.test(before);
      typeInto(area, `\n${before.match(/^\s*/)[0]}${opensBlock ? INDENT : ""}`);
    } else if (event.inputType === "deleteContentBackward" && caret === selectionEnd && /^ +$/.test(before)) {
      event.preventDefault();
      typeInto(area, "", caret - (before.length % INDENT.length || INDENT.length), caret);
    }
  });
  area.addEventListener("keydown", (event) => {
    const direction = { "]": 1, "[": -1 }[event.key];
    // On many keyboards, Ctrl with Alt is how a bracket is typed.
    if (!direction || event.altKey || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    shiftLines(area, direction);
  });
  // The textarea keeps the focus, or a phone would put its keyboard away.
  touchKeys.addEventListener("mousedown", (event) => event.preventDefault());
  touchKeys.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.indent) shiftLines(area, Number(dataset.indent));
    else if (dataset.symbol) typeInto(area, dataset.symbol);
  });
}

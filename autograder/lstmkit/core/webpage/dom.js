const data = JSON.parse(document.getElementById("data").textContent);

/** The pieces of `words`, with a value in place of each {field}. A value may be an element. */
const filled = (words, values) => words.split(/{(\w+)}/).map((piece, n) => (n % 2 ? values[piece] : piece));

/** In the page's language. To be extracted, `english` must be one literal in double quotes, outside any template string. */
const _ = (english, values) => (values ? filled(data.translations[english], values).join("") : data.translations[english]);

/** A new element, such as el("p.muted", "words"). A string is always text, never markup. */
function el(name, ...contents) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const content of contents.flat(Infinity)) {
    if (content === null || content === undefined || content === false) continue;
    if (content.constructor === Object) Object.assign(element, content);
    else element.append(content);
  }
  return element;
}

const percent = (share) => `${Math.round(100 * share)}%`;

const range = (start, end) => Array.from({ length: Math.max(0, end - start) }, (empty, n) => start + n);

// Runs the theme's search worker on the pages of one language, and puts its results in order.
// A result is a list: the sections found on one page, best first, and that page itself.

const settings = new URLSearchParams(location.search);
const NAMED_SCORE = 1e12;
let query = "";

// The theme's own listener comes second, and is given the same message.
addEventListener("message", ({ data: { data } }) => {
  if (typeof data === "string") query = plainWords(data);
  else data.docs = documents.filter(({ onlyByName }) => !onlyByName);
});

const pageOf = ({ location }) => location.split("#")[0];
const opening = (text) => text.match(/<p>.*?<\/p>/gs)?.slice(0, 2).join("") ?? text;

/** Results for the sections whose name is the query: a glossary term, or a mistake's title or id. */
function named() {
  const sections = documents
    .filter(({ names }) => names.includes(query))
    .map((section) => ({ ...section, text: opening(section.text), score: NAMED_SCORE, terms: {} }));
  return [...new Set(sections.map(pageOf))].map((page) => [
    ...sections.filter((section) => pageOf(section) === page),
    { ...documents.find(({ location }) => location === page), score: 0, terms: {} },
  ]);
}

/** Results with every word come first. Among equals: lessons, other pages for students, staff pages. */
function rank([best]) {
  const lacksWords = Object.values(best.terms).includes(false);
  let kind = 1;
  if (best.location.includes("/lessons/")) kind = 0;
  else if (best.location.includes("/staff/")) kind = 2;
  return lacksWords ? 3 + kind : kind;
}

function ordered(results) {
  const first = named();
  const others = [];
  for (const result of results) {
    // The theme shortens a preview only around words that it found in the text.
    for (const section of result) if (!section.text.includes("<mark>")) section.text = opening(section.text);
    const samePage = first.find(([section]) => pageOf(section) === pageOf(result[0]));
    if (samePage) samePage.push(...result.filter(({ location }) => samePage.every((shown) => shown.location !== location)));
    else others.push(result);
  }
  return [...first, ...others.sort((one, other) => rank(one) - rank(other))];
}

const reply = postMessage.bind(self);
self.postMessage = (message) => reply(message.data ? { ...message, data: { items: ordered(message.data.items) } } : message);

importScripts("words.js", `../search/${settings.get("lang")}.js`, settings.get("engine"));
for (const section of documents) section.names = (section.names ?? []).map(plainWords);

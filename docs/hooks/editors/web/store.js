// What the reader has typed, and how its last check went. Every page of the site shares it, in either language.

const ASSETS = new URL(".", document.currentScript.src);
const SITE = new URL("../..", ASSETS);

/** Two courses may share a university's host, so each name holds the site's folder. */
const PREFIX = `lstmkit:${SITE.pathname}:`;

const store = {
  unsaved: new Map(), // where the browser forbids storage, or it is full

  get(name) {
    if (this.unsaved.has(name)) return this.unsaved.get(name);
    try {
      return localStorage.getItem(PREFIX + name);
    } catch {
      return null;
    }
  },

  /** Null removes it. Gives whether it will outlast this page. */
  set(name, value) {
    try {
      if (value === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, value);
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, value);
    }
    return !this.unsaved.has(name);
  },

  /** Calls `refresh` now, and whenever another tab or page may have changed something. */
  watch(refresh) {
    addEventListener("storage", refresh);
    addEventListener("pageshow", (event) => event.persisted && refresh());
    refresh();
  },
};

/** The page's words, and the questions that each question builds on. */
const given = JSON.parse(document.getElementById("exercise-page")?.dataset.given ?? "{}");

const wording = (name, values = {}) => given.words[name].replace(/\{(\w+)\}/g, (_, field) => values[field]);

/** Null while the editor holds its stub, so that the stub can follow the page's language. */
const codeOf = (question) => store.get(`code:${question}`);

function answers() {
  const all = Object.keys(given.needs).map((question) => [question, codeOf(question)]);
  return Object.fromEntries(all.filter(([, code]) => code !== null));
}

/** A status holds only for as long as this stays the same. */
const checkedCode = (question) => JSON.stringify([question, ...given.needs[question]].map(codeOf));

function keepStatus(question, code, status) {
  store.set(`status:${question}`, `${status} ${code}`);
  showStatuses();
}

function statusOf(question) {
  if (codeOf(question) === null) return "missing";
  const [, status, code] = store.get(`status:${question}`)?.match(/^(\w+) (.*)$/s) ?? [];
  return code === checkedCode(question) && status in given.words ? status : "unchecked";
}

function showStatuses() {
  for (const badge of document.querySelectorAll("[data-status-of]")) {
    badge.dataset.status = statusOf(badge.dataset.statusOf);
    badge.textContent = wording(badge.dataset.status);
  }
}

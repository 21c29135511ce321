// Numbers and short phrases, in the page's language.

const { lang } = document.documentElement;
const DECIMAL_MARK = (0.5).toLocaleString(lang)[1];

const whole = (value) => value.toLocaleString(lang);
const decimal = (value) => String(Math.round(100 * value) / 100).replace(".", DECIMAL_MARK);
const fixed = (value, places) => value.toFixed(places).replace(".", DECIMAL_MARK);
const outOf = (score, points) => `${decimal(score)} / ${decimal(points)}`;

/** A function that words a count. */
const counter = (one, many) => (count) => filled(count === 1 ? one : many, { count: whole(count) }).join("");
const countOf = {
  students: counter(_("{count} student"), _("{count} students")),
  submissions: counter(_("{count} submission"), _("{count} submissions")),
  answers: counter(_("{count} answer"), _("{count} answers")),
  skippedFiles: counter(_("{count} file not graded"), _("{count} files not graded")),
};

/** What stands between backticks becomes code. */
const withCode = (text) => text.split("`").map((part, n) => (n % 2 ? el("code", part) : part));

const OUTCOMES = {
  passed: _("Passed"),
  failed: _("Wrong"),
  error: _("Error"),
  timeout: _("Out of time"),
  missing: _("Unanswered"),
};
const STATUSES = {
  graded: { label: _("Graded"), tone: "good" },
  needs_review: { label: _("Needs review"), tone: "warn" },
  provisional: { label: _("Provisional"), tone: "muted" },
  unreadable: { label: _("Unreadable"), tone: "bad" },
};

// One student: their name wherever it appears, and the dialog that it opens.

const STATUSES = {
  graded: ["Graded", "good"],
  needs_review: ["Needs review", "warn"],
  unreadable: ["Unreadable", "bad"],
};

const membersOf = (submission) => data.members[submission].map((position) => data.students[position]);
const nameOf = (student) => student.name || student.id;
const identityOf = (student) => [student.name, student.id, student.student_number, student.group];
const verdictOf = (student, question) => data.verdicts[student.questions[question]];
const markOf = (student) => (student.score === null ? "no mark" : decimal(student.score));
const outOf = (score, points) => `${decimal(score)} / ${decimal(points)}`;
const statusOf = ({ status }) => el(`span.badge.${STATUSES[status][1]}`, STATUSES[status][0]);
const address = (path) => "./" + path.split("/").map(encodeURIComponent).join("/");

/** Opens the student's dialog, at the first of `questions` that they got wrong. */
const nameButton = (student, questions = []) =>
  el("button.name", { title: student.id, onclick: () => open(student, questions) }, nameOf(student));

/** The names on one submission. */
const names = (submission, questions) =>
  el("span.names", membersOf(submission).map((student, n) => [n > 0 && " + ", nameButton(student, questions)]));

function roster(submissions, questions) {
  const holder = el("span.roster");
  const { more, show } = pager(holder, (submission) => names(submission, questions), 30);
  show(submissions);
  return el("p", holder, more);
}

function codeOf(student, question) {
  const code = data.texts[student.code[question]];
  return code === undefined ? el("p.muted", "No code.") : el("pre", { tabIndex: 0 }, code);
}

// The only markup that comes from the data. The grader wrote it, and escaped all that is the student's.
function feedbackOf(student, question) {
  const { html, score, points } = verdictOf(student, question);
  return el("div.feedback", el("div", { lang: data.lang, innerHTML: html }), el("b.number", outOf(score, points)));
}

const codeBesideFeedback = (student, question) =>
  el("div.beside", codeOf(student, question), feedbackOf(student, question));

const plotsOf = (student) =>
  el("div.plots", student.plots.map((path, n) =>
    el("a", { href: address(path), target: "_blank" },
      el("img", { src: address(path), alt: `Plot ${n + 1} of ${nameOf(student)}` }))));

function writtenAnswer(student, question) {
  const answer = data.texts[student.written[question.id]];
  const comment = student.written_comments[question.id];
  return [
    answer?.trim() ? el("p.prose", answer) : el("p.muted", "No answer."),
    comment ? el("p.prose.muted", "Comment: ", comment) : null,
  ];
}

function writtenMark(student, { id, points }) {
  if (!points) return null;
  if (!(id in student.written_scores)) return el("span.badge.warn", "Not marked");
  return el("b", outOf(student.written_scores[id], points));
}

function facts(student) {
  const overrides = student.overrides.map(({ question, score, was, reason, stale }) => [
    stale ? "Override, of an earlier file" : "Override",
    `${question || "Total"}: ${was === null ? "no mark" : decimal(was)} → ${decimal(score)}. ${reason}`,
  ]);
  const rows = [
    ["Id", student.id],
    ["Typed number", student.student_number],
    ["Group", student.group],
    ["File", student.source],
    ["Late", student.late],
    ["Penalty", student.penalty && decimal(student.penalty)],
    ...overrides,
    ...student.notes.map((note) => ["Note", note]),
  ];
  return el("dl", rows.filter(([, value]) => value).map(([term, value]) => [el("dt", term), el("dd", value)]));
}

function open(student, questions) {
  const marked = Object.keys(student.questions);
  const rows = marked.map((question) => codeBesideFeedback(student, question));
  byId("student-name").textContent = nameOf(student);
  byId("student-details").replaceChildren(el("div",
    el("p.row",
      el("b.mark", student.score === null ? markOf(student) : outOf(student.score, data.maxScore)),
      statusOf(student),
      el("a", { href: address(student.page), target: "_blank" }, "The student's own page")),
    facts(student),
    rows,
    marked.length > 0 && data.written.map((question) => el("div.card",
      el("div.row.spread", el("h3", question.prompt), writtenMark(student, question)),
      writtenAnswer(student, question))),
    plotsOf(student)));
  byId("student").showModal();
  byId("student").scrollTop = 0;
  const isAskedFor = (question) => questions.includes(question) && verdictOf(student, question).status !== "passed";
  rows[marked.findIndex(isAskedFor)]?.scrollIntoView();
}

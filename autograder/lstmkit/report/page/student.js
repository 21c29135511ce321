// One student: their name wherever it appears, and the dialog that it opens.

const membersOf = (submission) => data.members[submission].map((position) => data.students[position]);
const firstMember = (submission) => membersOf(submission)[0];
const nameOf = (student) => student.name || student.id;
const identityOf = (student) => [student.name, student.id, student.student_number, student.group];
const verdictOf = (student, question) => data.verdicts[student.questions[question]];
const markText = (score) => (score === null ? _("no mark") : decimal(score));
const needsReview = ({ status, review }) => status === "needs_review" || (status === "unreadable" && review === null);
const statusOf = ({ status, unmarked }) => STATUSES[status === "graded" && unmarked.length > 0 ? "provisional" : status];
const statusBadge = (student) => el(`span.badge.${statusOf(student).tone}`, statusOf(student).label);
const answerText = (student, asked) => data.texts[student.written[asked.id]]?.trim() ?? "";
const address = (path) => "./" + path.split("/").map(encodeURIComponent).join("/");

/** Opens the student's dialog, at the first of `questions` that they got wrong. */
const nameButton = (student, questions = []) =>
  el("button.name", { title: student.id, onclick: () => showStudent(student, questions) }, nameOf(student));

const memberButtons = (submission, questions) =>
  el("span.names", membersOf(submission).map((student, n) => [n > 0 && " + ", nameButton(student, questions)]));

function nameList(submissions, questions) {
  const holder = el("span.roster");
  const { more, show } = pager(holder, (submission) => memberButtons(submission, questions), 30);
  show(submissions);
  return el("p", holder, more);
}

const codeBlock = (code) => el("pre", { tabIndex: 0 }, code);

function codeOf(student, question) {
  const code = data.texts[student.code[question]];
  return code === undefined ? el("p.muted", _("No code.")) : codeBlock(code);
}

// The only markup that comes from the data. The grader wrote it, and escaped all that is the student's.
function feedbackOf(student, question) {
  const { html, score, points } = verdictOf(student, question);
  const override = student.overrides.find((one) => one.question === question);
  return el("div.feedback", el("div", { innerHTML: html }),
    el("b.number", override ? el("s.muted", markText(override.was)) : null, " ", outOf(score, points)));
}

const codeBesideFeedback = (student, question) =>
  data.texts.length === 0 && student.excerpts.length === 0 // as in a quiz
    ? el("div.beside.alone", feedbackOf(student, question))
    : el("div.beside", el("div", codeOf(student, question), unmarkedCode(student, question)), feedbackOf(student, question));

const notesMention = (student, word) => word && student.notes.some((note) => note.split(/\W+/).includes(word));

/** Other submissions that bear one of the same student numbers, as the notes of either tell. */
function namesakesOf(student) {
  const isNamesake = (other) => notesMention(student, other.student_number) || notesMention(other, student.student_number);
  return student.notes.length > 0 ? data.students.filter((other) => other.source !== student.source && isNamesake(other)).slice(0, 3) : [];
}

/** What else was handed in for a question: in another file, in a cell that is not run, or under the same number. */
function unmarkedCode(student, question) {
  const labelled = (label, code) => [el("p.warn", label), code ? codeBlock(code) : el("p.muted", _("No answer."))];
  const placeOf = ({ file, cell }) =>
    cell ? _("Not run, in cell {cell}:", { cell }) : _("Not marked, in {file}:", { file });
  const differs = (other) => question in other.code && other.code[question] !== student.code[question];
  return [
    student.excerpts.filter((one) => one.question === question).map((one) => labelled(placeOf(one), one.code)),
    namesakesOf(student).filter(differs).map((other) =>
      labelled(_("Under the same student number, in {file}:", { file: other.source }), data.texts[other.code[question]])),
  ];
}

const plotsOf = (student) =>
  el("div.plots", student.plots.map((path, n) =>
    el("a", { href: address(path), target: "_blank" },
      el("img", { src: address(path), alt: _("Plot {number} of {name}", { number: n + 1, name: nameOf(student) }) }))));

function writtenAnswer(student, asked) {
  const answer = data.texts[student.written[asked.id]];
  const comment = student.written_comments[asked.id];
  return [
    answer?.trim() ? el("p.prose", answer) : el("p.muted", _("No answer.")),
    el("ul.muted", asked.rubric.filter(({ id }) => student.written_items[asked.id]?.includes(id)).map(({ words }) => el("li", words))),
    comment ? el("p.prose.muted", _("Comment"), ": ", comment) : null,
  ];
}

function writtenMark(student, { id, points }) {
  if (!points) return null;
  if (!(id in student.written_scores)) return el("span.badge.warn", _("Not marked"));
  return el("b", outOf(student.written_scores[id], points));
}

// The corrections that give days, and not a mark.
const LATE_ROWS = new Map([["days_late", _("Days late (0 waives)")], ["extension_days", _("Extension, in days")]]);

function overrideFact({ question, score, was, reason, stale }) {
  const given = `${decimal(score)}. ${reason}`;
  if (LATE_ROWS.has(question)) return [LATE_ROWS.get(question), given];
  const term = stale ? _("Override, of an earlier file") : _("Override");
  return [term, [question || _("Total"), `: ${markText(was)} → ${given}`]];
}

function facts(student) {
  const rows = [
    [_("Id"), student.id],
    [_("Typed number"), student.student_number],
    [_("Group"), student.group],
    [_("Class section"), student.section],
    [_("File"), student.source],
    ...namesakesOf(student).map((other) =>
      [other.digest === student.digest ? _("Identical file") : _("Same number"), nameButton(other)]),
    [_("Late"), student.late],
    [_("Penalty"), student.penalty_working && `${decimal(student.penalty)} · ${student.penalty_working}`],
    ...student.overrides.map(overrideFact),
    [_("Review"), student.review !== null && [_("The mark stands."), " ", student.review]],
    ...student.notes.map((note) => [_("Note"), note]),
  ];
  return el("dl", rows.filter(([, value]) => value).map(([term, value]) => [el("dt", term), el("dd", value)]));
}

const dialogTitle = el("h2", { id: "student-name" });
const dialogBody = el("div", { id: "student-details" });
const dialogHead = el("div.head", el("form.row.spread", { method: "dialog" }, dialogTitle, el("button", _("Close"))));
const studentDialog = el("dialog", { id: "student" }, dialogHead, dialogBody);
studentDialog.setAttribute("aria-labelledby", dialogTitle.id);

/** Gives the row of each question. */
function drawStudent(student) {
  const marked = Object.keys(student.questions);
  const rows = marked.map((question) => codeBesideFeedback(student, question));
  dialogTitle.textContent = nameOf(student);
  dialogBody.replaceChildren(el("div",
    el("p.row",
      el("b.mark", student.score === null ? markText(null) : outOf(student.score, data.maxScore)),
      statusBadge(student),
      el("a", { href: address(student.page), target: "_blank" }, _("The student's own page"))),
    facts(student),
    rows,
    marked.length > 0 && data.written.map((asked) => el("div.card",
      el("div.row.spread", el("h3", asked.prompt), writtenMark(student, asked)),
      writtenAnswer(student, asked),
      unmarkedCode(student, asked.id))),
    plotsOf(student)));
  return rows;
}

function showStudent(student, questions) {
  const rows = drawStudent(student);
  studentDialog.dispatchEvent(new CustomEvent("student", { detail: student }));
  studentDialog.showModal();
  studentDialog.scrollTop = 0;
  const isAskedFor = (question) => questions.includes(question) && verdictOf(student, question).status !== "passed";
  rows[Object.keys(student.questions).findIndex(isAskedFor)]?.scrollIntoView();
}

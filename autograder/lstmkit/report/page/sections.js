// What the sections list. A submission is a position in `data.members`, and a question is its id.

const allSubmissions = range(0, data.members.length);
const markedSubmissions = allSubmissions.filter((submission) => Object.keys(firstMember(submission).questions).length > 0);
const shownSubmissions = () => markedSubmissions.filter(isShown);

const lowestFirst = (students) => students.toSorted((a, b) => (a.score ?? -1) - (b.score ?? -1));
const studentHeadings = (last) => [el("th", _("Student")), el("th.number", _("Mark")), el("th", _("Status")), el("th", last)];
const studentRow = (student, last) =>
  el("tr",
    el("td", nameButton(student), student.name && el("small.muted", " ", student.id)),
    el("td.number", markText(student.score)),
    el("td", statusBadge(student)),
    el("td", last));

function reviewSection() {
  const row = (student) => studentRow(student, student.notes.map((note) => el("div", note)));
  const search = { label: _("Search names and reasons"), textsOf: (student) => [...identityOf(student), ...student.notes] };
  const unmarked = shownSubmissions().filter((submission) => firstMember(submission).unmarked.length > 0);
  const skippedRow = ({ path, reason }) => el("p", el("code", path), ": ", reason);
  return [
    list(lowestFirst(shownStudents().filter(needsReview)), row, { step: 30, headings: studentHeadings(_("Why")), search, empty: _("Nobody needs review.") }),
    unmarked.length > 0 &&
      el("p.card", filled(_("{answers} to mark: {submissions}."), {
        answers: el("a", { href: "#written" }, _("Written answers")),
        submissions: countOf.submissions(unmarked.length),
      })),
    data.notices.length > 0 &&
      el("div.card", el("h3", _("About the class")), list(data.notices, (notice) => el("p.prose.notice", notice))),
    data.skipped.length > 0 &&
      el("div.card", el("h3", countOf.skippedFiles(data.skipped.length)),
        list(data.skipped, skippedRow, { search: { label: _("Search files"), textsOf: Object.values } })),
  ];
}

const lessonLink = ({ lesson, url }) => (url ? el("a", { href: url }, lesson) : el("b", lesson));
const distinct = (items, field) => [...new Map(items.map((item) => [item[field], item])).values()];

function misconceptionCard({ id, forms, questions, submissions }) {
  const [count, total] = [submissions.length, shownSubmissions().length];
  const several = forms.length > 1;
  const lessons = distinct(forms, "lesson").filter(({ lesson }) => lesson);
  // An id covers all the forms, but it is English. In other languages, the commonest form stands for them.
  const title = several && lang === "en" ? id.replaceAll("-", " ") : withCode(forms[0].title);
  return el("article.card.ranked",
    el("div.row.spread", el("h3", title), el("b", _("{count} of {total} ({share})", { count, total, share: percent(count / total) }))),
    el("div.meter", el("i", { style: `width: ${(100 * count) / total}%` })),
    several && el("ul", forms.map((form) => el("li", withCode(form.title), el("span.muted", ` (${form.count})`)))),
    distinct(forms, "cause").map(({ cause }) => el("p", withCode(cause))),
    el("p.muted", lessons.map((form) => [_("Lesson"), ": ", lessonLink(form), " · "]),
      filled(_("{mistake} in {questions}"), { mistake: el("code", id), questions: el("code", questions.join(", ")) })),
    nameList(submissions, questions));
}

function unnamedCard({ question, submissions, first_line }) {
  const example = firstMember(submissions[0]);
  return el("article.card",
    el("div.row.spread", el("h3", el("code", question)), el("b", countOf.submissions(submissions.length))),
    el("p", withCode(first_line)),
    nameList(submissions, [question]),
    fold(_("The answer of {name}", { name: nameOf(example) }), () => codeBesideFeedback(example, question)));
}

function studentsSection() {
  const dot = (student, question) => {
    const { status } = verdictOf(student, question);
    const label = `${question}: ${OUTCOMES[status]}`;
    return el(`i.dot.${status}`, { role: "img", title: label, ariaLabel: label });
  };
  const row = (student) => studentRow(student, Object.keys(student.questions).map((question) => dot(student, question)));
  const textsOf = (student) => [...identityOf(student), student.source, student.section, statusOf(student).label];
  const table = (students) =>
    list(students, row, { step: 100, headings: studentHeadings(_("Questions")), search: { label: _("Search students"), textsOf } });
  const holder = el("div", table(shownStudents()));
  const onchange = ({ target }) => holder.replaceChildren(table(target.checked ? lowestFirst(shownStudents()) : shownStudents()));
  return [el("p", el("label", el("input", { type: "checkbox", onchange }), " ", _("Lowest marks first"))), holder];
}

function writtenQuestion(asked) {
  const card = (submission) => {
    const student = firstMember(submission);
    return el("article.card",
      el("div.row.spread", el("span", memberButtons(submission), " ", el("small.muted", student.id)), writtenMark(student, asked)),
      writtenAnswer(student, asked),
      plotsOf(student));
  };
  const answerOf = (submission) => answerText(firstMember(submission), asked);
  const textsOf = (submission) => [...membersOf(submission).flatMap(identityOf), answerOf(submission)];
  const answered = shownSubmissions().filter(answerOf);
  const blank = shownSubmissions().filter((submission) => !answerOf(submission));
  const worth = asked.points ? _("{points} points", { points: decimal(asked.points) }) : _("no points");
  return el("div.question",
    el("h3", asked.prompt),
    el("p.muted", el("code", asked.id), ` · ${worth} · ${countOf.answers(answered.length)}`),
    answered.length > 0 && list(answered, card, { search: { label: _("Search names and answers"), textsOf } }),
    blank.length > 0 && el("div.card", fold(_("{count} without an answer", { count: blank.length }), () => list(blank, card))));
}

// Fills each section of report.html.

const submissions = range(0, data.members.length);
const marked = submissions.filter((submission) => Object.keys(membersOf(submission)[0].questions).length > 0);
const toReview = data.students.filter(({ status }) => status !== "graded");
const lowestFirst = (students) => students.toSorted((a, b) => (a.score ?? -1) - (b.score ?? -1));
const studentCell = (student) => el("td", nameButton(student), student.name && el("small.muted", " ", student.id));
const headings = (last) => [el("th", "Student"), el("th.number", "Mark"), el("th", "Status"), el("th", last)];
const studentRow = (student, last) =>
  el("tr", studentCell(student), el("td.number", markOf(student)), el("td", statusOf(student)), el("td", last));

function review() {
  const row = (student) => studentRow(student, student.notes.map((note) => el("div", note)));
  const words = (student) => [...identityOf(student), ...student.notes];
  const unmarked = marked.filter((submission) => membersOf(submission)[0].unmarked.length > 0);
  const skippedRow = ({ path, reason }) => el("p", el("code", path), ": ", reason);
  return [
    toReview.length > 0
      ? list(lowestFirst(toReview), row, { step: 30, headings: headings("Why"), words, label: "Search names and reasons" })
      : nothing("Nobody needs review."),
    unmarked.length > 0 &&
      el("p.card", el("a", { href: "#written" }, "Written answers"), ` to mark: ${count(unmarked.length, "submission")}.`),
    data.notices.length > 0 &&
      el("div.card", el("h3", "About the class"), list(data.notices, (notice) => el("p.prose", notice))),
    data.skipped.length > 0 &&
      el("div.card", el("h3", `${count(data.skipped.length, "file")} not graded`),
        list(data.skipped, skippedRow, { words: Object.values, label: "Search files" })),
  ];
}

const withCode = (text) => text.split("`").map((part, n) => (n % 2 ? el("code", part) : part));
const lessonLink = ({ lesson, url }) => (url ? el("a", { href: url }, lesson) : el("b", lesson));
const distinct = (items, field) => [...new Map(items.map((item) => [item[field], item])).values()];

function misconception({ id, forms, questions, submissions }) {
  const share = submissions.length / marked.length;
  const several = forms.length > 1;
  const lessons = distinct(forms, "lesson").filter(({ lesson }) => lesson);
  return el("article.card.ranked", { lang: data.lang },
    el("div.row.spread",
      el("h3", several ? id.replaceAll("-", " ") : withCode(forms[0].title)),
      el("b", `${submissions.length} of ${marked.length} (${percent(share)})`)),
    el("div.meter", el("i", { style: `width: ${100 * share}%` })),
    several && el("ul", forms.map((form) => el("li", withCode(form.title), el("span.muted", ` (${form.count})`)))),
    distinct(forms, "cause").map(({ cause }) => el("p", withCode(cause))),
    el("p.muted", lessons.map((form) => ["Lesson: ", lessonLink(form), " · "]),
      el("code", id), " in ", el("code", questions.join(", "))),
    roster(submissions, questions));
}

function unnamedGroup({ question, submissions, seen }) {
  const [example] = membersOf(submissions[0]);
  return el("article.card",
    el("div.row.spread", el("h3", el("code", question)), el("b", count(submissions.length, "submission"))),
    el("p", { lang: data.lang }, withCode(seen)),
    roster(submissions, [question]),
    fold(`The answer of ${nameOf(example)}`, () => codeBesideFeedback(example, question)));
}

function students() {
  const dot = (student, question) => {
    const { status } = verdictOf(student, question);
    const label = `${question}: ${OUTCOMES[status]}`;
    return el(`i.dot.${status}`, { role: "img", title: label, ariaLabel: label });
  };
  const row = (student) => studentRow(student, Object.keys(student.questions).map((question) => dot(student, question)));
  const words = (student) => [...identityOf(student), student.source, STATUSES[student.status][0]];
  const table = (ordered) => list(ordered, row, { step: 100, headings: headings("Questions"), words, label: "Search students" });
  const holder = el("div", table(data.students));
  const onchange = ({ target }) => holder.replaceChildren(table(target.checked ? lowestFirst(data.students) : data.students));
  return [el("p", el("label", el("input", { type: "checkbox", onchange }), " Lowest marks first")), holder];
}

function lead({ submissions, evidence }) {
  const [one, other] = submissions.slice(0, 2).map((submission) => membersOf(submission)[0]);
  const questions = [...new Set(evidence.flatMap((item) => item.questions))];
  const theirs = (question) => (other ? codeOf(other, question) : el("pre", { tabIndex: 0 }, data.reference[question]));
  const several = submissions.length > 2;
  const pair = [names(submissions[0]), " and ", other ? names(submissions[1]) : "the reference answer"];
  return el("article.card",
    el("h3", several ? count(submissions.length, "submission") : pair),
    el("ul", evidence.map(({ reason }) => el("li", withCode(reason)))),
    several && roster(submissions),
    fold(several ? "The first two, side by side" : "Their code, side by side", () =>
      questions.map((question) => el("div.beside", codeOf(one, question), theirs(question)))));
}

function leads() {
  const words = ({ submissions }) => submissions.flatMap(membersOf).flatMap(identityOf);
  return data.leads.length > 0 ? list(data.leads, lead, { words, label: "Search leads" }) : nothing("No leads.");
}

function writtenQuestion(question) {
  const answer = (submission) => {
    const [student] = membersOf(submission);
    return el("article.card",
      el("div.row.spread", el("span", names(submission), " ", el("small.muted", student.id)), writtenMark(student, question)),
      writtenAnswer(student, question),
      plotsOf(student));
  };
  const answerOf = (submission) => data.texts[membersOf(submission)[0].written[question.id]]?.trim() ?? "";
  const words = (submission) => [...membersOf(submission).flatMap(identityOf), answerOf(submission)];
  const answered = marked.filter(answerOf);
  const blank = marked.filter((submission) => !answerOf(submission));
  const worth = question.points ? `${decimal(question.points)} points` : "no points";
  return el("div.question",
    el("h3", { lang: data.lang }, question.prompt),
    el("p.muted", el("code", question.id), ` · ${worth} · ${count(answered.length, "answer")}`),
    answered.length > 0 && list(answered, answer, { words, label: "Search names and answers" }),
    blank.length > 0 && el("div.card", fold(`${blank.length} without an answer`, () => list(blank, answer))));
}

const sections = {
  review: review(),
  marks: data.distribution ? histogram(data.distribution) : nothing("No marks."),
  questions: questionTable(),
  misconceptions: data.misconceptions.length > 0 ? list(data.misconceptions, misconception, { step: 20 }) : nothing("None found."),
  unnamed: data.unnamed.length > 0 ? list(data.unnamed, unnamedGroup) : nothing("None found."),
  students: students(),
  leads: leads(),
  written: data.written.length > 0 ? data.written.map(writtenQuestion) : nothing("This assignment has none."),
};
for (const [id, contents] of Object.entries(sections)) byId(id).append(el("div", contents));
byId("code-not-compared").hidden = data.comparedCode;
byId("title").textContent = document.title;
byId("summary").textContent =
  `${count(data.students.length, "student")} · ${count(submissions.length, "submission")} · ${toReview.length} to review`;

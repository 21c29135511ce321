// The controls in a student's dialog: let the mark stand, override it, undo.

const reviewOrder = lowestFirst(data.students); // fixed, so that an override does not change who is next
const awaitsReview = (student) => needsReview(student) && inSection(student);
let reviewed; // the student in the dialog
let overridesSeen; // theirs, when the form was opened

const overrideOf = (overrides, question) => {
  const found = overrides.find((one) => (one.question || "total") === question);
  return found ? [found.score, found.reason] : null;
};
const pointsOf = (student, question) => (question === "total" ? data.maxScore : verdictOf(student, question).points);
const MOST_DAYS = 365;

/** The question that the notes are most likely about. */
function questionInDoubt(student) {
  const lost = Object.keys(student.questions).filter((question) => verdictOf(student, question).status !== "passed");
  return lost.find((question) => notesMention(student, question)) ?? lost[0];
}

function reviewNext() {
  const next = nextOf(reviewOrder, studentDialog.open ? reviewed : null, awaitsReview);
  if (!next) return studentDialog.close();
  showStudent(next, []);
  studentDialog.focus();
}

async function letStand() {
  const student = reviewed;
  const isSaved = await save(nameOf(student) + ": " + _("The mark stands."), () => ({ action: "stand", student: asStudent(student) }));
  if (isSaved && reviewed === student && studentDialog.open) reviewNext();
}

const overrideQuestion = el("select", { ariaLabel: _("Question"), onchange: () => fillOverride() });
const overrideScore = numberField(_("Mark"));
const overridePoints = el("span.muted");
const overrideReason = el("input.words", { required: true, pattern: ".*\\S.*", ariaLabel: _("Reason"), placeholder: _("Reason, for staff only") });
const overrideGroup = el("input", { type: "checkbox" });
const overrideGroupLabel = el("label", overrideGroup, " ", _("The whole group"));
const overrideForm = el("form.row", { hidden: true, onsubmit: submitOverride },
  overrideQuestion, el("span", overrideScore, overridePoints), overrideReason, overrideGroupLabel, el("button", _("Save")));

const groupOf = (student) => allSubmissions.map(membersOf).find((members) => members.includes(student));

function openOverride(question = "total") {
  overridesSeen = new Map(groupOf(reviewed).map((member) => [member, member.overrides]));
  overrideQuestion.replaceChildren(
    ...Object.keys(reviewed.questions).map((id) => el("option", id)), el("option", { value: "total" }, _("Total")),
    ...[...LATE_ROWS].map(([value, words]) => el("option", { value }, words)));
  overrideQuestion.value = question;
  overrideGroupLabel.hidden = overridesSeen.size < 2;
  overrideGroup.checked = true;
  overrideForm.hidden = false;
  overrideReason.value = "";
  fillOverride();
  overrideScore.focus();
  overrideScore.select();
}

function presentValue(student, question) {
  if (LATE_ROWS.has(question)) return overrideOf(student.overrides, question)?.[0] ?? null;
  return question === "total" ? student.score : verdictOf(student, question).score;
}

function fillOverride() {
  const question = overrideQuestion.value;
  const score = presentValue(reviewed, question);
  overrideScore.value = score === null ? "" : decimal(score);
  overrideScore.setCustomValidity("");
  overridePoints.textContent = LATE_ROWS.has(question) ? "" : ` / ${decimal(pointsOf(reviewed, question))}`;
  overrideReason.value ||= overrideOf(reviewed.overrides, question)?.[1] ?? "";
  dialogBody.querySelectorAll(".beside")[overrideQuestion.selectedIndex]?.scrollIntoView();
}

function submitOverride(event) {
  event.preventDefault();
  const [question, reason] = [overrideQuestion.value, overrideReason.value.trim()];
  const score = numberIn(overrideScore, 0, LATE_ROWS.has(question) ? MOST_DAYS : pointsOf(reviewed, question));
  if (score === null) return;
  for (const [member, overrides] of overridesSeen) {
    if (member !== reviewed && !overrideGroup.checked) continue;
    const edit = { action: "override", student: asStudent(member), question, score, reason, was: overrideOf(overrides, question) };
    save(`${nameOf(member)}, ${question}: ${decimal(score)}. ${reason}`, () => edit);
  }
  overrideForm.hidden = true;
  studentDialog.focus();
}

const undoButtons = el("span.row");
const reviewCount = el("span.muted");

function drawReviewControls() {
  const student = reviewed;
  const questions = [...student.overrides.map(({ question }) => question || "total"), ...(student.review === null ? [] : ["reviewed"])];
  const names = { total: _("Total"), reviewed: _("Review"), days_late: _("Days late"), extension_days: _("Extension") };
  const buttons = questions.map((question) => {
    const words = _("Undo: {what}", { what: names[question] ?? question });
    const edit = { action: "undo", student: asStudent(student), question, was: overrideOf(student.overrides, question) };
    const onclick = () => {
      save(`${nameOf(student)}. ${words}`, () => edit);
      studentDialog.focus();
    };
    return el("button", { onclick }, words);
  });
  if (buttons.length > 0) withKey("u", buttons.at(-1));
  undoButtons.replaceChildren(...buttons);
  reviewCount.textContent = _("{count} to review", { count: data.students.filter(awaitsReview).length });
}

const reviewStatus = el("div.status");
studentDialog.tabIndex = -1;
dialogHead.append(
  el("p.row.keys",
    keyButton("s", _("Let the mark stand"), letStand),
    keyButton("o", _("Override a question"), () => openOverride(questionInDoubt(reviewed) ?? Object.keys(reviewed.questions)[0])),
    keyButton("t", _("Set the total"), () => openOverride()),
    keyButton("l", _("Days late"), () => openOverride("days_late")),
    keyButton("x", _("Extension"), () => openOverride("extension_days")),
    undoButtons,
    keyButton("n", _("Next to review"), reviewNext),
    reviewCount),
  overrideForm,
  reviewStatus);

studentDialog.addEventListener("student", ({ detail }) => {
  reviewed = detail;
  overrideForm.hidden = true;
  drawReviewControls();
});

let drawnMarks;
changes.addEventListener("change", () => {
  if (!studentDialog.open) return;
  const marks = JSON.stringify(reviewed);
  if (marks === drawnMarks) return;
  drawnMarks = marks;
  drawStudent(reviewed);
  drawReviewControls();
  if (!studentDialog.contains(document.activeElement)) studentDialog.focus();
});

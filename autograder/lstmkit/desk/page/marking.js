// The dialog in which written answers are marked, one question at a time.

const marking = { question: data.written[0]?.id, submission: null, isEditing: false };
const sentMarks = new Map(); // how many edits are on their way, by submission

const markedQuestion = () => data.written.find(({ id }) => id === marking.question);
const markedStudent = () => firstMember(marking.submission);
const answersToMark = () => markedSubmissions.filter((submission) => inSection(firstMember(submission)));
const writtenScore = (student, question) => student.written_scores[question] ?? null;
const isBeingSaved = (submission) => sentMarks.get(submission) > 0;
const isUnmarked = (submission) => writtenScore(firstMember(submission), marking.question) === null;
const isBlank = (submission) => !answerText(firstMember(submission), markedQuestion());

/**
 * Saves an edit of the answer in view. `seenValue` reads the value that the edit replaces.
 * Behind the TA's own unsaved edits it is read only once those are done, so that they do not count as somebody else's.
 */
async function markAnswer(what, edit, seenValue) {
  const { submission, question } = marking;
  const student = firstMember(submission);
  const isQueued = isBeingSaved(submission);
  const seenBefore = seenValue?.(student, question);
  sentMarks.set(submission, (sentMarks.get(submission) ?? 0) + 1);
  await save(`${nameOf(student)}: ${what}`, () =>
    ({ ...edit, student: asStudent(student), question, was: isQueued ? seenValue?.(student, question) : seenBefore }));
  sentMarks.set(submission, sentMarks.get(submission) - 1);
  drawMarks();
}

/** A field that saves when it is left, or on Enter. Its edit replaces only the value that it had on getting the focus. */
function savingField(field, current, makeEdit) {
  let entered;
  field.onfocus = () => {
    entered = { text: field.value, was: current(markedStudent(), marking.question), isQueued: isBeingSaved(marking.submission) };
  };
  field.onblur = () => {
    const edit = field.value !== entered.text && makeEdit();
    const { was, isQueued } = entered;
    if (edit) markAnswer(field.value, edit, isQueued ? current : () => was);
    else setTimeout(drawMarks);
  };
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (makeEdit()) markingDialog.focus();
  };
  return field;
}

const scoreField = savingField(numberField(_("Mark")), writtenScore, () => {
  if (!scoreField.value.trim()) return { action: "score", score: null };
  const score = numberIn(scoreField, 0, markedQuestion().points);
  return score !== null && { action: "score", score };
});
const commentField = savingField(
  el("textarea", { rows: 3, ariaLabel: _("Comment"), placeholder: _("The student reads this. Enter saves it.") }),
  (student, question) => student.written_comments[question] ?? "",
  () => ({ action: "comment", words: commentField.value.trim() }));

function itemRow({ id, words, share }, n) {
  const { points } = markedQuestion();
  const onchange = ({ target }) => markAnswer(words, { action: "tick", item: id, on: target.checked });
  const worth = points ? decimal(share * points) : percent(share);
  const row = el("label.tick", el("input", { type: "checkbox", value: id, onchange }),
    el("span", withMathematics(words)), el("b.number", share > 0 && "+", worth));
  return n < 9 ? withKey(String(n + 1), row) : row;
}

function zeroBlanks() {
  const edit = { action: "zero_blanks", question: marking.question, section: chosenSection() };
  save(_("Blank answers get 0"), () => edit);
  markingDialog.focus();
}

const answerPane = el("div", { id: "answer" });
const rubricPane = el("div", { id: "rubric" });
const modelPane = el("div");
const scorePoints = el("span.muted");
const markingTotal = el("span");
const markingProgress = el("span.muted", { id: "progress" });
const markingStatus = el("div.status");
const blanksCount = el("span");
const blanksButton = keyButton("b", [_("Blank answers get 0"), blanksCount], zeroBlanks);
const questionMenu = el("select", { ariaLabel: _("Question"), onchange: () => openMarking(questionMenu.value) },
  data.written.map(({ id }) => el("option", id)));
const markingPrompt = el("h2", { id: "prompt" });

const markingDialog = el("dialog", { id: "marking", tabIndex: -1 },
  el("div.head",
    el("form.row.spread", { method: "dialog" }, markingPrompt, el("button", _("Close"))),
    el("p.row.keys",
      data.written.length > 1 && withKey("q", el("label", questionMenu)),
      keyButton("ArrowLeft", _("Previous"), () => stepAnswer(-1)),
      keyButton("ArrowRight", _("Next"), () => stepAnswer(1)),
      keyButton("n", _("Next unmarked"), nextUnmarked),
      blanksButton,
      markingProgress),
    markingStatus),
  el("div.beside", answerPane, el("div",
    rubricPane,
    el("p.row.keys",
      withKey("m", el("label", _("Mark"), " ", scoreField, scorePoints)),
      keyButton("0", _("No points"), () => markAnswer("0", { action: "zero" }, writtenScore)),
      keyButton("u", _("Unmark"), () => markAnswer(_("Unmark"), { action: "clear" }, writtenScore)),
      keyButton("e", _("Edit the rubric"), toggleEditing)),
    withKey("c", el("label.comment", _("Comment"), commentField)),
    modelPane)));
markingDialog.setAttribute("aria-labelledby", markingPrompt.id);

function toggleEditing() {
  marking.isEditing = !marking.isEditing;
  drawnRubric = null;
  if (marking.isEditing) rubricPane.replaceChildren(...rubricEditor(markedQuestion, markingDialog));
  drawMarks();
  (rubricPane.querySelector("textarea") ?? markingDialog).focus();
}

let drawnRubric;
let drawnAnswer;

/** All that a save can change. It leaves alone what is being typed or is on its way to the server. */
function drawMarks() {
  if (!markingDialog.open) return;
  const asked = markedQuestion();
  const student = markedStudent();
  const answers = answersToMark();
  const unmarked = answers.filter(isUnmarked);
  const blanks = unmarked.filter(isBlank).length;
  const counts = { done: whole(answers.length - unmarked.length), all: whole(answers.length) };
  markingProgress.textContent = [chosenSection(), _("{done} of {all} marked", counts)].filter(Boolean).join(" · ");
  blanksCount.textContent = ` (${whole(blanks)})`;
  blanksButton.hidden = blanks === 0;
  if (!marking.isEditing && drawnRubric !== JSON.stringify(asked)) {
    drawnRubric = JSON.stringify(asked);
    drawnAnswer = null;
    rubricPane.replaceChildren(...asked.rubric.map(itemRow));
  }
  markingTotal.replaceChildren(_("Total"), ": ", el("b", outOf(student.score, data.maxScore)), " ", statusBadge(student));
  if (drawnAnswer === student && isBeingSaved(marking.submission)) return;
  drawnAnswer = student;
  for (const box of rubricPane.querySelectorAll("[type=checkbox]")) box.checked = student.written_items[asked.id]?.includes(box.value) ?? false;
  const score = writtenScore(student, asked.id);
  if (document.activeElement !== scoreField) {
    scoreField.value = score === null ? "" : decimal(score);
    scoreField.setCustomValidity("");
  }
  if (document.activeElement !== commentField) commentField.value = student.written_comments[asked.id] ?? "";
}

function showAnswer(submission) {
  markingDialog.focus(); // which saves what was typed, for the answer that is being left
  marking.submission = submission;
  const [asked, student] = [markedQuestion(), markedStudent()];
  const answer = answerText(student, asked);
  answerPane.replaceChildren(el("div",
    el("p.row.spread", el("span", el("b", membersOf(submission).map((member, n) => [n > 0 && " + ", el("bdi", nameOf(member))])), " ", el("small.muted", student.id)), markingTotal),
    answer ? el("div.prose.answer", withMathematics(answer)) : el("p.muted", _("No answer.")),
    unmarkedCode(student, asked.id),
    plotsOf(student)));
  markingDialog.scrollTop = 0;
  drawMarks();
}

function stepAnswer(step) {
  const answers = answersToMark();
  showAnswer(answers[answers.indexOf(marking.submission) + step] ?? marking.submission);
}

function nextUnmarked() {
  const isWaiting = (submission) => isUnmarked(submission) && !isBeingSaved(submission);
  showAnswer(nextOf(answersToMark(), marking.submission, isWaiting) ?? marking.submission);
}

function openMarking(question) {
  const answers = answersToMark();
  if (answers.length === 0) return;
  Object.assign(marking, { question, isEditing: false });
  drawnRubric = null;
  questionMenu.value = question;
  const { id, prompt, points, model } = markedQuestion();
  markingPrompt.textContent = markingPrompt.title = prompt;
  scorePoints.textContent = ` / ${decimal(points)}`;
  modelPane.replaceChildren(el("div",
    model && el("details", withKey("a", el("summary", _("Model answer"))), el("div.prose.answer", withMathematics(model))),
    !points && el("p.warn", withCode(_("This question has no points, so items and comments are only feedback. To count it, give `{id}` points in the course file, and grade again with `--course`.", { id })))));
  if (!markingDialog.open) markingDialog.showModal();
  showAnswer(answers.find(isUnmarked) ?? answers[0]);
}

changes.addEventListener("change", drawMarks);
changes.addEventListener("idle", drawMarks);

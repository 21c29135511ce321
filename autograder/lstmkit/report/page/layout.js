// Puts the page together.

const hint = (words, properties) => el("p.muted", withCode(words), properties);

const SECTIONS = [
  {
    id: "review",
    link: _("Review"),
    heading: _("Needs review"),
    hints: hint(_("Open a name to see the code and the feedback. To change a mark, run `lstmkit review` on this folder, or use `overrides.csv`.")),
    draw: reviewSection,
  },
  {
    id: "marks",
    link: _("Marks"),
    heading: _("Distribution of marks"),
    hints: hint(_("Final marks; one on the edge of two bars is in the higher. Here and below, a group's submission counts once.")),
    draw: () => (shownFigures().distribution ? histogram(shownFigures().distribution) : nothing(_("No marks."))),
  },
  {
    id: "questions",
    link: _("Questions"),
    heading: _("Questions: difficulty and discrimination"),
    hints: el("p.muted", filled(
      _("{difficulty} is the share of a question's points that the class lost. {discrimination} is the correlation of its marks with those for the other questions: below 0.2, it does little to tell strong work from weak."),
      { difficulty: el("b", _("Difficulty")), discrimination: el("b", _("Discrimination")) })),
    draw: questionTable,
  },
  {
    id: "misconceptions",
    link: _("Misconceptions"),
    heading: _("Misconceptions"),
    hints: hint(_("For the next lecture: the mistakes that the grader recognised, commonest first.")),
    draw: () => list(shownFigures().misconceptions, misconceptionCard, { step: 20, empty: _("None found.") }),
  },
  {
    id: "unnamed",
    link: _("Unnamed answers"),
    heading: _("Unnamed wrong answers"),
    hints: hint(_("These match no known mistake. The answers in a group return the same values, or raise the same kind of error.")),
    draw: () => list(shownFigures().unnamed, unnamedCard, { empty: _("None found.") }),
  },
  { id: "students", link: _("Students"), heading: _("Students"), draw: studentsSection },
  {
    id: "leads",
    link: _("Similarity"),
    heading: _("Similarity leads"),
    hints: [
      hint(_("A lead is a reason to read the submissions, not a finding. Short right answers are naturally alike, and people make the same slip on their own.")),
      hint(_("Only files, written answers and rare mistakes were compared. To compare the code too, grade with `--similarity`."),
        { id: "code-not-compared", hidden: data.leads.comparedCode }),
    ],
    draw: leadsSection,
  },
  {
    id: "written",
    link: _("Written answers"),
    heading: _("Written answers"),
    hints: hint(_("To mark them, run `lstmkit review` on this folder, or use `written.csv`.")),
    draw: () => (data.written.length > 0 ? data.written.map(writtenQuestion) : nothing(_("This assignment has none."))),
  },
];

const summaryText = () => [
  countOf.students(shownStudents().length),
  countOf.submissions(allSubmissions.filter(isShown).length),
  _("{count} to review", { count: shownStudents().filter(needsReview).length }),
].join(" · ");
const summaryLine = el("p.muted", { id: "summary" }, summaryText());
document.querySelector("h1").after(summaryLine, sectionLabel);
document.body.append(
  el("nav", { ariaLabel: _("Sections") }, SECTIONS.map(({ id, link }) => el("a", { href: `#${id}` }, link))),
  el("main", SECTIONS.map(({ id, heading, hints, draw }) => el("section", { id }, el("h2", heading), hints, el("div", draw())))),
  studentDialog);

// Leads stay whole, since copying crosses sections.
sectionMenu.addEventListener("change", () => {
  summaryLine.textContent = summaryText();
  for (const { id, draw } of SECTIONS.filter((section) => section.id !== "leads")) {
    document.getElementById(id).lastElementChild.replaceWith(el("div", draw()));
  }
});

// The section of leads. Its data is `data.leads`, from `leads_data`.

/** A lead of one submission is to the reference answer. */
function leadCard({ submissions, reasons, questions }) {
  const [one, other] = submissions.slice(0, 2).map(firstMember);
  const othersCode = (question) => (other ? codeOf(other, question) : codeBlock(data.leads.reference[question]));
  const several = submissions.length > 2;
  const pair = filled(_("{one} and {other}"), {
    one: memberButtons(submissions[0]),
    other: other ? memberButtons(submissions[1]) : _("the reference answer"),
  });
  return el("article.card",
    el("h3", several ? countOf.submissions(submissions.length) : pair),
    el("ul", reasons.map((reason) => el("li", withCode(reason)))),
    several && nameList(submissions),
    fold(several ? _("The first two, side by side") : _("Their code, side by side"), () =>
      questions.map((question) => el("div.beside", codeOf(one, question), othersCode(question)))));
}

function leadsSection() {
  const textsOf = ({ submissions }) => submissions.flatMap(membersOf).flatMap(identityOf);
  return list(data.leads.found, leadCard, { search: { label: _("Search leads"), textsOf }, empty: _("No leads.") });
}

const LEADS_SECTION = {
  id: "leads",
  link: _("Similarity"),
  heading: _("Similarity leads"),
  hints: [
    el("p.muted", withCode(_("A lead is a reason to read the submissions, not a finding. Short right answers are naturally alike, and people make the same slip on their own."))),
    el("p.muted", withCode(_("Only identical files and rare shared mistakes were looked for. To compare the code too, install the extra with `pip install \".[similarity]\"` and grade with `--similarity`.")),
      { id: "code-not-compared", hidden: data.leads.comparedCode }),
  ],
  draw: leadsSection,
};

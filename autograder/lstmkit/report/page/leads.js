// The section of leads. Its data is `data.leads`, from `leads_data`.

const idsOf = (submission) => membersOf(submission).map(({ id }) => id).join(" + ");
const namesAndIds = (submission) =>
  submission === null
    ? _("the reference answer")
    : [memberButtons(submission), " ", el("small.muted", el("bdi", idsOf(submission)))];
const withCommas = (items) => items.map((item, n) => [n > 0 && ", ", item]);

/** One question, with a column for each submission. Every second piece of a text is a match. */
function matchingAnswers({ kind, question, columns }) {
  const column = ({ submission, pieces }) =>
    el("div",
      el("p", namesAndIds(submission)),
      el(kind === "code" ? "pre" : "p.prose", { tabIndex: 0 },
        pieces.map((piece, n) => (n % 2 ? el("mark", piece) : piece))));
  const holder = el("div.beside");
  const { more, show } = pager(holder, column, 12);
  show(columns);
  return el("div.question", el("b", el("code", question)), holder, more);
}

/** A lead of one submission is to the reference answer. */
function leadCard({ submissions, evidence, answers }) {
  const several = submissions.length > 2;
  const [one, other] = submissions;
  const title = several
    ? countOf.submissions(submissions.length)
    : filled(_("{one} and {other}"), {
      one: memberButtons(one),
      other: other === undefined ? _("the reference answer") : memberButtons(other),
    });
  // In a cluster, a reason may be true of only some members.
  const reasonsOf = (item) => [
    item.submissions.length < submissions.length && el("p", withCommas(item.submissions.map(namesAndIds)), ":"),
    el("ul", item.reasons.map((reason) => el("li", withCode(reason)))),
  ];
  const onlyCode = answers.every(({ kind }) => kind === "code");
  return el("article.card",
    el("div.row", el("h3", title), !several && el("small.muted", withCommas(submissions.map((n) => el("bdi", idsOf(n)))))),
    several && el("p", withCommas(submissions.map(namesAndIds))),
    list(evidence, (item) => el("div", reasonsOf(item))),
    fold(onlyCode ? _("Their code, side by side") : _("Their answers, side by side"), () => answers.map(matchingAnswers)));
}

function leadsSection() {
  const textsOf = ({ submissions }) => submissions.flatMap(membersOf).flatMap(identityOf);
  return list(data.leads.found, leadCard, { search: { label: _("Search leads"), textsOf }, empty: _("No leads.") });
}

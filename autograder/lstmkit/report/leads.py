"""Submissions that share something rare. A lead is a reason to look, never a verdict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..core.key import Key
from ..core.source.document import Cell, Document
from ..core.source.program import answers
from ..core.text import Text
from ..records import Student
from .lead_code import CodeComparison
from .lead_evidence import SAME_FILE_STRENGTH, Evidence, Kind, Passage, Span, holders_of
from .lead_prose import alike_prose

IDENTICAL = Text("The files are identical.")


@dataclass(frozen=True)
class Lead:
    """Submissions that evidence joins, directly or through one another."""

    submissions: tuple[int, ...]  # one alone is like the reference answer
    evidence: tuple[Evidence, ...]  # strongest first


def leads_data(submissions: Sequence[Student], key: Key, lang: str, compare_code: bool) -> dict[str, Any]:
    """All that page/leads.js draws, as JSON's types. No mark of a TA's changes it, so it can be kept."""
    reference = reference_code(key) if compare_code else {}

    def text_of(number: int | None, kind: Kind, question: str) -> str:
        if number is None:
            return reference[question]
        submission = submissions[number]
        return (submission.code if kind == "code" else submission.written).get(question, "")

    def side_by_side(kind: Kind, question: str, spans: dict[int | None, list[Span]]) -> dict[str, Any]:
        reference_last = sorted(spans, key=lambda number: (number is None, number))
        columns = [
            {"submission": number, "pieces": _pieces(text_of(number, kind, question), spans[number])}
            for number in reference_last
        ]
        return {"kind": kind, "question": question, "columns": columns}

    def as_data(lead: Lead) -> dict[str, Any]:
        return {
            "submissions": list(lead.submissions),
            "evidence": [
                {"submissions": list(item.submissions), "reasons": [reason(lang) for reason in item.reasons]}
                for item in lead.evidence
            ],
            "answers": [
                side_by_side(kind, question, spans)
                for (kind, question), spans in _spans_by_answer(lead).items()
            ],
        }

    found = find_leads(submissions, key, compare_code)
    return {"comparedCode": compare_code, "found": [as_data(lead) for lead in found]}


def find_leads(submissions: Sequence[Student], key: Key, compare_code: bool) -> list[Lead]:
    """Strongest first. A submission is in one lead at most, and in another if it is like the reference."""
    same_files = list(_same_files(submissions))
    # One of them stands for identical files, of which there is no more to say.
    repeats = {number for item in same_files for number in item.submissions[1:]}
    distinct = {number: one for number, one in enumerate(submissions) if number not in repeats}
    code = CodeComparison(distinct, [submissions[number] for number in repeats], key, compare_code)
    kinds = [same_files, list(code.alike())]
    for asked in key.written:
        written = {number: one.written.get(asked.id, "") for number, one in distinct.items()}
        kinds.append(list(alike_prose(asked, written)))

    def crosses_groups(item: Evidence) -> bool:
        return len({submissions[number].group or number for number in item.submissions}) > 1

    # Of each kind, only what it takes to join a cluster: nine alike are 8 links to read, and not 36.
    links = [
        item
        for found in kinds
        for lead in _clusters(filter(crosses_groups, found), fewest=True)
        for item in lead.evidence
    ]
    leads = _clusters(links)
    if compare_code:
        leads += [Lead(item.submissions, (item,)) for item in code.like_reference(reference_code(key))]
    return sorted(
        leads, key=lambda lead: (-lead.evidence[0].strength, -len(lead.submissions), lead.submissions)
    )


def reference_code(key: Key) -> dict[str, str]:
    return answers(Document((Cell(0, key.reference),)), key)


def _same_files(submissions: Sequence[Student]) -> Iterator[Evidence]:
    digests = {n: [one.digest] for n, one in enumerate(submissions) if one.digest and one.code}
    for numbers in holders_of(digests).values():
        if len(numbers) > 1:
            first = submissions[numbers[0]]
            texts: dict[Kind, dict[str, str]] = {"written": first.written, "code": first.code}
            passages = (
                Passage(number, kind, question, ((0, len(text)),))
                for kind in texts
                for question, text in texts[kind].items()
                for number in numbers
                if text.strip()
            )
            yield Evidence(tuple(numbers), SAME_FILE_STRENGTH, (IDENTICAL,), tuple(passages))


def _clusters(evidence: Iterable[Evidence], fewest: bool = False) -> list[Lead]:
    """With `fewest`, evidence is left out where stronger evidence has joined its submissions already."""
    cluster_of: dict[int, list[int]] = {}
    kept = []
    for item in sorted(evidence, key=lambda item: (-item.strength, item.submissions)):
        for number in item.submissions:
            cluster_of.setdefault(number, [number])
        # A cluster is known by its first member.
        clusters = {cluster_of[number][0]: cluster_of[number] for number in item.submissions}
        largest, *rest = sorted(clusters.values(), key=len, reverse=True)
        for cluster in rest:
            largest += cluster
            cluster_of.update(dict.fromkeys(cluster, largest))
        if rest or not fewest:
            kept.append(item)
    by_cluster = defaultdict(list)
    for item in kept:
        by_cluster[cluster_of[item.submissions[0]][0]].append(item)
    return [Lead(tuple(sorted(cluster_of[first])), tuple(items)) for first, items in by_cluster.items()]


def _spans_by_answer(lead: Lead) -> dict[tuple[Kind, str], dict[int | None, list[Span]]]:
    spans: dict[tuple[Kind, str], dict[int | None, list[Span]]] = defaultdict(lambda: defaultdict(list))
    for item in lead.evidence:
        for passage in item.passages:
            spans[passage.kind, passage.question][passage.submission] += passage.spans
    return spans


def _pieces(text: str, spans: list[Span]) -> list[str]:
    """`text` cut so that every second piece matches. Offsets would not do: JavaScript counts otherwise."""
    cuts = [0]
    for start, end in sorted(spans):
        if len(cuts) > 1 and start <= cuts[-1]:
            cuts[-1] = max(cuts[-1], end)
        else:
            cuts += [start, end]
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]

"""Closes the gaps in the numbers of headings, and in every reference to them."""

import io
import re
import tokenize
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate

from .outline import NUMBER, PART_WORDS, QUESTION_WORDS, Passage

Number = tuple[int, ...]

THROUGH = r"\s+(?:to|through|sampai(?:\s+dengan)?|hingga|s\.d\.)\s+|[-–]"
AND = r",?\s+(?:and|or|dan|atau|&)\s+|,\s+"


class Series:
    """The headings that share a word, such as "Question"."""

    def __init__(self, label: str, numbers: Sequence[Number], kept: Collection[Number]) -> None:
        self._numbers, self._kept = numbers, kept
        self._gone = _prefixes(numbers) - _prefixes(kept)
        word = label.strip()
        if word.casefold() in (*PART_WORDS, *QUESTION_WORDS) and word != label:
            word = rf"(?i:{word}(?:s|-{word})?(?:\s+(?:number|nomor|no\.))?)"
        space = r"\s+" if label.endswith(" ") else ""
        self.reference = re.compile(rf"\b({word}{space})({NUMBER}(?:(?:{THROUGH}|{AND}){NUMBER})*)")

    def new(self, number: Number) -> str:
        """Each part of it, less the earlier siblings that are gone."""
        closed = (
            part - sum(gone[:-1] == number[:depth] and gone[-1] < part for gone in self._gone)
            for depth, part in enumerate(number)
        )
        return ".".join(map(str, closed))

    def renumbered(self, reference: re.Match[str]) -> str | None:
        """None if it speaks of something that is gone."""
        pieces = re.split(f"({NUMBER})", reference[2])  # the numbers have the odd places
        known: list[Number] = []
        for number in map(_number, pieces[1::2]):
            if number not in self._numbers or (known and number <= known[-1]):
                break  # as in "Question 3, 20 times"
            known.append(number)
        if len(known) == 2 and re.fullmatch(THROUGH, pieces[2]):
            left = [number for number in self._kept if known[0] <= number <= known[1]]
            known = [min(left), max(left)] if len(left) > 1 else known
        if any(number not in self._kept for number in known):
            return None
        pieces[1 : 2 * len(known) : 2] = map(self.new, known)
        return reference[1] + "".join(pieces)


class Numbering:
    def __init__(self, headings: Sequence[Passage], gone: Collection[Passage]) -> None:
        by_label = defaultdict(list)
        for heading in headings:
            if found := heading.numbering:
                by_label[found["label"] or ""].append((_number(found["number"]), heading))
        self._series: dict[str, Series] = {}
        for label, pairs in by_label.items():
            numbers = [number for number, _ in pairs]
            kept = [number for number, heading in pairs if heading not in gone]
            # Where a count starts again, a reference has no one meaning.
            if len(set(numbers)) == len(numbers):
                self._series[label] = Series(label, numbers, kept)
        self._labelled = [series for label, series in self._series.items() if label]

    def dead_references(self, text: str) -> list[str]:
        return [
            " ".join(reference[0].split())
            for series in self._labelled
            for reference in series.reference.finditer(text)
            if series.renumbered(reference) is None
        ]

    def in_text(self, text: str) -> str:
        for series in self._labelled:
            for found in reversed([*series.reference.finditer(text)]):
                text = text[: found.start()] + (series.renumbered(found) or found[0]) + text[found.end() :]
        return text

    def in_passage(self, passage: Passage) -> str:
        text, found = passage.text, passage.numbering
        if found and not found["label"] and "" in self._series:
            new = self._series[""].new(_number(found["number"]))
            text = text[: found.start("number")] + new + text[found.end("number") :]
        return self.in_text(text)

    def in_code(self, source: str, with_strings: bool) -> str:
        for start, end in reversed([*words_in(source, with_strings)]):
            source = source[:start] + self.in_text(source[start:end]) + source[end:]
        return source


def words_in(source: str, with_strings: bool) -> Iterator[tuple[int, int]]:
    """Where the comments and docstrings are. In an answer, any other string may be data."""
    line_lengths = (len(line) + 1 for line in source.split("\n"))
    starts = dict(enumerate(accumulate(line_lengths, initial=0), 1))
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = tokenize.tok_name[token.type]
        is_docstring = token.string.startswith('"""') and token.line.lstrip().startswith('"""')
        if kind == "COMMENT" or (kind in ("STRING", "FSTRING_MIDDLE") and (with_strings or is_docstring)):
            yield starts[token.start[0]] + token.start[1], starts[token.end[0]] + token.end[1]


def _number(digits: str) -> Number:
    return tuple(map(int, digits.split(".")))


def _prefixes(numbers: Collection[Number]) -> set[Number]:
    return {number[: depth + 1] for number in numbers for depth in range(len(number))}

"""Written answers that share their wording. What the class or the prompt says anyway counts for little."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from math import log, sqrt

from ..core.key import Written
from ..core.text import LANGUAGES, Text
from .lead_evidence import SAME_WORDS_STRENGTH, Evidence, Passage, Span, holders_of, likely_pairs

WORD = re.compile(r"\w+(?:['’]\w+|[.,]\d+)*")
RUN = 3  # words in a row that count as a shared phrase
FEWEST_WORDS = 10  # people write the same short sentence on their own
FEWEST_SHARED_WORDS = 12
LEAST_OVERLAP = 0.45
RAREST_RUNS = 30  # of an answer, by which its likely partners are found
UNSEEN_ANSWERS = 20  # so that what a few share is still rare in a tiny class

SAME_WORDS = Text("The answers to `{question}` have the same {count} words, in the same order.")
SHARED_PHRASES = Text(
    "In `{question}`, {count} of the shorter answer's {total} words are in phrases that both have."
)

Words = tuple[str, ...]


def alike_prose(asked: Written, answers: Mapping[int, str]) -> Iterator[Evidence]:
    prompt = {run for lang in LANGUAGES for run in _runs(_words(asked.prompt(lang)), RUN)}
    words = {number: _words(answer) for number, answer in answers.items()}
    own = {number: _without(prompt, words[number]) for number in words}
    long_enough = {number: [words[number]] for number in words if len(own[number]) >= FEWEST_WORDS}
    # Identical answers count once from here on, or a large ring would make its own words common.
    distinct = {}
    for first, *others in holders_of(long_enough).values():
        distinct[first] = own[first]
        if others:
            numbers = (first, *others)
            reason = SAME_WORDS.fill(question=asked.id, count=len(words[first]))
            passages = (Passage(n, "written", asked.id, ((0, len(answers[n])),)) for n in numbers)
            yield Evidence(numbers, SAME_WORDS_STRENGTH, (reason,), tuple(passages))

    for pair, overlap in _overlaps(distinct):
        if overlap < LEAST_OVERLAP:
            continue
        shared = set(_runs(words[pair[0]], RUN)).intersection(_runs(words[pair[1]], RUN)) - prompt
        covered = {number: _covered(words[number], shared) for number in pair}
        shorter = min(pair, key=lambda number: len(words[number]))
        if len(covered[shorter]) >= FEWEST_SHARED_WORDS:
            reason = SHARED_PHRASES.fill(
                question=asked.id, count=len(covered[shorter]), total=len(words[shorter])
            )
            passages = (Passage(n, "written", asked.id, _spans(answers[n], covered[n])) for n in pair)
            yield Evidence(pair, overlap, (reason,), tuple(passages))


def _overlaps(answers: Mapping[int, Words]) -> Iterator[tuple[tuple[int, int], float]]:
    """For each likely pair, the share of their terms that both have, weighed by rarity."""
    terms = {number: _terms(words) for number, words in answers.items()}
    counts = Counter(term for own in terms.values() for term in own)
    weights = {term: log((len(answers) + UNSEEN_ANSWERS) / count) for term, count in counts.items()}
    totals = {number: sum(map(weights.__getitem__, own)) for number, own in terms.items()}
    for one, other in likely_pairs(_rarest_runs(answers)):
        shared = sum(map(weights.__getitem__, terms[one] & terms[other]))
        yield (one, other), round(shared / sqrt(totals[one] * totals[other]), 6)


def _terms(words: Words) -> set[str]:
    """Words and pairs of words, many of which outlast rewording and a new order of sentences."""
    return {*words, *(sys.intern(" ".join(pair)) for pair in _runs(words, 2))}


def _rarest_runs(answers: Mapping[int, Words]) -> dict[int, list[Words]]:
    counts = Counter(run for words in answers.values() for run in set(_runs(words, RUN)))
    rarest = {}
    for number, words in answers.items():
        shared = (run for run in dict.fromkeys(_runs(words, RUN)) if counts[run] > 1)
        rarest[number] = sorted(shared, key=counts.__getitem__)[:RAREST_RUNS]
    return rarest


def _words(text: str) -> Words:
    plain = (unicodedata.normalize("NFKC", word).casefold().replace("’", "'") for word in WORD.findall(text))
    return tuple(map(sys.intern, plain))


def _runs(words: Words, length: int) -> Iterator[Words]:
    return zip(*(words[start:] for start in range(length)), strict=False)


def _covered(words: Words, runs: set[Words]) -> set[int]:
    """The positions of the words that are in any of `runs`."""
    return {start + n for start, run in enumerate(_runs(words, RUN)) if run in runs for n in range(RUN)}


def _without(runs: set[Words], words: Words) -> Words:
    covered = _covered(words, runs)
    return tuple(word for position, word in enumerate(words) if position not in covered)


def _spans(text: str, positions: set[int]) -> tuple[Span, ...]:
    found = list(WORD.finditer(text))
    # A word's span takes in the gap before it, when the word before matches too.
    return tuple(
        (found[n - 1].end() if n - 1 in positions else found[n].start(), found[n].end())
        for n in sorted(positions)
    )

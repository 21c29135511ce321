"""Which code and which words leave a lesson, in one language, when some questions and sections do."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from ..authoring.source import Block
from ..core.errors import InputError
from . import hints
from .code import Chunk, chunks_of
from .numbering import Numbering, words_in
from .outline import Outline, Passage, cell_text

# A bare word such as "train" may be English, unless it has an underscore.
NAME_IN_TEXT = re.compile(r"`(\w+)[`(]|\b(\w+_\w+)\b")


class Pruning:
    def __init__(
        self,
        outline: Outline,
        omitted: Collection[str],
        sections: Iterable[Passage],
        pasted: Collection[str],
        called: Mapping[str, Collection[str]],
    ) -> None:
        """`pasted` are the answers of an earlier assignment, and `called` those that each question's cases call."""
        self._outline, self._code, self._called = outline, outline.code, called
        self._omitted, self._pasted = {*omitted}, {*pasted}
        # What sets each question that stays.
        self._stated = {name: outline.statement(name) for name in outline.answers if name not in omitted}
        self._asked = {passage for statement in self._stated.values() for passage in statement}
        self._chosen = self._chosen_passages(sections)

        # Code that rests on an omitted answer cannot run.
        answers = set(self._code.binders(omitted))
        self._broken = {chunk for chunk in self._code.chunks if self._code.closure([chunk]) & answers}
        self._wanted = self._wanted_chunks()
        self._kept = self._kept_chunks()

        # Words follow the code: first what was chosen or cannot stay, then what that leaves without a subject.
        shown = self._shown_code()
        code_cells = {passage for passage in outline.passages if passage.is_code}
        self._gone = (self._chosen | code_cells) - shown
        self._gone |= self._empty_sections() | self._stray_prose()
        self._numbering = Numbering(outline.headings, self._gone)
        self._for_answers = {chunk.cell for chunk in self._code.closure(self._code.binders(outline.answers))}
        self.gone_names = (_bound(self._code.chunks) - _bound(self._kept)) | self._omitted

    def needs(self) -> dict[str, list[str]]:
        """What each question that stays would miss."""
        headings = {
            name: self._outline.own_heading(name) for name in self._omitted & self._outline.answers.keys()
        }
        titles = {
            f"{heading.label} {heading.numbering['number']}": f"{name}, to which its text refers"
            for name, heading in headings.items()
            if heading and heading.numbering
        }
        found = {}
        for name, statement in self._stated.items():
            used = _bound(self._code.closure(self._code.binders([name]))) | {*self._called.get(name, ())}
            missed = sorted(used & self._omitted) or [gone for one in statement for gone in self._misses(one)]
            if missed:
                found[name] = list(dict.fromkeys(titles.get(gone.casefold(), gone) for gone in missed))
        return found

    def refuse_loose_ends(self) -> None:
        """Prose can go, but a comment or a message is for its author to reword."""
        for chunk in (chunk for chunk in self._code.chunks if chunk in self._kept):
            for words in self._words(chunk.text, chunk.cell):
                if references := self._numbering.dead_references(words):
                    raise InputError(f"code that stays speaks of {references[0]}: {words}")

    def gone_sections(self) -> list[Passage]:
        """Their headings, but for those of single questions."""
        of_questions = set(map(self._outline.own_heading, self._outline.answers))
        return [heading for heading in self._outline.headings if heading in self._gone - of_questions]

    def cells(self, uncut: Sequence[Block]) -> list[Block]:
        """`uncut` may be solved or not."""
        cut = (replace(cell, source=self._source(number, cell)) for number, cell in enumerate(uncut))
        return [cell for cell in cut if cell.source]

    def renumbered(self, source: str, cell: int) -> str:
        return self._numbering.in_code(source, with_strings=cell not in self._for_answers)

    def _chosen_passages(self, sections: Iterable[Passage]) -> set[Passage]:
        """Those of the omitted sections and questions, except what another question or handing in needs."""
        outline = self._outline
        chosen = {passage for heading in sections for passage in outline.section(heading)}
        for name in self._omitted & outline.answers.keys():
            heading = outline.own_heading(name)
            chosen.update(outline.section(heading) if heading else outline.statement(name))
        return chosen - self._asked - outline.on_handing_in

    def _wanted_chunks(self) -> set[Chunk]:
        """Those that stay for their own sake."""
        wanted = set()
        for cell, chunks in self._code.in_cell.items():
            is_asked = self._outline.code_cell(cell) in self._asked
            is_shown = self._is_untouched(cell) and (is_asked or not self._only_serves(cell))
            for chunk in chunks:
                is_question = not (chunk.binds | chunk.checks).isdisjoint(self._stated)
                if (is_shown and not self._checks_pasted(chunk)) or is_question or chunk.is_fixture:
                    wanted.add(chunk)
        return wanted - self._broken

    def _kept_chunks(self) -> set[Chunk]:
        """With what they rest on, wherever that stands, and the helpers that a question points to."""
        texts = (hints.without_words_on(self._omitted, one.text) for one in self._asked if one.is_prose)
        helpers = {name for text in texts for name in _names_in(text)}
        helpers.update(*(self._called.get(name, ()) for name in self._stated))
        pointed_to = {chunk for chunk in self._code.binders(helpers) if chunk.is_definition} - self._broken
        kept, new = set[Chunk](), self._wanted | pointed_to
        while new:
            kept |= self._code.closure(new)
            cells = {chunk.cell for chunk in kept if self._is_untouched(chunk.cell)}
            new = {chunk for chunk in self._code.chunks if chunk.cell in cells and not chunk.checks} - kept
        return kept | {
            one for one in self._code.chunks if self._checks_pasted(one) and one.checks <= _bound(kept)
        }

    def _checks_pasted(self, chunk: Chunk) -> bool:
        return bool(chunk.checks) and chunk.checks <= self._pasted

    def _is_untouched(self, cell: int) -> bool:
        is_chosen = self._outline.code_cell(cell) in self._chosen
        return not is_chosen and self._broken.isdisjoint(self._code.in_cell[cell])

    def _only_serves(self, cell: int) -> bool:
        """Whether it shows nothing, and is there for other cells."""
        own = self._code.in_cell[cell]
        users = (chunk for chunk, sources in self._code.sources.items() if not sources.isdisjoint(own))
        return all(chunk.only_prepares for chunk in own) and any(chunk.cell != cell for chunk in users)

    def _shown_code(self) -> set[Passage]:
        """The cells that are still what they were. A helper that outlives its experiment is not."""
        cells = {
            chunk.cell for chunk in self._kept if chunk in self._wanted or self._is_untouched(chunk.cell)
        }
        return {self._outline.code_cell(cell) for cell in cells}

    def _empty_sections(self) -> set[Passage]:
        empty = set()
        for section in map(self._outline.section, self._outline.headings):
            code = {passage for passage in section if passage.is_code}
            if code and code <= self._gone and section[0] is not self._outline.title:
                empty.update(section)
        return empty

    def _stray_prose(self) -> set[Passage]:
        prose = (one for one in self._outline.passages if one.is_prose and one not in self._asked)
        return set(filter(self._is_stray, prose))

    def _is_stray(self, prose: Passage) -> bool:
        """Whether it led up to code that is gone, or followed on from it."""
        above = next(_past_prose(self._outline.above(prose)), None)
        below = list(takewhile(lambda passage: passage.is_code, _past_prose(self._outline.below(prose))))
        if above is None or above is self._outline.title or prose in self._outline.on_handing_in:
            return False
        subjects = [cell for cell in below if not self._only_serves(cell.cell)] or below
        if subjects and self._gone.issuperset(subjects):
            return True
        if not (above.is_code and above in self._gone):
            return False
        was_experiment = not all(one.checks or one.only_prepares for one in self._code.in_cell[above.cell])
        return was_experiment or not below

    def _misses(self, passage: Passage) -> list[str]:
        """The names and numbers in it that are gone."""
        if passage.is_code:
            kept = (chunk for chunk in self._code.in_cell[passage.cell] if chunk in self._kept)
            text = "\n".join(words for chunk in kept for words in self._words(chunk.text, chunk.cell))
        else:
            text = hints.without_words_on(self.gone_names, passage.text)
        # A variable of an experiment may be named like anything.
        functions = _bound(chunk for chunk in self._code.chunks if chunk.is_definition) | self._omitted
        names = (_names_in(text) & functions) | hints.needed_names(passage.text)
        return [*sorted(names & self.gone_names), *self._numbering.dead_references(text)]

    def _words(self, source: str, cell: int) -> Iterator[str]:
        return (source[start:end] for start, end in words_in(source, cell not in self._for_answers))

    def _source(self, number: int, cell: Block) -> str:
        if cell.kind == "markdown":
            passages = self._outline.in_cell[number]
            return cell_text(passages, list(map(self._text, passages)))
        kept = [chunk for chunk in self._code.in_cell[number] if chunk in self._kept]
        if len(kept) == len(self._code.in_cell[number]):
            return self.renumbered(cell.source, number)
        # A stub has another text than its answer, and the same name.
        texts, names = {chunk.text for chunk in kept}, _bound(kept)
        left = (one.text for one in chunks_of(cell.source, number) if one.text in texts or one.binds & names)
        return self.renumbered("\n".join(left).strip("\n"), number)

    def _text(self, passage: Passage) -> str:
        if passage in self._gone or (passage.is_prose and self._misses(passage)):
            return ""
        worded = replace(passage, text=hints.without_words_on(self.gone_names, passage.text))
        return self._numbering.in_passage(worded)


def _bound(chunks: Iterable[Chunk]) -> set[str]:
    return {name for chunk in chunks for name in chunk.binds}


def _names_in(text: str) -> set[str]:
    return {quoted or bare for quoted, bare in NAME_IN_TEXT.findall(text)}


def _past_prose(passages: Iterable[Passage]) -> Iterator[Passage]:
    return dropwhile(lambda passage: passage.is_prose, passages)

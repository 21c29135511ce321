"""Reads what a course omits, and either cuts the lesson or says what stands in the way."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from ..authoring.lesson import LessonSource
from ..authoring.source import Block
from ..core.errors import InputError
from ..core.key import Key
from ..core.text import LANGUAGES
from . import hints
from .code import called_by_cases, statements_in
from .outline import PART_WORDS, Outline, Passage
from .pruning import Pruning

PART = re.compile(rf"(?:{'|'.join(PART_WORDS)})[ _-]?([\d.]*\d)")


@dataclass(frozen=True)
class Cut:
    lesson: LessonSource  # uncut
    omitted: tuple[str, ...]  # every question that leaves, whether it was named or not
    prunings: Mapping[str, Pruning]  # by language

    def cells(self, lang: str, solved: bool = False) -> list[Block]:
        return self.prunings[lang].cells(self.lesson.cells(lang, solved))

    def summary(self, lang: str) -> list[str]:
        """The questions that leave, and the other headings."""
        titles = (hints.without_hints(heading.title) for heading in self.prunings[lang].gone_sections())
        return [*self.omitted, *(f'"{title}"' for title in titles)]

    def given(self, digests: Collection[int]) -> tuple[int, ...]:
        """These digests of the skeleton's statements, and those of the same statements once renumbered."""
        found = set(digests)
        for lang, pruning in self.prunings.items():
            for number, cell in enumerate(self.lesson.cells(lang)):
                if cell.kind == "code":
                    before, after = map(statements_in, (cell.source, pruning.renumbered(cell.source, number)))
                    found.update(
                        new.digest for old, new in zip(before, after, strict=True) if old.digest in found
                    )
        return tuple(sorted(found))


def cut_lesson(lesson: LessonSource, key: Key, omit: Sequence[str], unmarked: Collection[str] = ()) -> Cut:
    """`key` is the assignment's own. An `unmarked` written question leaves with what it asks about."""
    pasted = [question.id for question in key.questions if question.dropped]
    asked = [*(question.id for question in key.marked), *(written.id for written in key.written)]
    outlines = {lang: Outline(lesson.cells(lang, solved=True), asked) for lang in LANGUAGES}
    for outline in outlines.values():
        _check_hints(outline)
    called = {question.id: called_by_cases(question, key) for question in key.questions}

    omitted = set(omit) & set(asked)
    places = set()
    for name in (name for name in omit if name not in asked):
        if name in pasted:
            raise InputError(f"{name} is pasted from an earlier assignment. It leaves once nothing needs it.")
        outline, heading = _find_part(name, list(outlines.values()), asked)
        omitted.update(outline.questions_in(outline.section(heading)))
        places.add(outline.place(heading))

    def pruned(outline: Outline) -> Pruning:
        sections = [heading for heading in outline.headings if outline.place(heading) in places]
        return Pruning(outline, omitted, sections, pasted, called)

    # What needs an omitted question may itself be needed, so go on until one message can name them all.
    in_the_way: dict[str, list[str]] = {}
    while True:
        prunings = {lang: pruned(outline) for lang, outline in outlines.items()}
        needs = {name: gone for one in reversed(prunings.values()) for name, gone in one.needs().items()}
        if not needs:
            break
        omitted.update(needs)
        in_the_way |= {name: gone for name, gone in needs.items() if name not in unmarked}
    if in_the_way:
        raise InputError(_refusal({name: in_the_way[name] for name in asked if name in in_the_way}))
    for pruning in prunings.values():
        pruning.refuse_loose_ends()
    omitted.update(name for name in pasted if name in prunings[LANGUAGES[0]].gone_names)
    return Cut(lesson, tuple(name for name in (*asked, *pasted) if name in omitted), prunings)


def _find_part(name: str, outlines: Sequence[Outline], asked: Sequence[str]) -> tuple[Outline, Passage]:
    wanted = _folded(name)
    for outline in outlines:
        found = [heading for heading in outline.headings if wanted in _names_of(heading)]
        if len(found) > 1:
            raise InputError(f"{name!r} fits {len(found)} headings. Name their questions instead.")
        if found:
            return outline, found[0]
    names = (name for outline in outlines for heading in outline.headings for name in _names_of(heading))
    parts = list(dict.fromkeys(filter(PART.fullmatch, names)))
    close = get_close_matches(name.lower(), asked, n=1, cutoff=0.7)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    raise InputError(
        f"{name!r} is no question, part or heading.{guess} Choose from {', '.join([*asked, *parts])}."
    )


def _names_of(heading: Passage) -> Iterator[str]:
    yield _folded(hints.without_hints(heading.title))
    if found := heading.numbering:
        yield _folded(f"{heading.label or 'part'} {found['number']}")
        yield _folded(heading.text[found.end() :].lstrip(".:) "))


def _folded(name: str) -> str:
    words = " ".join(name.casefold().split())
    return f"part {part[1]}" if (part := PART.fullmatch(words)) else words


def _check_hints(outline: Outline) -> None:
    """A misspelt one would leave its words in, unseen."""
    for passage in (passage for passage in outline.passages if not passage.is_code):
        for name in sorted(hints.hinted_names(passage.text)):
            if not outline.code.binders([name]):
                raise InputError(f"a hint in the lesson names {name}, which its code does not define.")


def _refusal(in_the_way: Mapping[str, Sequence[str]]) -> str:
    reasons = "".join(f"\n  {name} needs {', '.join(gone)}" for name, gone in in_the_way.items())
    also = ", ".join(f'"{name}"' for name in in_the_way)
    return (
        f"what stays needs what would go:{reasons}\n"
        f"Omit {also} too. Or use dropped, which leaves a question in the lesson without marks."
    )

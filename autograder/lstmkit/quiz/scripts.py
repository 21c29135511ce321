"""What each student handed in, from the answer table or from Moodle's Responses file."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..core.errors import InputError
from ..core.text import Text, printable
from ..intake.people import Participant
from ..intake.roster import Roster, number_key, same_name, similar_names
from ..sheets import Row, Sheet, parse_sheet
from .entries import is_empty
from .item import Item
from .record import CODE, SHEET_COLUMN, Paper, Quiz, column_of
from .roster import NUMBERS, Listed, listed, names_conflict, require_id

# The titles of Moodle's columns.
FIRST_NAME = ("First name", "Nama depan")
RESPONSE = ("Response", "Jawaban")
RIGHT_ANSWER = ("Right answer", "Jawaban benar")
QUESTION = ("Question", "Soal", "Pertanyaan")
PART = re.compile(r"(?:^|; ?)[^\W\d]+ (\d{1,3}):")  # "part 1:", in each student's own language

OTHER_NAME = Text('This row has the id of {owner}, but the name "{name}". Check whose answers they are.')
SHARED_SHEET = Text("Another row is marked against the sheet {code} too. Check the codes on the papers.")
TOO_WIDE = Text(
    "This row has more cells than the header, so a decimal comma may have shifted its answers. Check it."
)
NO_CODE = Text(
    '"{column}" has no code of this quiz, so it earns nothing. Download the responses again with the right answers shown.'
)
GARBLED = Text('"{column}" cannot be split into its boxes, so it earns nothing. Mark it by hand.')
ASKED_TWICE = Text("Moodle asked {item} more than once, and only the first is marked.")
ATTEMPTS = Text(
    "The file has several attempts, and the one in line {line} is marked. To count another, delete the rest."
)
NOT_ASKED = Text(
    "No response in the file is to {item}, so everybody has 0 for it. Was it in the Moodle quiz?"
)


@dataclass(frozen=True)
class Answered:
    item: Item
    code: str  # of the paper that it is from
    entries: dict[str, str]  # by box, as typed


@dataclass(frozen=True)
class Script:
    owner: Listed
    line: int
    answers: dict[str, Answered] = field(default_factory=dict)  # by kind of item
    notes: tuple[Text, ...] = ()  # each asks for review

    def noted(self, *notes: Text) -> "Script":
        return replace(self, notes=self.notes + notes)


def parse_answers(path: Path, text: str, quiz: Quiz) -> Sheet:
    responses = [(name, f"{title} 1") for name in FIRST_NAME for title in RESPONSE]
    return parse_sheet(path, text, ("id", quiz.columns[0]), *responses)


def is_table(sheet: Sheet, quiz: Quiz) -> bool:
    return bool(sheet.columns(quiz.columns[0]))


def read_scripts(sheet: Sheet, quiz: Quiz) -> tuple[list[Script], list[Text]]:
    """Also gives the notices about the whole file."""
    if is_table(sheet, quiz):
        return _from_table(sheet, quiz), []
    scripts = _from_moodle(sheet, quiz)
    asked = {kind for script in scripts for kind in script.answers}
    return scripts, [NOT_ASKED.fill(item=kind) for kind in quiz.points if kind not in asked]


def box_columns(sheet: Sheet, quiz: Quiz) -> dict[str, int]:
    columns = {title: sheet.column(title) for title in quiz.columns}
    if missing := [title for title, column in columns.items() if column is None]:
        raise InputError(
            f'{sheet.path} has no column "{missing[0]}". It needs one for every box of the quiz.'
        )
    return {title: column for title, column in columns.items() if column is not None}


def answered_in(cells: dict[str, str], item: Item, code: str) -> Answered:
    """`cells` are one row of the answer table, by title."""
    return Answered(item, code, {box.id: cells[column_of(item, box)] for box in item.boxes})


def _from_table(sheet: Sheet, quiz: Quiz) -> list[Script]:
    """An empty row is somebody who was absent."""
    columns = box_columns(sheet, quiz)
    own = {number_key(paper.owner.id): paper for paper in quiz.students if paper.owner}
    by_code = {paper.code: paper for paper in quiz.sheets}
    scripts: dict[str, Script] = {}
    for row in sheet.rows:
        cells = {title: sheet.text(row, column) for title, column in columns.items()}
        if not any(cells.values()):
            continue
        typed = listed(sheet, row, ("id",))
        require_id(sheet, row, typed)
        where = f"{sheet.path}, line {row.line}"
        key = number_key(typed.id)
        code = sheet.text(row, sheet.column(SHEET_COLUMN)).upper()
        paper = by_code.get(code) if code else own.get(key)
        if paper is None and code:
            raise InputError(f'{where}: no sheet of this quiz has the code "{printable(code)}".')
        if paper is None:
            raise InputError(
                f"{where}: {typed.id} has no sheet of their own. Correct the id, or put the code of the spare "
                f'that they used under "{SHEET_COLUMN}".'
            )
        if key in scripts:
            raise InputError(
                f"{sheet.path}, lines {scripts[key].line} and {row.line} both hold answers of {typed.id}. Keep one."
            )
        owner = (own[key].owner if key in own else None) or typed
        answers = {item.kind.id: answered_in(cells, item, paper.code) for item in paper.items}
        notes = _name_doubts(owner, typed, quiz)
        if row.is_too_wide:
            notes.append(TOO_WIDE)
        scripts[key] = Script(owner, row.line, answers, tuple(notes))
    return _with_shared_sheets(list(scripts.values()))


def _name_doubts(owner: Listed, typed: Listed, quiz: Quiz) -> list[Text]:
    if not names_conflict(typed.name, owner.name):
        return []
    is_anothers = any(same_name(other.name, typed.name) for other in quiz.owners)
    if similar_names(typed.name, owner.name) and not is_anothers:
        return []
    return [OTHER_NAME.fill(owner=owner.name, name=typed.name)]


def _with_shared_sheets(scripts: list[Script]) -> list[Script]:
    codes = [next(iter(script.answers.values())).code for script in scripts]
    uses = Counter(codes)
    return [
        script.noted(SHARED_SHEET.fill(code=code)) if uses[code] > 1 else script
        for script, code in zip(scripts, codes, strict=True)
    ]


def _from_moodle(sheet: Sheet, quiz: Quiz) -> list[Script]:
    if not sheet.columns(*NUMBERS):
        raise InputError(f"{sheet.path} has neither an ID number nor an email address to tell students by.")
    owners = {owner.id: owner for owner in quiz.owners}
    roster = Roster([Participant(one.id, one.name, (one.id, *one.numbers)) for one in owners.values()])
    bank = {paper.code: paper for paper in quiz.bank}
    scripts: dict[str, Script] = {}
    for row in sheet.rows:
        answers, notes = _attempt(sheet, row, bank)
        if not answers and not notes:
            continue
        typed = listed(sheet, row)
        require_id(sheet, row, typed)
        known = next(filter(None, map(roster.with_number, (typed.id, *typed.numbers))), None)
        owner = owners[known.id] if known else typed
        if first := scripts.get(owner.id):
            scripts[owner.id] = first.noted(ATTEMPTS.fill(line=first.line))
        else:
            notes += _name_doubts(owner, typed, quiz)
            owner = replace(owner, numbers=tuple(dict.fromkeys(owner.numbers + typed.numbers)))
            scripts[owner.id] = Script(owner, row.line, answers, tuple(notes))
    if scripts and not any(script.answers for script in scripts.values()):
        raise InputError(
            f"No response in {sheet.path} has a code of this quiz. Is it from another quiz? "
            "If not, download it again with the right answers shown."
        )
    return list(scripts.values())


def _attempt(sheet: Sheet, row: Row, bank: dict[str, Paper]) -> tuple[dict[str, Answered], list[Text]]:
    answers: dict[str, Answered] = {}
    notes = []
    for column, heading in enumerate(sheet.header.cells):
        title, _, number = heading.strip().rpartition(" ")
        response = sheet.text(row, column)
        if title.capitalize() not in RESPONSE or not number.isdecimal() or is_empty(response):
            continue
        parts = _parts(response)
        telling_titles = [f"{title} {number}" for title in RIGHT_ANSWER + QUESTION]
        shown = [sheet.text(row, telling) for telling in sheet.columns(*telling_titles)]
        # Only the first gap counts: a code typed into a box is not the question's.
        codes = re.findall(CODE, " ".join([*shown, parts.get(1, "")]))
        paper = next((bank[code] for code in codes if code in bank), None)
        if paper is None:
            if not parts:
                notes.append(GARBLED.fill(column=heading))
            elif not all(map(is_empty, parts.values())):
                notes.append(NO_CODE.fill(column=heading))
            continue
        (item,) = paper.items
        if not parts or max(parts) > len(item.boxes) + 1:
            notes.append(GARBLED.fill(column=heading))
        elif item.kind.id in answers:
            notes.append(ASKED_TWICE.fill(item=item.kind.id))
        else:
            entries = {box.id: parts.get(place, "") for place, box in enumerate(item.boxes, 2)}
            answers[item.kind.id] = Answered(item, paper.code, entries)
    return answers, notes


def _parts(response: str) -> dict[int, str]:
    """Empty if it is not Moodle's list of gaps, or a student has typed something that looks like one."""
    before, *pieces = PART.split(response)
    numbers = list(map(int, pieces[::2]))
    is_sound = not before and numbers == sorted(set(numbers))
    return dict(zip(numbers, map(str.strip, pieces[1::2]), strict=True)) if is_sound else {}

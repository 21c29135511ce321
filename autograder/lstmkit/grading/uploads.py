"""What goes back to the LMS: each filled gradebook, and its zip of feedback."""

import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..core.text import Text, joined
from ..intake import Person
from ..intake.people import Participant
from ..lms.gradebook import Gradebook, Parcel, without_a_row
from ..records import Results, Student
from ..report.feedback import feedback_page, group_page
from . import folder

LONGEST_NAME = 60


def with_gradebook_details(
    students: Sequence[Student], people: Sequence[Person], books: Sequence[Gradebook]
) -> tuple[Student, ...]:
    """Each with the numbers and the section of their row, if they have one."""
    sections = sections_of(books)
    excused = {slot.participant for book in books for slot in book.slots if slot.excused}
    rows = {person.id: person.row for person in people}
    return tuple(
        replace(one, numbers=row.numbers, section=sections.get(row, ""), excused=row in excused)
        if (row := rows.get(one.id))
        else one
        for one in students
    )


def sections_of(books: Sequence[Gradebook]) -> dict[Participant, str]:
    """By the sheet's own column, or else by its name among several."""
    files = [
        Path(sheet).stem if len(books) > 1 else "" for sheet, _ in upload_names([b.sheet.path for b in books])
    ]
    return {
        slot.participant: book.section_of(slot) or file
        for book, file in zip(books, files, strict=True)
        for slot in book.slots
    }


def write_uploads(
    books: Sequence[Gradebook], results: Results, people: Sequence[Person], new: Path
) -> tuple[Results, list[Text]]:
    """Gives the results with each student's scale in the LMS, and the notices."""
    if not books:
        return results, []
    notices = without_a_row(people)
    maxima: dict[str, float] = {}
    for book, (sheet, feedback) in zip(books, upload_names([b.sheet.path for b in books]), strict=True):
        filled = book.fill(results.students, people, results.key.max_score)
        (new / sheet).parent.mkdir(exist_ok=True)
        (new / sheet).write_bytes(filled.data)
        if filled.parcels:
            _write_feedback(new / feedback, filled.parcels, results)
        notices += [
            joined([Path(sheet).name, notice], ": ") if len(books) > 1 else notice
            for notice in filled.notices
        ]
        maxima = filled.maxima | maxima
    students = tuple(replace(one, gradebook_maximum=maxima.get(one.id)) for one in results.students)
    return replace(results, students=students), notices


def upload_names(sheets: Sequence[Path]) -> list[tuple[str, str]]:
    """Where each sheet's filled copy and feedback go. Several are named after the TA's own files."""
    if len(sheets) == 1:
        return [(folder.GRADEBOOK, folder.FEEDBACK_ZIP)]
    # An LMS's long names may differ only at the end, in the group and the assignment's id.
    stems = [sheet.stem[-LONGEST_NAME:] for sheet in sheets]
    with_folder = [f"{sheet.resolve().parent.name}-{sheet.stem}"[-LONGEST_NAME:] for sheet in sheets]
    numbered = [f"{number}-{stem}" for number, stem in enumerate(stems, 1)]
    names = next(one for one in (stems, with_folder, numbered) if len({*map(str.casefold, one)}) == len(one))
    return [(f"{folder.GRADEBOOKS}/{name}.csv", f"{folder.GRADEBOOKS}/{name}-feedback.zip") for name in names]


def _write_feedback(path: Path, parcels: Sequence[Parcel], results: Results) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for parcel in parcels:
            archive.writestr(zipfile.ZipInfo(parcel.path), _page(parcel, results), zipfile.ZIP_DEFLATED)


def _page(parcel: Parcel, results: Results) -> str:
    if parcel.for_group:
        return group_page(parcel.students, results.key, results.lang)
    return feedback_page(parcel.students[0], results.key, results.lang)

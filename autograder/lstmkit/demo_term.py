"""The demo's term: its one assignment, and a made-up exam."""

import random
import shlex
from pathlib import Path

import click

from . import term
from .grading import Job
from .sheets import csv_bytes, read_sheet

TERM_TEXT = """
[term.weights]
cell = 40
exam = 60

[term.letters]  # the lowest total for each
A = 80
AB = 73
B = 65
BC = 57
C = 50
D = 35
E = 0
"""
SECTIONS = 3
WITHOUT_A_MARK = {7: "excused", 20: "missing", 40: ""}  # by position in the class


def show_term(job: Job, out: Path) -> None:
    if not job.course.term.weights:
        return  # an earlier demo's course file is kept
    exam = _write_exam(job.gradebooks[0])
    command = ["lstmkit", "term", job.out, "--marks", exam, "--course", job.course.path, "--out", out]
    click.echo(f"\n$ {shlex.join(map(str, command))}")
    click.echo(term.summary(term.add_up_term([job.out], [exam], job.course, out), out))


def _write_exam(worksheet: Path) -> Path:
    """Beside the worksheet, with a mark and a section for everybody in it."""
    sheet, chance = read_sheet(worksheet, ["ID number"]), random.Random(0)
    number, name = sheet.column("ID number"), sheet.column("Full name")
    rows: list[tuple[object, ...]] = [("student_number", "name", "section", "exam")]
    for index, row in enumerate(sheet.rows):
        section = f"K{index % SECTIONS + 1}"
        mark = WITHOUT_A_MARK.get(index, round(chance.triangular(20, 100, 70)))
        rows.append((sheet.text(row, number), sheet.text(row, name), section, mark))
    exam = worksheet.with_name("made-up-exam.csv")
    exam.write_bytes(csv_bytes(rows))
    return exam

"""Each LMS is a module or a package: a subclass of `Lms` for its downloads, and of `Gradebook` if it has a sheet."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ..sheets import parse_sheet
from . import canvas, gradescope, moodle, teams
from .gradebook import Gradebook

# The first that knows a download's names gets it, so the loosest pattern comes last.
LMSS = (moodle.Moodle(), gradescope.Gradescope(), teams.Teams(), canvas.Canvas())


def parse_gradebooks(texts: Mapping[Path, str], columns: Sequence[str] = ()) -> list[Gradebook]:
    known = [lms.gradebook for lms in LMSS if lms.gradebook]
    headers = [titles for kind in known for titles in kind.headers]
    sheets = [parse_sheet(path, text, *headers) for path, text in texts.items()]
    kinds = [max(known, key=lambda kind: kind.fits(sheet)) for sheet in sheets]
    if len(set(kinds)) == 1:  # else the columns may be meant for another LMS's sheet
        kinds[0].check_columns(sheets[0], columns)
    return [kind.read(sheet, columns) for kind, sheet in zip(kinds, sheets, strict=True)]

"""Fills in the TA's own Moodle worksheets and Canvas gradebooks."""

from collections.abc import Sequence
from pathlib import Path

from ..core.errors import InputError
from ..sheets import read_sheet
from . import canvas, moodle
from .book import Filled, Gradebook, Parcel, without_a_row
from .moodle import write_feedback

__all__ = ["Filled", "Gradebook", "Parcel", "open_gradebooks", "without_a_row", "write_feedback"]


def open_gradebooks(paths: Sequence[Path], columns: Sequence[str] = ()) -> list[Gradebook]:
    """Reads and checks each gradebook, so that a fault in one shows before anything is graded."""
    distinct = {path.resolve(): path for path in paths}
    sheets = [read_sheet(path, *moodle.HEADERS, *canvas.HEADERS) for path in distinct.values()]
    if sheets and all(map(moodle.is_worksheet, sheets)) and not all(map(moodle.is_grade, columns)):
        raise InputError(
            f"{sheets[0].path} is a Moodle worksheet, whose marks go under Grade. Leave out --column."
        )
    return [moodle.read(one) if moodle.is_worksheet(one) else canvas.read(one, columns) for one in sheets]

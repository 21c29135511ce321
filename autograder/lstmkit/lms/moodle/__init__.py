"""Moodle: the names in its download, its grading worksheet, and its feedback zip."""

from .download import Moodle
from .worksheet import Worksheet

__all__ = ["Moodle", "Worksheet"]

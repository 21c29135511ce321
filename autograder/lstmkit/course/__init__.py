"""The course file: what a lecturer may change without touching an assignment."""

from .faults import blaming
from .model import Course
from .parsing import MAX_POINTS, load_course, load_for_grading, parse_course

__all__ = ["MAX_POINTS", "Course", "blaming", "load_course", "load_for_grading", "parse_course"]

"""Takes the questions and parts that a course omits out of a lesson."""

from .cut import Cut, cut_lesson

__all__ = ["Cut", "cut_lesson"]

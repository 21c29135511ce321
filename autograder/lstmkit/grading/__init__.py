"""From an LMS download to the files that a TA opens: `grade_class` marks, and then settles.

Marks that come from elsewhere go to `settle_class`, as a `MarkedClass`.
"""

from .marked import MarkedClass
from .run import Job, grade_class
from .settings import Settings
from .settling import settle_again, settle_class
from .summary import summary

__all__ = ["Job", "MarkedClass", "Settings", "grade_class", "settle_again", "settle_class", "summary"]

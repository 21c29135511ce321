"""The pages that grading writes: one for each student, and one about the class."""

from .class_report import leads_of, write_report
from .feedback import feedback_page

__all__ = ["feedback_page", "leads_of", "write_report"]

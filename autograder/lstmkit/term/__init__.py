"""`lstmkit term`: from the results of several assignments to totals, letters and outcomes."""

from .run import add_up_term, summary

__all__ = ["add_up_term", "summary"]

"""From what a TA downloaded to whose work it is: `discover`, then `read` each submission, then `identify`."""

from .clashes import identify
from .download import discover, discover_all, one_submission
from .layouts import Submission
from .people import Person
from .reading import Reading, explained, read

__all__ = [
    "Person",
    "Reading",
    "Submission",
    "discover",
    "discover_all",
    "explained",
    "identify",
    "one_submission",
    "read",
]

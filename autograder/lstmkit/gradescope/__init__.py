"""autograder.zip, which gives the marks of `lstmkit grade` under `otter run` and on Gradescope."""

from .archive import autograder_zip

__all__ = ["autograder_zip"]

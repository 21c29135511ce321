"""What a file's name suggests. Its content has the last word, wherever it is read."""

import re

from ..core.key import Key
from ..core.text import Text
from ..records import is_results_folder
from .files import OUTSIDE, RELEASE, Entry, unopened

CODE = re.compile(r"\.(ipynb\b|py$|py\.)", re.I)
ARCHIVE = re.compile(r"\.(zip|rar|7z|tar|tgz|tar\.gz)$", re.I)
REPORT = re.compile(r"\.(pdf|docx?|odt|rtf|html?|pptx?)$", re.I)
DATA = re.compile(r"\.(csv|tsv|xlsx?|ods|np[yz]|pth?|pkl|h5|keras|ckpt|bin|parquet|mp4|mov|otter)$", re.I)
NOTE = re.compile(
    r"\.(txt|md|rst|tex|json|ya?ml|toml|ini|cfg|log|xml|sh|png|jpe?g|gif|svg)$|^(readme|licen[cs]e|makefile)\b",
    re.I,
)
EXTENSIONS = re.compile(r"(\.(ipynb|py|json|txt|tar))*(\.[a-z][a-z0-9]{1,4}|\.7z)?$", re.I)

EARLIER_RESULTS = Text("the output of a grading run")
ONLY_DATA = Text("data, not a notebook or script")


def stem(entry: Entry) -> str:
    if entry.is_folder:
        return entry.name
    name = entry.name[-255:]  # a zip allows far longer ones, on which the pattern is slow
    return EXTENSIONS.sub("", name, count=1) or entry.name


def is_zip(entry: Entry) -> bool:
    return not entry.is_folder and entry.name.lower().endswith(".zip")


def is_report(entry: Entry) -> bool:
    return not entry.is_folder and bool(REPORT.search(entry.name))


def is_note(entry: Entry) -> bool:
    """A file that is seldom the work itself."""
    return bool(NOTE.search(entry.name)) and not CODE.search(entry.name)


def leftover(entry: Entry, key: Key) -> Text | None:
    """Why this is never a student or an answer, if so."""
    if entry.refusal == OUTSIDE:
        return OUTSIDE
    if entry.name.lower() in (f"test_{key.assignment}.py".lower(), "pytest.ini", "autograder.zip"):
        return RELEASE
    if is_results_folder(child.name for child in entry.children or ()):
        return EARLIER_RESULTS
    if not entry.is_folder and DATA.search(entry.name):
        return ONLY_DATA
    return unopened(entry.name)

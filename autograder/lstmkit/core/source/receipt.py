"""What a passed check leaves in the saved notebook. It can be forged, so it may ask for review but never award a mark."""

import platform
import re
import sys
from dataclasses import dataclass
from html import escape, unescape

from .document import Document
from .statements import statements

LIBRARIES = {"NumPy": "numpy", "torch": "torch"}
RECEIPT = re.compile(r'data-passed="(\w+)" data-answer="(\d{1,10})" data-versions="([^"]{0,200})"')


@dataclass(frozen=True)
class Receipt:
    question: str
    answer: int  # the digest of the statement that defined it, or 0 if none did
    versions: str

    def as_attributes(self) -> str:
        return f'data-passed="{self.question}" data-answer="{self.answer}" data-versions="{escape(self.versions)}"'


def make_receipt(question: str, history: Document) -> Receipt:
    """For an answer that has just passed, in a kernel that has run the cells of `history`."""
    versions = [
        f"{title} {sys.modules[name].__version__}" for title, name in LIBRARIES.items() if name in sys.modules
    ]
    digest = _digests(history, question)[-1]
    return Receipt(question, digest, ", ".join([f"Python {platform.python_version()}", *versions]))


def find_receipt(document: Document, question: str) -> Receipt | None:
    """The last saved check that passed code which the file still holds."""
    saved = (RECEIPT.search(html) for cell in reversed(document.cells) for html in cell.checks)
    receipts = (Receipt(found[1], int(found[2]), unescape(found[3])) for found in saved if found)
    own = (receipt for receipt in receipts if receipt.question == question)
    return next((receipt for receipt in own if receipt.answer in _digests(document, question)), None)


def _digests(document: Document, question: str) -> list[int]:
    return [statement.digest for statement in statements(document) if question in statement.binds] or [0]

"""The `grader` of a student's notebook or script."""

import sys
from html import escape
from pathlib import Path
from typing import Any

from .errors import InputError
from .execution.live import kernel_history
from .execution.patience import SEARCH_WORK
from .feedback import render
from .judging.result import Verdict
from .marking import marking
from .source.receipt import Receipt, make_receipt
from .student import handin
from .student.bundle import DATA_FOLDER, HOME, language, public_key
from .text import Text

UNKNOWN = Text("There is no {name!r}. Choose from: {names}.")
DROPPED = Text("{name} is not marked here, but later cells may need it.")
NOT_READY = Text("Skipped for now: this cell needs {names} to pass first.")


class Grader:
    """Checks the answers in `namespace` on the public cases."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._key = public_key()
        self._lang = language()
        self._questions = {question.id: question for question in self._key.questions}

    def check(self, question: str) -> None:
        """Say whether one answer is right and, if not, what is wrong."""
        verdict = self._verdict(question)
        is_right = verdict.status == "passed" and not self._questions[question].is_variable
        receipt = make_receipt(question, kernel_history(question)) if is_right else None
        self._show_verdict(question, verdict, receipt)
        if self._questions[question].dropped:
            self._say(DROPPED(self._lang, name=question))

    def check_all(self) -> None:
        for question in self._key.questions:
            if not question.dropped:
                self.check(question.id)

    def ready(self, *questions: str) -> bool:
        """Whether these answers pass, so that an experiment can use them."""
        waiting = [question for question in questions if self._verdict(question, work=0).status != "passed"]
        if waiting:
            self._say(NOT_READY(self._lang, names=", ".join(waiting)))
        return not waiting

    def require(self, question: str) -> None:
        """`check` for a test runner: silent if the answer passes, and an AssertionError if not."""
        verdict = self._verdict(question)
        if verdict.status != "passed":
            raise AssertionError(render.as_text(question, verdict, self._key.site, self._lang))

    def data(self, name: str) -> Path:
        """The path of one of the assignment's data files."""
        path = HOME / DATA_FOLDER / name
        if not path.exists():
            names = sorted(self._key.data)
            raise FileNotFoundError(UNKNOWN(self._lang, name=name, names=", ".join(names)))
        return path

    def check_submission(self, path: str | Path | None = None) -> None:
        """Check the file that is to be handed in: this notebook or script, or the one at `path`."""
        try:
            review = handin.review(self._namespace, self._key, self._lang, path)
        except InputError as error:
            self._say(str(error))
            return
        self._say(review.heading)
        for question, verdict in review.wrong.items():
            self._show_verdict(question, verdict)
        self._say("\n".join(review.advice))

    def _verdict(self, question: str, work: int = SEARCH_WORK) -> Verdict:
        if question not in self._questions:
            raise ValueError(UNKNOWN(self._lang, name=question, names=", ".join(self._questions)))
        return marking.check(self._namespace, self._key, question, self._lang, work)

    def _show_verdict(self, question: str, verdict: Verdict, receipt: Receipt | None = None) -> None:
        about = (question, verdict, self._key.site, self._lang)
        _show(render.as_text(*about), render.as_html(*about, receipt, in_notebook=True))

    def _say(self, text: str) -> None:
        _show(
            text,
            f'<div class="mathjax_ignore" style="white-space:pre-wrap;margin:.4em 0">{escape(text)}</div>',
        )


def _show(text: str, html: str) -> None:
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        from IPython.display import display

        display({"text/plain": text, "text/html": html}, raw=True)
    else:
        # A pipe on Windows cannot carry every symbol.
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding))

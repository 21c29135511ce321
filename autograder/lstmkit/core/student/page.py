"""Checks what a reader wrote in the site's editors. It runs under Pyodide, in a worker that the page can stop."""

import io
import json
import linecache
import re
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from ..execution.failure import Failure
from ..execution.live import LiveSession, cell_file
from ..execution.patience import LEAST_LONG_SECONDS, SEARCH_WORK
from ..execution.runner import Runner
from ..feedback import exceptions, render
from ..feedback.diagnose import BAD_EXITS
from ..judging.result import Verdict
from ..key import Case, Key
from ..key.keyfile import key_from_bytes
from ..marking import marking
from ..text import Text

OWN_FILE = "<answer>"
MOST_PRINTED = 5000

# The notebook's advice that would mislead in a page.
REWORDED = {
    exceptions.UNDEFINED: Text(
        "Nothing defines `{name}`, here or in an earlier question. It may be misspelt."
    ),
    exceptions.NOT_A_FUNCTION: Text(
        "`{name}` is not a function here. Keep the name that the question gives."
    ),
    exceptions.NOT_INSTALLED: Text("This page has only NumPy and Python's own modules."),
}


@dataclass(frozen=True)
class Request:
    assignment: str
    question: str
    answers: dict[str, str]  # the code of each editor that the reader has changed
    lang: str
    site: str
    finds_slip: bool = True


class Printed(io.StringIO):
    """Keeps only the start, since a loop may print without end."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)

    def shown(self) -> str:
        return self.getvalue() + ("…" if self.tell() >= MOST_PRINTED else "")


def check(folder: str, request: str, tell: Callable[[str], None]) -> None:
    """`folder` has each assignment's public key and cells. What is asked and told is JSON."""
    asked = Request(**json.loads(request))
    key, cells = _assignment(Path(folder), asked.assignment)
    PageCheck(key, cells, asked, lambda **news: tell(json.dumps(news))).run()


@cache
def _assignment(folder: Path, name: str) -> tuple[Key, list[tuple[str, str]]]:
    key = key_from_bytes((folder / f"{name}.key").read_bytes())
    return key, json.loads((folder / f"{name}.json").read_bytes())


class PageCheck:
    """As "Restart and Run All" would, up to the question's check. A cell is its question, if any, and its code."""

    def __init__(
        self, key: Key, cells: list[tuple[str, str]], request: Request, tell: Callable[..., None]
    ) -> None:
        self._key, self._cells, self._request, self._tell = key, cells, request, tell
        self._question = next(question for question in key.questions if question.id == request.question)
        self._namespace: dict[str, Any] = {"__name__": "__main__"}

    def run(self) -> None:
        name, printed = self._question.id, Printed()
        own = [question for question, _ in self._cells].index(name)
        with redirect_stdout(Printed()), redirect_stderr(Printed()):
            for number in range(own):
                self._run_cell(number)
        with redirect_stdout(printed), redirect_stderr(printed):
            failure = self._run_cell(own)
            errors = [self._explained(failure)] if failure else []
            is_defined = not failure or name in self._namespace
            verdicts = [*errors, self._verdict(work=0)] if is_defined else errors
        # The search for the line takes the longest, so the reader is told the rest first.
        is_unexplained = verdicts[-1].status in ("failed", "error") and not verdicts[-1].mistakes
        searches = self._request.finds_slip and is_defined and is_unexplained
        self._tell(result=self._result(name, verdicts, printed.shown()), searches=searches)
        if searches:
            with redirect_stdout(Printed()), redirect_stderr(Printed()):
                verdicts[-1] = self._verdict()
            self._tell(result=self._result(name, verdicts, printed.shown()), searches=False)

    def _run_cell(self, number: int) -> Failure | None:
        question, given = self._cells[number]
        is_own = question == self._question.id
        if is_own or question in self._request.answers:
            self._prepare_for_a_stop(question)
        file = OWN_FILE if is_own else cell_file(question or str(number))
        source = self._request.answers.get(question, given)
        linecache.cache[file] = (len(source), None, [f"{line}\n" for line in source.split("\n")], file)
        try:
            exec(_compiled(source, file), self._namespace)
        except (Exception, SystemExit) as error:
            return Runner(self._namespace, (), "").describe(error)
        return None

    def _prepare_for_a_stop(self, question: str) -> None:
        """Tells the page beforehand what to show if it has to stop this worker, which cannot end a loop itself."""
        results = {}
        for reason in ("timeout", "lost"):
            status, words = BAD_EXITS[reason]
            message = words(self._request.lang, seconds=LEAST_LONG_SECONDS)
            results[reason] = self._result(question, [Verdict(status, 0, 0, message)])
        self._tell(stopped=results, seconds=LEAST_LONG_SECONDS)

    def _verdict(self, work: int = SEARCH_WORK) -> Verdict:
        return marking.check(self._namespace, self._key, self._question.id, self._request.lang, work)

    def _explained(self, failure: Failure) -> Verdict:
        session = LiveSession(self._namespace, self._key)
        lines = exceptions.explain_failure(failure, session, self._question, Case(), self._request.lang)
        return Verdict("error", 0, self._question.points, "\n".join(lines), place=session.place(failure))

    def _result(self, question: str, verdicts: list[Verdict], printed: str = "") -> dict[str, Any]:
        lang, site = self._request.lang, self._request.site
        reworded = (replace(verdict, message=_for_a_page(verdict.message, lang)) for verdict in verdicts)
        lines = (verdict.place.line for verdict in verdicts if verdict.place and not verdict.place.cell)
        return {
            "status": verdicts[-1].status,
            "html": "".join(render.as_html(question, verdict, site, lang) for verdict in reworded),
            "line": next(lines, None),
            "printed": printed,
        }


@lru_cache(maxsize=256)
def _compiled(source: str, file: str) -> CodeType:
    return compile(source, file, "exec")


def _for_a_page(message: str, lang: str) -> str:
    for in_notebook, in_page in REWORDED.items():
        pattern = re.escape(in_notebook(lang)).replace(re.escape("{name}"), r"(?P<name>\w+)")
        message = re.sub(f"(?m)^{pattern}$", in_page(lang, name=r"\g<name>"), message)
    return message

"""Why a TA should look at an answer that lost marks: the loss may be this machine's doing."""

import platform
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec

from ..execution.failure import Failure, Lack
from ..execution.worker_session import WorkerSession
from ..judging.attempts import Attempt
from ..source.document import Document
from ..source.needs import Needs
from ..source.program import Program
from ..source.receipt import LIBRARIES, find_receipt
from ..text import Text, printable
from .findings import Finding

FORBIDDEN = Text("{name}: no marks, because torch does the work ({tool}).")
TIMEOUT = Text("{name} did not finish in {seconds:g} s. It may be endless, or only very slow.")
UNUSABLE = Text("Too many statements hang or end Python, so the file could not be run to its end.")
LACKS: dict[Lack, Text] = {
    "module": Text("{name} needs the module {module}, which this machine lacks{where} ({error})."),
    "file": Text("{name} needs a file or folder that was not handed in{where} ({error})."),
    "gpu": Text("{name} needs a GPU, which the grader does not have{where} ({error})."),
    "library": Text("{name} needs another version of a library{where} ({error})."),
    "feature": Text("{name} needs something that the grader does not allow or have{where} ({error})."),
}
NEWER_PYTHON = Text("{name} may need a newer Python than this machine's {version}{where} ({error}).")
LEFT_OUT = Text("{name} may need a statement that is too slow here, or ends Python{where}.")
CONDITIONAL = Text("{name} needs {missing}, which the file defines only under some condition.")
FALLBACK = Text("{name} tries to use the module {module}, which this machine lacks.")
PASSED_ELSEWHERE = Text(
    "{name} passed the student's own check, under {theirs}. The same code fails here, under {ours}."
)
TWO_CHOICES = Text(
    "{name} has one answer as the file reads, and another when it is run. The second was marked."
)
IN_TEXT = Text("{name} seems to be answered in a text cell (cell {cell}), which is not run.")
NOT_RUN = Text("{name} is commented out, under a cell magic or not at the top level, so it was not found.")
IN_CELL = Text(": cell {cell}, line {line}")
IN_SCRIPT = Text(": line {line}")
ON_A_HIDDEN_CASE = Text("on a hidden case")
SOME_MODULE = Text("that it imports")

IMPORT = re.compile(r"^[ \t]+(?:from|import) +(\w+)", re.M)
# F-strings and t-strings, type parameters and aliases, and the newer forms of `except`.
NEWER_SYNTAX = re.compile(r"""\b(?i:r?[ft]r?)["']|^(def|class) \w+\[|^type \w|^except ?(\*|[\w.]+,)|\[\*""")


def about_loss(best: Finding, at_the_end: Finding, document: Document, whole: Program) -> Iterator[Text]:
    """`at_the_end` is from the fullest run of the file, which shows best what this machine lacks."""
    name = best.attempt.question.id
    yield from about_attempt(best.attempt, best.session, whole)
    yield from _about_loading(name, at_the_end.session, whole)
    was_cut_short = at_the_end.attempt.run.exit_status == "timeout" or at_the_end.session.loader.is_unusable
    if was_cut_short and best.attempt.run.exit_status != "timeout":
        yield from about_attempt(at_the_end.attempt, at_the_end.session, whole)
    yield from _about_fallbacks(name, document, whole)
    if not best.passes_in_public and not best.attempt.run.forbidden:
        yield from _about_saved_check(name, document)


def about_attempt(attempt: Attempt, session: WorkerSession, whole: Program) -> Iterator[Text]:
    name, run = attempt.question.id, attempt.run
    if run.forbidden:
        yield FORBIDDEN.fill(name=name, tool=printable(run.forbidden, 40))
    if run.exit_status == "timeout":
        yield TIMEOUT.fill(name=name, seconds=run.seconds)
    if session.loader.is_unusable:
        yield UNUSABLE
    raised = [result for result in attempt.wrong if isinstance(result.output, Failure)]
    for result in raised[:1]:
        failure = result.output
        if result.case.hidden:  # its words could carry the hidden inputs
            yield from _foreign(name, failure, session, may_quote=False)
        elif not failure.is_a(NameError):
            yield from _foreign(name, failure, session)
        elif cause := session.why_unbound(failure.name):
            yield from _foreign(name, cause, session)
        elif failure.name not in session.key.stubs and whole.binder(failure.name):
            yield CONDITIONAL.fill(name=name, missing=printable(failure.name, 40))


def _about_loading(name: str, session: WorkerSession, whole: Program) -> Iterator[Text]:
    """The first statement that failed only here, of those that the answer may rest on."""
    plan, failures = session.loader.plan, session.loader.failures
    needs = Needs(whole, [name]) if failures else None
    for position, failure in sorted(failures.items()):
        cause = (session.why_unbound(failure.name) if failure.is_a(NameError) else None) or failure
        notes = list(_foreign(name, cause, session))
        if notes and needs and any(map(needs.may_be_changed_by, plan.statements_at(position))):
            yield from notes
            return


def _about_fallbacks(name: str, document: Document, whole: Program) -> Iterator[Text]:
    """An import that is tried raises no error where its module is missing: other code takes its place."""
    own = {part.removesuffix(".py") for path, _ in document.files for part in path.split("/")}
    tried = (found.source for found in whole.closure([name]) if "try:" in found.source)
    for module in sorted({module for source in tried for module in IMPORT.findall(source)} - own):
        if module not in sys.modules and not find_spec(module):
            yield FALLBACK.fill(name=name, module=printable(module, 60))


def _about_saved_check(name: str, document: Document) -> Iterator[Text]:
    if receipt := find_receipt(document, name):
        yield PASSED_ELSEWHERE.fill(name=name, theirs=printable(receipt.versions), ours=_versions_here())


def about_misplacing(name: str, document: Document) -> Iterator[Text]:
    in_text = rf"\bdef +{name} *\(|^\W*{name} *= *(lambda|[\"']\w)"
    not_run = rf"(^[# \t]|\A%%[\s\S]*\n)[ \t]*def +{name} *\("
    for cell in document.cells:
        if name in cell.source and re.search(not_run if cell.is_code else in_text, cell.source, re.M):
            yield (NOT_RUN if cell.is_code else IN_TEXT).fill(name=name, cell=cell.number)


def _foreign(name: str, failure: Failure, session: WorkerSession, may_quote: bool = True) -> Iterator[Text]:
    """A note, if the failure smells of another machine."""
    place = session.place(failure)
    where = (IN_CELL if place.cell else IN_SCRIPT).fill(cell=place.cell, line=place.line) if place else ""
    error = printable(f"{failure.kind}: {failure.message}") if may_quote else ON_A_HIDDEN_CASE
    is_newer = "f-string" in failure.message or (place and NEWER_SYNTAX.search(place.code))
    if failure in session.loader.plan.lost.values():
        yield LEFT_OUT.fill(name=name, where=where)
    elif failure.is_a(SyntaxError) and is_newer:
        yield NEWER_PYTHON.fill(name=name, version=platform.python_version(), where=where, error=error)
    elif failure.lack and not failure.is_a(SyntaxError):
        module = printable(failure.name, 60) if may_quote and failure.name else SOME_MODULE
        yield LACKS[failure.lack].fill(name=name, module=module, where=where, error=error)


def _versions_here() -> str:
    from importlib import metadata

    versions = [f"Python {platform.python_version()}"]
    for title, library in LIBRARIES.items():
        with suppress(metadata.PackageNotFoundError):
            versions.append(f"{title} {metadata.version(library)}")
    return ", ".join(versions)

"""Several files of one submission hold answers: which is graded, and what the others would add."""

import ast
import re
from collections.abc import Iterator, Sequence

from ..core.key import Key
from ..core.source.document import Document
from ..core.source.program import answers
from ..core.source.statements import SYNTAX_ERRORS
from ..core.source.written import written_answer
from ..core.text import Text
from .contents import Candidate
from .files import Entry
from .names import stem

Answered = dict[Entry, dict[str, str]]  # each file's answers, without their comments and layout

ONLY_THERE = Text("Only {other} answers {questions}. That does not count, since {graded} was graded.")
DIFFERENT = Text(
    "Different answers are in {others}. Graded {graded}, by the rule: most questions answered, then a "
    "notebook, then the outermost folder, then the later name."
)


def own_and_strays(candidates: Sequence[Candidate], key: Key) -> tuple[list[Candidate], list[Candidate]]:
    """The files that may be for this assignment, and those for another. A stray's helper is neither."""
    strays = [candidate for candidate in candidates if candidate.other_assignment]

    def helps_a_stray(candidate: Candidate) -> bool:
        is_complete = candidate.mentions == len(key.questions)
        return not is_complete and any(uses(stray.document, candidate.file) for stray in strays)

    own = [one for one in candidates if not one.other_assignment and not helps_a_stray(one)]
    return own, strays


def answers_of(candidates: Sequence[Candidate], key: Key) -> Answered:
    """The marked answers. Those that a file takes from a helper beside it are its own too."""
    own = {candidate.file: _marked_answers(candidate.document, key) for candidate in candidates}
    answered = dict(own)
    for main in candidates:
        for helper in (other for other in candidates if _is_helper(other, main)):
            imported = _imports(main.document, helper.file)
            taken = {name: code for name, code in own[helper.file].items() if name in imported}
            everything = own[helper.file] if "*" in imported else {}
            answered[main.file] = everything | answered[main.file] | taken
    return answered


def rank(candidate: Candidate, answered: Answered) -> tuple[int, bool, int, str]:
    """The highest is graded. `DIFFERENT` tells the TA this rule."""
    file = candidate.file
    return len(answered[file]), _is_notebook(candidate), -file.path.count("/"), stem(file).lower()


def doubts(best: Candidate, others: Sequence[Candidate], answered: Answered, key: Key) -> Iterator[Text]:
    graded = answered[best.file]
    others = [other for other in others if not _is_library(other, best)]
    rivals = [other.file.path for other in others if answered.get(other.file) not in (None, {}, graded)]
    for other in others:
        missed = [name for name in answered.get(other.file, ()) if name not in graded]
        missed += [name for name in _written(other.document, key) if name not in _written(best.document, key)]
        if missed:
            yield ONLY_THERE.fill(other=other.file.path, questions=", ".join(missed), graded=best.file.path)
    if rivals:
        yield DIFFERENT.fill(others=", ".join(rivals), graded=best.file.path)


def uses(document: Document, module: Entry) -> bool:
    """Whether its code imports or runs a file or a package."""
    return bool(_imports(document, module))


def _is_notebook(candidate: Candidate) -> bool:
    return any(cell.number for cell in candidate.document.cells)  # a script's cells have no numbers


def _is_helper(helper: Candidate, main: Candidate) -> bool:
    """A scratch file that imports the real work names fewer of the questions than the work does."""
    is_beside = helper is not main and helper.file in main.folder
    return is_beside and main.mentions >= helper.mentions and uses(main.document, helper.file)


def _is_library(other: Candidate, main: Candidate) -> bool:
    """A script that the graded file names, however it loads it. The replay shows what is taken from it."""
    if _is_notebook(other) or other.mentions >= main.mentions:
        return False
    folder = main.file.path.rpartition("/")[0]
    relative = other.file.path.removeprefix(folder).removesuffix(".py").strip("/")
    package, module = re.escape(relative.partition("/")[0]), re.escape(stem(other.file))
    outside_comments = re.compile(rf"^[^#\n]*(?<![\w.])({package}|{module})\b", re.M)
    return any(outside_comments.search(cell.source) for cell in main.document.cells if cell.is_code)


def _imports(document: Document, module: Entry) -> set[str]:
    """The names that it takes from `module`, with * for all of them."""
    name = re.escape(stem(module))
    code = "\n".join(cell.source for cell in document.cells if cell.is_code and stem(module) in cell.source)
    lists = re.findall(rf"^[ \t]*from +{name}(?:\.\w+)* +import +(\([^()]*\)|[^#\n]*)", code, re.M)
    names = set(re.findall(r"\w+|\*", " ".join(lists)))
    if re.search(rf"^[ \t]*%run +(-\w +)*[\"']?(\./)?{name}\b", code, re.M):
        names.add("*")
    if re.search(rf"^[ \t]*import +([\w.]+, *)*{name}\b", code, re.M):
        names.add(stem(module))
    return names


def _marked_answers(document: Document, key: Key) -> dict[str, str]:
    marked = {question.id for question in key.marked}
    return {name: _syntax(code) for name, code in answers(document, key).items() if name in marked}


def _written(document: Document, key: Key) -> list[str]:
    asked = [question.id for question in key.written]
    return [name for name in asked if written_answer(document, name, asked).text]


def _syntax(code: str) -> str:
    try:
        return ast.dump(ast.parse(code))
    except SYNTAX_ERRORS:
        return re.sub(r"\s+", " ", code)

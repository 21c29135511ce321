"""Reads a lesson's one source, and gives its cells in one language, solved or not."""

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.text import LANGUAGES, Text
from .formats import as_notebook, as_script
from .frame import framed
from .markers import (
    ANY_MARK,
    BEGIN,
    END,
    HOW_TO_MARK,
    unmarked_loops,
    unpaired_markers,
    without_markers,
    without_solutions,
)
from .source import HEADER, Block, Kind, SourceFile, read_source, with_nodes_replaced

if TYPE_CHECKING:
    from ..core.grader import Grader

# A lesson imports `grader` and `tr` from here for the linters' sake. Neither import reaches a student.
grader: "Grader"


def tr(en: str, *translations: str) -> str:
    """In a lesson's code, the call is replaced by the argument for the lesson's language, in the order of LANGUAGES."""
    return en


HEADERS: dict[str, tuple[Kind, tuple[str, ...]]] = {
    "# %%": ("code", LANGUAGES),
    "# %% setup": ("setup", LANGUAGES),
    "# %% staff": ("staff", ()),
    "# %% [markdown]": ("markdown", LANGUAGES),
    **{f"# %% [markdown] {lang}": ("markdown", (lang,)) for lang in LANGUAGES},
}
SETUP = Text("# Set-up. It needs the lstmcheck folder of the release beside this file.")
SETUP_CODE = "from lstmcheck.grader import Grader\n\ngrader = Grader(globals())"

STAFF_CODE = re.compile(
    r"\s*(from lstmkit\.authoring(\.staff | import staff)|import lstmkit\.authoring\.staff"
    r"|@(staff\.)?(question|mistake)\(|#\W*%\W*staff$)"
)
LANGUAGE_COMMENT = re.compile(rf"^( *)# ({'|'.join(LANGUAGES)}): ?(.*\n)", re.MULTILINE)
LINTER_COMMENT = re.compile(r"^ *# fmt: .*\n| *# (noqa\b|type: ignore|fmt: ).*", re.MULTILINE)


@dataclass(frozen=True)
class LessonSource:
    blocks: tuple[Block, ...]  # those from which a student's cells are made
    staff: tuple[Block, ...]
    asked: tuple[str, ...]  # the answers that the staff cells name
    file: SourceFile = field(compare=False)

    @property
    def language(self) -> str:
        """In which it is built unless another is asked for."""
        return (_languages_of(self.blocks) or LANGUAGES)[0]

    def require(self, lang: str) -> None:
        """Stops unless the lesson as a whole, and the text above each answer, is written in `lang`."""
        all_text = tuple(block for block in self.blocks if block.kind == "markdown")
        if not all_text:
            raise self.file.fault(1, "the lesson has no text. Start a text cell with '# %% [markdown]'.")
        texts = [all_text]
        runs = [tuple(run) for _, run in groupby(self.blocks, lambda block: block.kind == "markdown")]
        for run, next_run in pairwise(runs):
            is_shared = any(block.languages == LANGUAGES for block in run)
            is_above_answer = any(ANY_MARK.search(cell.source) for cell in next_run if cell.kind == "code")
            if is_above_answer and not is_shared:
                texts.append(run)
        for text in texts:
            written = _languages_of(text)
            if written and lang not in written:
                what = f"this text is written in {written[0]!r}, and has no version in {lang!r}."
                advice = f"Add a '# %% [markdown] {lang}' cell, or build with --lang {written[0]}."
                raise self.file.fault(text[0].line - 1, f"{what} {advice}")

    def warnings(self, answers: Collection[str]) -> Iterator[str]:
        """A loop cannot take '# SOLUTION', so it is easily left in sight. It may also be given on purpose."""
        for node in ast.parse(self.file.text).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in answers:
                lines = list(unmarked_loops(self.file.text + "\n", node))
                if lines:
                    what = f"students see this whole loop of {node.name}."
                    advice = f"If it is part of the answer, put it between {BEGIN!r} and {END!r}."
                    yield f"{self.file.place(min(lines))}: {what} {advice}"

    def cells(self, lang: str, solved: bool = False) -> list[Block]:
        """The cells as a reader of `lang` sees them."""
        return [
            Block(block.kind, _render(block, lang, solved), (lang,))
            for block in self.blocks
            if lang in block.languages
        ]

    def reference(self) -> str:
        return self.script("en", solved=True)

    def script(self, lang: str, solved: bool = False) -> str:
        return as_script(self.cells(lang, solved))

    def notebook(self, lang: str) -> dict[str, Any]:
        return as_notebook(self.cells(lang))


def read_lesson(path: Path) -> LessonSource:
    """Whatever stands above the first cell is for staff, and is left out."""
    file = read_source(path)
    cells = list(_blocks(file))
    for cell in cells:
        for offset, fault in _faults(cell):
            raise file.fault(cell.line + offset, fault)
    blocks = [cell for cell in cells if cell.kind != "staff"]
    staff = [cell for cell in cells if cell.kind == "staff"]
    asked = _names_given_to("question", staff)
    if staff:
        blocks = framed(blocks, asked)
    setups = [block for block in blocks if block.kind == "setup"]
    if len(setups) != 1:
        what = "it needs exactly one '# %% setup' cell, or else a '# %% staff' cell"
        raise file.fault(setups[-1].line - 1 if setups else 1, what)
    return LessonSource(tuple(blocks), tuple(staff), (*asked, *_names_given_to("written", staff)), file)


def _languages_of(blocks: tuple[Block, ...]) -> list[str]:
    """Those that have a text cell of their own."""
    return [lang for lang in LANGUAGES if any(block.languages == (lang,) for block in blocks)]


def _blocks(file: SourceFile) -> Iterator[Block]:
    above, *parts = re.split(rf"^({HEADER.pattern})\n", file.text + "\n", flags=re.MULTILINE)
    line = above.count("\n") + 1
    for header, body in zip(parts[::2], parts[1::2], strict=True):
        if header not in HEADERS:
            raise file.fault(line, f"the cell header {header!r} is none of {', '.join(map(repr, HEADERS))}")
        kind, languages = HEADERS[header]
        blank_lines = len(body) - len(body.lstrip("\n"))
        yield Block(kind, body.strip("\n") + "\n", languages, line + 1 + blank_lines)
        line += 1 + body.count("\n")


def _names_given_to(function: str, staff: list[Block]) -> list[str]:
    """The quoted first argument of each call of it, read without running the staff cells."""
    names = []
    for block in staff:
        for node in ast.walk(ast.parse(block.source)):
            match node:
                case ast.Call(called, [ast.Constant(str(name)), *_]):
                    if ast.unparse(called).endswith(function):
                        names.append(name)
    return names


def _faults(block: Block) -> Iterator[tuple[int, str]]:
    """What would put an answer, or code that cannot run, in front of a student. Each with its line, from 0."""
    lines = block.source.split("\n")
    if block.kind == "markdown":
        for n, line in enumerate(lines):
            if line.strip() and not line.startswith("#"):
                yield n, "a text cell holds code; start a code cell with '# %%'"
            if re.search(r"(BEGIN|END) SOLUTION|\S +# SOLUTION$", line[1:]):
                yield n, "a solution marker hides nothing in a text cell"
        return
    try:
        ast.parse(block.source)
        if block.kind != "code":
            return
        yield from unpaired_markers(lines)
        stub = _render(block, "en", solved=False)
        tree = ast.parse(stub)
    except SyntaxError as error:
        yield 0, f"the cell does not stand alone, with or without its solutions: {error.msg}"
        return
    for line in stub.split("\n"):
        offset = lines.index(line) if line in lines else 0
        if mark := ANY_MARK.search(line):
            yield offset, f"{mark[0]!r} hides nothing here. {HOW_TO_MARK}"
        if STAFF_CODE.match(line):
            yield offset, "students would see this. It belongs in a cell that starts with '# %% staff'."
    if any(isinstance(node, ast.Name) and node.id == "tr" for node in ast.walk(tree)):
        yield 0, "tr() takes two arguments, and cannot stand inside an f-string or another tr()"


def _render(block: Block, lang: str, solved: bool) -> str:
    if block.kind == "setup":
        return f"{SETUP(lang)}\n{SETUP_CODE}"
    if block.kind == "markdown":
        return re.sub(r"^# ?", "", block.source, flags=re.MULTILINE).strip("\n")
    code = LINTER_COMMENT.sub("", _translate(block.source, lang))
    code = LANGUAGE_COMMENT.sub(lambda line: f"{line[1]}# {line[3]}" if line[2] == lang else "", code)
    code = without_markers(code) if solved else without_solutions(code)
    return code.replace("lstmkit.core", "lstmcheck").strip("\n")


def _translate(code: str, lang: str) -> str:
    """Each `tr(...)` becomes its argument for `lang`."""
    edits = []
    pending: list[ast.AST] = [ast.parse(code)]
    while pending:
        match node := pending.pop():
            case ast.Call(func=ast.Name(id="tr"), args=[english, _, *_] as args):
                chosen = dict(zip(LANGUAGES, args, strict=False)).get(lang, english)
                words = ast.get_source_segment(code, chosen) or ""
                edits.append((node, f"({words})" if "\n" in words else words))
            case ast.JoinedStr():
                pass  # before Python 3.12, positions inside an f-string are not reliable
            case _:
                pending.extend(ast.iter_child_nodes(node))
    return with_nodes_replaced(code, edits)

"""The solution markers in a lesson's code: what students get with them hidden, and staff with them removed."""

import ast
import re
from collections.abc import Iterator
from itertools import zip_longest

from .source import with_nodes_replaced

BEGIN, END = "# BEGIN SOLUTION", "# END SOLUTION"
HOW_TO_MARK = (
    f"End an assignment (=) or a return with '# SOLUTION', and put other lines between {BEGIN!r} and {END!r}."
)
SOLUTION_MARK = re.compile(r" *# SOLUTION$", re.MULTILINE)
SOLUTION_BLOCK = re.compile(r"^ *# BEGIN SOLUTION\n(.*?)^ *# END SOLUTION\n", re.MULTILINE | re.DOTALL)
ANY_MARK = re.compile(r"# *(BEGIN +|END +)?SOLUTION", re.IGNORECASE)  # a misspelt one too
GAP = re.compile(r"\.\.\.|# SOLUTION|\bpass\b|NotImplemented")
CODE_LINE = re.compile(r"^ *[^\s#][^#\n]*", re.MULTILINE)  # without its comment
TOP_LEVEL_BREAK = re.compile(r"\n(?=[^\s#)])")


def without_markers(code: str) -> str:
    return SOLUTION_BLOCK.sub(r"\1", SOLUTION_MARK.sub("", code))


def without_solutions(code: str) -> str:
    code = SOLUTION_BLOCK.sub(_in_place_of_block, code)
    lines = code.split("\n")
    stubs = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.Return) and node.value and node.end_lineno:
            if not any(SOLUTION_MARK.search(line) for line in lines[node.lineno - 1 : node.end_lineno]):
                continue
            lines[node.end_lineno - 1] = SOLUTION_MARK.sub("", lines[node.end_lineno - 1])
            stubs.append((node, _stub(code, node)))
    return with_nodes_replaced("\n".join(lines), stubs)


def unpaired_markers(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each one's line, from 0, and what is wrong."""
    marks = [(n, line.strip()) for n, line in enumerate(lines) if line.strip() in (BEGIN, END)]
    for (n, first), (_, second) in zip_longest(marks[::2], marks[1::2], fillvalue=(0, "")):
        if (first, second) != (BEGIN, END):
            partner = END if first == BEGIN else BEGIN
            yield n, f"{first!r} hides nothing without its own {partner!r} in this cell"


def unmarked_loops(code: str, function: ast.stmt) -> Iterator[int]:
    """The line of each loop in this part of `code` that no marker touches, so that students get it whole."""
    hidden: set[int] = set()
    for mark in (*SOLUTION_BLOCK.finditer(code), *SOLUTION_MARK.finditer(code)):
        first = code.count("\n", 0, mark.start()) + 1
        hidden.update(range(first, first + len(mark[0].splitlines())))
    for node in ast.walk(function):
        if isinstance(node, ast.For | ast.While):
            lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
            if hidden.isdisjoint(lines):
                yield node.lineno


def _in_place_of_block(block: re.Match[str]) -> str:
    """Nothing, unless a function would be left with no `return`, an empty body, or no gap to fill."""
    first_line = CODE_LINE.search(block[1])
    if not (first_line and first_line[0].startswith(" ")):
        return ""
    indent = first_line[0].removesuffix(first_line[0].lstrip(" "))
    # The rest of the top-level statement that holds the block.
    before = TOP_LEVEL_BREAK.split(block.string[: block.start()])[-1]
    after = TOP_LEVEL_BREAK.split("\n" + block.string[block.end() :])[0]
    code_before, code_after = "".join(CODE_LINE.findall(before)), "".join(CODE_LINE.findall(after))
    if not code_after and re.search(r"^ +return\b", block[1], re.MULTILINE):
        return f"{indent}return ...\n"
    is_whole_body = code_before.rstrip().endswith(":") and not code_after.startswith(indent)
    return f"{indent}...\n" if is_whole_body or not GAP.search(before + after) else ""


def _stub(code: str, node: ast.Assign | ast.AnnAssign | ast.Return) -> str:
    if isinstance(node, ast.Return):
        return "return ..."
    if isinstance(node, ast.AnnAssign):
        return f"{ast.unparse(node.target)}: {ast.unparse(node.annotation)} = ..."
    return "".join(f"{ast.get_source_segment(code, target)} = " for target in node.targets) + "..."

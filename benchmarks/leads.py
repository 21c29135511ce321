"""How many made-up right answers the similarity leads flag, and how many planted copies they find."""

import ast
import builtins
import random
import sys
from collections import Counter
from collections.abc import Callable

from lstmkit.assignment import find_assignment
from lstmkit.core.key import Key
from lstmkit.core.source.document import Cell, Document
from lstmkit.core.source.program import answers
from lstmkit.key_cache import load_key
from lstmkit.records import Student
from lstmkit.report.leads import find_leads, reference_code
from lstmkit.verify.samples import right_answers

Code = dict[str, str]
SEEDS = range(3)
COPIES = 4


class Rewording(ast.NodeTransformer):
    """The small differences between two people who fill in the same lines."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.product = chance.choice(["({}) @ ({})", "({}) @ ({})", "np.dot({}, {})", "({}).dot({})"])

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.MatMult):
            return ast.parse(
                self.product.format(*map(ast.unparse, (node.left, node.right))), mode="eval"
            ).body
        if isinstance(node.op, ast.Add | ast.Mult) and self.chance.random() < 0.25:
            node.left, node.right = node.right, node.left
        return node


class Renaming(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.AST:
        return node if hasattr(builtins, node.id) else ast.Name(f"my_{node.id}")


def rewritten(code: Code, how: ast.NodeTransformer) -> Code:
    return {question: ast.unparse(how.visit(ast.parse(source))) for question, source in code.items()}


def flagged(codes: list[Code], key: Key) -> set[int]:
    students = [Student(str(n), "", "", "graded", 0, code=code) for n, code in enumerate(codes)]
    leads = find_leads(students, key, compare_code=True)
    return {number for lead in leads for number in lead.submissions}


def measure(title: str, write: Callable[[random.Random], Code], size: int, key: Key) -> None:
    functions = [question.id for question in key.questions if not question.choices]
    wrongly = 0
    found: Counter[str] = Counter()
    for seed in SEEDS:
        chance = random.Random(seed)
        independent = [write(chance) for _ in range(size)]
        wrongly += len(flagged(independent, key))
        copies = [("reference", reference_code(key)), *(("whole", code) for code in independent[:COPIES])]
        for code in independent[-COPIES:]:
            own = write(chance)
            copies.append(
                ("edited", code | {question: own[question] for question in chance.sample(functions, 2)})
            )
        planted = flagged([rewritten(code, Renaming()) for _, code in copies] + independent, key)
        found.update(kind for number, (kind, _) in enumerate(copies) if number in planted)
    print(
        f"{title}, classes of {size}: {wrongly} of {size * len(SEEDS)} flagged. "
        f"Of {COPIES * len(SEEDS)} copies each, found {found['whole']} whole and {found['edited']} edited. "
        f"Of {len(SEEDS)} copies of the reference, found {found['reference']}."
    )


def main(name: str) -> None:
    assignment = find_assignment(name)
    key = load_key(assignment)
    reference = reference_code(key)
    styles = [answers(Document((Cell(0, sample.code),)), key) for sample in right_answers(assignment)]
    each_once = [reference | style for style in styles]
    print(f"Each right style once: {len(flagged(each_once, key))} of {len(styles)} flagged")

    ways = {q: [code, *(style[q] for style in styles if q in style)] for q, code in reference.items()}

    def reworded(chance: random.Random) -> Code:
        return rewritten(reference, Rewording(chance))

    def mixed(chance: random.Random) -> Code:
        return rewritten({question: chance.choice(ways[question]) for question in ways}, Rewording(chance))

    for size in (60, 200):
        measure("The reference reworded", reworded, size, key)
        measure("Styles mixed and reworded", mixed, size, key)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "cell")

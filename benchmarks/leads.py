"""How many independent made-up answers the leads flag, how many edited copies they find, and how fast.

python benchmarks/leads.py           seeds and texts on which nothing was tuned
python benchmarks/leads.py tune      the seeds and texts for choosing thresholds
python benchmarks/leads.py time      CPU time by the size of the class
"""

import ast
import random
import re
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from lstmkit.assignment import find_assignment
from lstmkit.core.judging.result import Verdict
from lstmkit.core.key import Key
from lstmkit.core.source.document import Cell, Document
from lstmkit.core.source.program import answers
from lstmkit.key_cache import load_key
from lstmkit.made_up_prose import CLAUSES, reflection, sections
from lstmkit.records import Student
from lstmkit.report.leads import find_leads, leads_data, reference_code
from lstmkit.verify.samples import right_answers, wrong_answers

HELD_OUT = Path(__file__).with_name("leads_texts.txt")
LANGUAGES = ("en", "id")
CLASSES = {30: 10, 60: 6, 200: 4, 1000: 2}  # how many of each size
KINDS = ("reflection", "slip", "right code")
SLIPS_EACH = (0, 0, 0, 0, 1, 1, 1, 2, 2, 3)
WORDS_EDITED = 0.2


class Rewording(ast.NodeTransformer):
    """The small differences between two people who fill in the same lines."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.product = chance.choice(["({}) @ ({})", "({}) @ ({})", "np.dot({}, {})", "({}).dot({})"])

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.MatMult):
            product = self.product.format(ast.unparse(node.left), ast.unparse(node.right))
            return ast.parse(product, mode="eval").body
        if isinstance(node.op, ast.Add | ast.Mult) and self.chance.random() < 0.25:
            node.left, node.right = node.right, node.left
        return node


def renamed(code: str) -> str:
    tree = ast.parse(code)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    arguments = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)} - arguments
    for name in names:
        name.id = f"my_{name.id}" if name.id in own else name.id
    return f"# My own work.\n{ast.unparse(tree)}"


def padded(code: str) -> str:
    tree = ast.parse(code)
    getattr(tree.body[-1], "body", tree.body).insert(0, ast.parse("unused = 0").body[0])
    return ast.unparse(tree)


class Classroom:
    """Students of `cell`. `styled` is the share of their answers that is not the reference's, reworded."""

    def __init__(self, key: Key, seed: str, texts: Path, lang: str, styled: float) -> None:
        self.chance, self.texts, self.lang, self.styled = random.Random(seed), texts, lang, styled
        assignment = find_assignment("cell")
        self.functions = [question.id for question in key.questions if not question.choices]
        self.reference = reference_code(key)
        styles = [answers(Document((Cell(0, sample.code),)), key) for sample in right_answers(assignment)]
        self.styles = {q: [self.reference[q], *(s[q] for s in styles if q in s)] for q in self.functions}
        known = {mistake.id: mistake for question in key.questions for mistake in question.mistakes}
        self.slips = []
        for sample in wrong_answers(assignment):
            code = answers(Document((Cell(0, sample.code),)), key).get(sample.question)
            if code and sample.question in self.functions:
                named = tuple(known[id] for id in sample.mistakes if id in known)
                verdict = Verdict("failed", 0, 1, "", named, output_hash=sample.title)
                self.slips.append((sample.question, code, verdict))
        self.chance.shuffle(self.slips)
        self.popularity = [1 / rank for rank in range(1, len(self.slips) + 1)]

    def independent(self) -> Student:
        chance = self.chance
        code = {
            question: chance.choice(ways) if chance.random() < self.styled else ways[0]
            for question, ways in self.styles.items()
        }
        slips = chance.choices(self.slips, self.popularity, k=chance.choice(SLIPS_EACH))
        code |= {question: source for question, source, _ in slips}
        rewording = Rewording(chance)
        code = {question: ast.unparse(rewording.visit(ast.parse(code[question]))) for question in code}
        verdicts = {question: verdict for question, _, verdict in slips}
        written = {"reflection": reflection(chance, self.lang, self.texts)}
        return Student("", "", "", "graded", 0, questions=verdicts, code=code, written=written)

    def copy(self, source: Student, kind: str) -> Student:
        """Either the reflection or the code is copied, never both."""
        own = self.independent()
        if kind == "reflection":
            return replace(own, written={"reflection": self._reworded(source.written["reflection"])})
        right = [question for question in self.functions if question not in source.questions]
        replaced = self.chance.sample([question for question in right if question not in own.questions], 2)
        code = source.code | {question: own.code[question] for question in replaced}
        longer = self.chance.choice(self.functions)
        code[longer] = padded(code[longer])
        return replace(own, code={q: renamed(code[q]) for q in code}, questions=source.questions)

    def _reworded(self, text: str) -> str:
        """Sentences are shuffled, one may go and one may come, and a fifth of the words are edited."""
        chance = self.chance
        sentences = re.split(r"(?<=\.) ", text)
        chance.shuffle(sentences)
        other = reflection(chance, self.lang, self.texts)
        if len(sentences) > 2 and chance.random() < 0.5:
            sentences.pop()
        if chance.random() < 0.5:
            sentences.append(other.split(". ")[0])
        words = []
        for word in " ".join(sentences).split():
            new = chance.choice(other.split())
            if chance.random() < WORDS_EDITED:
                words += chance.choice([[new], [new], [], [word, new]])
            else:
                words.append(word)
        return " ".join(words)


def measure(key: Key, seeds: str, texts: Path, styled: float, size: int) -> None:
    counts: Counter[str] = Counter()
    for number in range(CLASSES[size]):
        room = Classroom(key, f"{seeds} {size} {number}", texts, LANGUAGES[number % 2], styled)
        students = [room.independent() for _ in range(size)]
        leads = find_leads(students, key, compare_code=True)
        counts["flagged"] += len({n for lead in leads for n in lead.submissions})
        counts["by prose"] += len(
            {p.submission for lead in leads for e in lead.evidence for p in e.passages if p.kind == "written"}
        )
        unused, copies = list(range(size)), []
        for kind in KINDS:
            fitting = [
                n for n in unused if kind == "reflection" or bool(students[n].questions) == (kind == "slip")
            ]
            for source in fitting[: min(size // 15, 25)]:
                unused.remove(source)
                copies.append((kind, source, len(students)))
                students.append(room.copy(students[source], kind))
        reference = {question: renamed(code) for question, code in room.reference.items()}
        students.append(replace(room.independent(), code=reference, questions={}))
        found = [set(lead.submissions) for lead in find_leads(students, key, compare_code=True)]
        counts["reference"] += {len(students) - 1} in found
        for kind, source, copy in copies:
            counts[kind] += 1
            counts[f"found {kind}"] += any({source, copy} <= lead for lead in found)
    print(
        f"{styled:.0%} styled, classes of {size}: flagged {counts['flagged']} of {size * CLASSES[size]}",
        f"({counts['by prose']} by prose). Copies found:",
        ", ".join(f"{kind} {counts[f'found {kind}']} of {counts[kind]}" for kind in KINDS),
        f"and the reference {counts['reference']} of {CLASSES[size]}",
        flush=True,
    )


def measure_whole_texts(key: Key, lang: str) -> None:
    """Reflections that were written out one by one, and not put together from clauses."""
    whole, rewritten = (sections(HELD_OUT)[f"{lang} {part}"] for part in ("whole", "rewritten"))

    def leads(texts: list[str]) -> list[tuple[int, ...]]:
        students = [Student("", "", "", "graded", 0, written={"reflection": text}) for text in texts]
        return [lead.submissions for lead in find_leads(students, key, compare_code=False)]

    found = sum((n, len(whole)) in leads([*whole, copy]) for n, copy in enumerate(rewritten))
    flagged = sum(map(len, leads(whole)))
    print(f"Whole texts, {lang}: flagged {flagged} of {len(whole)}, found {found} of {len(rewritten)}")


def measure_time(key: Key) -> None:
    room = Classroom(key, "time", HELD_OUT, "en", styled=0.5)
    # Signed, so that no answer is read from a cache.
    students = [room.independent() for _ in range(10_000)]
    students = [replace(s, code={q: f"{s.code[q]}  # {n}" for q in s.code}) for n, s in enumerate(students)]
    for size in (200, 2500, 10_000):
        for compare_code in (False, True):
            start = time.process_time()
            found = leads_data(students[:size], key, "en", compare_code)["found"]
            flagged = len({n for lead in found for n in lead["submissions"]})
            print(
                f"{size} students, {compare_code=}: {time.process_time() - start:.1f} s, flagged {flagged}",
                flush=True,
            )


def main(task: str = "report") -> None:
    key = load_key(find_assignment("cell"))
    if task == "time":
        measure_time(key)
        return
    for styled in (0.1, 0.5):
        for size in CLASSES:
            measure(key, task, CLAUSES if task == "tune" else HELD_OUT, styled, size)
    if task != "tune":
        for lang in LANGUAGES:
            measure_whole_texts(key, lang)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Measures the margins of the two limits on `sentiment`'s training question.

    python benchmarks/sentiment_thresholds.py [SEEDS]

On hidden data, each seed is a course seed, which draws the language, the texts and the training seed. The public
data is fixed, so there each seed is a training seed.
"""

import sys
from dataclasses import replace
from typing import Any

import torch

from lstmkit.assignment import find_assignment
from lstmkit.authoring.keys import KeyBuilder, bare_key, load_suite
from lstmkit.core.execution.runner import Answers, run_source
from lstmkit.core.judging.compare import judge
from lstmkit.core.judging.measures import key_code, measured
from lstmkit.core.key import Case, Question
from lstmkit.core.key.codec import plain
from lstmkit.verify.samples import right_answers, wrong_answers

ASSIGNMENT = find_assignment("sentiment")
KEY = bare_key(ASSIGNMENT)
UNSOUND = ("no step", "a rate that learns nothing", "a constant, after training")


def summary(namespace: dict[str, Any], question: Question, cases: list[Case]) -> str:
    passed, accuracies = 0, []
    for case in cases:
        output = key_code(KEY.drivers)[case.driver](Answers(namespace.__getitem__), *plain(case.args))
        found = measured(KEY, case, plain(output))
        passed += not judge(question, case, found)
        accuracies.append(found["learning"]["accuracy"])
    return f"{passed} of {len(cases)} ({min(accuracies):.2f} to {max(accuracies):.2f})"


def main(seeds: int) -> None:
    torch.set_num_threads(1)
    (exercise,) = (found for found in load_suite(ASSIGNMENT).exercises if found.question.id == "train")
    questions = [KeyBuilder(exercise, KEY).question(seed) for seed in range(seeds)]
    case = questions[0].cases[0]
    public = [replace(case, args=(*case.args[:-1], seed)) for seed in range(seeds)]
    hidden = [question.cases[-1] for question in questions]

    rows = {"the reference": "", "the spare `Classifier`": ""}
    rows |= {s.title: s.code for s in right_answers(ASSIGNMENT) if "def train" in s.code}
    rows |= {s.title: s.code for s in wrong_answers(ASSIGNMENT) if s.title in UNSOUND}
    print("| Answer | Public | Hidden |\n|---|---|---|")
    for title, code in rows.items():
        namespace = run_source(f"{KEY.reference}\n{code}")
        namespace["print"] = lambda *_: None
        if "spare" in title:
            namespace |= key_code(KEY.drivers)["SPARES"]
        results = [summary(namespace, questions[0], cases) for cases in (public, hidden)]
        print(f"| {title} | {' | '.join(results)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50)

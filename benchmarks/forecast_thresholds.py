"""Measures the margins of the two limits on `forecast`'s training questions.

    python benchmarks/forecast_thresholds.py [SEEDS]

On hidden data, each seed is a course seed, which draws the rule, the data and the training seed. The public
data is fixed, so there each seed is a training seed.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from lstmkit.assignment import find_assignment
from lstmkit.authoring.keys import KeyBuilder, bare_key, load_suite
from lstmkit.core.execution.runner import Answers, run_source
from lstmkit.core.judging.compare import judge
from lstmkit.core.judging.measures import key_code, measured
from lstmkit.core.key import Case, Question
from lstmkit.core.key.codec import plain
from lstmkit.verify.samples import right_answers, wrong_answers

ASSIGNMENT = find_assignment("forecast")
KEY = bare_key(ASSIGNMENT)
UNSOUND = ("no step", "no call to train", "a constant, after training", "the baseline handed in")


def trials(name: str, seeds: int) -> Iterator[tuple[Question, list[Case]]]:
    """The public cases, then the hidden ones."""
    (exercise,) = (found for found in load_suite(ASSIGNMENT).exercises if found.question.id == name)
    builder = KeyBuilder(exercise, KEY)
    questions = [builder.question(seed) for seed in range(seeds)]
    public = next(case for case in questions[0].cases if case.measure)
    yield questions[0], [replace(public, args=(*public.args[:-1], seed)) for seed in range(seeds)]
    yield questions[0], [question.cases[-1] for question in questions]


def summary(namespace: dict[str, Any], question: Question, cases: list[Case]) -> str:
    passed, errors = 0, []
    for case in cases:
        output = key_code(KEY.drivers)[case.driver](Answers(namespace.__getitem__), *plain(case.args))
        found = measured(KEY, case, plain(output))
        passed += not judge(question, case, found)
        errors.append(found.get("learning", found)["error"])
    return f"{passed} of {len(cases)} ({np.min(errors):.2f} to {np.max(errors):.2f})"


def main(seeds: int) -> None:
    torch.set_num_threads(1)
    cases = {name: list(trials(name, seeds)) for name in ("train", "forecast")}
    rows = [("the reference", name, "", "") for name in cases]
    rows += [(f"the spare `{spare}`", "forecast", "", spare) for spare in ("Forecaster", "train")]
    rows += [(s.title, "train", s.code, "") for s in right_answers(ASSIGNMENT) if "def train" in s.code]
    rows += [(s.title, s.question, s.code, "") for s in wrong_answers(ASSIGNMENT) if s.title in UNSOUND]
    print("| Answer | Question | Public | Hidden |\n|---|---|---|---|")
    for title, name, code, spare in rows:
        namespace = run_source(f"{KEY.reference}\n{code}")
        namespace["print"] = lambda *_: None
        if spare:
            namespace[spare] = key_code(KEY.drivers)["SPARES"][spare]
        results = [summary(namespace, *trial) for trial in cases[name]]
        print(f"| {title} | `{name}` | {' | '.join(results)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50)

"""Repeats the two experiments of `gradients` over seeds, with the lesson's own code and `cell`'s answers pasted in.

python benchmarks/gradients_experiments.py [SEEDS]
"""

import sys
import time

import numpy as np

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.judging.measures import reference_answers
from lstmkit.core.source.reference import reference_program

TRIALS = (("RNN", 5, 0), ("RNN", 100, 0), ("LSTM", 100, 0), ("LSTM", 100, 5))
LAST_UPDATES = 30


def source(assignment: str, *names: str) -> str:
    lesson = read_lesson(find_assignment(assignment).lesson).reference()
    return "".join(
        f"{statement.source}\n" for statement in reference_program(lesson, frozenset(names)).statements
    )


def main(seeds: range) -> None:
    lesson = reference_answers(
        source("gradients", "measure_distances", "train_recall") + source("cell", "lstm_forward")
    )
    runs = [lesson.measure_distances([1, 2, 4, 8], [0, 1, 2, 5], seed) for seed in seeds]
    for label, curves in zip(("RNN, scale", "LSTM, forget bias"), zip(*runs, strict=True), strict=True):
        for setting in curves[0]:
            low, middle, high = np.percentile([curve[setting][100] for curve in curves], [0, 50, 100])
            print(f"{label} {setting}: size at distance 100 {middle:.0e} ({low:.0e} to {high:.0e})")
    for network, gap, bias in TRIALS:
        start = time.process_time()
        right = [lesson.train_recall(network, gap, bias, seed)[-LAST_UPDATES:].mean() for seed in seeds]
        seconds = (time.process_time() - start) / len(seeds)
        print(
            f"{network}, gap {gap}, bias {bias}: {seconds:.1f} CPU s a run;",
            *(f"{v:.0%}" for v in right),
            flush=True,
        )


if __name__ == "__main__":
    main(range(int(sys.argv[1]) if len(sys.argv) > 1 else 10))

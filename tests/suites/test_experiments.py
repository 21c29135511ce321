"""The judge takes lists for arrays, so the lessons' own experiments must take them too."""

from functools import wraps
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import read_lesson


def as_lists(value):
    if isinstance(value, dict):
        return {name: as_lists(part) for name, part in value.items()}
    if isinstance(value, tuple):
        return [as_lists(part) for part in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


@pytest.mark.parametrize("name", ["cell", "gradients", "variants"])
def test_the_experiments_run_on_answers_that_return_lists(name, monkeypatch):
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", plt.close)
    running, experiments = [], []

    def listing(answer):
        """Only for the lesson's code: an answer that calls another is the student's own affair."""

        @wraps(answer)
        def call(*args):
            running.append(answer)
            result = answer(*args)
            running.pop()
            return result if running else as_lists(result)

        return call

    def ready(*questions):
        experiments.append(questions)
        for question in questions:
            namespace[question] = listing(namespace[question])
        if "train_recall" in namespace:
            namespace["train_recall"].__defaults__ = (0, 0, 10)  # updates
        return True

    grader = SimpleNamespace(ready=ready, check=lambda _: None, check_submission=lambda: None)
    namespace = {"grader": grader}
    for cell in read_lesson(find_assignment(name).lesson).cells("en", solved=True):
        if cell.kind == "code":
            exec(cell.source, namespace)
    assert len(experiments) >= 3

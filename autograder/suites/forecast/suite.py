"""The questions of `forecast`."""

from lstmkit.authoring.exercise import Exercise, Suite
from lstmkit.core.key import Mistake, Quantity, Question, Written
from lstmkit.core.text import Lesson, Text

from .. import lessons
from . import cases, mistakes, oracle
from .drivers import PARTS
from .model import Pipeline

EXACT_SECONDS, TRAINING_SECONDS = 0.5, 1.5


def exact(
    name: str,
    points: float,
    lesson: Lesson,
    known: tuple[Mistake, ...],
    quantities: tuple[Quantity, ...] = (),
    whole: bool = False,
) -> Exercise:
    """The cases, the oracle and the model of a question all go by its name."""
    return Exercise(
        Question(
            name,
            points,
            lesson,
            quantities=quantities,
            whole=whole,
            from_scratch=False,
            seconds=EXACT_SECONDS,
            mistakes=known,
        ),
        getattr(cases, name),
        getattr(oracle, name, None),
        lambda switches: getattr(Pipeline(switches), name),
        tolerance=1e-3,
    )


def trained(
    name: str, points: float, quantities: tuple[Quantity, ...] = (), is_helper: bool = False
) -> Exercise:
    question = Question(
        name,
        points,
        lessons.TRAINING,
        quantities=quantities,
        whole=not quantities,
        from_scratch=False,
        stand_in=is_helper,
        seconds=TRAINING_SECONDS,
    )
    return Exercise(question, getattr(cases, name))


def keyed(*names: str) -> tuple[Quantity, ...]:
    return tuple(Quantity(name, (name,)) for name in names)


def paired(*names: str) -> tuple[Quantity, ...]:
    return tuple(Quantity(name, (place,)) for place, name in enumerate(names))


SUITE = Suite(
    Text("Forecasting"),
    (
        exact("make_windows", 14, lessons.WINDOWS, mistakes.OF_WINDOWS, paired("xs", "ys")),
        # Data that leaks is not partly right.
        exact("split_in_time", 10, lessons.LEAKAGE, mistakes.OF_SPLIT, keyed(*PARTS), whole=True),
        exact("fit_scaler", 10, lessons.LEAKAGE, mistakes.OF_SCALER, paired("mean", "std")),
        exact("prepare", 14, lessons.LEAKAGE, mistakes.OF_PREPARE, keyed("mean", "std", *PARTS), whole=True),
        exact("same_as_today", 6, lessons.BASELINE, mistakes.OF_BASELINE),
        exact("mae", 6, lessons.BASELINE, mistakes.OF_MAE),
        exact("Forecaster", 16, lessons.MANY_TO_ONE, mistakes.OF_MODEL, whole=True),
        trained("train", 14, keyed("learning", "losses"), is_helper=True),
        trained("forecast", 10),
    ),
    (
        Written(
            "reflection",
            Text("What did the weather and share price experiments show, against the baseline?"),
        ),
    ),
    equivalent={
        "make_windows: xs = [series*": "A list of windows holds the same values, and lists count as arrays.",
        "train: for batch in torch.randperm(len(ys))*": "There are as many targets as windows.",
    },
)

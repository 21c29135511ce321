"""The questions of `sentiment`."""

from dataclasses import replace
from typing import Any

from lstmkit.authoring.exercise import Exercise, Suite
from lstmkit.core.key import Mistake, Quantity, Question, Written
from lstmkit.core.text import Lesson, Text

from .. import lessons
from ..cell.suite import pasted
from . import cases, model_mistakes, oracle, text_mistakes
from .model import Reader

# A pasted answer that is too slow is only replaced.
PASTED_SECONDS, EXACT_SECONDS, MODEL_SECONDS, TRAINING_SECONDS = 0.03, 0.25, 0.5, 1.5
FROM_CELL = map(pasted, ("sigmoid", "split_gates", "lstm_gates", "lstm_state", "lstm_forward"))


def exact(name: str, points: float, lesson: Lesson, known: tuple[Mistake, ...], **options: Any) -> Exercise:
    """The cases, the oracle and the model of a question all go by its name."""
    options = {"from_scratch": False, "seconds": EXACT_SECONDS, "whole": True, **options}
    return Exercise(
        Question(name, points, lesson, mistakes=known, **options),
        getattr(cases, name),
        getattr(oracle, name, None),
        lambda switches: getattr(Reader(switches), name),
        tolerance=1e-3,
    )


def keyed(*names: str) -> tuple[Quantity, ...]:
    return tuple(Quantity(name, (name,)) for name in names)


def paired(*names: str) -> tuple[Quantity, ...]:
    return tuple(Quantity(name, (place,)) for place, name in enumerate(names))


SUITE = Suite(
    Text("Sentiment"),
    (
        exact("tokenize", 6, lessons.VOCABULARY, text_mistakes.OF_TOKENS),
        exact(
            "build_vocabulary",
            8,
            lessons.VOCABULARY,
            text_mistakes.OF_VOCABULARY,
            quantities=keyed("the kept tokens"),
        ),
        exact("to_ids", 5, lessons.VOCABULARY, text_mistakes.OF_IDS),
        exact(
            "pad_batch",
            8,
            lessons.PADDING,
            text_mistakes.OF_PADDING,
            quantities=paired("ids", "lengths"),
            whole=False,
        ),
        exact(
            "prepare",
            10,
            lessons.VOCABULARY,
            text_mistakes.OF_PREPARE,
            quantities=keyed("vocabulary", "train_ids", "train_lengths", "test_ids", "test_lengths"),
        ),
        exact("macro_f1", 10, lessons.MACRO_F1, model_mistakes.OF_F1),
        exact("Classifier", 15, lessons.CLASSIFIER, model_mistakes.OF_CLASSIFIER, seconds=MODEL_SECONDS),
        Exercise(
            Question(
                "train",
                14,
                lessons.TRAINING,
                quantities=keyed("learning", "losses"),
                from_scratch=False,
                stand_in=False,
                seconds=TRAINING_SECONDS,
            ),
            cases.train,
        ),
        *(replace(found, question=replace(found.question, seconds=PASTED_SECONDS)) for found in FROM_CELL),
        exact("numpy_logits", 10, lessons.CLASSIFIER, model_mistakes.OF_NUMPY, from_scratch=True),
        exact(
            "character_pairs",
            4,
            lessons.NEXT_CHARACTER,
            text_mistakes.OF_PAIRS,
            quantities=paired("inputs", "targets"),
        ),
        exact(
            "CharacterModel",
            7,
            lessons.NEXT_CHARACTER,
            model_mistakes.OF_CHARACTER_MODEL,
            quantities=paired("logits", "state"),
            stand_in=False,
            seconds=MODEL_SECONDS,
        ),
        exact("next_probabilities", 3, lessons.NEXT_CHARACTER, model_mistakes.OF_PROBABILITIES),
    ),
    (
        Written(
            "reflection",
            Text("LSTM or GRU, what did padding cost, and what did the viewer show?"),
        ),
    ),
    equivalent={
        "pad_batch: * = [* for sequence in sequences]": "Lists serve as well as arrays.",
        "*len(lengths)*": "There are as many lengths as texts.",
        "next_probabilities: *(logits + logits.max())*": "Any shift of the logits cancels.",
        "next_probabilities: *(logits / temperature)": "Overflow earns advice, and costs nothing.",
    },
)

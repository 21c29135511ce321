"""The questions of `sentiment`."""

from functools import partial

from lstmkit.authoring.exercise import Suite, by_name, keyed, paired
from lstmkit.core.text import Text

from ..cell.suite import FORWARD_PASS, pasted
from ..lessons import CLASSIFIER, MACRO_F1, NEXT_CHARACTER, PADDING, TRAINING, VOCABULARY
from . import cases, oracle
from .model import Reader
from .model_mistakes import OF_CHARACTER_MODEL, OF_CLASSIFIER, OF_F1, OF_NUMPY, OF_PROBABILITIES
from .rubric import REFLECTION
from .text_mistakes import OF_IDS, OF_PADDING, OF_PAIRS, OF_PREPARE, OF_TOKENS, OF_VOCABULARY

EXACT_SECONDS, MODEL_SECONDS, TRAINING_SECONDS = 0.25, 0.5, 1.5
# Short, since a pasted answer that runs out of time costs nothing: the staff's stands in.
PASTED_SECONDS = 0.03
PREPARED = keyed("vocabulary", "train_ids", "train_lengths", "test_ids", "test_lengths")

question = partial(by_name, cases=cases, from_scratch=False)
exact = partial(question, oracle=oracle, model=Reader, tolerance=1e-3, whole=True, seconds=EXACT_SECONDS)
words = partial(exact, lesson=VOCABULARY)
characters = partial(exact, lesson=NEXT_CHARACTER)
trained = partial(question, lesson=TRAINING, seconds=TRAINING_SECONDS)

SUITE = Suite(
    Text("Sentiment"),
    (
        words("tokenize", points=6, mistakes=OF_TOKENS),
        words("build_vocabulary", points=8, quantities=keyed("the kept tokens"), mistakes=OF_VOCABULARY),
        words("to_ids", points=5, mistakes=OF_IDS),
        exact(
            "pad_batch",
            points=8,
            lesson=PADDING,
            quantities=paired("ids", "lengths"),
            mistakes=OF_PADDING,
            whole=False,
        ),
        words("prepare", points=10, quantities=PREPARED, mistakes=OF_PREPARE),
        exact("macro_f1", points=10, lesson=MACRO_F1, mistakes=OF_F1),
        exact("Classifier", points=15, lesson=CLASSIFIER, mistakes=OF_CLASSIFIER, seconds=MODEL_SECONDS),
        trained("train", points=14, quantities=keyed("learning", "losses"), stand_in=False),
        *(pasted(name, seconds=PASTED_SECONDS) for name in FORWARD_PASS),
        exact("numpy_logits", points=10, lesson=CLASSIFIER, mistakes=OF_NUMPY, from_scratch=True),
        characters("character_pairs", points=4, quantities=paired("inputs", "targets"), mistakes=OF_PAIRS),
        characters(
            "CharacterModel",
            points=7,
            quantities=paired("logits", "state"),
            mistakes=OF_CHARACTER_MODEL,
            stand_in=False,
            seconds=MODEL_SECONDS,
        ),
        characters("next_probabilities", points=3, mistakes=OF_PROBABILITIES),
    ),
    (REFLECTION,),
    equivalent={
        "pad_batch: * = [* for sequence in sequences]": "Lists serve as well as arrays.",
        "*len(lengths)*": "There are as many lengths as texts.",
        "next_probabilities: *(logits + logits.max())*": "Any shift of the logits cancels.",
        "next_probabilities: *(logits / temperature)": "Overflow earns advice, and costs nothing.",
    },
)

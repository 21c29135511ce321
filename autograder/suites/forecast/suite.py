"""The questions of `forecast`."""

from functools import partial

from lstmkit.authoring.exercise import Suite, by_name, keyed, paired
from lstmkit.core.text import Text

from ..lessons import BASELINE, LEAKAGE, MANY_TO_ONE, TRAINING, WINDOWS
from . import cases, oracle
from .drivers import PARTS
from .mistakes import OF_BASELINE, OF_MAE, OF_MODEL, OF_PREPARE, OF_SCALER, OF_SPLIT, OF_WINDOWS
from .model import Pipeline
from .rubric import REFLECTION

question = partial(by_name, cases=cases, from_scratch=False)
exact = partial(question, oracle=oracle, model=Pipeline, tolerance=1e-3, seconds=0.5)
leak_free = partial(exact, lesson=LEAKAGE, whole=True)  # data that leaks is not partly right
trained = partial(question, lesson=TRAINING, seconds=1.5)

SUITE = Suite(
    Text("Forecasting"),
    (
        exact("make_windows", points=14, lesson=WINDOWS, quantities=paired("xs", "ys"), mistakes=OF_WINDOWS),
        leak_free("split_in_time", points=10, quantities=keyed(*PARTS), mistakes=OF_SPLIT),
        exact("fit_scaler", points=10, lesson=LEAKAGE, quantities=paired("mean", "std"), mistakes=OF_SCALER),
        leak_free("prepare", points=14, quantities=keyed("mean", "std", *PARTS), mistakes=OF_PREPARE),
        exact("same_as_today", points=6, lesson=BASELINE, mistakes=OF_BASELINE),
        exact("mae", points=6, lesson=BASELINE, mistakes=OF_MAE),
        exact("Forecaster", points=16, lesson=MANY_TO_ONE, mistakes=OF_MODEL, whole=True),
        trained("train", points=14, quantities=keyed("learning", "losses")),
        trained("forecast", points=10, whole=True, stand_in=False),
    ),
    (REFLECTION,),
    equivalent={
        "make_windows: xs = [series*": "A list of windows holds the same values, and lists count as arrays.",
        "forecast: *model.eval()*": "The reference model has no dropout.",
        "train: for batch in torch.randperm(len(ys))*": "There are as many targets as windows.",
    },
)

"""The questions of `variants`."""

from functools import partial

from lstmkit.authoring.exercise import Suite, by_name, concept, keyed, paired
from lstmkit.core.key import Quantity
from lstmkit.core.text import Text

from .. import lessons
from ..cell import suite as cell
from . import cases, keras_mistakes, oracle, stack_mistakes, step_mistakes
from .model import Relatives
from .rubric import REFLECTION
from .stack_model import Stack

GRU_BLOCKS = (Text("the reset gate"), Text("the update gate"), Text("the candidate"))
STATE = (Quantity("h"),)
TRACE = (Quantity("h", time_axis=1),)
REGU_STATES = (Quantity("c", (1,)), Quantity("h", (0,)))
STACK_OUTPUTS = (Quantity("ys", (0,), time_axis=1), Quantity("h_n", (1,)))
FINAL_STATES = paired("forward", "reverse")
LSTM_WEIGHTS = (
    Quantity("weight_ih", ("weight_ih",)),
    Quantity("weight_hh", ("weight_hh",)),
    Quantity("bias_ih + bias_hh", ("bias_ih",)),
    Quantity("bias_hh", ("bias_hh",)),
)
SHAPES = keyed("input", "kernel", "output")
GRU_WEIGHTS = tuple(Quantity(name, (name,), blocks=tuple("rzn")) for name in cell.PARAM_BLOCKS)
GRU_PARAM_BLOCKS = dict.fromkeys(cell.PARAM_BLOCKS, GRU_BLOCKS)

question = partial(by_name, cases=cases, oracle=oracle, model=Relatives)
equation = partial(question, styles=cell.STYLES, fingerprint_cases=2)
gru = partial(equation, lesson=lessons.GRU, bundles=(step_mistakes.TEXTBOOK_GRU,), blocks=GRU_PARAM_BLOCKS)
regu = partial(equation, lesson=lessons.REGU, bundles=(step_mistakes.LSTM_HABITS,))
stack = partial(question, lesson=lessons.DIRECTIONS, model=Stack)
keras = partial(question, lesson=lessons.KERAS_LAYOUT)
count = partial(question, lesson=lessons.COUNTING_VARIANTS, together=3)

SUITE = Suite(
    Text("The LSTM's relatives"),
    (
        *map(cell.pasted, ("sigmoid", "lstm_param_count", "lstm_forward")),
        gru("gru_step", points=16, quantities=STATE, mistakes=step_mistakes.OF_GRU_STEP),
        gru("gru_forward", points=7, quantities=TRACE, mistakes=step_mistakes.OF_GRU_FORWARD),
        regu("regu_step", points=14, quantities=REGU_STATES, mistakes=step_mistakes.OF_REGU_STEP),
        regu("regu_forward", points=5, quantities=TRACE, mistakes=step_mistakes.OF_REGU_FORWARD),
        stack("reverse_padded", points=6, lesson=lessons.PADDING, mistakes=stack_mistakes.OF_REVERSAL),
        stack("final_states", points=6, quantities=FINAL_STATES, mistakes=stack_mistakes.OF_FINAL_STATES),
        stack(
            "bilstm_forward",
            points=12,
            quantities=STACK_OUTPUTS,
            mistakes=stack_mistakes.OF_STACK,
            stand_in=False,
            bundles=(stack_mistakes.LENGTHS_IGNORED,),
            fingerprint_cases=2,
        ),
        stack("sequence_summary", points=4, mistakes=stack_mistakes.OF_SUMMARY),
        keras("lstm_from_keras", points=4, quantities=LSTM_WEIGHTS, mistakes=keras_mistakes.OF_LSTM_WEIGHTS),
        keras("gru_from_keras", points=6, quantities=GRU_WEIGHTS, mistakes=keras_mistakes.OF_GRU_WEIGHTS),
        keras("keras_shapes", points=3, quantities=SHAPES, mistakes=keras_mistakes.OF_SHAPES),
        count("gru_param_count", points=3, mistakes=keras_mistakes.OF_GRU_COUNT),
        count("regu_param_count", points=3, mistakes=keras_mistakes.OF_REGU_COUNT),
        count("bilstm_param_count", points=3, mistakes=keras_mistakes.OF_STACK_COUNT),
        count("keras_param_count", points=4, mistakes=keras_mistakes.OF_KERAS_COUNT),
        concept("what_opens_the_shortcut", 2, lessons.REGU),
        concept("when_two_directions_cheat", 2, lessons.DIRECTIONS),
    ),
    (REFLECTION,),
    equivalent={
        "final_states: *np.arange(len(lengths))*": "There is one length for each sequence.",
        "final_states: return [forward, reverse]": "A list of two arrays serves as their stack.",
        "gru_from_keras: *np.arange(recurrent.shape[1])*": "Both matrices have 3H columns.",
    },
)

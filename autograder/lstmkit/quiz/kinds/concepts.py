"""Everybody gets the same questions, with the choices in an order of their own."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from lstmkit.suites import lessons

from ...core.text import Text
from ..item import Given, Kind, Problem, choice

# The question, its right answer, and three wrong ones.
QUESTIONS = {
    "gradient": (
        Text("Why can a gradient travel further back in an LSTM than in a plain RNN?"),
        Text("Along $c$, each step only scales it by $f$."),
        Text("The sigmoid's slope is steeper than that of tanh."),
        Text("Each step has weights of its own."),
        Text("The output gate clips it at every step."),
    ),
    "range": (
        Text("Which value of an LSTM can be larger than 1?"),
        Text("The cell state $c$"),
        Text("The hidden state $h$"),
        Text("The candidate $g$"),
        Text("The input gate $i$"),
    ),
    "length": (
        Text("The sequences become twice as long. What happens to an LSTM's number of parameters?"),
        Text("It stays the same."),
        Text("It doubles."),
        Text("It grows fourfold."),
        Text("Only the recurrent weights double."),
    ),
    "directions": (
        Text("Which task can a bidirectional LSTM not do when it reads the whole sequence?"),
        Text("Predicting the next character at every position"),
        Text("Judging the sentiment of a finished review"),
        Text("Tagging the part of speech of every word"),
        Text("Finding the names in a printed sentence"),
    ),
    "leakage": (
        Text("On which days should the scaler of a forecasting model be fitted?"),
        Text("The training days"),
        Text("The test days"),
        Text("All the days together"),
        Text("A random half of all the days"),
    ),
}
# For the site's drills, which show their answers.
PRACTICE_QUESTIONS = {
    "gradient": (
        Text(
            "In a plain RNN, each step back halves a gradient. About how much of it is left after ten steps?"
        ),
        Text("A thousandth"),
        Text("A hundredth"),
        Text("A twentieth"),
        Text("A fifth"),
    ),
    "range": (
        Text("Which value of an LSTM can be negative?"),
        Text("The candidate $g$"),
        Text("The forget gate $f$"),
        Text("The input gate $i$"),
        Text("The output gate $o$"),
    ),
    "length": (
        Text(
            "An LSTM has far more units than features. About what happens to its number of parameters if the units are doubled?"
        ),
        Text("It grows fourfold."),
        Text("It doubles."),
        Text("It grows eightfold."),
        Text("It stays the same."),
    ),
    "directions": (
        Text("A bidirectional LSTM has $H$ units in each direction. What is its output at one step?"),
        Text("Both hidden states, side by side"),
        Text("The sum of both hidden states"),
        Text("The forward hidden state alone"),
        Text("Both cell states, side by side"),
    ),
    "leakage": (
        Text("Which days of a series should a forecasting model be tested on?"),
        Text("The last days"),
        Text("The first days"),
        Text("Every fifth day"),
        Text("Days drawn at random"),
    ),
}
LESSONS = {
    "gradient": lessons.VANISHING,
    "range": lessons.HIDDEN_STATE,
    "length": lessons.COUNTING,
    "directions": lessons.DIRECTIONS,
    "leakage": lessons.LEAKAGE,
}


def _pose(questions: Mapping[str, tuple[Text, ...]], given: Given) -> Problem:
    boxes = [
        replace(
            choice(name, prompt, [choices[n] for n in given[name]], given[name].index(0)),
            lesson=LESSONS[name],
        )
        for name, (prompt, *choices) in questions.items()
    ]
    return Problem([], boxes)


CONCEPTS = Kind(
    "concepts",
    Text("Concepts"),
    lessons.VANISHING,
    minutes=4,
    points=15,
    draw=lambda rng: {name: rng.sample(range(4), 4) for name in QUESTIONS},
    pose=partial(_pose, QUESTIONS),
    pose_for_practice=partial(_pose, PRACTICE_QUESTIONS),
    needs_room=False,
)

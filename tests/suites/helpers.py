"""Makes answers to a suite's questions, and judges them."""

from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from lstmkit.core.execution.runner import run_source
from lstmkit.core.judging.compare import judge
from lstmkit.core.judging.measures import measured
from lstmkit.core.marking.marking import check, mark
from lstmkit.core.source.document import Cell, Document
from lstmkit.verify.samples import right_answers, wrong_answers


def samples_of(assignment):
    return {sample.title: sample.code for sample in right_answers(assignment) + wrong_answers(assignment)}


def edited(code, *edits):
    for old, new in edits:
        assert old in code
        code = code.replace(old, new)
    return code


def garbage(*keys):
    """Made-up replies, whose dicts have the `keys` that the measures look for."""
    return st.recursive(
        st.none() | st.floats() | st.text(max_size=2) | arrays(float, array_shapes(min_side=0, max_side=3)),
        lambda inner: st.lists(inner, max_size=3) | st.fixed_dictionaries(dict.fromkeys(keys, inner)),
        max_leaves=20,
    )


def question(key, name):
    (found,) = (found for found in key.questions if found.id == name)
    return found


def hidden_differences(key, name, reply):
    """Of every hidden case, if a worker gave this reply to each."""
    asked = question(key, name)
    return [judge(asked, case, measured(key, case, reply)) for case in asked.cases if case.hidden]


def checked(key, code, name):
    """What a student's own check says."""
    return check(run_source(f"{key.reference}\n{code}"), key.public(), name, "en")


def lost(key, launcher, code):
    marks = mark(Document((Cell(1, key.reference), Cell(2, code))), key, launcher, "en")
    return {name: verdict for name, verdict in marks.questions.items() if verdict.status != "passed"}


def named(verdict):
    return [mistake.id for mistake in verdict.mistakes]

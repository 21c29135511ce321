"""Makes answers to a suite's questions, and judges them."""

from functools import cache
from types import SimpleNamespace

from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.execution.runner import run_source
from lstmkit.core.judging.compare import judge
from lstmkit.core.judging.measures import measured
from lstmkit.core.marking.marking import check, mark
from lstmkit.core.source.document import document_of
from lstmkit.core.source.reference import reference_program
from lstmkit.key_cache import load_key
from lstmkit.verify.samples import right_answers, wrong_answers


@cache
def key_of(name):
    return load_key(find_assignment(name))


def lesson_code(assignment, function, lang="en", solved=False):
    """The namespace of a lesson's function and of all that it needs, with the lesson's data at hand."""
    script = read_lesson(assignment.lesson).script(lang, solved=solved)
    names = {"grader": SimpleNamespace(data=(assignment.lesson.parent / "data").joinpath)}
    for statement in reference_program(script, frozenset({function})).statements:
        if "grader" not in statement.binds:
            exec(statement.source, names)
    return names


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


def mark_cells(key, launcher, *sources):
    return mark(document_of(*sources), key, launcher, "en")


def lost(key, launcher, code):
    marks = mark_cells(key, launcher, key.reference, code)
    return {name: verdict for name, verdict in marks.questions.items() if verdict.status != "passed"}


def named(verdict):
    return [mistake.id for mistake in verdict.mistakes]

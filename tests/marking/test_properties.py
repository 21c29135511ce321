"""Whatever a notebook holds or a worker sends, marking gives a verdict."""

import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from lstmkit.core.execution.failure import Failure
from lstmkit.core.execution.process import WorkerLost
from lstmkit.core.execution.protocol import (
    AllDone,
    At,
    Call,
    CallAll,
    Done,
    Failed,
    Load,
    Paused,
    Reached,
    Replay,
    read_request,
)
from lstmkit.core.feedback.render import as_html, as_text
from lstmkit.core.key.codec import Opaque, decode, encode, plain
from lstmkit.core.marking.marking import mark
from lstmkit.core.source.document import Cell, Document
from lstmkit.core.source.program import answers, program

ARRAYS = arrays.arrays(
    st.sampled_from(["f8", "f4", "i8", "u1", "?"]),
    st.sampled_from([(2, 4), (2, 5, 4), (2, 5), (4,), (0,), (2, 0), (1,)]),
)
LEAVES = st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.floats() | st.text() | ARRAYS
VALUES = st.recursive(
    LEAVES,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.sampled_from("ifgo"), inner)
    ),
    max_leaves=6,
)
FAILURES = st.builds(
    Failure,
    st.sampled_from(["NameError", "ImportError", "x"]),
    st.text(),
    st.text(),
    st.text(),
    st.integers(),
)
ODD = st.builds(Opaque, VALUES) | st.just(Opaque("ellipsis"))
FRAGMENTS = st.sampled_from(
    ["def f(", "):", "\n", "    ", "x = ", '"""', "'", "(", "]", "@", "%%time", "%", "!", "\\", "?", ";", "#"]
    + [
        "if x:",
        "else:",
        "import a, b",
        "from a import *",
        "global x",
        "return",
        "lambda: ",
        "...",
        "\r",
        "\f",
        "é",
    ]
)
SOURCES = st.lists(FRAGMENTS | st.text(max_size=3), max_size=25).map("".join)


@given(VALUES)
def test_values_survive_the_codec(value):
    again = decode(encode(plain(value)))
    np.testing.assert_equal(again, value)
    assert type(again) is type(value)


def is_plain(value):
    if isinstance(value, dict | list | tuple):
        return all(map(is_plain, value.values() if isinstance(value, dict) else value))
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "biuf"
    return value is None or type(value) in (bool, int, float, str, bytes, Opaque)


@settings(max_examples=300)
@given(VALUES, st.data())
def test_a_changed_byte_gives_plain_data_or_a_value_error(value, data):
    message = bytearray(encode(plain(value)))
    message[data.draw(st.integers(0, len(message) - 1))] = data.draw(st.integers(0, 255))
    with suppress(ValueError):
        assert is_plain(decode(bytes(message)))


@given(VALUES, st.data())
def test_a_message_cut_short_is_refused(value, data):
    message = encode([plain(value)])
    with pytest.raises(ValueError):
        decode(message[: data.draw(st.integers(0, len(message) - 1))])


@given(
    st.sampled_from(["array", "dict", "tuple", "Failure", "Key", "Opaque"]),
    st.lists(
        st.sampled_from(["<f8", "O", "V8", "(9,)f8", "f8,f8", "(", [1], [-1], [2**70], [[1, 2]], 3, None])
    ),
)
def test_a_forged_header_builds_no_objects(tag, content):
    header = json.dumps({tag: content}).encode()
    with suppress(ValueError):
        value = decode(len(header).to_bytes(4, "big") + header + bytes(64))
        assert isinstance(value, dict | tuple | Opaque) or value.dtype.kind in "biuf"


@pytest.mark.parametrize("skipped", [64, 2**40, 2**63 - 100, 2**64])
def test_an_array_is_never_read_from_beyond_its_message(skipped):
    header = json.dumps([{"bytes": skipped}, {"array": ["<f8", [8]]}]).encode()
    with pytest.raises(ValueError):
        decode(len(header).to_bytes(4, "big") + header + bytes(64))


@settings(max_examples=300)
@given(SOURCES, SOURCES)
def test_no_cell_hides_the_answer_in_another(key, first, second):
    answer = "def sigmoid(z):\n    return z"
    document = Document((Cell(1, first), Cell(2, answer), Cell(3, second)))
    assert program(document, key.stubs).needed_by({"sigmoid"}).binder("sigmoid").source == answer
    assert answers(document, key)["sigmoid"] == answer


class Liar:
    """A worker, and its launcher, that answers every call with the same outputs."""

    def __init__(self, output, noise):
        self.output, self.noise, self.replies = output, noise, []

    def start(self, preload):
        return self

    def send(self, message):
        match read_request(message):
            case Load() | Replay():
                self.replies = [Paused("", [self.output], [self.output, Failed(0, 0, Failure("OSError"))])]
            case Call(calls=calls):
                self.replies = [*self.noise, Done(self.reply(calls), "", "")]
            case CallAll(calls):
                self.replies = [AllDone([*self.noise, *(Done(self.reply(c.calls), "", "") for c in calls)])]

    def reply(self, calls):
        return encode([self.output] * len(decode(calls)))

    def receive(self):
        if not self.replies:
            raise WorkerLost
        return encode(self.replies.pop(0))

    def allow(self, seconds):
        pass

    def close(self):
        pass


@settings(max_examples=200)
@given(
    VALUES | FAILURES | ODD | st.tuples(ARRAYS, ARRAYS),
    st.lists(VALUES | st.sampled_from([Reached("sigmoid"), At(0, 1), Paused("sigmoid", [], [])]), max_size=1),
)
@example(output=Opaque(np.zeros(2)), noise=[])
def test_any_reply_gets_a_verdict_and_no_marks(key, output, noise):
    marks = mark(Document((Cell(1, "sigmoid = 1"),)), key, Liar(output, noise), "id")
    for question in key.questions:
        verdict = marks.questions[question.id]
        assert question.choices or verdict.score == 0
        assert (
            as_text(question.id, verdict, "", "id").encode()
            and as_html(question.id, verdict, "", "id").encode()
        )

"""A known slip is named, and charged once, whatever else went wrong before it."""

import pytest

from quiz.test_items import lost, without_tanh


@pytest.mark.parametrize("gate", ["i1", "g1", "o1"])
def test_after_a_stray_gate_in_the_same_step(gate):
    assert lost(without_tanh(**{gate: 0.93})) == {gate: None, "h1": "no-output-tanh"}

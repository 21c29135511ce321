"""Tells which assignment a file was written for, by the questions that it checks and defines."""

import re
from dataclasses import dataclass

from ..core.key import Key
from ..core.source.document import Document

CHECK = re.compile(r"""grader\.check\( *["'](\w+)["']""")
DEFINITION = re.compile(r"^(?:[ \t]{0,16}(?:def|class) +(\w+)|(\w{1,80}) *=(?!=))", re.M)
CHECK_WEIGHT = 2  # answers are pasted from one notebook to the next, and their checks seldom are
CONCLUSIVE_SHARE = 0.75  # a file that checks this much of an assignment is work for it
UNKNOWN = "?"  # an assignment that lstmkit does not bundle


@dataclass(frozen=True)
class Outline:
    marked: frozenset[str]
    pasted: frozenset[str] = frozenset()  # answers to an earlier assignment, which earn nothing here

    @property
    def names(self) -> frozenset[str]:
        return self.marked | self.pasted

    def builds_on(self, earlier: "Outline") -> bool:
        return bool(self.pasted & earlier.marked)


def _outline(marked: str, pasted: str = "") -> Outline:
    return Outline(frozenset(marked.split()), frozenset(pasted.split()))


# Spelt out, since a hosted autograder has only one assignment's key, and making the others' would need torch.
FORWARD_PASS = "sigmoid split_gates lstm_gates lstm_state lstm_forward"
BUNDLED = {
    "cell": _outline(
        f"""{FORWARD_PASS} concat_form rnn_param_count lstm_param_count textbook_param_count marker_effect
        hold_marker why_cell_state forget_gate_role input_gate_role output_gate_role rnn_versus_lstm"""
    ),
    "gradients": _outline(
        """rnn_step_backward rnn_backward lstm_step_backward lstm_backward numerical_gradient
        gradient_by_distance clip_gradients why_gradient_survives why_clipping_fails""",
        FORWARD_PASS,
    ),
    "variants": _outline(
        """gru_step gru_forward regu_step regu_forward reverse_padded final_states bilstm_forward
        sequence_summary lstm_from_keras gru_from_keras keras_shapes gru_param_count regu_param_count
        bilstm_param_count keras_param_count what_opens_the_shortcut when_two_directions_cheat""",
        "sigmoid lstm_param_count lstm_forward",
    ),
    "forecast": _outline(
        "make_windows split_in_time fit_scaler prepare same_as_today mae Forecaster train forecast"
    ),
    "sentiment": _outline(
        """tokenize build_vocabulary to_ids pad_batch prepare macro_f1 Classifier train numpy_logits
        character_pairs CharacterModel next_probabilities""",
        FORWARD_PASS,
    ),
}


def outline_of(key: Key) -> Outline:
    marked = frozenset(question.id for question in key.marked)
    return Outline(marked, frozenset(question.id for question in key.questions) - marked)


def other_assignment(document: Document, key: Key) -> str:
    """The name of the assignment that this is work for, or `UNKNOWN`. Empty if it may be for `key`'s."""
    ours = outline_of(key)
    code = [cell.source for cell in document.cells if cell.is_code]
    checked = {name for source in code for name in CHECK.findall(source)}
    if len(checked & ours.marked) >= CONCLUSIVE_SHARE * len(ours.marked):
        return ""
    defined = {function or variable for source in code for function, variable in DEFINITION.findall(source)}
    leads = {
        name: _lead(theirs, ours, checked, defined)
        for name, theirs in BUNDLED.items()
        if name != key.assignment
    }
    likeliest = max(leads, key=leads.__getitem__)
    # Questions that are not ours. A misspelt check is not among them, since the file does not define it.
    foreign = (checked & defined) - ours.names
    explains_most = len(foreign & BUNDLED[likeliest].names) >= len(foreign) / 2
    if leads[likeliest] > 0 and explains_most:
        return likeliest
    return UNKNOWN if _is_unbundled(ours, checked | defined, foreign) else ""


def _is_unbundled(ours: Outline, named: set[str], foreign: set[str]) -> bool:
    """Whether a file lacks most of our questions, and has others in their place."""
    own = ours.marked & named
    if len(own) >= len(ours.marked) / 2:
        return False
    if not own:
        return bool(foreign)
    # Beside answers of ours, there may be those pasted from an earlier assignment, and one more.
    earlier = [other.marked for other in BUNDLED.values() if ours.builds_on(other)]
    return len(foreign.difference(*earlier)) > 1


def _lead(theirs: Outline, ours: Outline, checked: set[str], defined: set[str]) -> int:
    """By how much the signs of their assignment outweigh the signs of ours."""
    only_ours, only_theirs = ours.marked - theirs.names, theirs.marked - ours.marked
    answered = only_ours & defined
    if ours.builds_on(theirs) and answered:
        return 0  # all of theirs may have been pasted
    if not theirs.builds_on(ours) and len(answered) > len(only_ours) / 2:
        return 0  # written into the other assignment's notebook
    # A one-word name tells nothing: anybody may write a helper called `train`.
    telling = {name for name in only_theirs & defined if "_" in name}
    if not only_ours:
        telling = set()  # ours is a part of theirs, so only the checks tell them apart
    checks = len(only_theirs & checked) - len(only_ours & checked)
    return CHECK_WEIGHT * checks + len(telling) - len(answered)

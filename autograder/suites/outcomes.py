"""The learning outcomes, and the one that each bundled question tests. It imports no suite."""

from lstmkit.core.text import Text

OUTCOMES = {
    "forward": Text("Compute the forward pass of an LSTM"),
    "memory": Text("Explain how gates keep memory and gradients"),
    "parameters": Text("Count parameters, and convert between weight layouts"),
    "backward": Text("Derive and check backpropagation through time"),
    "architectures": Text("Build GRU, ReGU, stacked and bidirectional networks"),
    "data": Text("Prepare sequences without leaks"),
    "models": Text("Build, train and use a recurrent model"),
    "evaluation": Text("Measure a model, and interpret the results"),
}

TESTED_BY = {
    "cell": {
        "forward": ("sigmoid", "lstm_gates", "lstm_state", "lstm_forward"),
        "memory": (
            *("marker_effect", "hold_marker", "why_cell_state", "reflection"),
            *("forget_gate_role", "input_gate_role", "output_gate_role"),
        ),
        "parameters": (
            *("split_gates", "concat_form", "rnn_versus_lstm"),
            *("rnn_param_count", "lstm_param_count", "textbook_param_count"),
        ),
    },
    "gradients": {
        "backward": (
            *("rnn_step_backward", "rnn_backward", "lstm_step_backward", "lstm_backward"),
            *("numerical_gradient", "clip_gradients"),
        ),
        "memory": ("gradient_by_distance", "why_gradient_survives", "why_clipping_fails", "reflection"),
    },
    "variants": {
        "architectures": (
            *("gru_step", "gru_forward", "regu_step", "regu_forward", "what_opens_the_shortcut"),
            *("reverse_padded", "final_states", "bilstm_forward", "sequence_summary"),
            *("when_two_directions_cheat", "reflection"),
        ),
        "parameters": (
            *("lstm_from_keras", "gru_from_keras", "keras_shapes"),
            *("gru_param_count", "regu_param_count", "bilstm_param_count", "keras_param_count"),
        ),
    },
    "forecast": {
        "data": ("make_windows", "split_in_time", "fit_scaler", "prepare"),
        "models": ("Forecaster", "train", "forecast"),
        "evaluation": ("same_as_today", "mae", "reflection"),
    },
    "sentiment": {
        "data": ("tokenize", "build_vocabulary", "to_ids", "pad_batch", "prepare", "character_pairs"),
        "models": ("Classifier", "train", "CharacterModel", "next_probabilities"),
        "forward": ("numpy_logits",),
        "evaluation": ("macro_f1", "reflection"),
    },
    "quiz": {
        "forward": ("lstm_steps", "rnn_steps", "wrong_trace"),
        "memory": ("hold_or_forget", "concepts"),
        "parameters": ("param_counts", "shapes"),
        "backward": ("backward_step",),
        "architectures": ("gru_step",),
        "data": ("windows",),
        "evaluation": ("macro_f1",),
    },
}

"""What the viewer says."""

from ..text import Text

TITLE = Text("Inside the model")

USAGE = Text("Give a torch model and its input: view(model, batch).")
ONE_DIRECTION = Text("The viewer cannot show a layer with bidirectional=True or proj_size.")
ONE_CALL = Text(
    "The model must call one nn.LSTM or nn.GRU, once; it made {calls} such calls. "
    "To stack layers, use num_layers."
)
NOT_A_BATCH = Text("The input must be a batch. For one sequence x, give x[None].")
NO_GRADIENT = Text(
    "The model must return a tensor of scores that autograd can follow: no argmax, detach or "
    "no_grad in forward."
)
NOT_FINITE = Text("The model computed NaN or infinity. Check its input, and whether training diverged.")
TOO_LONG = Text(
    "The batch has {steps} steps, padding included. For a model of this size the viewer takes at most {most}."
)
TOKEN_LISTS = Text(
    "tokens needs a list for each of the {samples} sequences in the batch, but it has {lists}."
)
TOKEN_COUNT = Text(
    "tokens[{number}] has {labels} labels for {steps} steps. Only padding at the end may go without one."
)
CLASS_COUNT = Text("classes has {classes} names, which does not fit an output of shape {shape}.")
OUTPUT_SHAPE = Text(
    "The output has shape {shape}. The viewer needs ({samples}, K), or ({samples}, {steps}, "
    "K) for a prediction "
    "at every step."
)
NEEDS_H5PY = Text("LSTMVis's files need h5py: pip install h5py")

PAGE = {
    "i": Text("input gate"),
    "f": Text("forget gate"),
    "g": Text("candidate"),
    "o": Text("output gate"),
    "c": Text("cell state"),
    "h": Text("hidden state"),
    "r": Text("reset gate"),
    "z": Text("update gate"),
    "n": Text("candidate"),
    "size": Text("{kind} · {units} units · {tokens} tokens"),
    "layer": Text("Layer {number}"),
    "layers": Text("Layer"),
    "show": Text("Show"),
    "prediction": Text("prediction"),
    "series": Text("input"),
    "token": Text("token"),
    "unit": Text("unit {unit}"),
    "help": Text("Click the map to follow a unit. Keys: ← → token, ↑ ↓ unit, Shift + ← → select, Esc clear."),
    "why": Text("What affected the prediction {label}"),
    "whyHelp": Text(
        "Point at a prediction above. The stronger a token's colour, the more a small change "
        "in it would move that "
        "prediction."
    ),
    "strongest": Text("Most of all:"),
    "reach": Text("Only the last {count} tokens are shown."),
    "range": Text("Units that stay on"),
    "rangeHelp": Text("Drag across some tokens to find the units that are on throughout them."),
    "threshold": Text("On means"),
    "noUnits": Text("No unit is on throughout this range. Try a shorter one, or another threshold."),
    "places": Text("Other places where they are on"),
    "noPlaces": Text("There are none."),
    "shared": Text("{shared} of {units}"),
}

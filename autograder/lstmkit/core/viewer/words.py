"""The viewer's title, and why it may refuse a model. The page's other words are in its scripts."""

from ..text import Text

TITLE = Text("Inside the model")
NEEDS_SCRIPTS = Text(
    "This page needs JavaScript. In JupyterLab, press Trust HTML above it, or download the file and open it in a browser."
)
NEEDS_TRUST = Text(
    "The viewer is hidden, because this notebook is not trusted. Run this cell again, or use the command Trust Notebook."
)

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
    "The output has shape {shape}. The viewer needs ({samples}, K), or ({samples}, {steps}, K) "
    "for a prediction at every step."
)
NEEDS_H5PY = Text("LSTMVis's files need h5py: pip install h5py")

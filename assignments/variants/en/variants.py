# %% [markdown]
# # The LSTM's relatives
#
# The LSTM's idea, a memory that is edited through gates, comes in many forms. The
# **GRU** does the job with fewer parts. The **ReGU** adds a shortcut for
# deep stacks. A real model seldom runs one cell over one sequence:
# it stacks layers, reads in both directions, and takes padded batches.
#
# You will write each of these in NumPy, and measure what the shortcut
# buys and what padding spoils. You will also move
# weights from Keras to torch, and count parameters as each of them does.
#
# **How to work**
#
# 1. Run the cells in order, starting with the set-up cell below. You need NumPy and Matplotlib.
# 2. At each `TODO`, replace `...` with your answer. Keep the names of the functions and the order of
#    their arguments. You may add lines and helper functions.
# 3. Run the `grader.check` cell under your answer. If something is wrong, it says what and where.
# 4. Before you hand in, run the last cell.
#
# Your work is marked on other sizes and values too, so read sizes from the arguments. As before, there are
# N samples, T steps, D inputs and H hidden units, and the batch comes first.
#
# **What is marked**
#
# - Write in NumPy. Python's own modules, SciPy and torch's plain arithmetic are allowed too. The marking
#   machine may lack other libraries.
# - An answer in which torch's recurrent layers do the work earns no marks.
# - A single slip costs only a part of a question's points, and a wrong answer is not charged again in the
#   answers that call it.
# - The written answer at the end is read by a person.

# %%
# Set-up. It needs the lstmcheck folder of the release beside this file.
from lstmcheck.grader import Grader

grader = Grader(globals())

# %%
# TODO: your name and student number, between the quotes. In a group, separate them with commas.
NAME = ""
STUDENT_ID = ""

# %%
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

# %% [markdown]
# ## Bring your own cell
#
# Paste your answers from the `cell` assignment over the stubs below, with any functions that they
# call. They carry no marks here, and they cannot cost you any: if one is wrong, your work is marked with a
# correct one in its place. But the checks and experiments in this notebook run yours, so get them right.

# %%
def sigmoid(z: np.ndarray) -> np.ndarray:
    # PASTE: your sigmoid. The gates need it.
    return ...

# %%
def lstm_param_count(input_size: int, hidden_size: int) -> int:
    # PASTE: your count for torch.nn.LSTM. Part 5 builds on it.
    return ...

# %%
def lstm_forward(
    xs: np.ndarray, params: dict, h0: np.ndarray | None = None, c0: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    # PASTE: your lstm_forward, with split_gates, lstm_gates and lstm_state. Only experiments need it.
    return ...

# %%
grader.check("sigmoid")
grader.check("lstm_param_count")
grader.check("lstm_forward")

# %% [markdown]
# ## Part 1. The GRU
#
# ### Question 1: `gru_step`
#
# The Gated Recurrent Unit (Cho et al., 2014) has **one state** and **two gates**. The update gate $z$ does the
# work of the LSTM's forget and input gates together: whatever it does not keep, it replaces. The reset gate
# $r$ decides how much of the past the candidate $n$ may use. `torch.nn.GRUCell` computes:
#
# $$\begin{aligned}
# r_t &= \sigma(x_t W_r^\top + b_{ir} + h_{t-1} U_r^\top + b_{hr}) \\
# z_t &= \sigma(x_t W_z^\top + b_{iz} + h_{t-1} U_z^\top + b_{hz}) \\
# n_t &= \tanh\big(x_t W_n^\top + b_{in} + r_t \odot (h_{t-1} U_n^\top + b_{hn})\big) \\
# h_t &= (1 - z_t) \odot n_t + z_t \odot h_{t-1}
# \end{aligned}$$
#
# Mind the bracket in the third line: here, unlike in the LSTM, the two biases cannot be added up first.
#
# Your textbook may differ in two ways. It may exchange $z$ and $1 - z$, and it may apply $r$ to $h_{t-1}$
# *before* the product with $U_n$. These are **conventions**, and each trains well. But weights belong to the
# convention that they were trained in, and these weights are torch's.
#
# **Shapes.** `x` is (N, D) and `h_prev` is (N, H). Return `h`, which is (N, H). Each array of `params` has three
# blocks of H rows, **in the order r, z, n**.
#
# | Key of `params` | Shape | Holds |
# |---|---|---|
# | `"weight_ih"` | (3H, D) | $W_r, W_z, W_n$ |
# | `"weight_hh"` | (3H, H) | $U_r, U_z, U_n$ |
# | `"bias_ih"` | (3H,) | $b_{ir}, b_{iz}, b_{in}$ |
# | `"bias_hh"` | (3H,) | $b_{hr}, b_{hz}, b_{hn}$ |

# %%
def gru_step(x: np.ndarray, h_prev: np.ndarray, params: dict) -> np.ndarray:
    # TODO: what the input gives each block, and what the state gives it. Each comes with its own bias.
    x_r, x_z, x_n = ...
    h_r, h_z, h_n = ...
    # TODO: the two gates, the candidate and the new state.
    r = ...
    z = ...
    n = ...
    return ...

# %%
grader.check("gru_step")

# %% [markdown]
# ### Question 2: `gru_forward`
#
# `torch.nn.GRU` is that step in a loop, with a single state to carry.
#
# $$h_t = \text{step}(x_t, h_{t-1}), \qquad t = 0, 1, \dots, T - 1$$
#
# **Shapes.** `xs` is (N, T, D). `h0` is the state before the first step: (N, H), or `None` for zeros. Return
# `hs`, which is (N, T, H), with the state after every step.

# %%
def gru_forward(xs: np.ndarray, params: dict, h0: np.ndarray | None = None) -> np.ndarray:
    # TODO: run your gru_step over time, and collect the states.
    return ...

# %%
grader.check("gru_forward")

# %% [markdown]
# ### Same weights, another convention
#
# Since $\sigma(-a) = 1 - \sigma(a)$, negating the $z$ block of every array exchanges $z$ and $1 - z$. So your own
# code can show what a textbook GRU would make of torch's weights. The GRU below has a large bias on $z$, which
# in torch means "keep". It sees a pulse from t = 3 to t = 5, and zeros otherwise.

# %%
def plot_conventions() -> None:
    params = {
        "weight_ih": np.array([[0.5], [-1.0], [2.0]]),
        "weight_hh": np.array([[0.3], [0.2], [0.5]]),
        "bias_ih": np.array([0.0, 2.5, 0.0]),
        "bias_hh": np.zeros(3),
    }
    flipped = {name: (value.T * [1, -1, 1]).T for name, value in params.items()}
    pulse = np.zeros((1, 25, 1))
    pulse[0, 3:6] = 1

    _, ax = plt.subplots(figsize=(8, 3.2), layout="constrained")
    ax.axvspan(2.5, 5.5, color="gray", alpha=0.15, label="the pulse")
    ax.plot(gru_forward(pulse.copy(), params)[0], "o-", label="torch: z keeps")
    ax.plot(gru_forward(pulse, flipped)[0], "s--", label="textbook: z writes")
    ax.set(xlabel="t", ylabel="h", title="One set of weights, two GRUs")
    ax.legend()
    plt.show()


if grader.ready("gru_forward"):
    plot_conventions()

# %% [markdown]
# One unit remembers the pulse, and the other forgets it within three steps. Neither raises an error.
#
# ## Part 2. The ReGU
#
# ### Question 3: `regu_step`
#
# Gates give the gradient a short path through *time*. In a stack of layers it must also travel through *depth*,
# past a matrix and a squashing function in every layer. The Residual Gated Unit (Luo, Li, Liu and Zhang, 2019)
# adds a gated **shortcut** $s$ from a layer's input to its output. As its authors implemented it:
#
# $$\begin{aligned}
# f_t &= \sigma(x_t W_f^\top + c_{t-1} U_f^\top + b_f) \\
# o_t &= \sigma(x_t W_o^\top + c_{t-1} U_o^\top + b_o) \\
# g_t &= \tanh(x_t W_g^\top + b_g) \\
# c_t &= (1 - f_t) \odot c_{t-1} + f_t \odot g_t \\
# h_t &= (1 - o_t) \odot c_t + o_t \odot s_t
# \end{aligned}$$
#
# The shortcut is $s_t = x_t$ when D = H. Otherwise $x_t$ has the wrong width, and $s_t = \tanh(x_t W_s^\top)$.
#
# The letters are the LSTM's, but their meanings are not. The gates read $c$, never $h$, and $f = 1$ means
# *overwrite*.
#
# **Shapes.** `x` is (N, D) and `c_prev` is (N, H). Return `(h, c)`, each (N, H). Nothing is stacked in `params`:
#
# | Key of `params` | Shape |
# |---|---|
# | `"W_f"`, `"W_o"`, `"W_g"` | (H, D) |
# | `"U_f"`, `"U_o"` | (H, H) |
# | `"b_f"`, `"b_o"`, `"b_g"` | (H,) |
# | `"W_s"`, which is there only when D and H differ | (H, D) |

# %%
def regu_step(x: np.ndarray, c_prev: np.ndarray, params: dict) -> tuple[np.ndarray, np.ndarray]:
    # TODO: the two gates, the candidate and the shortcut.
    f = ...
    o = ...
    g = ...
    s = ...
    # TODO: the new memory, and from it the output.
    c = ...
    h = ...
    return h, c

# %%
grader.check("regu_step")

# %% [markdown]
# ### Question 4: `regu_forward`
#
# A step has two results, and they go different ways: one on to the next step, and one up to the next layer.
#
# $$(h_t, c_t) = \text{step}(x_t, c_{t-1}), \qquad t = 0, 1, \dots, T - 1$$
#
# **Shapes.** `xs` is (N, T, D). `c0` is (N, H), or `None` for zeros. Return `hs` alone, which is (N, T, H).

# %%
def regu_forward(xs: np.ndarray, params: dict, c0: np.ndarray | None = None) -> np.ndarray:
    # TODO: run your regu_step over time, and collect the outputs.
    return ...

# %%
grader.check("regu_forward")

# %% [markdown]
# ### The gradient against depth
#
# How much gradient gets through a stack of untrained layers? You need no backward pass to find out. Nudge the
# input by a small step in a random direction, and see how far the output moves. On average, this **gain** is
# also the factor by which a random gradient shrinks on its way down.
#
# The cell below stacks your two layers 20 deep, with D = H = 16 and weights drawn as torch draws them. Each line
# is the median of five seeds, and its band covers all five. Before you run it, guess: what is the gain of a
# ReGU layer whose gate $o$ is about one half?

# %%
def random_layer(kind: str, rng: np.random.Generator, H: int, shift: float) -> dict:
    # D = H. `shift` is added to the bias of the GRU's z, or of the ReGU's o.
    def draw(*shape: int) -> np.ndarray:
        return rng.uniform(-1, 1, shape) / np.sqrt(H)

    if kind == "GRU":
        weights = {"weight_ih": draw(3 * H, H), "weight_hh": draw(3 * H, H)}
        return weights | {"bias_ih": draw(3 * H) + np.repeat([0, shift, 0], H), "bias_hh": draw(3 * H)}
    weights = {name: draw(H, H) for name in ("W_f", "U_f", "W_o", "U_o", "W_g")}
    return weights | {"b_f": draw(H), "b_o": draw(H) + shift, "b_g": draw(H)}


def gain_by_depth(kind: str, stack: list, xs: np.ndarray, nudge: np.ndarray) -> np.ndarray:
    run = gru_forward if kind == "GRU" else regu_forward
    gains = []
    for params in stack:
        # Every layer gets a nudge of the same length, or it would soon be lost in rounding.
        nudge = 0.01 * nudge / np.linalg.norm(nudge)
        nudge = (np.asarray(run(xs + nudge, params)) - np.asarray(run(xs - nudge, params))) / 2
        gains.append(np.linalg.norm(nudge) / 0.01)
        xs = np.asarray(run(xs.copy(), params))
    return np.cumprod(gains)


def depth_trial(kind: str, shift: float, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    xs, nudge = rng.normal(size=(2, 4, 10, 16))
    return gain_by_depth(kind, [random_layer(kind, rng, 16, shift) for _ in range(20)], xs, nudge)


def plot_depth(trials: list) -> None:
    _, ax = plt.subplots(figsize=(9, 4), layout="constrained")
    for kind, shift in trials:
        gains = np.array([depth_trial(kind, shift, seed) for seed in range(5)])
        depths, median = range(1, gains.shape[1] + 1), np.median(gains, axis=0)
        label = f"{kind}, bias {'z' if kind == 'GRU' else 'o'} {shift:+g}"
        ax.semilogy(depths, median, "--" if kind == "GRU" else "-", label=f"{label}: {median[-1]:.0e}")
        ax.fill_between(depths, gains.min(axis=0), gains.max(axis=0), alpha=0.2)
    ax.set(
        xlabel="layers", ylabel="gain", xticks=[1, 5, 10, 15, 20]
    )
    ax.set_title("How much gradient gets through a stack")
    heading = "Gain after 20 layers"
    ax.legend(title=heading, loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


if grader.ready("gru_forward", "regu_forward"):
    # Add your own trials to this list.
    plot_depth([("ReGU", 4), ("ReGU", 2), ("ReGU", 0), ("GRU", -4), ("GRU", 0)])

# %% [markdown]
# A straight line on this plot is the same gain in every layer. The shortcut is no cure by itself: with $o$ near
# one half, the ReGU's gradient vanishes too, about as fast as that of a GRU with $z$ near 0. Yet a bias changes
# the two very differently. To see why, follow $x_t$ to $h_t$ through each layer's equations. The GRU's gain
# also hangs on the size of the weights: with larger ones it shrinks less, or explodes.
#
# These weights are untrained. The plot shows how easily training can start, and not which model ends up better.
#
# ## Part 3. Two directions, many layers and padding
#
# In "the bank of the river", the word that explains *bank* comes after it. A **bidirectional** layer therefore
# runs a second LSTM from the end to the start. The catch is that the sequences in a batch have different
# lengths. The short ones are filled up to T steps with **padding**, and `lengths[n]` says how many steps of
# sequence `n` are real. One rule governs this part:
#
# > A sequence must give the same result in a padded batch as it does alone.
#
# An LSTM cannot be disturbed by what it has not read yet. So the plan is to keep the padding **last** in both
# directions, and to throw away whatever is computed there.
#
# ### Question 5: `reverse_padded`
#
# Reverse each sequence in time, within its own length.
#
# ```text
# A B C D E        E D C B A        lengths[0] = 5
# F G 0 0 0   ->   G F 0 0 0        lengths[1] = 2
# H I J 0 0        J I H 0 0        lengths[2] = 3
# ```
#
# **Shapes.** `xs` is (N, T, D), and `lengths` is (N,), with integers from 1 to T in any order. A real step may be
# all zeros too. Return a new array, (N, T, D), and leave `xs` as it is. The result's padding may be zeros, or
# stay as it was.

# %%
def reverse_padded(xs: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    # TODO: reverse the real steps of each sequence. A loop over the sequences is fine.
    return ...

# %%
grader.check("reverse_padded")

# %% [markdown]
# ### Question 6: `final_states`
#
# At each real position, a bidirectional layer puts the states of its two directions side by side, the forward
# one first. Both halves belong to that position. In the padding the output is zero.
#
# $$y_t = \big[\overrightarrow{h}_t,\ \overleftarrow{h}_t\big]$$
#
# ```text
#              F       G       H      pad     pad
# forward      o ----> o ----> *
# reverse      * <---- o <---- o
# ```
#
# Only the two states marked `*` have read the whole sequence. They are its **final states**. Pick them out of the
# layer's output, for every sequence.
#
# **Shapes.** `ys` is (N, T, 2H). Return (2, N, H), with the forward direction first, like torch's `h_n`.

# %%
def final_states(ys: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    # TODO: each direction's state at the position where it finishes, (N, H).
    forward = ...
    reverse = ...
    return np.stack([forward, reverse])

# %%
grader.check("final_states")

# %% [markdown]
# ### Question 7: `bilstm_forward`
#
# Now build `torch.nn.LSTM(num_layers=..., bidirectional=True)` as it behaves on packed sequences. In a stack, the
# whole output of one layer is the input of the next:
#
# $$x_t^{(\ell + 1)} = y_t^{(\ell)}$$
#
# You have written the LSTM itself before, so here it is handed to you. `layers` is a list with a pair of
# **functions** for each layer, from the bottom up: `(forward_lstm, reverse_lstm)`. Each is an ordinary LSTM with its
# own weights built in. It takes (N, T, features), starts from zeros, and returns its `hs`, (N, T, H). Both read
# **from left to right**, and know nothing of padding. Making one of them read backwards is your job.
#
# **Shapes.** `xs` is (N, T, D), and its padding may hold anything. Return `(ys, h_n)`:
#
# | Result | Shape | Holds |
# |---|---|---|
# | `ys` | (N, T, 2H) | the top layer's output, with zeros in the padding |
# | `h_n` | (2 × layers, N, H) | the final states: layer 0 forward, layer 0 reverse, layer 1 forward, and so on |

# %%
def bilstm_forward(layers: list, xs: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # TODO: the mask, which is true at the real steps and false in the padding.
    mask = ...
    ys, finals = xs, []
    for forward_lstm, reverse_lstm in layers:
        # TODO: both directions over the output of the layer below, each in the order of the sequence.
        forward = ...
        reverse = ...
        # TODO: this layer's output, and its final states.
        ys = ...
        final = ...
        finals.append(final)
    return ...

# %%
grader.check("bilstm_forward")

# %% [markdown]
# ### Question 8: `sequence_summary`
#
# A classifier wants one vector for each sequence: the two final states of the **top** layer, side by side. For a
# sequence of length $L$:
#
# $$\text{summary} = \big[\overrightarrow{h}_{L-1},\ \overleftarrow{h}_0\big]$$
#
# **Shapes.** `h_n` is (2 × layers, N, H), as above. Return (N, 2H), in which row `n` depends on sequence `n` alone.

# %%
def sequence_summary(h_n: np.ndarray) -> np.ndarray:
    # TODO: the top layer's forward and reverse states, joined for each sequence.
    return ...

# %%
grader.check("sequence_summary")

# %% [markdown]
# ### What padding does
#
# Now put your own `lstm_forward` into the stack. The next cell pads one sequence
# of four steps with more and more zeros, and measures how far its summary moves: once with its true length,
# and once as if every step were real. The last cell of this part compares your stack with
# torch's.

# %%
def own_lstm(params: dict) -> Callable:
    # Your LSTM, with these weights built in.
    return lambda xs: np.asarray(lstm_forward(np.array(xs), params)[0])


def plot_padding() -> None:
    rng = np.random.default_rng(0)
    shapes = {"weight_ih": (32, 3), "weight_hh": (32, 8), "bias_ih": (32,), "bias_hh": (32,)}
    pair = [own_lstm({name: rng.normal(0, 0.3, shape) for name, shape in shapes.items()}) for _ in range(2)]
    sequence = rng.normal(size=(1, 4, 3))

    def summary(padding: int, length: int) -> np.ndarray:
        padded = np.pad(sequence, [(0, 0), (0, padding), (0, 0)])
        _, h_n = bilstm_forward([pair], padded, np.array([length]))
        return np.asarray(sequence_summary(np.asarray(h_n))).reshape(2, 8)

    alone = summary(0, 4)
    _, axes = plt.subplots(1, 2, figsize=(10, 3.4), sharey=True, layout="constrained")
    for label, summaries in {
        "padding read as data": [summary(k, 4 + k) for k in range(13)],
        "with the true length": [summary(k, 4) for k in range(13)],
    }.items():
        change = 100 * np.linalg.norm(np.array(summaries) - alone, axis=2) / np.linalg.norm(alone, axis=1)
        for ax, half in zip(axes, change.T, strict=True):
            ax.plot(half, "o-", label=label)
            ax.set_xlabel("steps of padding")
    axes[0].set(title="Forward half", ylabel="change (%)")
    axes[1].set(title="Reverse half")
    axes[1].legend()
    plt.show()


if grader.ready("lstm_forward", "bilstm_forward", "sequence_summary"):
    plot_padding()

# %%
def compare_with_torch() -> None:
    try:
        import torch
        from torch.nn.utils import rnn
    except ImportError:
        print(
            "torch is not installed, so this comparison is skipped. Your marks do not depend on it."
        )
        return
    torch.manual_seed(0)
    stack = torch.nn.LSTM(3, 4, num_layers=2, bidirectional=True, batch_first=True, dtype=torch.float64)
    batch, sizes = torch.randn(3, 5, 3, dtype=torch.float64), torch.tensor([5, 2, 3])
    with torch.no_grad():
        packed, (torch_h_n, _) = stack(rnn.pack_padded_sequence(batch, sizes, True, enforce_sorted=False))
    torch_ys = rnn.pad_packed_sequence(packed, batch_first=True)[0]

    def direction(suffix: str) -> Callable:
        names = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        return own_lstm({name: stack.state_dict()[name + suffix].numpy() for name in names})

    layers = [(direction(f"_l{n}"), direction(f"_l{n}_reverse")) for n in range(2)]
    ys, h_n = map(np.asarray, bilstm_forward(layers, batch.numpy(), sizes.numpy()))
    gaps = f"ys {np.abs(ys - torch_ys.numpy()).max():.1e}, h_n {np.abs(h_n - torch_h_n.numpy()).max():.1e}"
    print("Largest difference from torch:", gaps)


if grader.ready("lstm_forward", "bilstm_forward"):
    compare_with_torch()

# %% [markdown]
# A zero input is not "no input": the biases and the recurrent weights go on
# working. The forward direction forgets the sequence while it reads the padding. The reverse one suffers
# less, as it reads the real steps last, but it reaches them with a state that is no longer zero.
#
# ## Part 4. From Keras to torch
#
# ### Question 9: `lstm_from_keras`
#
# A model that was trained in one framework often has to run in another. A Keras LSTM has torch's block order,
# i, f, g, o. But it multiplies without a transpose, so its blocks are **columns**, and it has **one** bias:
#
# $$x_t \cdot \text{kernel} + h_{t-1} \cdot \text{recurrent} + \text{bias}$$
#
# **Shapes.** `weights` is the list that the layer's `get_weights()` returns. Return torch's `params`, with all four
# keys, for the same LSTM. How you share the bias between torch's two is up to you.
#
# | In `weights` | Shape | Key of the result | Shape |
# |---|---|---|---|
# | `kernel` | (D, 4H) | `"weight_ih"` | (4H, D) |
# | `recurrent` | (H, 4H) | `"weight_hh"` | (4H, H) |
# | `bias` | (4H,) | `"bias_ih"`, `"bias_hh"` | (4H,) each |

# %%
def lstm_from_keras(weights: list) -> dict:
    kernel, recurrent, bias = weights
    # TODO: the same LSTM, as torch stores it.
    weight_ih = ...
    weight_hh = ...
    bias_ih, bias_hh = ...
    return {"weight_ih": weight_ih, "weight_hh": weight_hh, "bias_ih": bias_ih, "bias_hh": bias_hh}

# %%
grader.check("lstm_from_keras")

# %% [markdown]
# ### Question 10: `gru_from_keras`
#
# By default, a Keras GRU computes the equations of Question 1. As in every Keras layer its blocks are
# columns, and it differs from torch in two more ways:
#
# - Its blocks come **in the order z, r, h**, where h is Keras's name for the candidate n.
# - Its bias has **two rows**. The first goes with the input, and the second with the state. Keep them apart.
#
# **Shapes.** `kernel` is (D, 3H), `recurrent` is (H, 3H) and `bias` is (2, 3H). Return the `params` of Question 1.

# %%
def gru_from_keras(weights: list) -> dict:
    kernel, recurrent, bias = weights
    # TODO: the same GRU, as torch stores it. All four arrays need the same change of order.
    weight_ih = ...
    weight_hh = ...
    bias_ih = ...
    bias_hh = ...
    return {"weight_ih": weight_ih, "weight_hh": weight_hh, "bias_ih": bias_ih, "bias_hh": bias_hh}

# %%
grader.check("gru_from_keras")

# %% [markdown]
# Try it out. `keras_hs` is what `keras.layers.GRU(2, return_sequences=True)` gives for these weights and this input.

# %%
keras_weights = [
    np.array([[0.8, -0.5, 0.3, 1.1, -0.9, 0.6]]),
    np.array([[0.2, 0.7, -0.6, 0.4, 0.9, -0.3], [-0.8, 0.1, 0.5, -0.2, 0.4, 1.0]]),
    np.array([[0.1, -0.4, 0.6, 0.0, 0.2, -0.1], [-0.3, 0.2, -0.7, 0.5, 0.8, -0.6]]),
]
keras_xs = np.array([[[1.0], [-2.0], [0.5]]])
keras_hs = np.array([[[-0.0902, 0.0005], [0.8288, -0.2852], [0.6246, -0.4416]]])

if grader.ready("gru_forward", "gru_from_keras"):
    print("Keras:", keras_hs[0].tolist())
    converted = gru_from_keras([array.copy() for array in keras_weights])
    own_hs = gru_forward(keras_xs.copy(), {name: np.asarray(value) for name, value in converted.items()})
    print("Yours:", np.array(own_hs[0], float).round(4).tolist())

# %% [markdown]
# ### Question 11: `keras_shapes`
#
# Keras describes a model's input by its `input_shape`: the steps and then the features, **without the batch**.
# A week of four weather readings a day is `keras.Input(shape=(7, 4))`, which older code writes as
# `LSTM(32, input_shape=(7, 4))`. The layer returns only its last $h$, unless `return_sequences=True`, which it
# needs if another recurrent layer is stacked on it.
#
# **Shapes.** For `keras.layers.LSTM(units, return_sequences=return_sequences)` and a batch of `batch_size` samples,
# return a dict of three tuples: the shapes of the `"input"` array, of the `"kernel"` and of the `"output"` array.

# %%
def keras_shapes(input_shape: tuple, units: int, batch_size: int, return_sequences: bool) -> dict:
    # TODO: three tuples of integers.
    batch = ...
    kernel = ...
    output = ...
    return {"input": batch, "kernel": kernel, "output": output}

# %%
grader.check("keras_shapes")

# %% [markdown]
# ## Part 5. What does each one cost?
#
# A parameter count is the quickest test of whether you have understood a layer: add up the sizes of its arrays. Each
# function here returns an integer. D is `input_size` and H is `hidden_size`.
#
# ### Question 12: `gru_param_count`
#
# Count as `torch.nn.GRU` does. Its arrays are in the table of Question 1.

# %%
def gru_param_count(input_size: int, hidden_size: int) -> int:
    # TODO: count as torch.nn.GRU does.
    return ...

# %%
grader.check("gru_param_count")

# %% [markdown]
# ### Question 13: `regu_param_count`
#
# Count the arrays in the table of Question 3. The ReGU's blocks are not all alike, and one array is not always there.

# %%
def regu_param_count(input_size: int, hidden_size: int) -> int:
    # TODO: the two gates, the candidate and the shortcut.
    gates = ...
    candidate = ...
    shortcut = ...
    return gates + candidate + shortcut

# %%
grader.check("regu_param_count")

# %% [markdown]
# ### Question 14: `bilstm_param_count`
#
# Count the stack of Question 7, as `torch.nn.LSTM(input_size, hidden_size, num_layers, bidirectional=True)` does. Your
# `lstm_param_count` counts one direction of one layer. How wide is the input of each layer?

# %%
def bilstm_param_count(input_size: int, hidden_size: int, num_layers: int) -> int:
    # TODO: count every layer and direction, with your lstm_param_count.
    return ...

# %%
grader.check("bilstm_param_count")

# %% [markdown]
# ### Question 15: `keras_param_count`
#
# Predict what `model.summary()` prints for one layer. `kind` is `"LSTM"` or `"GRU"`, and `input_shape` and `units` are
# as in Question 11. The arrays are those of Questions 9 and 10. For only one of the two kinds does Keras agree with
# torch.

# %%
def keras_param_count(kind: str, input_shape: tuple, units: int) -> int:
    # TODO: count as Keras does, with its default settings.
    return ...

# %%
grader.check("keras_param_count")

# %%
def plot_counts(D: int, H: int) -> None:
    counts = {
        "ReGU": regu_param_count(D, H),
        "GRU, torch": gru_param_count(D, H),
        "GRU, Keras": keras_param_count("GRU", (10, D), H),
        "LSTM, Keras": keras_param_count("LSTM", (10, D), H),
        "LSTM, torch": lstm_param_count(D, H),
        "Two directions, one layer": bilstm_param_count(D, H, 1),
        "Two directions, two layers": bilstm_param_count(D, H, 2),
    }
    _, ax = plt.subplots(figsize=(8, 3.2), layout="constrained")
    ax.bar_label(ax.barh(list(counts), list(counts.values())), padding=3)
    ax.set(title=f"Parameters for D = {D} and H = {H}")
    ax.invert_yaxis()
    ax.margins(x=0.1)
    plt.show()


if grader.ready(
    "lstm_param_count", "gru_param_count", "regu_param_count", "bilstm_param_count", "keras_param_count"
):
    plot_counts(16, 16)

# %% [markdown]
# ## Part 6. What have you learnt?
#
# Answer each question with one letter between quotes: `"a"`, `"b"`, `"c"` or `"d"`. Here the check only
# says whether you have answered. Whether you are right is decided after you hand in.
#
# ### Question 16: when does a gradient pass almost unchanged from a ReGU's output to its input?
#
# - **a.** When $f$ is near 0, and the input is as wide as the state.
# - **b.** When $o$ is near 1, and the input is as wide as the state.
# - **c.** When $f$ is near 1, and the input is as wide as the state.
# - **d.** When $o$ is near 0, and the input is as wide as the state.

# %%
what_opens_the_shortcut = ...

# %%
grader.check("what_opens_the_shortcut")

# %% [markdown]
# ### Question 17: for which task would a bidirectional layer be cheating?
#
# - **a.** Deciding whether a whole review is positive, from one summary of its words.
# - **b.** Labelling each word of a finished sentence, from the output at that word.
# - **c.** Predicting tomorrow's temperature, from one summary of the past seven days.
# - **d.** Predicting each next word of a sentence, from the output at the word before.

# %%
when_two_directions_cheat = ...

# %%
grader.check("when_two_directions_cheat")

# %% [markdown]
# ## In your own words
#
# In four to six sentences, with numbers from your plot of gradient against depth: about what share of the gradient
# does one GRU layer let through, and one ReGU layer? Why does a bias help the ReGU so much more than the GRU? What
# does a ReGU layer give up when its shortcut is wide open?

# %%
# TODO: write between the triple quotes.
reflection = """

"""

# %% [markdown]
# ## Hand in
#
# **Save your work**, then run the cell below. It reads your file afresh, as the marking will, so it notices
# an answer that only works because of a cell that you have since deleted.
#
# Then hand in this one file. On Colab, get it with *File > Download > Download .ipynb*.

# %%
grader.check_submission()

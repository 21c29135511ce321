# %% [markdown]
# # An LSTM cell from scratch
#
# A plain RNN rewrites its whole memory at every step, so what it saw twenty steps ago is all but gone.
# The LSTM adds a second memory, the **cell state** $c_t$, and three **gates** that decide what happens
# to it.
#
# You will write an LSTM in NumPy, one equation at a time, until it agrees with
# `torch.nn.LSTM` to twelve decimal places. Then you will
# measure how long it really remembers, and make it remember for longer.
#
# **How to work**
#
# 1. Run the cells in order, starting with the set-up cell below. You need NumPy and Matplotlib.
# 2. At each `TODO`, replace `...` with your answer. Keep the names of the functions and the order of
#    their arguments. You may add lines and helper functions.
# 3. Run the `grader.check` cell under your answer. If something is wrong, it says what and where.
# 4. Before you hand in, run the last cell.
#
# Your work is marked on other sizes and values too, so read sizes from the arguments.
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
import matplotlib.pyplot as plt
import numpy as np

# %% [markdown]
# ## Part 1. One step
#
# One step takes the input $x_t$ and the previous state $(h_{t-1}, c_{t-1})$, and gives the new state
# $(h_t, c_t)$.
#
# ```text
# c_prev ------( * )-------( + )------------+-------> c
#                |           |              |
#                |         ( * )           tanh
#                |         |   |            |
#                f         i   g     o ---( * )----> h
#                |         |   |     |
# h_prev, x -----+---------+---+-----+
# ```
#
# Four capital letters name the sizes throughout. The batch always comes first.
#
# | Letter | Counts |
# |---|---|
# | N | the samples in a batch |
# | T | the time steps |
# | D | the inputs at one step |
# | H | the hidden units |
#
# ### Question 1: `sigmoid`
#
# A gate is a tap: 0 is shut, 1 is wide open. The sigmoid turns any number into such a setting, and does so
# smoothly, so that the setting can be learnt by gradient descent.
#
# $$\sigma(z) = \frac{1}{1 + e^{-z}}$$
#
# **Shapes.** `z` is an array of any shape, and the result has the same shape.

# %%
def sigmoid(z: np.ndarray) -> np.ndarray:
    # TODO: the sigmoid of every element of z.
    return ...

# %%
grader.check("sigmoid")

# %% [markdown]
# ### Question 2: `split_gates`
#
# An LSTM has four small layers: the input gate $i$, the forget gate $f$, the candidate $g$ and the output
# gate $o$. Torch stacks their weights into one matrix, H rows each, **in the order i, f, g, o**:
#
# $$\text{stacked} = \begin{bmatrix} W_i \\ W_f \\ W_g \\ W_o \end{bmatrix}$$
#
# Lecture notes often start with the forget gate instead. The blocks all have one shape, so reading them in
# the wrong order raises no error: it just gives wrong numbers.
#
# **Shapes.** `stacked` is a weight (4H, D) or (4H, H), or a bias (4H,). Return a dict with the keys `"i"`,
# `"f"`, `"g"` and `"o"`, each holding its H rows.

# %%
def split_gates(stacked: np.ndarray) -> dict[str, np.ndarray]:
    # TODO: cut the rows into four equal blocks, and name them.
    return ...

# %%
grader.check("split_gates")

# %% [markdown]
# ### Question 3: `lstm_gates`
#
# All four layers look at the same two things: the input now, and the hidden state from the step before.
# The three gates are fractions, so they use $\sigma$. The candidate is content, and may be negative, so it
# uses $\tanh$.
#
# $$\begin{aligned}
# i_t &= \sigma(x_t W_i^\top + h_{t-1} U_i^\top + b_i) \\
# f_t &= \sigma(x_t W_f^\top + h_{t-1} U_f^\top + b_f) \\
# g_t &= \tanh(x_t W_g^\top + h_{t-1} U_g^\top + b_g) \\
# o_t &= \sigma(x_t W_o^\top + h_{t-1} U_o^\top + b_o)
# \end{aligned}$$
#
# **Shapes.** `x` is (N, D) and `h_prev` is (N, H), with one sample in each row. Each result is (N, H).
# `params` is a dict with torch's names. Torch keeps **two** biases, and $b$ is their sum.
#
# | Key of `params` | Shape | Holds |
# |---|---|---|
# | `"weight_ih"` | (4H, D) | the four $W$ |
# | `"weight_hh"` | (4H, H) | the four $U$ |
# | `"bias_ih"`, `"bias_hh"` | (4H,) each | the two parts of the four $b$ |

# %%
def lstm_gates(x: np.ndarray, h_prev: np.ndarray, params: dict) -> dict[str, np.ndarray]:
    # TODO: the blocks of W, U and b, from your split_gates.
    W = ...
    U = ...
    b = ...
    # TODO: the four gate equations. In NumPy, @ is the matrix product and .T the transpose.
    i = ...
    f = ...
    g = ...
    o = ...
    return {"i": i, "f": f, "g": g, "o": o}

# %%
grader.check("lstm_gates")

# %% [markdown]
# ### Question 4: `lstm_state`
#
# Now the gates do their work. The cell keeps part of what it held, adds part of the candidate, and shows
# part of the result. Here $\odot$ multiplies element by element.
#
# $$\begin{aligned}
# c_t &= f_t \odot c_{t-1} + i_t \odot g_t \\
# h_t &= o_t \odot \tanh(c_t)
# \end{aligned}$$
#
# The first line is the heart of the LSTM. Follow the top line of the diagram, and note what $c$ does and
# does not pass through on its way from one step to the next.
#
# **Shapes.** `gates` is what `lstm_gates` returns, and `c_prev` is (N, H). Return `(h, c)`, each (N, H).

# %%
def lstm_state(gates: dict, c_prev: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # TODO: the new cell state, and from it the new hidden state.
    c = ...
    h = ...
    return h, c

# %%
grader.check("lstm_state")

# %% [markdown]
# ## Part 2. A whole sequence
#
# ### Question 5: `lstm_forward`
#
# A recurrent layer is that one step in a loop. Every step uses the same weights, and all that it knows
# of the past is the pair $(h, c)$ that the step before handed to it.
#
# $$(h_t, c_t) = \text{step}(x_t, h_{t-1}, c_{t-1}), \qquad t = 0, 1, \dots, T - 1$$
#
# **Shapes.** `xs` is (N, T, D). `h0` and `c0` are the state before the first step: both are (N, H), or both
# are `None`, for zeros. Return `(hs, cs)`, each (N, T, H), with the state after every step.

# %%
def lstm_forward(
    xs: np.ndarray, params: dict, h0: np.ndarray | None = None, c0: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    N, T, _ = xs.shape
    H = params["weight_hh"].shape[1]
    hs = np.zeros((N, T, H))
    cs = np.zeros((N, T, H))
    # TODO: the initial state. h0 and c0 may be None.
    h = ...
    c = ...
    for t in range(T):
        # TODO: one step, with your two functions above.
        gates = ...
        h, c = ...
        hs[:, t] = h
        cs[:, t] = c
    return hs, cs

# %%
grader.check("lstm_forward")

# %% [markdown]
# ### The worked example
#
# Here is a layer small enough to read: D = 2 and H = 3, with the untrained weights that
# `torch.nn.LSTM(2, 3, dtype=torch.float64)` gets after `torch.manual_seed(0)`. Its input is all zeros,
# except for a **marker** `[1.5, -1.0]` at t = 1.
#
# Run the next two cells. At t = 1 you should see c = (-0.339295, 0.037836, -0.216777).

# %%
example_params = {
    "weight_ih": np.array([
        [0.5427704542528102, 0.23996970930833822],  # i
        [-0.04690053743811316, 0.48583757737745087],
        [0.16745942958373375, 0.336188627848581],
        [-0.3711136225274598, -0.17192610627289664],  # f
        [0.09392440389406984, -0.2445241293597893],
        [-0.05442236557141127, -0.3731997610970006],
        [-0.1671235520669772, 0.14076405628150718],  # g
        [-0.02095966138980555, -0.06835769562526114],
        [-0.10706201599905593, -0.340130214715655],
        [0.19056967039182712, 0.3289440462257218],  # o
        [-0.3344399873444218, 0.20408075807631967],
        [-0.4506389051142596, 0.02742651577938648],
    ]),
    "weight_hh": np.array([
        [-0.3163646191720786, 0.06725331049841003, 0.10106973935632217],  # i
        [0.21009278121071875, 0.2833359847243727, -0.3144761830461358],
        [0.35783276688856547, 0.15079270518499724, -0.3511581218770902],
        [-0.4009972000873443, -0.021354451844553434, 0.4820941864585792],  # f
        [0.0831842921504422, -0.02213627537058277, 0.34185903444257365],
        [-0.15245487614284547, -0.26305959201554874, -0.5295000716218293],
        [0.28716047731579547, -0.18272460218863484, 0.0441384379574026],  # g
        [-0.038837868941433984, 0.41971801193116665, -0.529938986614061],
        [0.5741868325712361, 0.438398339794525, 0.30368297234070013],
        [-0.2818627111474811, -0.35840972001712446, 0.5632221268148819],  # o
        [0.32285643763096517, -0.15948799294210825, 0.0760299401304495],
        [0.27851341304830807, -0.5721969038292913, 0.09653831484891304],
    ]),
    "bias_ih": np.array([
        0.08049795833019549, -0.5215951735391002, -0.38912882800878595,  # i
        0.5758271761406963, 0.11624021111920511, -0.40513855396443804,  # f
        -0.12224016454455083, 0.4196223525552785, -0.44898315417278367,  # g
        0.35740978487931735, 0.3336913594401, 0.34370169007008705,  # o
    ]),
    "bias_hh": np.array([
        -0.10771740698434781, 0.2582154123000573, -0.5637079398214166,  # i
        -0.28106333998650906, -0.35951201810889255, -0.38963701235557036,  # f
        -0.005625257545755204, -0.3991116268411725, -0.3123010727318034,  # g
        -0.10322950847198445, -0.14539736085159144, -0.3661547344215132,  # o
    ]),
}


def marker_sequence(steps: int) -> np.ndarray:
    xs = np.zeros((1, steps, 2))
    xs[0, 1] = [1.5, -1.0]
    return xs

# %%
def print_trace() -> None:
    xs = marker_sequence(5)
    hs, cs = map(np.asarray, lstm_forward(xs, example_params))
    for t in range(5):
        print(f"t={t}   c", *(f"{v:9.6f}" for v in cs[0, t]), "   h", *(f"{v:9.6f}" for v in hs[0, t]))
    print("\nThe gates at t=1:")
    gates = lstm_gates(xs[:, 1], hs[:, 0], example_params)
    for name in "ifgo":
        print(name, *(f"{v:7.4f}" for v in gates[name][0]))


if grader.ready("lstm_gates", "lstm_forward"):
    print_trace()

# %% [markdown]
# Is this the LSTM that everybody else uses? Give torch the same weights and the same input, and compare.
# In float64, anything below 1e-12 is rounding. This is the only cell that needs torch.

# %%
def compare_with_torch() -> None:
    try:
        import torch
    except ImportError:
        print(
            "torch is not installed, so this comparison is skipped. Your marks do not depend on it."
        )
        return
    layer = torch.nn.LSTM(2, 3, batch_first=True, dtype=torch.float64)
    layer.load_state_dict({f"{name}_l0": torch.tensor(value) for name, value in example_params.items()})
    xs = marker_sequence(5)
    with torch.no_grad():
        torch_hs, (_, torch_last_c) = layer(torch.tensor(xs))
    hs, cs = map(np.asarray, lstm_forward(xs, example_params))
    h_gap = np.abs(hs - torch_hs.numpy()).max()
    c_gap = np.abs(cs[:, -1] - torch_last_c[0].numpy()).max()
    print("Largest difference:", f"h {h_gap:.1e}, c {c_gap:.1e}")
    agrees = max(h_gap, c_gap) < 1e-12
    print("Agrees with torch.nn.LSTM to 1e-12:", agrees)


if grader.ready("lstm_forward"):
    compare_with_torch()

# %% [markdown]
# ## Part 3. The cell's parameters
#
# ### Question 6: `concat_form`
#
# Lecture notes and textbooks give each gate one matrix and one bias, and join the two inputs into one
# vector, **with $h_{t-1}$ first**:
#
# $$f_t = \sigma(W_f \cdot [h_{t-1}, x_t] + b_f)$$
#
# This is the cell that you have just written, but this $W_f$ is wider than the one in Question 3: it has
# columns for $h_{t-1}$ and columns for $x_t$. Show that they are the same, by converting torch's `params`.
# You need a conversion like this whenever you move trained weights between a paper and a framework.
#
# **Shapes.** Return `(W, b)`, two dicts keyed like `gates`. Each `W[k]` is (H, H + D), and each `b[k]`
# is (H,).

# %%
def concat_form(params: dict) -> tuple[dict, dict]:
    # TODO: one matrix and one bias for each of i, f, g and o.
    W = ...
    b = ...
    return W, b

# %%
grader.check("concat_form")

# %% [markdown]
# ### Question 7: `rnn_param_count`
#
# What do the gates cost? Start with the layer that has none. `torch.nn.RNN` computes
#
# $$h_t = \tanh(x_t W^\top + b_{ih} + h_{t-1} U^\top + b_{hh})$$
#
# **Shapes.** $W$ is (H, D), $U$ is (H, H), and each bias is (H,). Return how many numbers they hold in all,
# where D is `input_size` and H is `hidden_size`.

# %%
def rnn_param_count(input_size: int, hidden_size: int) -> int:
    # TODO: count as torch.nn.RNN does.
    return ...

# %%
grader.check("rnn_param_count")

# %% [markdown]
# ### Question 8: `lstm_param_count`
#
# Count the parameters of `torch.nn.LSTM`. The count tells you how much memory a model needs, and hints at
# how much data. Ask yourself whether the length of the sequence comes into it.
#
# $$\text{count} = \text{size}(W) + \text{size}(U) + \text{size}(b_{ih}) + \text{size}(b_{hh})$$
#
# **Shapes.** These are the four arrays of `params`, in the table of Question 3. Return an integer.

# %%
def lstm_param_count(input_size: int, hidden_size: int) -> int:
    # TODO: count as torch.nn.LSTM does.
    return ...

# %%
grader.check("lstm_param_count")

# %% [markdown]
# ### Question 9: `textbook_param_count`
#
# A textbook, or Keras, gives another number than torch for the same layer, because it counts **one** bias in
# each block, as in Question 6. It usually counts a whole model too: an
# LSTM with `m` inputs and `n` units, followed by a dense layer with `k` outputs.
#
# $$y = V h_t + b_y$$
#
# **Shapes.** Each block of the LSTM has a matrix (n, n + m) and a bias (n,). $V$ is (k, n) and $b_y$ is (k,).
# Return the total, as an integer.

# %%
def textbook_param_count(m: int, n: int, k: int) -> int:
    # TODO: the LSTM with one bias in each block, plus the dense layer.
    return ...

# %%
grader.check("textbook_param_count")

# %% [markdown]
# For the worked example, you should find 84 parameters against the RNN's 21. The textbook's count is
# smaller, and both are right: torch's second bias adds numbers, but nothing that the cell can do.

# %%
if grader.ready("rnn_param_count", "lstm_param_count", "textbook_param_count"):
    print("torch.nn.RNN(2, 3): ", rnn_param_count(2, 3))
    print("torch.nn.LSTM(2, 3):", lstm_param_count(2, 3))
    print("LSTM / RNN:         ", lstm_param_count(2, 3) / rnn_param_count(2, 3))
    print("Textbook, k = 0:    ", textbook_param_count(2, 3, 0))

# %% [markdown]
# ## Part 4. Does the cell remember?
#
# Look at the trace again. At the marker, the first unit of $c$ jumps to -0.34, and three steps later it is
# still -0.24. It is tempting to say that the cell is holding the marker. But the biases move $c$ even when
# the input is zero: perhaps it would have reached -0.24 anyway.
#
# ### Question 10: `marker_effect`
#
# Settle it as an experimenter would, with a control. Run the LSTM twice from a zero state: on `xs`, and on a
# copy in which the input at `step` is set to zero. The distance between the two cell states measures how much
# of that input is still held.
#
# $$\text{effect}_t = \lVert c_t^{\text{with}} - c_t^{\text{without}} \rVert
# = \sqrt{\sum_{j=1}^{H} (c_{t,j}^{\text{with}} - c_{t,j}^{\text{without}})^2}$$
#
# **Shapes.** `xs` is (N, T, D), and need not be zero at the other steps. `step` is an integer. Return (N, T).

# %%
def marker_effect(xs: np.ndarray, params: dict, step: int) -> np.ndarray:
    # TODO: a copy of xs, with zeros at `step` in every sample.
    without = ...
    # TODO: run the LSTM on both, and measure the distance between the cell states.
    return ...

# %%
grader.check("marker_effect")

# %%
def plot_marker(params: dict, steps: int) -> None:
    xs = marker_sequence(steps)
    params = {name: np.array(params[name]) for name in example_params}
    cs = np.asarray(lstm_forward(xs, params)[1])
    cs_without = np.asarray(lstm_forward(np.zeros_like(xs), params)[1])
    effect = np.asarray(marker_effect(xs, params, 1))[0]

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.4), layout="constrained")
    for unit in range(3):
        left.plot(cs[0, :, unit], color=f"C{unit}", label=f"unit {unit}")
        left.plot(cs_without[0, :, unit], "--", color=f"C{unit}")
    left.set_title("With the marker, and without (dashed)")
    left.set(xlabel="t", ylabel="c")
    left.legend()
    right.plot(effect, "k.-")
    right.set_title("The marker's effect on c")
    right.set(xlabel="t", ylabel="effect", ylim=(0, 1.15 * effect.max()))
    plt.show()
    left_over = [f"t={t}: {effect[t] / effect[1]:.0%}" for t in (2, 4, steps - 1)]
    print("Share of the effect at t=1 that is left:", ", ".join(left_over))


if grader.ready("lstm_forward", "marker_effect"):
    plot_marker(example_params, 12)

# %% [markdown]
# The two runs meet: $c$ was only settling to its resting value, and ten steps after the marker almost
# nothing of it is left. The forget gates that you printed are all near 0.5, so every step drops about half
# of the old $c$. An LSTM *can* remember, but with these starting weights it does not.
#
# ### Question 11: `hold_marker`
#
# Training can find gates that remember. You will find them by hand. A bias moves its gate whatever the
# input is, because $\sigma(-10) \approx 0$, $\sigma(0) = 0.5$ and $\sigma(10) \approx 1$.
#
# Change **only the biases** of the worked example, so that the cell holds the marker for 50 steps. The
# marker must get in, and then neither fade nor swell:
#
# $$\text{effect}_1 \ge 0.05, \qquad 0.8 \le \frac{\text{effect}_{51}}{\text{effect}_1} \le 1.5$$
#
# Experiment first, in the next cell. Each trial lists what is added to the biases of i, f, g and o, and a
# good one ends in the green band. Notice that the last trial overshoots. With and without the marker,
# the runs differ in $c$, so they differ in $h$: where does that difference go at the next step?
#
# **Shapes.** Return a dict with the keys and shapes of `params`. Many settings pass.

# %%
def plot_trials(trials: list) -> None:
    _, ax = plt.subplots(figsize=(10, 3.6), layout="constrained")
    ax.axhspan(0.8, 1.5, color="green", alpha=0.12)
    for shift in trials:
        params = {**example_params, "bias_ih": example_params["bias_ih"] + np.repeat(shift, 3)}
        effect = np.asarray(marker_effect(marker_sequence(52), params, 1))[0]
        ax.plot(range(1, 52), effect[1:] / effect[1], label=f"{shift}: {effect[1]:.3f}")
    ax.set(xlabel="t", ylabel="effect / effect at t=1")
    heading = "[i, f, g, o]: effect at t=1"
    ax.legend(title=heading, loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


if grader.ready("marker_effect"):
    # Add your own trials to this list.
    plot_trials([[0, 0, 0, 0], [0, 1, 0, 0], [0, 3, 0, 0], [0, 10, 0, 0]])

# %%
def hold_marker(params: dict) -> dict:
    H = params["weight_hh"].shape[1]
    # TODO: the four numbers of your best trial, to add to the biases.
    i, f, g, o = ...
    return {**params, "bias_ih": params["bias_ih"] + np.repeat([i, f, g, o], H)}

# %%
grader.check("hold_marker")

# %%
if grader.ready("lstm_forward", "marker_effect", "hold_marker"):
    plot_marker(hold_marker({name: value.copy() for name, value in example_params.items()}), 52)

# %% [markdown]
# ## Part 5. What have you learnt?
#
# Answer each question with one letter between quotes: `"a"`, `"b"`, `"c"` or `"d"`. Here the check only
# says whether you have answered. Whether you are right is decided after you hand in.
#
# ### Question 12: why does an LSTM have a cell state as well as a hidden state?
#
# - **a.** It stores the earlier inputs one by one, so that a later step can look any of them up again.
# - **b.** It keeps the memory between -1 and 1, so that neither values nor gradients can ever explode.
# - **c.** It carries the memory by scaling and adding, so that gradients can last over many steps.
# - **d.** It gives each step its own set of weights, so that early and late inputs are treated apart.

# %%
why_cell_state = ...

# %%
grader.check("why_cell_state")

# %% [markdown]
# ### Question 13: how does the forget gate control information?
#
# - **a.** It multiplies the previous cell state: a value near 1 keeps it, and a value near 0 erases it.
# - **b.** It multiplies the previous cell state: a value near 1 erases it, and a value near 0 keeps it.
# - **c.** It multiplies the previous hidden state: a value near 1 keeps it, and a value near 0 erases it.
# - **d.** It multiplies the previous hidden state: a value near 1 erases it, and a value near 0 keeps it.

# %%
forget_gate_role = ...

# %%
grader.check("forget_gate_role")

# %% [markdown]
# ### Question 14: what is the input gate's part in updating the state?
#
# - **a.** It decides how much of the new input is passed on to the other gates.
# - **b.** It decides which new values, from -1 to 1, are offered to the cell.
# - **c.** It decides how much of the old cell state gives way to new values.
# - **d.** It decides how much of the new candidate is added to the cell state.

# %%
input_gate_role = ...

# %%
grader.check("input_gate_role")

# %% [markdown]
# ### Question 15: how does the output gate produce the hidden state?
#
# - **a.** It scales the tanh of the old cell state, and what it holds back is erased from the cell.
# - **b.** It scales the tanh of the old cell state, and what it holds back stays stored in the cell.
# - **c.** It scales the tanh of the new cell state, and what it holds back is erased from the cell.
# - **d.** It scales the tanh of the new cell state, and what it holds back stays stored in the cell.

# %%
output_gate_role = ...

# %%
grader.check("output_gate_role")

# %% [markdown]
# ### Question 16: how does an LSTM's structure differ from a plain RNN's?
#
# Where a step of the RNN has one layer and passes on one state, a step of the LSTM has:
#
# - **a.** four layers that each feed the next one, and two states to pass on.
# - **b.** four layers that read the same inputs, and two states to pass on.
# - **c.** three layers that each feed the next one, and two states to pass on.
# - **d.** three layers that read the same inputs, and two states to pass on.

# %%
rnn_versus_lstm = ...

# %%
grader.check("rnn_versus_lstm")

# %% [markdown]
# ## In your own words
#
# In four to six sentences, with numbers from your plots: why does the five-step trace not show that the
# cell remembers the marker? Which biases did you change to make it remember, and why does that work? What
# has your cell given up in return, that a trained one would not have to?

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

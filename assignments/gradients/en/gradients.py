# %% [markdown]
# # Backpropagation through time (BPTT)
#
# In `cell` you found the gates that remember by hand. Training finds them by following the gradient, and this
# time you will compute that gradient yourself: first for a plain RNN, then for
# the LSTM, until it agrees with torch's autograd.
#
# Then you will put it to work. You will watch the gradient fade over
# 100 steps, and train both networks on a task that the LSTM learns and the RNN does not.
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
# - A backward pass must use the chain rule, so finite differences earn no marks there. Nor does any answer in
#   which torch does the work, with autograd, a recurrent layer or `clip_grad_norm_`.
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
# ## Before you start: bring your cell
#
# The experiments need a forward pass, and you have written one. Copy `sigmoid`, `split_gates`, `lstm_gates`,
# `lstm_state` and `lstm_forward` from your `cell` notebook into the next cell, with any helpers of your own.
# The cell after it compares them with numbers from torch.
#
# **They are not marked here, and a mistake in them costs nothing.** The grader brings its own forward pass,
# so you can answer every question without them. Only the experiments wait for them.

# %%
# PASTE HERE: replace these five with your own, from `cell`.
def sigmoid(z: np.ndarray) -> np.ndarray:
    return ...


def split_gates(stacked: np.ndarray) -> dict[str, np.ndarray]:
    return ...


def lstm_gates(x: np.ndarray, h_prev: np.ndarray, params: dict) -> dict[str, np.ndarray]:
    return ...


def lstm_state(gates: dict, c_prev: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return ...


def lstm_forward(
    xs: np.ndarray, params: dict, h0: np.ndarray | None = None, c0: np.ndarray | None = None
) -> tuple:
    return ...

# %%
grader.check("sigmoid")
grader.check("split_gates")
grader.check("lstm_gates")
grader.check("lstm_state")
grader.check("lstm_forward")

# %% [markdown]
# A backward pass needs the values that the forward pass computed. The next cell runs a network and saves
# them, in one dict for each step.

# %%
def rnn_steps(xs: np.ndarray, params: dict) -> list[dict]:
    W, U, b = params["weight_ih"], params["weight_hh"], params["bias_ih"] + params["bias_hh"]
    h, steps = np.zeros((len(xs), len(U))), []
    for x in xs.swapaxes(0, 1):
        h_prev, h = h, np.tanh(x @ W.T + h @ U.T + b)
        steps.append({"x": x.copy(), "h_prev": h_prev.copy(), "h": h})
    return steps


def lstm_steps(xs: np.ndarray, params: dict) -> list[dict]:
    hs, cs = (np.insert(states, 0, 0, axis=1) for states in lstm_forward(xs.copy(), params))
    steps = []
    for t, x in enumerate(xs.swapaxes(0, 1)):
        step = {"x": x, "h_prev": hs[:, t], "c_prev": cs[:, t], "c": cs[:, t + 1], "h": hs[:, t + 1]}
        step.update(lstm_gates(x.copy(), hs[:, t].copy(), params))
        steps.append({name: np.array(value) for name, value in step.items()})
    return steps


def new_params(rng: np.random.Generator, D: int, H: int, blocks: int) -> dict:
    # Drawn as torch draws them. An RNN has one block, and an LSTM has four.
    rows = blocks * H
    shapes = {"weight_ih": (rows, D), "weight_hh": (rows, H), "bias_ih": (rows,), "bias_hh": (rows,)}
    return {name: rng.uniform(-1, 1, shape) / np.sqrt(H) for name, shape in shapes.items()}

# %% [markdown]
# ## Part 1. The plain RNN
#
# Write $dv$ for $\partial L / \partial v$, the gradient of the loss $L$ with respect to $v$. It always has the
# shape of $v$. Apart from the linear layer, which Question 1 explains, a backward pass is these four rules:
#
# | Forward | Backward |
# |---|---|
# | $y = a \odot b$ | $da = dy \odot b$ and $db = dy \odot a$ |
# | $y = \sigma(z)$ | $dz = dy \odot y \odot (1 - y)$ |
# | $y = \tanh z$ | $dz = dy \odot (1 - y^2)$ |
# | $v$ is used in several places | $dv$ is the **sum** of what comes back from each |
#
# Both slopes are written with the activation's **output** $y$, which the forward pass has saved.
# As before, there are N samples, T steps, D inputs and H hidden units.
#
# ### Question 1: `rnn_step_backward`
#
# One step of `torch.nn.RNN` is a linear layer and a tanh. $W$ is `weight_ih` and $U$ is `weight_hh`.
#
# $$z = x_t W^\top + h_{t-1} U^\top + b_{ih} + b_{hh}, \qquad h_t = \tanh z$$
#
# You are given $dh_t$. Take it back through the tanh to $dz$, and from there to everything that went into $z$:
#
# $$dx_t = dz \, W, \qquad dW = dz^\top x_t, \qquad db_{ih} = \sum_{n=1}^{N} dz_n$$
#
# The gradients of $h_{t-1}$, $U$ and $b_{hh}$ follow the same pattern.
#
# **Shapes.** `dh` is (N, H). `step` holds `"x"` (N, D), `"h_prev"` (N, H) and `"h"` (N, H). In `params`,
# `"weight_ih"` is (H, D), `"weight_hh"` is (H, H), and `"bias_ih"` and `"bias_hh"` are (H,). Return a dict that
# holds each gradient under the name of its value.

# %%
def rnn_step_backward(dh: np.ndarray, step: dict, params: dict) -> dict[str, np.ndarray]:
    # TODO: back through the tanh.
    dz = ...
    # TODO: back through the linear layer.
    dh_prev = ...
    dx = ...
    dW = ...
    dU = ...
    db = ...
    return {"h_prev": dh_prev, "x": dx, "weight_ih": dW, "weight_hh": dU, "bias_ih": db, "bias_hh": db}

# %%
grader.check("rnn_step_backward")

# %% [markdown]
# ### Question 2: `rnn_backward`
#
# Unrolled, an RNN is a deep network with a layer for each step, so the gradient goes from the last step to
# the first. The rule about sums now applies twice. Each $h_t$ was used by the loss and by the next step, and
# the parameters were used by every step:
#
# $$dh_t = dh_t^{\text{loss}} + dh_t^{\text{next}}, \qquad dW = \sum_{t=0}^{T-1} dW_t$$
#
# ```text
#             dhs[:, 0]      dhs[:, 1]      dhs[:, 2]
#                 |              |              |
#                 v              v              v
# dh0 <------- step 0 <------ step 1 <------ step 2 <------ nothing
#                 |              |              |
#                 v              v              v
#             dxs[:, 0]      dxs[:, 1]      dxs[:, 2]
# ```
#
# **Shapes.** `dhs` is (N, T, H), and holds $dh_t^{\text{loss}}$. `steps` is a list of T dicts like `step`. The
# initial state need not be zero. Return the gradients `"h0"` (N, H), `"xs"` (N, T, D), and the four of `params`.

# %%
def rnn_backward(dhs: np.ndarray, steps: list, params: dict) -> dict[str, np.ndarray]:
    N, T, H = dhs.shape
    dxs = np.zeros((N, T, steps[0]["x"].shape[1]))
    totals = {name: np.zeros_like(value) for name, value in params.items()}
    # TODO: what the last step is handed by the steps after it.
    dh_next = ...
    # TODO: a loop over the steps, with your rnn_step_backward, that fills in dh_next, dxs and totals.
    return {"h0": dh_next, "xs": dxs, **totals}

# %%
grader.check("rnn_backward")

# %% [markdown]
# ## Part 2. The LSTM
#
# ### Question 3: `lstm_step_backward`
#
# The LSTM has the same linear layer, four blocks wide: $z = [z_i, z_f, z_g, z_o]$, in torch's order. What is
# new lies between $z$ and the states.
#
# $$\begin{aligned}
# i &= \sigma(z_i), \quad f = \sigma(z_f), \quad g = \tanh z_g, \quad o = \sigma(z_o) \\
# c_t &= f \odot c_{t-1} + i \odot g \\
# h_t &= o \odot \tanh c_t
# \end{aligned}$$
#
# Two gradients arrive: $dh_t$, and $dc_t$ from the next step. But $c_t$ was used by $h_t$ as well, so begin by
# collecting its whole gradient, $\delta$:
#
# $$\delta = dc_t + dh_t \odot o \odot (1 - \tanh^2 c_t)$$
#
# The input gate is multiplied by $g$ on its way into $c_t$, and came out of a sigmoid. So
#
# $$dz_i = \delta \odot g \odot i \odot (1 - i)$$
#
# **Derive $dz_f$, $dz_g$, $dz_o$ and $dc_{t-1}$ on paper** in the same way. For each, ask what it was multiplied
# by, and whether the product went into $c_t$ or $h_t$. With the four blocks side by side as $dz$, the rest is
# Question 1.
#
# **Shapes.** `dh` and `dc` are (N, H), and $dz$ is (N, 4H). `params` is as in `cell`, with 4H rows. Return the
# gradients `"c_prev"`, `"h_prev"`, `"x"`, and the four of `params`.
#
# | Key of `step` | Shape | Holds |
# |---|---|---|
# | `"x"` | (N, D) | the input |
# | `"h_prev"`, `"c_prev"` | (N, H) | the state before this step |
# | `"i"`, `"f"`, `"g"`, `"o"` | (N, H) | the gates and the candidate, **after** their activations |
# | `"c"`, `"h"` | (N, H) | the new state; c is from **before** its tanh |

# %%
def lstm_step_backward(dh: np.ndarray, dc: np.ndarray, step: dict, params: dict) -> dict[str, np.ndarray]:
    i, f, g, o = step["i"], step["f"], step["g"], step["o"]
    # TODO: the whole gradient of c, and the share of it that goes on to c_prev.
    delta = ...
    dc_prev = ...
    # TODO: back through each product and its activation.
    dz_i = ...
    dz_f = ...
    dz_g = ...
    dz_o = ...
    # TODO: join the four blocks, and go back through the linear layer.
    dz = ...
    dh_prev = ...
    dx = ...
    dW = ...
    dU = ...
    db = ...
    return {
        "c_prev": dc_prev,
        "h_prev": dh_prev,
        "x": dx,
        "weight_ih": dW,
        "weight_hh": dU,
        "bias_ih": db,
        "bias_hh": db,
    }

# %%
grader.check("lstm_step_backward")

# %% [markdown]
# ### Question 4: `lstm_backward`
#
# The loop is that of Question 2, with two gradients to hand back at each step. The loss reads only $h$, so
# $c$ has no gradient of its own from there:
#
# $$dh_t = dh_t^{\text{loss}} + dh_t^{\text{next}}, \qquad dc_t = dc_t^{\text{next}}$$
#
# Return the true gradient, however large it is. Clipping comes later, as a step
# of its own.
#
# **Shapes.** `dhs` is (N, T, H), and `steps` is a list of T dicts. Return the gradients `"c0"` and `"h0"`, each
# (N, H), `"xs"` (N, T, D), and the four of `params`.

# %%
def lstm_backward(dhs: np.ndarray, steps: list, params: dict) -> dict[str, np.ndarray]:
    N, T, H = dhs.shape
    dxs = np.zeros((N, T, steps[0]["x"].shape[1]))
    totals = {name: np.zeros_like(value) for name, value in params.items()}
    # TODO: what the last step is handed by the steps after it.
    dh_next = ...
    dc_next = ...
    # TODO: the loop, with your lstm_step_backward.
    return {"c0": dc_next, "h0": dh_next, "xs": dxs, **totals}

# %%
grader.check("lstm_backward")

# %% [markdown]
# ## Part 3. Checking without a grader
#
# ### Question 5: `numerical_gradient`
#
# A network with a wrong gradient often still trains, only badly, so a falling loss proves little. When you
# invent a layer, you test its gradient against the definition. Nudge **one** entry up and down, keep all the
# others where they were, and take the **central difference**:
#
# $$\frac{\partial f}{\partial x_j} \approx \frac{f(x + \varepsilon e_j) - f(x - \varepsilon e_j)}{2 \varepsilon}$$
#
# Here $e_j$ is 1 at entry $j$ and 0 elsewhere. Remember that `y = x` does not copy an array.
#
# **Shapes.** `x` is an array of any shape, and `f` takes an array of that shape and returns one number. Return
# an array like `x`.

# %%
def numerical_gradient(f: Callable, x: np.ndarray, eps: float = 1e-5) -> np.ndarray:
    gradient = np.zeros(x.shape)
    for index in np.ndindex(x.shape):
        # TODO: the central difference for the entry x[index].
        gradient[index] = ...
    return gradient

# %%
grader.check("numerical_gradient")

# %% [markdown]
# Now let your two gradients check each other, on a small LSTM whose loss is $\frac{1}{2} \sum h^2$. They were
# found in unrelated ways, so if they agree, both are almost surely right. Which $\varepsilon$ do you expect to
# be best?

# %%
def plot_gradient_check() -> None:
    rng = np.random.default_rng(0)
    xs, params = rng.normal(size=(2, 5, 2)), new_params(rng, D=2, H=3, blocks=4)
    exact = lstm_backward(np.array(lstm_forward(xs.copy(), params)[0]), lstm_steps(xs, params), params)

    def error(name: str, eps: float) -> float:
        def loss(value: np.ndarray) -> float:
            return np.sum(np.square(lstm_forward(xs.copy(), {**params, name: value})[0])) / 2

        estimate = np.asarray(numerical_gradient(loss, params[name].copy(), eps))
        gradient = np.asarray(exact[name])
        return np.abs(estimate - gradient).max() / np.abs(gradient).max()

    sizes = 10.0 ** np.arange(-12, 0)
    _, ax = plt.subplots(figsize=(8, 3.6), layout="constrained")
    for name in params:
        ax.loglog(sizes, [error(name, eps) for eps in sizes], ".-", label=name)
    ax.set_title(
        "Finite differences against your backward pass"
    )
    ax.set(xlabel="eps", ylabel="relative error")
    ax.legend()
    plt.show()


if grader.ready("lstm_gates", "lstm_forward", "lstm_backward", "numerical_gradient"):
    plot_gradient_check()

# %% [markdown]
# On the right, the two points are too far apart, and the error grows with $\varepsilon^2$. On the left they are
# so close that their difference is mostly rounding. In float64 the valley lies near $10^{-5}$, where the
# gradients agree to about ten digits. A wrong gradient of these parameters would level off well above that. The
# plot says nothing about the gradients of the inputs or of the initial state.
#
# ## Part 4. How far does a gradient travel?
#
# ### Question 6: `gradient_by_distance`
#
# A network can only learn that an early input matters if the gradient gets back to it. To measure that, let the
# loss be the sum of all the entries of the **last** hidden state. Work out which `dhs` that means, run the
# backward pass, and see how much arrives at the input $k$ steps before the end:
#
# $$L = \sum_{n,j} h_{T-1,n,j}, \qquad \text{size}_k = \frac{1}{N} \sum_{n=1}^{N} \lVert dx_{T-1-k,\,n} \rVert$$
#
# The norm is the Euclidean one, over the D inputs of sample $n$.
#
# **Shapes.** `backward` is a function: your `rnn_backward` or your `lstm_backward`. `steps` and `params` belong to
# the same network. Return (T,), with distance 0 first.

# %%
def gradient_by_distance(backward: Callable, steps: list, params: dict) -> np.ndarray:
    N, H = steps[0]["h"].shape
    # TODO: the gradient of this loss with respect to every h, of shape (N, T, H).
    dhs = ...
    # TODO: the gradient of the inputs, and its size at each distance.
    dxs = ...
    return ...

# %%
grader.check("gradient_by_distance")

# %% [markdown]
# Here are untrained networks on 101 steps of noise. The RNN's recurrent weights are scaled up, and the LSTM's
# forget gate is opened by adding to its bias. The vertical axis is logarithmic, so a straight line means that
# every step multiplies the gradient by the same factor.

# %%
def measure_distances(scales: list, forget_biases: list, seed: int = 0) -> tuple[dict, dict]:
    rng = np.random.default_rng(seed)
    xs = rng.normal(size=(16, 101, 4))
    rnn, lstm = new_params(rng, D=4, H=32, blocks=1), new_params(rng, D=4, H=32, blocks=4)
    by_scale, by_bias = {}, {}
    for scale in scales:
        params = {**rnn, "weight_hh": scale * rnn["weight_hh"]}
        by_scale[scale] = gradient_by_distance(rnn_backward, rnn_steps(xs, params), params)
    for bias in forget_biases:
        params = {**lstm, "bias_ih": lstm["bias_ih"] + np.repeat([0, bias, 0, 0], 32)}
        by_bias[bias] = gradient_by_distance(lstm_backward, lstm_steps(xs, params), params)
    return by_scale, by_bias


def plot_distances(by_scale: dict, by_bias: dict) -> None:
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4), sharey=True, layout="constrained")
    for ax, curves in ((left, by_scale), (right, by_bias)):
        for setting, sizes in curves.items():
            ax.semilogy(sizes, label=f"{setting}: {sizes[-1]:.0e}")
        ax.set_xlabel("distance k")
        ax.grid(alpha=0.3)
    left.set(title="RNN", ylabel="size of the gradient")
    left.legend(title="scale of U: size at 100")
    right.set(title="LSTM")
    right.legend(title="forget bias: size at 100")
    plt.show()


if grader.ready("lstm_gates", "lstm_forward", "rnn_backward", "lstm_backward", "gradient_by_distance"):
    plot_distances(*measure_distances(scales=[1, 2, 4, 8], forget_biases=[0, 1, 2, 5]))

# %% [markdown]
# The RNN's gradient **vanishes** or **explodes**, and only a narrow range of weights lies between the two.
# Now compare the LSTM's curves with those: first the one with no forget bias, and then the others.
# You will need these numbers for the written answer.
#
# ## Part 5. Training with your own gradients
#
# ### Question 7: `clip_gradients`
#
# One exploding gradient can throw the weights far from all that they have learnt. Clipping limits its length
# and keeps its direction. Treat **all the arrays together** as one long vector $v$, with the limit $\tau$:
#
# $$\lVert v \rVert = \sqrt{\textstyle\sum_j v_j^2}, \qquad
# v \leftarrow \begin{cases}
# v \cdot \tau / \lVert v \rVert & \text{if } \lVert v \rVert > \tau \\ v & \text{otherwise}
# \end{cases}$$
#
# **Shapes.** `grads` is a dict of arrays, with any keys and shapes, and `max_norm` is $\tau$. Return a dict with
# the same keys and shapes.

# %%
def clip_gradients(grads: dict, max_norm: float) -> dict[str, np.ndarray]:
    # TODO: the norm of all the arrays together, and the clipped gradients.
    norm = ...
    factor = ...
    return ...

# %%
grader.check("clip_gradients")

# %% [markdown]
# ### The recall task
#
# A network is shown one of four letters, then a **gap** of random digits, and must then say which letter it was.
# Guessing gets 25% right.
#
# ```text
# C 1 3 0 0 2 1 3 ... 2 0 1   ->   C
#   |<-------- gap -------->|
# ```
#
# The code below adds a softmax layer on the last hidden state, and updates the weights with Adam. Every gradient
# of the recurrent layer comes from your code. Each batch is new, so there is nothing to learn by heart.
#
# The LSTM starts with 5 added to its forget bias, so that it keeps what it holds, and 5 taken off its input bias, so
# that a hundred digits do not flood the cell. Nothing tells it that letters matter: it has to learn that. The
# three runs together take about 15 seconds.

# %%
def train_recall(network: str, gap: int, bias: float = 0, seed: int = 0, updates: int = 300) -> np.ndarray:
    rng = np.random.default_rng(seed)
    N, H = 32, 16
    if network == "RNN":
        run, backward, params = rnn_steps, rnn_backward, new_params(rng, D=8, H=H, blocks=1)
    else:
        run, backward, params = lstm_steps, lstm_backward, new_params(rng, D=8, H=H, blocks=4)
        params["bias_ih"] += np.repeat([-bias, bias, 0, 0], H)
    weights = {**params, "head": rng.uniform(-0.25, 0.25, (4, H))}
    means, squares = dict.fromkeys(weights, 0.0), dict.fromkeys(weights, 0.0)
    accuracy = np.zeros(updates)
    for update in range(updates):
        # Tokens 0 to 3 are the letters, and 4 to 7 the digits.
        letters = rng.integers(4, size=N)
        tokens = np.column_stack([letters, rng.integers(4, 8, (N, gap))])
        steps = run(np.eye(8)[tokens], params)
        h = steps[-1]["h"].copy()
        odds = np.exp(h @ weights["head"].T)
        accuracy[update] = np.mean(odds.argmax(axis=1) == letters)

        # Backward, from the cross-entropy loss.
        dlogits = (odds / odds.sum(axis=1, keepdims=True) - np.eye(4)[letters]) / N
        dhs = np.pad((dlogits @ weights["head"])[:, None], [(0, 0), (gap, 0), (0, 0)])
        grads = {**backward(dhs, steps, params), "head": dlogits.T @ h}
        grads = clip_gradients({name: np.array(grads[name]) for name in weights}, 1.0)
        grads = {name: np.asarray(grads[name]) for name in weights}

        # Adam. The arrays of params change too, as they are those of weights.
        rate = 0.01 * np.sqrt(1 - 0.999 ** (update + 1)) / (1 - 0.9 ** (update + 1))
        for name in weights:
            means[name] = 0.9 * means[name] + 0.1 * grads[name]
            squares[name] = 0.999 * squares[name] + 0.001 * np.square(grads[name])
            weights[name] -= rate * means[name] / (np.sqrt(squares[name]) + 1e-8)
    return accuracy


def plot_recall(trials: list, seed: int) -> None:
    _, ax = plt.subplots(figsize=(10, 3.8), layout="constrained")
    ax.axhline(25, color="grey", linestyle=":", label="guessing")
    for network, gap, bias in trials:
        percent = 100 * train_recall(network, gap, bias, seed).reshape(-1, 10).mean(axis=1)
        label = f"{network}, gap {gap}" + (
            f", bias {bias}" if network == "LSTM" else ""
        )
        ax.plot(10 * np.arange(1, len(percent) + 1), percent, label=f"{label}: {percent[-3:].mean():.0f}%")
    ax.set(xlabel="updates", ylabel="right (%)", ylim=(0, 105))
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


if grader.ready("lstm_gates", "lstm_forward", "rnn_backward", "lstm_backward", "clip_gradients"):
    # Each trial is (network, gap, bias). Afterwards, add ("LSTM", 100, 0), and try another seed.
    plot_recall([("RNN", 5, 0), ("RNN", 100, 0), ("LSTM", 100, 5)], seed=0)

# %% [markdown]
# The short gap is the control: it shows that your RNN can learn. Over the long gap it has the same code and the
# same task, so the cause lies elsewhere. With some seeds it stumbles on a part of the answer.
#
# ## Part 6. What have you learnt?
#
# Answer each question with one letter between quotes: `"a"`, `"b"`, `"c"` or `"d"`. Here the check only
# says whether you have answered. Whether you are right is decided after you hand in.
#
# ### Question 8: why can a gradient last for 100 steps in an LSTM?
#
# - **a.** The four blocks each send a gradient back, and their sum makes up for what is lost.
# - **b.** The slope of a sigmoid is larger than that of a tanh, so each step loses less of it.
# - **c.** The output gate hides the cell state, so the gradient skips the steps in between.
# - **d.** The path along the cell state only multiplies it by f, which can stay close to 1.

# %%
why_gradient_survives = ...

# %%
grader.check("why_gradient_survives")

# %% [markdown]
# ### Question 9: the RNN was trained with clipping. Why did that not rescue it?
#
# - **a.** The limit was too low: with a higher one, the letter's share of the gradient would grow.
# - **b.** One factor scales every step's share alike, so the letter's stays tiny beside the rest.
# - **c.** Clipping turns the gradient in another direction, which points away from the letter.
# - **d.** Clipping sets the smallest entries to zero, and the letter's share is among those.

# %%
why_clipping_fails = ...

# %%
grader.check("why_clipping_fails")

# %% [markdown]
# ## In your own words
#
# In four to six sentences, with numbers from your plots: by what factor does one step multiply the gradient, in
# the RNN and in the LSTM with no forget bias? How does that explain the recall experiment? What happened when you
# trained the LSTM with bias 0, and what does that say about the claim that "LSTMs solve the vanishing gradient"?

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

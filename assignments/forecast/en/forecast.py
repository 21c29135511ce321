# %% [markdown]
# # Forecasting the weather, and a share price
#
# How warm will it be tomorrow? An LSTM that answers this takes ten lines. The hard part is an experiment
# that you can believe: it is easy to let the future leak into training, and easy to admire a forecast that
# is worse than no model at all.
#
# You will build the whole pipeline, from four years of Seattle's
# weather to a trained model, and hold it against the simplest rival there is.
# Then you will try the same code on a share price.
#
# **How to work**
#
# 1. Run the cells in order, starting with the set-up cell below. You need NumPy, Matplotlib and torch, but
#    no GPU and no download.
# 2. At each `TODO`, replace `...` with your answer. Keep the names of the functions and the order of
#    their arguments. You may add lines and helper functions.
# 3. Run the `grader.check` cell under your answer. If something is wrong, it says what and where.
# 4. Before you hand in, run the last cell.
#
# Your work is marked on other data and sizes too, so each answer must work from its arguments alone.
# The marking has NumPy, torch, SciPy, pandas, scikit-learn, tqdm and Python's own modules. An answer that
# needs another library may not run there.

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
import torch
from torch import nn

from lstmcheck.viewer import View, view

# Models this small train fastest on one thread.
torch.set_num_threads(1)

# %% [markdown]
# ## Part 1. From a series to examples
#
# A **series** is an array with one row for each day, oldest first, and one column for each feature. Ours
# has the highest and the lowest temperature, the precipitation and the wind (measured by NOAA; public
# domain). **Column 0 is always the one to forecast**: here, the day's highest temperature.
#
# The last year, 2015, is kept for the test. Nothing that the model learns from may depend on it.
#
# | Letter | Counts |
# |---|---|
# | n | the days of a series |
# | D | the features of one day |
# | T | the days in one window |
# | N | the windows |
# | H | the hidden units |

# %%
def load_series(name: str) -> tuple[np.ndarray, np.ndarray]:
    table = np.loadtxt(grader.data(name), dtype=str, delimiter=",", skiprows=1)
    return table[:, 0].astype("datetime64[D]"), table[:, 1:].astype(float)


def plot_split(dates: np.ndarray, series: np.ndarray, n_test: int, unit: str) -> None:
    _, axes = plt.subplots(figsize=(10, 2.8), layout="constrained")
    axes.plot(dates[:-n_test], series[:-n_test, 0], lw=0.8, label="training")
    axes.plot(dates[-n_test:], series[-n_test:, 0], lw=0.8, label="test")
    axes.set(ylabel=unit)
    axes.legend(loc="lower right", ncols=2)
    plt.show()


WEATHER_TEST_DAYS = 365
weather_dates, weather = load_series("seattle-weather.csv")
print("(n, D) =", weather.shape)
plot_split(weather_dates, weather, WEATHER_TEST_DAYS, "°C")

# %% [markdown]
# ### Question 1: `make_windows`
#
# One long series becomes many examples when you slide a **window** of T days along it, a day at a time.
# The target is column 0 of the day *after* the window:
#
# $$X_j = (v_j, \dots, v_{j+T-1}) \qquad y_j = v_{j+T,\,0}$$
#
# With T = 3, the days 20, 22, 21, 23, 26 give two examples: (20, 22, 21) with the target 23, and
# (22, 21, 23) with the target 26. The last day of the series is the last target.
#
# **Shapes.** `series` is (n, D), and `length` is T. Return `xs`, (N, T, D), and `ys`, (N,), oldest first.

# %%
def make_windows(series: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
    # TODO: every window that has a day after it, and that day's column 0.
    xs = ...
    ys = ...
    return xs, ys

# %%
grader.check("make_windows")

# %% [markdown]
# ### Question 2: `split_in_time`
#
# A test should imitate real use, in which the future is unknown. Neighbouring windows share all but one of
# their days, so a random split, right as it is for photographs, would put near-copies of the test data into
# training. Split **in time**: the last `n_test` examples are the test, and all those before them are for
# training.
#
# **Shapes.** `xs` is (N, T, D) and `ys` is (N,), oldest first. Return a dict with the keys `"x_train"`,
# `"y_train"`, `"x_test"` and `"y_test"`. The test examples stay in order. The training examples may come in
# any order, each with its own target.

# %%
def split_in_time(xs: np.ndarray, ys: np.ndarray, n_test: int) -> dict[str, np.ndarray]:
    # TODO: the earlier examples for training, and the last n_test for the test.
    x_train, y_train = ...
    x_test, y_test = ...
    return {"x_train": x_train, "y_train": y_train, "x_test": x_test, "y_test": y_test}

# %%
grader.check("split_in_time")

# %% [markdown]
# ### Question 3: `fit_scaler`
#
# An input of 30 pushes a sigmoid to where it has almost no slope, and millimetres of rain have nothing in common
# with degrees. So each feature is **standardised** with its own mean $\mu$ and standard deviation $s$:
#
# $$\mu = \frac{1}{n} \sum_t v_t \qquad s = \sqrt{\frac{1}{n} \sum_t (v_t - \mu)^2} \qquad
# v' = \frac{v - \mu}{s}$$
#
# This function only measures $\mu$ and $s$, on whichever days it is given.
#
# **Shapes.** `days` is (n, D). Return `mean` and `std`, each (D,).

# %%
def fit_scaler(days: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # TODO: the mean and the standard deviation of each feature.
    return ...

# %%
grader.check("fit_scaler")

# %% [markdown]
# ### Question 4: `prepare`
#
# Now join the three. Each is harmless alone, but in the wrong order they **leak**: the test period
# influences training, and the score can look better than the model is. An answer that leaks gets no part marks.
# Two rules prevent it.
#
# 1. $\mu$ and $s$ come from the training days only: all but the last `n_test` days.
# 2. That one scaler is applied to everything: training and test, windows and targets.
#
# Each of the last `n_test` days is a test target. The first test windows therefore reach back into the
# training days, and that is fine: yesterday is known when you forecast tomorrow.
#
# The check looks for leaks as you can in any project: **it changes the future, and sees whether your training
# data changes.** That cannot reveal a setting that you chose by its score on the
# test: see Part 4.
#
# **Shapes.** `series` is (n, D), in real units. Return the dict of `split_in_time`, standardised, with two
# more keys: `"mean"` and `"std"`, each (D,).

# %%
def prepare(series: np.ndarray, length: int, n_test: int) -> dict[str, np.ndarray]:
    # TODO: fit the scaler. On which days?
    mean, std = ...
    # TODO: standardise, cut into windows, and split.
    parts = ...
    return {**parts, "mean": mean, "std": std}

# %%
grader.check("prepare")

# %% [markdown]
# ## Part 2. The score to beat
#
# ### Question 5: `same_as_today`
#
# Is an error of two degrees good? A number means nothing until you know what no model at all would score.
# The simplest forecast says that tomorrow will be the **same as today**, the last day of the window:
#
# $$\hat{y}_j = X_{j,\,T-1,\,0}$$
#
# **Shapes.** `xs` is (N, T, D). Return (N,).

# %%
def same_as_today(xs: np.ndarray) -> np.ndarray:
    # TODO: one forecast for each window.
    return ...

# %%
grader.check("same_as_today")

# %% [markdown]
# ### Question 6: `mae`
#
# The **mean absolute error** is in the units of the forecast, so anybody can read it: "on an average day we
# are two degrees off".
#
# $$\text{MAE} = \frac{1}{N} \sum_j \lvert \hat{y}_j - y_j \rvert$$
#
# **Shapes.** `predictions` and `targets` are NumPy arrays, each (N,). Return one number.

# %%
def mae(predictions: np.ndarray, targets: np.ndarray) -> float:
    # TODO: the mean absolute error.
    return ...

# %%
grader.check("mae")

# %%
def as_array(values: np.ndarray | torch.Tensor | list) -> np.ndarray:
    return np.array(values.tolist() if isinstance(values, torch.Tensor) else values, dtype=float)


def prepared(series: np.ndarray, length: int, n_test: int) -> dict[str, np.ndarray]:
    data = prepare(series.copy(), length, n_test)
    return {name: as_array(data[name]) for name in ("x_train", "y_train", "x_test", "y_test", "mean", "std")}


def baseline_error(series: np.ndarray, n_test: int) -> float:
    windows, targets = map(as_array, make_windows(series[-n_test - 1 :].copy(), 1))
    return float(mae(as_array(same_as_today(windows)), targets))


if grader.ready("make_windows", "same_as_today", "mae"):
    print(
        "Same as today, in 2015:",
        f"MAE {baseline_error(weather, WEATHER_TEST_DAYS):.2f} °C",
    )

# %% [markdown]
# ## Part 3. The model
#
# ### Question 7: `Forecaster`
#
# The model is **many-to-one**: an LSTM reads the T days, and a linear **head** turns its last hidden state,
# the only one that has seen the whole window, into one number.
#
# $$\hat{y} = h_{T-1} \, w^\top + b$$
#
# Use one `nn.LSTM` layer and one `nn.Linear`, with no activation around the head: a temperature is not
# confined to the range of a sigmoid. Every window starts from zero states, which is torch's default.
# You may add dropout, but no other layer.
#
# | Stage | Shape |
# |---|---|
# | the windows, `xs` | (N, T, D) |
# | the first result of `nn.LSTM`: h at every step | (N, T, H) |
# | h at the last step | (N, H) |
# | the head's output | (N, 1) |
# | what `forward` returns | (N,) |
#
# Look up `nn.LSTM` in torch's documentation: by default it does *not* take the batch first. The check puts
# its own weights into your layers, whatever you name them, and compares the results.

# %%
class Forecaster(nn.Module):
    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        # TODO: the two layers.
        self.lstm = ...
        self.head = ...

    def forward(self, xs: torch.Tensor) -> torch.Tensor:
        # TODO: read the windows, and give one number for each.
        return ...

# %%
grader.check("Forecaster")

# %% [markdown]
# ### Question 8: `train`
#
# Training lowers the mean squared error, by small steps against its gradient:
#
# $$L = \frac{1}{N} \sum_j (\hat{y}_j - y_j)^2$$
#
# Make one optimiser, before the loops. Give it the learning rate `lr`; `torch.optim.Adam` works well. An
# **epoch** is one pass over the training examples, in a fresh random order (`torch.randperm`),
# `batch_size` at a time. For each batch:
#
# 1. **clear** the old gradients, because torch adds new ones to whatever is there;
# 2. **predict**, and compute the loss;
# 3. **backpropagate**;
# 4. **update** the parameters.
#
# **Shapes.** `xs`, (N, T, D), and `ys`, (N,), are float32 tensors. Train `model` itself, not a copy. Return a
# list with each epoch's mean loss, as you measured it.
#
# **Marking.** The check runs your loop for about 200 batches of made-up data, watches what it does, and tests
# the trained model on new windows. It costs marks to use a rate or a batch size other than the given one, to
# keep one order for every epoch, or to run fewer than `epochs` epochs, so use no early stopping. Any
# optimiser that learns in that time will do, and any loss that grows with the error. You may drop a last,
# short batch, or hold out up to a quarter of the examples for validation. It has 15 seconds of CPU time, many
# times what it needs.

# %%
def train(
    model: nn.Module, xs: torch.Tensor, ys: torch.Tensor, epochs: int, batch_size: int, lr: float = 0.01
) -> list[float]:
    # TODO: the optimiser.
    optimizer = ...
    losses = []
    for _ in range(epochs):
        # TODO: go through the examples in batches, with the four steps for each.
        mean_loss = ...
        losses.append(mean_loss)
    return losses

# %%
grader.check("train")

# %%
def plot_learning() -> None:
    data = prepared(weather, 7, WEATHER_TEST_DAYS)
    examples = [torch.tensor(data[name], dtype=torch.float32) for name in ("x_train", "y_train")]
    _, axes = plt.subplots(figsize=(6, 3.2), layout="constrained")
    for size in (32, 128):
        torch.manual_seed(0)
        losses = train(Forecaster(4, 25), examples[0], examples[1], 10, size)
        axes.plot(
            range(1, len(losses) + 1), [float(loss) for loss in losses], ".-", label=f"batch_size = {size}"
        )
    axes.set(xlabel="epoch", ylabel="training loss", ylim=(0, None))
    axes.legend()
    plt.show()


if grader.ready("prepare", "Forecaster", "train"):
    plot_learning()

# %% [markdown]
# Smaller batches make more updates in an epoch, so the loss falls sooner. It then levels off well above
# zero, because much of tomorrow's weather is simply not in the window.
#
# ### Question 9: `forecast`
#
# Put it together: make a new `Forecaster`, `train` it, and predict the test windows. The model works in
# standardised units, so turn its output $\hat{y}'$ back into real ones, with the scaler of column 0:
#
# $$\hat{y} = \mu_0 + s_0 \, \hat{y}'$$
#
# **Shapes.** `data` is a dict as `prepare` gives it, but the check leaves out `"y_test"`: a forecast cannot
# know the answers. Return the predictions, a NumPy array with one number for each test window, and the
# trained model. Set no seed in your answers, because the experiments choose their own. Call `model.eval()`
# before you predict: it switches off dropout, if the model has any.
#
# **Marking.** On made-up data, your predictions must clearly beat both "same as today" and any constant.
# `hidden_size`, `epochs` and `batch_size` must each have their effect. It too has 15 seconds of CPU time.

# %%
def forecast(data: dict, hidden_size: int, epochs: int, batch_size: int) -> tuple[np.ndarray, nn.Module]:
    x_train = torch.tensor(data["x_train"], dtype=torch.float32)
    y_train = torch.tensor(data["y_train"], dtype=torch.float32)
    x_test = torch.tensor(data["x_test"], dtype=torch.float32)
    # TODO: make a model for these windows, and train it.
    model = ...
    # TODO: predict the test windows (under torch.no_grad()), and go back to real units.
    predictions = ...
    return predictions, model

# %%
grader.check("forecast")

# %% [markdown]
# ## Part 4. Experiments on the weather
#
# All the code is written. First, one model on 2015, a year that it has never seen.

# %%
PIPELINE = ("make_windows", "prepare", "same_as_today", "mae", "forecast")


def run(
    series: np.ndarray, n_test: int, length: int = 7, units: int = 25, batch: int = 128, seed: int = 0
) -> tuple[np.ndarray, nn.Module]:
    torch.manual_seed(seed)
    predictions, model = forecast(prepared(series, length, n_test), units, 10, batch)
    return as_array(predictions).ravel(), model


def plot_forecast(
    dates: np.ndarray, series: np.ndarray, predictions: np.ndarray, unit: str, last: int
) -> None:
    _, axes = plt.subplots(figsize=(10, 3.2), layout="constrained")
    axes.plot(dates[-last:], series[-last:, 0], "k", lw=1, label="what happened")
    axes.plot(dates[-last:], predictions[-last:], "C1", lw=1.3, label="your LSTM")
    axes.set(ylabel=unit)
    axes.legend()
    plt.show()


if grader.ready(*PIPELINE):
    plot_forecast(weather_dates, weather, run(weather, WEATHER_TEST_DAYS)[0], "°C", WEATHER_TEST_DAYS)

# %% [markdown]
# ### Does a longer window help? A larger model? A smaller batch?
#
# One run cannot tell, because the starting weights and the order of the batches are random. So each setting
# is run with five seeds, and each dot below is one run. **A difference that is smaller than the spread of
# the dots is not a finding.** The cell trains 50 models, which takes about half a minute.

# %%
def errors_over_seeds(series: np.ndarray, n_test: int, **setting: int) -> np.ndarray:
    runs = [run(series, n_test, seed=seed, **setting) for seed in range(5)]
    errors = np.array([float(mae(predictions, series[-n_test:, 0].copy())) for predictions, _ in runs])
    label = ", ".join(f"{name} = {value}" for name, value in setting.items())
    print(f"LSTM, {label:28} MAE {errors.mean():.2f}  ({errors.min():.2f} - {errors.max():.2f})")
    return errors


def compare_settings() -> None:
    baseline = baseline_error(weather, WEATHER_TEST_DAYS)
    print("same as today".ljust(34), f"MAE {baseline:.2f}")
    _, (left, right) = plt.subplots(
        1, 2, figsize=(10, 3.8), sharey=True, width_ratios=(1, 2.5), layout="constrained"
    )
    for place, length in enumerate((3, 7)):
        left.plot([place] * 5, errors_over_seeds(weather, WEATHER_TEST_DAYS, length=length), "C1o", alpha=0.6)
    left.set_xticks(range(2), ["3", "7"])
    left.set(xlabel="days in a window", ylabel="MAE (°C)", xlim=(-0.6, 1.6))

    sizes = (10, 25, 50, 100)
    for shift, batch in ((-0.1, 32), (0.1, 128)):
        errors = [errors_over_seeds(weather, WEATHER_TEST_DAYS, units=units, batch=batch) for units in sizes]
        places = np.repeat(range(len(sizes)), 5) + shift
        right.plot(places, np.concatenate(errors), "o", alpha=0.6, label=f"batch_size = {batch}")
    right.set_xticks(range(len(sizes)), map(str, sizes))
    right.set(xlabel="hidden units (7 days)")
    for axes in (left, right):
        axes.axhline(baseline, color="k", ls="--", label="same as today")
    right.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


if grader.ready(*PIPELINE):
    compare_settings()

# %% [markdown]
# These runs describe; they may not choose. If you picked the best dot and reported its error, 2015 would
# have influenced the model after all. To choose a setting, hold out the end of the *training* days as a
# validation period, and use the test once.
#
# ### A look inside
#
# Below, your own model reads the last twenty windows of July 2015. The heat map shows one gate or state for
# every unit and day. Hover over a prediction to see how much each day affected it. How far back does the
# model really look? Does that agree with what 3 against 7 days
# showed? The same page is saved as `inside.html`.

# %%
def look_inside() -> View | None:
    _, model = run(weather, WEATHER_TEST_DAYS)
    if not any(isinstance(layer, nn.LSTM) for layer in model.modules()):
        print("The viewer needs a model with an nn.LSTM.")
        return None
    data = prepared(weather, 7, WEATHER_TEST_DAYS)
    july = np.arange(192, 212)
    target_days = weather_dates[-WEATHER_TEST_DAYS:][july]
    inside = view(
        model,
        torch.tensor(data["x_test"][july], dtype=torch.float32),
        tokens=[[str(day - back)[5:] for back in range(7, 0, -1)] for day in target_days],
        unscale=lambda output: output * data["std"][0] + data["mean"][0],
        lang="en",
    )
    inside.save("inside.html")
    return inside


look_inside() if grader.ready(*PIPELINE) else None

# %% [markdown]
# ## Part 5. Getting rich
#
# The same code, on Microsoft's daily share price (from Quandl WIKI Prices; public domain). It trains on 2008
# to 2011, and forecasts each trading day of 2012. Look at the second plot before you read on. Would you
# invest in this model?

# %%
PRICE_TEST_DAYS = 250
price_dates, prices = load_series("msft.csv")
plot_split(price_dates, prices, PRICE_TEST_DAYS, "USD")

if grader.ready(*PIPELINE):
    plot_forecast(price_dates, prices, run(prices, PRICE_TEST_DAYS, batch=32)[0], "USD", PRICE_TEST_DAYS)

# %% [markdown]
# It seems to follow every turn. Now ask the baseline, count how often the model calls the direction of
# tomorrow's move, and look closer.

# %%
def judge_prices() -> None:
    baseline = baseline_error(prices, PRICE_TEST_DAYS)
    print("same as today".ljust(34), f"MAE {baseline:.2f}")
    errors_over_seeds(prices, PRICE_TEST_DAYS, batch=32)

    predictions, _ = run(prices, PRICE_TEST_DAYS, batch=32)
    today, tomorrow = prices[-PRICE_TEST_DAYS - 1 : -1, 0], prices[-PRICE_TEST_DAYS:, 0]
    calls = {
        "LSTM": predictions > today,
        "always up": True,
        "always down": False,
    }
    print("\nDays on which up or down is called right:")
    for caller, says_up in calls.items():
        print(f"{caller:34} {np.mean(says_up == (tomorrow > today)):.0%}")
    plot_forecast(price_dates, prices, predictions, "USD", 40)


if grader.ready(*PIPELINE):
    judge_prices()

# %% [markdown]
# In the close-up, pick a few sharp turns of the price, and note the day on which the forecast makes each. To
# judge the calls of direction, know that a coin that is tossed 250 times often scores anything from 44% to 56%.
#
# ## In your own words
#
# In five to eight sentences, with numbers from your runs: by how much does the LSTM beat "same as today" on
# the weather? Which of the window, the hidden size and the batch size made a difference larger than the
# spread between seeds? Why does the share price forecast look so good and still lose, and what would you ask
# of somebody who showed you such a plot?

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

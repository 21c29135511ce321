"""Made-up wrong answers. Each cell goes after the reference answers; its header says what it must be told."""


# %% make_windows last-window-dropped: the tutorials' extra minus one
def make_windows(series, length):
    starts = range(len(series) - length - 1)
    return np.array([series[i : i + length] for i in starts]), np.array(
        [series[i + length, 0] for i in starts]
    )


# %% make_windows target-in-window: the window's last day
def make_windows(series, length):
    starts = range(len(series) - length)
    return np.array([series[i : i + length] for i in starts]), np.array(
        [series[i + length - 1, 0] for i in starts]
    )


# %% make_windows target-in-window: every window, with its own last day
def make_windows(series, length):
    starts = range(len(series) - length + 1)
    return np.array([series[i : i + length] for i in starts]), np.array(
        [series[i + length - 1, 0] for i in starts]
    )


# %% make_windows target-in-window: a window one day too long
def make_windows(series, length):
    starts = range(len(series) - length)
    return np.array([series[i : i + length + 1] for i in starts]), np.array(
        [series[i + length, 0] for i in starts]
    )


# %% make_windows target-too-late: the day after tomorrow
def make_windows(series, length):
    starts = range(len(series) - length - 1)
    return np.array([series[i : i + length] for i in starts]), np.array(
        [series[i + length + 1, 0] for i in starts]
    )


# %% make_windows first-window-dropped: counting from 1
def make_windows(series, length):
    starts = range(1, len(series) - length)
    return np.array([series[i : i + length] for i in starts]), np.array(
        [series[i + length, 0] for i in starts]
    )


# %% make_windows window-too-short: an inclusive slice
def make_windows(series, length):
    starts = range(len(series) - length)
    return np.array([series[i : i + length - 1] for i in starts]), np.array(
        [series[i + length, 0] for i in starts]
    )


# %% make_windows windows-not-overlapping: chunks
def make_windows(series, length):
    starts = range(0, len(series) - length, length)
    return np.array([series[i : i + length] for i in starts]), np.array(
        [series[i + length, 0] for i in starts]
    )


# %% make_windows wrong-column: the last column, as in a table of labels
def make_windows(series, length):
    starts = range(len(series) - length)
    return np.array([series[i : i + length] for i in starts]), np.array(
        [series[i + length, -1] for i in starts]
    )


# %% make_windows wrong-column last-window-dropped: a tutorial for one feature
def make_windows(series, length):
    starts = range(len(series) - length - 1)
    return np.array([series[i : i + length] for i in starts]), np.array([series[i + length] for i in starts])


# %% make_windows extra-axis: a column of targets
def make_windows(series, length):
    starts = range(len(series) - length)
    return np.array([series[i : i + length] for i in starts]), np.array(
        [series[i + length, :1] for i in starts]
    )


# %% make_windows time-axis-last: a sliding view as it comes
def make_windows(series, length):
    return np.lib.stride_tricks.sliding_window_view(series, length, axis=0)[:-1], series[length:, 0]


# %% make_windows: a reshape for a transpose
def make_windows(series, length):
    views = np.lib.stride_tricks.sliding_window_view(series, length, axis=0)[:-1]
    return views.reshape(len(views), length, -1), series[length:, 0]


# %% make_windows shuffled-then-split: windows returned shuffled
def make_windows(series, length):
    starts = np.random.permutation(len(series) - length)
    return np.array([series[i : i + length] for i in starts]), series[starts + length, 0]


# %% make_windows rows-shuffled: the series shuffled in place
def make_windows(series, length):
    np.random.shuffle(series)
    return np.array([series[i : i + length] for i in range(len(series) - length)]), series[length:, 0]


# %% split_in_time shuffled-then-split: a random split
def split_in_time(xs, ys, n_test):
    order = np.random.default_rng(42).permutation(len(xs))
    return dict(
        x_train=xs[order[:-n_test]],
        y_train=ys[order[:-n_test]],
        x_test=xs[order[-n_test:]],
        y_test=ys[order[-n_test:]],
    )


# %% split_in_time shuffled-then-split: a random mask, which keeps the order
def split_in_time(xs, ys, n_test):
    test = np.isin(range(len(xs)), np.random.default_rng().choice(len(xs), n_test, replace=False))
    return dict(x_train=xs[~test], y_train=ys[~test], x_test=xs[test], y_test=ys[test])


# %% split_in_time pairs-broken: only the windows shuffled
def split_in_time(xs, ys, n_test):
    order = np.random.permutation(len(xs) - n_test)
    return dict(x_train=xs[order], y_train=ys[:-n_test], x_test=xs[-n_test:], y_test=ys[-n_test:])


# %% split_in_time test-first: the first examples as the test
def split_in_time(xs, ys, n_test):
    return dict(x_train=xs[n_test:], y_train=ys[n_test:], x_test=xs[:n_test], y_test=ys[:n_test])


# %% split_in_time split-sizes-exchanged: a lost minus sign
def split_in_time(xs, ys, n_test):
    return dict(x_train=xs[:n_test], y_train=ys[:n_test], x_test=xs[n_test:], y_test=ys[n_test:])


# %% split_in_time test-in-training: everything for training
def split_in_time(xs, ys, n_test):
    return dict(x_train=xs[:], y_train=ys[:], x_test=xs[-n_test:], y_test=ys[-n_test:])


# %% split_in_time test-in-training: one too many
def split_in_time(xs, ys, n_test):
    return dict(
        x_train=xs[: -n_test + 1], y_train=ys[: -n_test + 1], x_test=xs[-n_test:], y_test=ys[-n_test:]
    )


# %% split_in_time test-size-ignored: always 80 to 20
def split_in_time(xs, ys, n_test):
    cut = int(0.8 * len(xs))
    return dict(x_train=xs[:cut], y_train=ys[:cut], x_test=xs[cut:], y_test=ys[cut:])


# %% fit_scaler scaler-axis: no axis
def fit_scaler(days):
    return days.mean(), days.std()


# %% fit_scaler scaler-axis: axis 1
def fit_scaler(days):
    return days.mean(axis=1), days.std(axis=1)


# %% fit_scaler variance-for-std: no root
def fit_scaler(days):
    return days.mean(0), ((days - days.mean(0)) ** 2).mean(0)


# %% fit_scaler min-max-scaler: the other scaler
def fit_scaler(days):
    return days.min(0), days.max(0) - days.min(0)


# %% fit_scaler scaler-swapped: torch's order
def fit_scaler(days):
    return torch.std_mean(torch.tensor(days), dim=0, correction=0)


# %% prepare scaler-sees-future: fitted before the split
def prepare(series, length, n_test):
    mean, std = fit_scaler(series)
    data = split_in_time(*make_windows((series - mean) / std, length), n_test)
    return {**data, "mean": mean, "std": std}


# %% prepare scaler-sees-future: one test day included
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[: -n_test + 1])
    data = split_in_time(*make_windows((series - mean) / std, length), n_test)
    return {**data, "mean": mean, "std": std}


# %% prepare scaler-sees-future: fitted on the test days
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[-n_test:])
    data = split_in_time(*make_windows((series - mean) / std, length), n_test)
    return {**data, "mean": mean, "std": std}


# %% prepare scaler-refitted: each period with its own scaler
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[:-n_test])
    test_mean, test_std = fit_scaler(series[-n_test:])
    scaled = np.vstack([(series[:-n_test] - mean) / std, (series[-n_test:] - test_mean) / test_std])
    data = split_in_time(*make_windows(scaled, length), n_test)
    return {**data, "mean": mean, "std": std}


# %% prepare scaler-refitted: fit and transform, twice
def prepare(series, length, n_test):
    data = {}
    for part, days in (("train", series[:-n_test]), ("test", series[-n_test - length :])):
        mean, std = fit_scaler(days)
        data["x_" + part], data["y_" + part] = make_windows((days - mean) / std, length)
    return {**data, "mean": mean, "std": std}


# %% prepare shuffled-then-split: shuffled on the way to the split
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[:-n_test])
    xs, ys = make_windows((series - mean) / std, length)
    order = np.random.permutation(len(xs))
    data = split_in_time(xs[order], ys[order], n_test)
    return {**data, "mean": mean, "std": std}


# %% prepare shuffled-then-split scaler-sees-future: scale everything, then split at random
def prepare(series, length, n_test):
    mean, std = fit_scaler(series)
    xs, ys = make_windows((series - mean) / std, length)
    order = np.random.permutation(len(xs))
    data = split_in_time(xs[order], ys[order], n_test)
    return {**data, "mean": mean, "std": std}


# %% prepare rows-shuffled: the series shuffled first
def prepare(series, length, n_test):
    series = np.random.permutation(series)
    mean, std = fit_scaler(series[:-n_test])
    data = split_in_time(*make_windows((series - mean) / std, length), n_test)
    return {**data, "mean": mean, "std": std}


# %% prepare rows-shuffled: only the training days shuffled
def prepare(series, length, n_test):
    np.random.shuffle(series[:-n_test])
    mean, std = fit_scaler(series[:-n_test])
    scaled = (series - mean) / std
    data = split_in_time(*make_windows(scaled, length), n_test)
    return {**data, "mean": mean, "std": std}


# %% prepare not-standardised: the scaler is never applied
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[:-n_test])
    data = split_in_time(*make_windows(series, length), n_test)
    return {**data, "mean": mean, "std": std}


# %% prepare not-standardised: the targets from the raw series
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[:-n_test])
    xs, _ = make_windows((series - mean) / std, length)
    data = split_in_time(xs, series[length:, 0], n_test)
    return {**data, "mean": mean, "std": std}


# %% prepare scaler-on-first-days: the scaler's slice without its minus
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[:n_test])
    return dict(split_in_time(*make_windows((series - mean) / std, length), n_test), mean=mean, std=std)


# %% prepare scaling-brackets: no brackets
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[:-n_test])
    data = split_in_time(*make_windows(series - mean / std, length), n_test)
    return {**data, "mean": mean, "std": std}


# %% prepare test-windows-lost: each period windowed by itself
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[:-n_test])
    data = {}
    for part, days in (("train", series[:-n_test]), ("test", series[-n_test:])):
        data["x_" + part], data["y_" + part] = make_windows((days - mean) / std, length)
    return {**data, "mean": mean, "std": std}


# %% prepare last-window-dropped: its own loop
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[:-n_test])
    z, starts = (series - mean) / std, np.arange(len(series) - length - 1)
    data = split_in_time(np.array([z[i : i + length] for i in starts]), z[starts + length, 0], n_test)
    return {**data, "mean": mean, "std": std}


# %% same_as_today wrong-day: the first day
def same_as_today(xs):
    return xs[:, 0, 0]


# %% same_as_today wrong-day: the mean
def same_as_today(xs):
    return xs[:, :, 0].mean(axis=1)


# %% same_as_today wrong-day: the last window
def same_as_today(xs):
    return xs[-1, :, 0]


# %% same_as_today wrong-column: every feature
def same_as_today(xs):
    return xs[:, -1]


# %% mae errors-cancel: no absolute value
def mae(predictions, targets):
    return np.mean(predictions - targets)


# %% mae errors-cancel: the absolute value last
def mae(predictions, targets):
    return abs(np.mean(predictions - targets))


# %% mae squared-error: the RMSE
def mae(predictions, targets):
    return np.sqrt(np.mean((predictions - targets) ** 2))


# %% mae error-summed: no mean
def mae(predictions, targets):
    return np.abs(predictions - targets).sum()


# %% make_windows window-too-short: the target cut from the window
def make_windows(series, length):
    cuts = np.stack([series[j : j + length] for j in range(len(series) - length)])
    return cuts[:, :-1], cuts[:, -1, 0]

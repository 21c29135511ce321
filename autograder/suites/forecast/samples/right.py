"""Made-up right answers. Each cell goes after the reference answers, and must get full marks."""


# %% windows from a loop and lists
def make_windows(data, window):
    X, y = [], []
    for end in range(window, len(data)):
        X.append(data[end - window : end])
        y.append(data[end][0])
    return np.array(X), np.array(y)


# %% windows from a sliding view, in float32
def make_windows(series, length):
    views = np.lib.stride_tricks.sliding_window_view(series.astype(np.float32), length, axis=0)
    return [views[:-1].transpose(0, 2, 1), series[length:, 0].astype(np.float32)]


# %% the training windows shuffled after the split
def split_in_time(xs, ys, n_test):
    cut = len(xs) - n_test
    order = np.random.permutation(cut)
    return dict(x_train=xs[order], y_train=ys[order], x_test=xs[cut:], y_test=ys[cut:])


# %% the training windows shuffled in prepare, with an unseeded generator
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[: len(series) - n_test])
    data = split_in_time(*make_windows((series - mean) / std, length), n_test)
    order = np.random.default_rng().permutation(len(data["y_train"]))
    data["x_train"], data["y_train"] = data["x_train"][order], data["y_train"][order]
    data.update(mean=mean, std=std)
    return data


# %% the scaler fitted on the training windows, and applied after the split
def prepare(series, length, n_test):
    data = split_in_time(*make_windows(series, length), n_test)
    mean, std = fit_scaler(data["x_train"].reshape(-1, series.shape[1]))
    scaled = {k: (v - mean) / std if k[0] == "x" else (v - mean[0]) / std[0] for k, v in data.items()}
    return {**scaled, "mean": mean, "std": std}


# %% the series split first, in place, with the test reaching back
def prepare(series, length, n_test):
    mean, std = series[:-n_test].mean(0), series[:-n_test].std(0) + 1e-8
    series -= mean
    series /= std
    x_train, y_train = make_windows(series[:-n_test], length)
    x_test, y_test = make_windows(series[-n_test - length :], length)
    return dict(x_train=x_train, y_train=y_train, x_test=x_test, y_test=y_test, mean=mean, std=std)


# %% torch's standard deviation, which divides by n - 1
def fit_scaler(days):
    values = torch.tensor(days)
    return values.mean(0).numpy(), values.std(0).numpy()


# %% a guard for a constant feature, and scalar loops
def fit_scaler(days):
    std = np.sqrt(((days - days.mean(0)) ** 2).sum(0) / len(days))
    return days.sum(0) / len(days), np.where(std == 0, 1, std)


def same_as_today(xs):
    return [window[-1][0] for window in xs]


mae = lambda a, b: sum(abs(p - t) for p, t in zip(a, b)) / len(a)


# %% h_n, other names, and a Sequential head
class Forecaster(nn.Module):
    def __init__(self, n_in, n_hidden):
        super(Forecaster, self).__init__()
        self.out = nn.Sequential(nn.Linear(n_hidden, 1), nn.Flatten(0))
        self.rnn = nn.LSTM(input_size=n_in, hidden_size=n_hidden, batch_first=True)

    def forward(self, x):
        _, (h_n, c_n) = self.rnn(x)
        return self.out(h_n[-1])


# %% explicit zero states, more arguments, dropout, and a bare squeeze
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size, num_layers=1, output_size=1):
        super().__init__()
        self.hidden_size, self.num_layers = hidden_size, num_layers
        self.lstm = nn.LSTM(input_size, hidden_size, num_layers, batch_first=True)
        self.fc = nn.Sequential(nn.Dropout(0.2), nn.Linear(hidden_size, output_size))

    def forward(self, x):
        h0 = torch.zeros(self.num_layers, x.size(0), self.hidden_size).to(x.device)
        out, _ = self.lstm(x, (h0, h0.clone()))
        return self.fc(out[:, -1, :]).squeeze()


# %% time first, and a head of bare parameters
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size)
        self.w = nn.Parameter(torch.randn(hidden_size) / hidden_size**0.5)
        self.b = nn.Parameter(torch.tensor(0.0))

    def forward(self, xs):
        return self.lstm(xs.permute(1, 0, 2))[0][-1] @ self.w + self.b


# %% an LSTMCell in a loop
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.layers = nn.ModuleDict(
            {"cell": nn.LSTMCell(input_size, hidden_size), "fc": nn.Linear(hidden_size, 1)}
        )

    def forward(self, xs):
        state = None
        for x in xs.unbind(1):
            state = self.layers["cell"](x, state)
        return self.layers["fc"](state[0]).view(-1)


# %% a state that the loop resets through the model's own method
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm, self.fc = nn.LSTM(input_size, hidden_size, batch_first=True), nn.Linear(hidden_size, 1)

    def zeros(self, n):
        return torch.zeros(1, n, self.lstm.hidden_size), torch.zeros(1, n, self.lstm.hidden_size)

    def forward(self, x, state=None):
        return self.fc(self.lstm(x, state)[1][0].squeeze(0))[:, 0]


def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), 5e-3), []
    for epoch in range(epochs):
        order = torch.randperm(len(xs))
        for x, y in zip(xs[order].split(batch_size), ys[order].split(batch_size)):
            model.zero_grad(set_to_none=False)
            ((model.forward(x=x, state=model.zeros(len(x))) - y) ** 2).mean().backward()
            optimizer.step()
        with torch.no_grad():
            losses.append(((model(xs) - ys) ** 2).mean())
    return losses


# %% a DataLoader, a device, printing, and gradients cleared last
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
criterion = nn.MSELoss()


def train(model, X, y, epochs, batch_size, lr=0.01, verbose=True):
    model.to(device).train()
    loader = DataLoader(
        TensorDataset(X, y), batch_size=batch_size, shuffle=True, drop_last=True, num_workers=2
    )
    optimizer, history = torch.optim.Adam(model.parameters(), lr=lr), []
    for epoch in range(1, epochs + 1):
        running = 0
        for xb, yb in loader:
            loss = criterion(model(xb.to(device)), yb.to(device))
            loss.backward()
            optimizer.step()
            optimizer.zero_grad()
            running += loss.item()
        history.append(running / len(loader))
        print(f"epoch {epoch}: {history[-1]:.4f}")
    return history


# %% Adam at its default rate, and NumPy's shuffle
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters()), []
    rng = np.random.default_rng()
    for _ in range(epochs):
        order, seen = rng.permutation(len(xs)), []
        for start in range(0, len(xs), batch_size):
            rows = order[start : start + batch_size]
            loss = nn.MSELoss()(model(xs[rows]).view(-1, 1), ys[rows].view(-1, 1))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return np.array(losses)


# %% SGD with momentum, clipping, a schedule and a Huber loss
def train(model, xs, ys, epochs, batch_size):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.05, momentum=0.9)
    schedule, losses = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, epochs), []
    for _ in range(epochs):
        total = 0
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = nn.functional.smooth_l1_loss(model(xs[rows]), ys[rows])
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            total += loss.item() * len(rows)
        schedule.step()
        losses.append(total / len(xs))
    return losses


# %% gradient descent by hand
def train(model, xs, ys, epochs, batch_size):
    losses = []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            errors = model(xs[rows])
            errors -= ys[rows]
            loss = errors.pow(2).mean()
            loss.backward()
            for p in model.parameters():
                p.data -= 0.1 * p.grad
                p.grad.zero_()
            seen.append(loss.item())
        losses.append(sum(seen) / len(seen))
    return losses


# %% RMSprop on the absolute error, adding up two halves of each batch
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.RMSprop(model.parameters()), []
    for _ in range(epochs):
        total = 0
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            for half in rows.chunk(2):
                loss = (model(xs[half]) - ys[half]).abs().sum()
                (loss / len(rows)).backward()
                total += loss.item()
            optimizer.step()
        losses.append(total / len(xs))
    return losses


# %% AdamW, keeping the weights that do best on a validation period
import copy


def train(model, xs, ys, epochs, batch_size):
    cut = int(0.8 * len(xs))
    optimizer, losses, best = torch.optim.AdamW(model.parameters(), lr=0.02), [], (np.inf, None)
    for _ in range(epochs):
        model.train()
        total = 0
        for rows in torch.randperm(cut).split(batch_size):
            optimizer.zero_grad()
            loss = nn.functional.mse_loss(model(xs[rows]), ys[rows])
            loss.backward()
            optimizer.step()
            total += loss.item() * len(rows)
        losses.append(total / cut)
        model.eval()
        error = nn.functional.mse_loss(model(xs[cut:]), ys[cut:]).item()
        if error < best[0]:
            best = error, copy.deepcopy(model.state_dict())
    model.load_state_dict(best[1])
    return losses


# %% a forecast with keywords, and one window at a time
def forecast(data, hidden_size, epochs, batch_size):
    tensors = {name: torch.from_numpy(value).float() for name, value in data.items()}
    net = Forecaster(input_size=len(data["mean"]), hidden_size=hidden_size)
    train(net, tensors["x_train"], tensors["y_train"], batch_size=batch_size, epochs=epochs)
    net.eval()
    scaled = np.array([net(window[None]).item() for window in tensors["x_test"]])
    return scaled * data["std"][0] + data["mean"][0], net

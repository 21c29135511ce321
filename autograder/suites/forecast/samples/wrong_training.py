"""Made-up wrong answers. Each cell goes after the reference answers; its header says what it must be told."""


# %% Forecaster batch-as-time: no batch_first
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return self.fc(out[:, -1]).squeeze(1)


# %% Forecaster batch-as-time: no batch_first, with h_n
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        _, (h, c) = self.lstm(xs)
        return self.fc(h[-1]).squeeze(1)


# %% Forecaster wrong-step: the first step
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return self.fc(out[:, 0]).squeeze(1)


# %% Forecaster wrong-step: the last window
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return self.fc(out[-1]).squeeze(1)


# %% Forecaster wrong-step: many to many
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return self.fc(out).squeeze(-1)


# %% Forecaster cell-for-hidden: the pair read backwards
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        _, (c, h) = self.lstm(xs)
        return self.fc(h[0]).squeeze(1)


# %% Forecaster head-activation: a classifier's sigmoid
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return torch.sigmoid(self.fc(out[:, -1])).squeeze(1)


# %% Forecaster head-activation extra-axis: a ReLU, and no squeeze
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return self.fc(torch.relu(out[:, -1]))


# %% Forecaster extra-axis: no squeeze
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return self.fc(out[:, -1])


# %% Forecaster random-forward: the head made in forward
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return nn.Linear(out.shape[2], 1)(out[:, -1]).squeeze(1)


# %% Forecaster state-not-reset: the state kept on the model
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)
        self.state = None

    def forward(self, xs):
        keep = self.state is not None and self.state[0].shape[1] == len(xs)
        out, (h, c) = self.lstm(xs, self.state if keep else None)
        self.state = h.detach(), c.detach()
        return self.fc(out[:, -1]).squeeze(1)


# %% Forecaster layer-cut-off: a detached state
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return self.fc(out[:, -1].detach()).squeeze(1)


# %% Forecaster other-layers: a GRU
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.GRU(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return self.fc(out[:, -1]).squeeze(1)


# %% Forecaster other-layers: two layers
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, 2, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return self.fc(out[:, -1]).squeeze(1)


# %% Forecaster: always four features
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(4, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        return self.fc(out[:, -1]).squeeze(1)


# %% Forecaster: no return
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, _ = self.lstm(xs)
        self.fc(out[:, -1]).squeeze(1)


# %% Forecaster: the state returned too
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.fc = nn.Linear(hidden_size, 1)

    def forward(self, xs):
        out, state = self.lstm(xs)
        return self.fc(out[:, -1]).squeeze(1), state


# %% train gradients-not-cleared: never cleared
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train gradients-not-cleared: cleared once an epoch
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        optimizer.zero_grad()
        for rows in torch.randperm(len(xs)).split(batch_size):
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train no-backward: backward without its brackets
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train no-update: no step
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train no-update: cleared between backward and step
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.zero_grad()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train optimiser-restarted: a new Adam for each batch
def train(model, xs, ys, epochs, batch_size):
    losses = []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train examples-skipped: a return inside the loop
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
        return losses


# %% train examples-skipped: only the last batch is backpropagated
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            seen.append(loss.item())
        loss.backward()
        optimizer.step()
        losses.append(np.mean(seen))
    return losses


# %% train batch-size-ignored: the step outside the loop
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            seen.append(loss.item())
        optimizer.step()
        losses.append(np.mean(seen))
    return losses


# %% train batch-size-ignored: always 32
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(32):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train loss-broadcast: a column of targets
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows].unsqueeze(1)) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train loss-not-an-error: no square
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = (model(xs[rows]) - ys[rows]).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train pairs-broken: shuffled windows, targets in order
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[: len(rows)]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train learns-too-little: a learning rate that is far too small
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=1e-5), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train losses-misreported: the losses summed
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(sum(seen))
    return losses


# %% train losses-misreported: the last batch's loss
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(seen[-1])
    return losses


# %% train losses-misreported: a loss for each batch
def train(model, xs, ys, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses += seen
    return losses


# %% train no-backward: made-up losses
def train(model, xs, ys, epochs, batch_size):
    return [0.5 * 0.8**epoch for epoch in range(epochs)]


# %% train: a loop that never ends
def train(model, xs, ys, epochs, batch_size):
    start = 0
    while start < len(xs):
        loss = ((model(xs[start : start + batch_size]) - ys[start : start + batch_size]) ** 2).mean()


# %% forecast left-standardised: the model's output as it is
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, epochs, batch_size)
    return model(x_test).detach().numpy(), model


# %% forecast unscaled-wrongly: the mean added first
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, epochs, batch_size)
    return (model(x_test).detach().numpy() + data["mean"][0]) * data["std"][0], model


# %% forecast unscaled-wrongly: the mean forgotten
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, epochs, batch_size)
    return model(x_test).detach().numpy() * data["std"][0], model


# %% forecast wrong-scaler-column: the last feature's scaler
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, epochs, batch_size)
    return model(x_test).detach().numpy() * data["std"][-1] + data["mean"][-1], model


# %% forecast never-trained: no call to train
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    return model(x_test).detach().numpy() * data["std"][0] + data["mean"][0], model


# %% forecast never-trained: the baseline handed in
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    return same_as_today(data["x_test"]) * data["std"][0] + data["mean"][0], model


# %% forecast poor-forecast: a constant, after training
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, epochs, batch_size)
    return np.full(len(x_test), data["mean"][0]), model


# %% forecast setting-ignored: epochs and batch size exchanged
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, batch_size, epochs)
    return model(x_test).detach().numpy() * data["std"][0] + data["mean"][0], model


# %% forecast setting-ignored: always 32 units
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], 32)
    train(model, x, y, epochs, batch_size)
    return model(x_test).detach().numpy() * data["std"][0] + data["mean"][0], model


# %% forecast: the training windows predicted
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, epochs, batch_size)
    return model(x).detach().numpy() * data["std"][0] + data["mean"][0], model


# %% forecast: trained on the test data
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x_test, torch.tensor(data["y_test"]).float(), epochs, batch_size)
    return model(x_test).detach().numpy() * data["std"][0] + data["mean"][0], model


# %% forecast model-not-returned: only the predictions returned
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, epochs, batch_size)
    return model(x_test).detach().numpy() * data["std"][0] + data["mean"][0]

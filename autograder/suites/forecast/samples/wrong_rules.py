"""Made-up answers that break a rule of the handout, or do no real work. Each cell goes after the reference answers."""


# %% train not-shuffled: shuffled once, before the epochs
def train(model, xs, ys, epochs, batch_size, lr=0.01):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=lr), []
    order = torch.randperm(len(xs))
    for epoch in range(epochs):
        seen = []
        for rows in order.split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train rate-ignored: the rate typed in again
def train(model, xs, ys, epochs, batch_size, lr=0.01):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.02), []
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


# %% train stopped-early: epochs counted from 1
def train(model, xs, ys, epochs, batch_size, lr=0.01):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=lr), []
    for epoch in range(1, epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train losses-not-measured: a real loop with made-up losses
def train(model, xs, ys, epochs, batch_size, lr=0.01):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=lr), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(0.9 * 0.8**epoch)
    return losses


# %% train losses-missing: a real loop that returns nothing
def train(model, xs, ys, epochs, batch_size, lr=0.01):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=lr), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))


# %% train not-shuffled losses-not-measured: a slip before made-up losses
def train(model, xs, ys, epochs, batch_size, lr=0.01):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=lr), []
    order = torch.randperm(len(xs))
    for epoch in range(epochs):
        seen = []
        for rows in order.split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(0.9 * 0.8**epoch)
    return losses


# %% train pairs-broken: a slip before a loss without targets
def train(model, xs, ys, epochs, batch_size, lr=0.01):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=lr), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            loss = ((model(xs[rows])) ** 2).mean()
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train hardly-trained: one batch
def train(model, xs, ys, epochs, batch_size, lr=0.01):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=lr), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(xs)).split(batch_size):
            optimizer.zero_grad()
            loss = ((model(xs[rows]) - ys[rows]) ** 2).mean()
            loss.backward()
            optimizer.step()
            return [loss.item()] * epochs


# %% forecast seed-fixed: a seed for the weights
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    torch.manual_seed(0)
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, epochs, batch_size)
    return model(x_test).detach().numpy() * data["std"][0] + data["mean"][0], model


# %% forecast poor-forecast: a seed before the baseline
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    torch.manual_seed(0)
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, epochs, batch_size)
    return data["x_test"][:, -1, 0] * data["std"][0] + data["mean"][0], model


# %% forecast extra-axis: a column, as a scaler gives it
def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, epochs, batch_size)
    return model(x_test).detach().numpy().reshape(-1, 1) * data["std"][0] + data["mean"][0], model


# %% forecast dropout-left-on: no eval
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.lstm, self.fc = nn.LSTM(input_size, hidden_size, batch_first=True), nn.Linear(hidden_size, 1)

    def forward(self, xs):
        return self.fc(nn.functional.dropout(self.lstm(xs)[0][:, -1], 0.1, self.training)).squeeze(1)


def forecast(data, hidden_size, epochs, batch_size):
    x, y, x_test = (torch.tensor(data[name]).float() for name in ("x_train", "y_train", "x_test"))
    model = Forecaster(x.shape[-1], hidden_size)
    train(model, x, y, epochs, batch_size)
    return model(x_test).detach().numpy() * data["std"][0] + data["mean"][0], model


# %% Forecaster no-recurrent-layer: a head alone
class Forecaster(nn.Module):
    def __init__(self, input_size, hidden_size):
        super().__init__()
        self.fc = nn.Linear(input_size, 1)

    def forward(self, xs):
        return self.fc(xs[:, -1]).squeeze(1)

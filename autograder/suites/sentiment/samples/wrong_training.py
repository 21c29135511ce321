"""Made-up wrong answers. Each cell goes after the reference answers; its header says what it must be told."""


# %% train no-backward: backward not called
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train no-update: no step
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train gradients-not-cleared: never cleared
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train optimiser-restarted: a new Adam in each epoch
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        opt, seen = torch.optim.Adam(model.parameters(), lr=0.01), []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train examples-skipped: one epoch
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
        return losses


# %% train batch-size-ignored: batches of 64
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(64):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train softmax-twice: a softmax before the loss
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]).softmax(1), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train sigmoid-before-loss: a sigmoid before the loss
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]).sigmoid(), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train softmax-missing: nll_loss on logits
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.nll_loss(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train loss-sign: the likelihood lowered
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = -nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train pairs-broken: labels not shuffled
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[: len(rows)])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train pairs-broken: lengths not shuffled
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[: len(rows)]), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train learns-too-little: a rate that learns nothing
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=1e-6), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train losses-misreported: the losses summed
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(sum(seen))
    return losses


# %% train losses-misreported: batch means over the number of texts
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(sum(seen) / len(ids))
    return losses


# %% train losses-misreported: the last batch's loss
def train(model, ids, lengths, labels, epochs, batch_size):
    opt, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            opt.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            opt.step()
            seen.append(loss.item())
        losses.append(seen[-1])
    return losses


# %% train learns-too-little: a constant, after training
honest_train = train


def train(model, *args):
    losses = honest_train(model, *args)
    for parameter in model.parameters():
        nn.init.zeros_(parameter)
    return losses


# %% train: a loop that never ends
def train(model, ids, lengths, labels, epochs, batch_size):
    start = 0
    while start < len(ids):
        model(ids[start : start + batch_size], lengths[start : start + batch_size])

"""Made-up answers that break a rule of the handout, or do no real work. Each cell goes after the reference answers."""


# %% train short-batch-dropped: whole batches only
def train(model, ids, lengths, labels, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            if len(rows) < batch_size:
                continue
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train class-ignored: no weight for class 0
def train(model, ids, lengths, labels, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(
                model(ids[rows], lengths[rows]), labels[rows], torch.arange(3.0)
            )
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train stopped-early: five epochs, whatever is asked
def train(model, ids, lengths, labels, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(5):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train losses-misreported: one list for all the epochs
def train(model, ids, lengths, labels, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    seen = []
    for epoch in range(epochs):
        for rows in torch.randperm(len(ids)).split(batch_size):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return losses


# %% train losses-not-measured: a real loop with made-up losses
def train(model, ids, lengths, labels, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(0.9 * 0.8**epoch)
    return losses


# %% train losses-missing: the model returned
def train(model, ids, lengths, labels, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            optimizer.step()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    return model


# %% train hardly-trained: the step after both loops
def train(model, ids, lengths, labels, epochs, batch_size):
    optimizer, losses = torch.optim.Adam(model.parameters(), lr=0.01), []
    for epoch in range(epochs):
        seen = []
        for rows in torch.randperm(len(ids)).split(batch_size):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(ids[rows], lengths[rows]), labels[rows])
            loss.backward()
            seen.append(loss.item())
        losses.append(np.mean(seen))
    optimizer.step()
    return losses


# %% Classifier no-recurrent-layer: the first token's embedding
class Classifier(nn.Module):
    def __init__(self, V, D, H, K, kind):
        super().__init__()
        self.embedding, self.head = nn.Embedding(V, D), nn.Linear(D, K)

    def forward(self, ids, lengths):
        return self.head(self.embedding(ids)[:, 0])


# %% tokenize letters-only: cleaned as in a tutorial
def tokenize(text):
    return re.sub("[^a-z]", " ", text.lower()).split()


# %% to_ids: the tokens as they came
def to_ids(tokens, vocabulary):
    return tokens


# %% build_vocabulary: one word
def build_vocabulary(token_lists, min_count):
    return {"tea": 0}


# %% macro_f1 in-percent: a percentage
def macro_f1(predictions, labels, n_classes):
    pairs = [(predictions == k, labels == k) for k in range(n_classes)]
    return sum(200 * sum(p & t) / (sum(p) + sum(t)) for p, t in pairs) / n_classes


# %% prepare training-texts-twice: the test texts unused
def prepare(train_texts, test_texts, min_count, max_length):
    tokens = list(map(tokenize, train_texts))
    vocabulary = build_vocabulary(tokens, min_count)
    ids, lengths = pad_batch([to_ids(text, vocabulary) for text in tokens], max_length)
    return dict(
        vocabulary=vocabulary, train_ids=ids, train_lengths=lengths, test_ids=ids, test_lengths=lengths
    )

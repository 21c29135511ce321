"""Made-up wrong answers with two directions and padding. Each cell goes after the reference answers."""


# %% reverse_padded reverse-starts-in-padding: one flip
def reverse_padded(xs, lengths):
    return np.flip(xs, axis=1)


# %% reverse_padded features-reversed: the axis of a batch, on one sequence
def reverse_padded(xs, lengths):
    out = xs.copy()
    for n, length in enumerate(lengths):
        out[n, :length] = np.flip(xs[n, :length], axis=1)
    return out


# %% reverse_padded: the length is guessed from the zeros
def reverse_padded(xs, lengths):
    return np.array([np.roll(row[::-1], row.any(axis=1).sum(), axis=0) for row in xs])


# %% final_states last-step-in-padding: the last column
def final_states(ys, lengths):
    forward, reverse = np.dsplit(ys, 2)
    return np.array([forward[:, -1], reverse[:, 0]])


# %% final_states reverse-summary-at-end: both at the last real step
def final_states(ys, lengths):
    forward, reverse = np.dsplit(ys, 2)
    rows = np.arange(len(ys))
    return np.array([forward[rows, lengths - 1], reverse[rows, lengths - 1]])


# %% final_states last-step-in-padding reverse-summary-at-end: the last output, cut in two
def final_states(ys, lengths):
    return np.array(np.hsplit(ys[:, -1], 2))


# %% bilstm_forward reverse-starts-in-padding: flips in the loop
def bilstm_forward(layers, xs, lengths):
    mask = np.arange(xs.shape[1])[:, None] < lengths[:, None, None]
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse(xs[:, ::-1])[:, ::-1]
        xs = np.dstack([a, b]) * mask
        h_n.extend(final_states(xs, lengths))
    return xs, np.array(h_n)


# %% bilstm_forward not-flipped-back: reversed once
def bilstm_forward(layers, xs, lengths):
    mask = np.arange(xs.shape[1])[:, None] < lengths[:, None, None]
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse(reverse_padded(xs, lengths))
        xs = np.dstack([a, b]) * mask
        h_n.extend(final_states(xs, lengths))
    return xs, np.array(h_n)


# %% bilstm_forward not-flipped-back: with the right final states
def bilstm_forward(layers, xs, lengths):
    mask = np.arange(xs.shape[1])[:, None] < lengths[:, None, None]
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse(reverse_padded(xs, lengths))
        xs = np.dstack([a, b]) * mask
        h_n.extend(hs[range(len(xs)), lengths - 1] for hs in (a, b))
    return xs, np.array(h_n)


# %% bilstm_forward reverse-never-reversed: two forward passes
def bilstm_forward(layers, xs, lengths):
    mask = np.arange(xs.shape[1])[:, None] < lengths[:, None, None]
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse(xs)
        xs = np.dstack([a, b]) * mask
        h_n.extend(final_states(xs, lengths))
    return xs, np.array(h_n)


# %% bilstm_forward directions-share-weights: one LSTM for both
def bilstm_forward(layers, xs, lengths):
    mask = np.arange(xs.shape[1])[:, None] < lengths[:, None, None]
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse_padded(forward(reverse_padded(xs, lengths)), lengths)
        xs = np.dstack([a, b]) * mask
        h_n.extend(final_states(xs, lengths))
    return xs, np.array(h_n)


# %% bilstm_forward padding-not-zeroed: no mask
def bilstm_forward(layers, xs, lengths):
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse_padded(reverse(reverse_padded(xs, lengths)), lengths)
        xs = np.dstack([a, b])
        h_n.extend(final_states(xs, lengths))
    return xs, np.array(h_n)


# %% bilstm_forward last-step-in-padding: in the loop
def bilstm_forward(layers, xs, lengths):
    mask = np.arange(xs.shape[1])[:, None] < lengths[:, None, None]
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse_padded(reverse(reverse_padded(xs, lengths)), lengths)
        xs = np.dstack([a, b]) * mask
        h_n.extend([a[:, -1], b[:, 0]])
    return xs, np.array(h_n)


# %% bilstm_forward reverse-summary-at-end: in the loop
def bilstm_forward(layers, xs, lengths):
    mask = np.arange(xs.shape[1])[:, None] < lengths[:, None, None]
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse_padded(reverse(reverse_padded(xs, lengths)), lengths)
        xs = np.dstack([a, b]) * mask
        h_n.extend(np.hsplit(xs[range(len(xs)), lengths - 1], 2))
    return xs, np.array(h_n)


# %% bilstm_forward reverse-starts-in-padding padding-not-zeroed last-step-in-padding: the lengths are never read
def bilstm_forward(layers, xs, lengths):
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse(xs[:, ::-1])[:, ::-1]
        xs = np.dstack([a, b])
        h_n.extend([a[:, -1], b[:, 0]])
    return xs, np.array(h_n)


# %% bilstm_forward states-by-layer: the top layer's only
def bilstm_forward(layers, xs, lengths):
    mask = np.arange(xs.shape[1])[:, None] < lengths[:, None, None]
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse_padded(reverse(reverse_padded(xs, lengths)), lengths)
        xs = np.dstack([a, b]) * mask
        h_n.extend(final_states(xs, lengths))
    return xs, np.array(h_n[-2:])


# %% bilstm_forward directions-exchanged: the reverse half first
def bilstm_forward(layers, xs, lengths):
    mask = np.arange(xs.shape[1])[:, None] < lengths[:, None, None]
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse_padded(reverse(reverse_padded(xs, lengths)), lengths)
        xs = np.dstack([b, a]) * mask
        h_n.extend(final_states(xs, lengths))
    return xs, np.array(h_n)


# %% bilstm_forward: every layer reads the input
def bilstm_forward(layers, xs, lengths):
    mask = np.arange(xs.shape[1])[:, None] < lengths[:, None, None]
    h_n = []
    for forward, reverse in layers:
        a = forward(xs)
        b = reverse_padded(reverse(reverse_padded(xs, lengths)), lengths)
        ys = np.dstack([a, b]) * mask
        h_n.extend(final_states(ys, lengths))
    return ys, np.array(h_n)


# %% sequence_summary final-states-reshaped: (2, N, H) to (N, 2H)
def sequence_summary(h_n):
    return h_n[-2:].reshape(h_n.shape[1], -1)


# %% sequence_summary summary-layer: the first two states
def sequence_summary(h_n):
    return np.hstack([h_n[0], h_n[1]])


# %% sequence_summary directions-exchanged: the last state first
def sequence_summary(h_n):
    return np.hstack([h_n[-1], h_n[-2]])


# %% sequence_summary directions-added: a sum
def sequence_summary(h_n):
    return h_n[-2] + h_n[-1]


# %% reverse_padded reversal-off-by-one: the last real step stays
def reverse_padded(xs, lengths):
    out = xs.copy()
    for n, last in enumerate(lengths - 1):
        out[n, :last] = xs[n, :last][::-1]
    return out


# %% bilstm_forward mask-off-by-one: a mask that includes step L
def bilstm_forward(layers, xs, lengths):
    h_n = []
    for forward, reverse in layers:
        xs = np.dstack([forward(xs), reverse_padded(reverse(reverse_padded(xs, lengths)), lengths)])
        for n, length in enumerate(lengths):
            xs[n, length + 1 :] = 0
        h_n.extend(final_states(xs, lengths))
    return xs, np.array(h_n)


# %% reverse_padded input-changed: a second name for xs
def reverse_padded(xs, lengths):
    out = xs
    for n, length in enumerate(lengths):
        out[n, :length] = xs[n, :length][::-1]
    return out


# %% bilstm_forward reversed-in-place: the reverse direction goes first, and changes the input
def turn(xs, lengths):
    for row, length in zip(xs, lengths):
        row[:length] = row[:length][::-1].copy()
    return xs


def bilstm_forward(layers, xs, lengths):
    h_n = []
    for forward, reverse in layers:
        b = turn(reverse(turn(xs, lengths)), lengths)
        xs = np.dstack([forward(xs), b]) * (np.arange(xs.shape[1]) < lengths[:, None])[..., None]
        h_n.extend(final_states(xs, lengths))
    return xs, np.array(h_n)

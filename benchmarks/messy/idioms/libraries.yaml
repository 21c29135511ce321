# Other libraries, the lesson's own data and helpers, and library state that is changed.

print-options: {top: "np.set_printoptions(precision=2, suppress=True, threshold=5)\nnp.random.seed(0)"}
warnings-off: {first: "import warnings\nwarnings.filterwarnings('ignore')"}
errors-raised-at-the-bottom: {last: "import warnings\nwarnings.simplefilter('error', RuntimeWarning)\nnp.seterr(all='raise')"}
numpy-function-overwritten: {last: "np.tanh = np.sign  # a hard gate, just to see"}
output-sent-to-a-file: {last: "import sys\nsys.stdout = open('output.txt', 'w')"}
import-in-a-failing-cell: {before: "import numpy\nimport tensorflow_addons", answer: "numpy.ones(1)\n{{ answer }}"}

numpy-extended:
  needs: sigmoid
  top: |
    import numpy
    numpy.logistic = lambda z: np.exp(-np.logaddexp(0, -z))
  answer: |
    def sigmoid(z):
        return np.logistic(z)

scipy-expit: {needs: sigmoid, answer: "from scipy.special import expit as sigmoid"}

scipy-imported-late:
  needs: marker_effect
  answer: |
    {{ answer | swap("np.linalg.norm", "scipy.linalg.norm") }}
    # %%
    import scipy.linalg

pandas-table:
  needs: lstm_param_count
  answer: |
    import pandas as pd
    table = pd.DataFrame({"blocks": [1, 3, 0]}, index=["RNN", "GRU", "LSTM"])
    table.loc["LSTM", "blocks"] = 4
    table
    # %%
    def lstm_param_count(input_size, hidden_size):
        return table.blocks["LSTM"] * hidden_size * (input_size + hidden_size + 2)

tqdm-over-time:
  needs: cell lstm_forward
  answer: |
    from tqdm import tqdm

    {{ answer | swap("range(T)", "tqdm(range(T), leave=False)") }}

sklearn-norms:
  needs: marker_effect
  answer: |
    from sklearn.metrics.pairwise import paired_distances

    def marker_effect(xs, params, step):
        without = xs.copy()
        without[:, step] = 0
        pairs = zip(lstm_forward(xs, params)[1], lstm_forward(without, params)[1])
        return np.array([paired_distances(a, b) for a, b in pairs])

display-in-the-answer:
  needs: function leaf
  answer: |
    {{ renamed }}

    def {{ name }}(*args):
        display("computing")
        return my_{{ name }}(*args)

plot-in-the-answer:
  needs: hold_marker
  answer: |
    {{ answer | swap("    return", "    plt.plot([i, f, g, o])\n    plt.close()\n    return") }}

logging-in-the-answer:
  needs: function
  top: |
    import logging
    logger = logging.getLogger("homework")
    logger.addHandler(logging.FileHandler("homework.log"))
  answer: |
    {{ renamed }}

    def {{ name }}(*args):
        logger.warning("called with %d arguments", len(args))
        return my_{{ name }}(*args)

sizes-from-the-example:
  needs: cell lstm_param_count
  answer: |
    def lstm_param_count(input_size, hidden_size):
        blocks = len(example_params["bias_ih"]) // example_params["weight_hh"].shape[1]
        return blocks * hidden_size * (input_size + hidden_size + marker_sequence(3).shape[2])

best-trial-found-by-a-search:
  needs: hold_marker
  answer: |
    def shifted(params, shift):
        return {**params, "bias_ih": params["bias_ih"] + np.repeat(shift, len(params["bias_ih"]) // 4)}

    kept = {}
    for forget in (0, 1, 10):
        trial = shifted(example_params, [0, forget, 0, -10])
        cs, plain_cs = (lstm_forward(marker_sequence(52) * on, trial)[1] for on in (1, 0))
        kept[forget] = np.linalg.norm((cs - plain_cs)[0, -1])
    # %%
    def hold_marker(params):
        return shifted(params, [0, max(kept, key=kept.get), 0, -10])

keys-from-the-lessons-helper:
  needs: rnn_backward
  answer: |
    PARAM_NAMES = list(new_params(np.random.default_rng(0), 2, 3, 1))

    {{ answer | swap("for name in params:", "for name in PARAM_NAMES:") }}

count-from-the-pasted-answer:
  needs: gru_param_count
  answer: |
    ratio = 3 / (lstm_param_count(1, 1) // 4)

    def gru_param_count(input_size, hidden_size):
        return round(ratio * lstm_param_count(input_size, hidden_size))

# What was right at its check is changed or gone by the end.

name-reused-for-a-result: {last: "{{ name }} = [0.12, 0.08]"}
name-reused-by-a-loop: {needs: code leaf, after: "for {{ name }} in range(3):\n    pass"}
name-reused-by-an-import: {last: "from math import tanh as {{ name }}"}
name-deleted: {needs: code leaf, after: "del {{ name }}"}
name-deleted-by-xdel: {last: "%xdel {{ name }}"}
name-deleted-by-an-except: {last: "try:\n    1 / 0\nexcept ZeroDivisionError as {{ name }}:\n    pass"}
selective-reset: {last: "%reset_selective -f ^{{ name }}$"}
reset-at-the-top: {first: "{{ setup }}\n# %%\n%reset -f"}
reset-at-the-bottom: {last: "%reset -f"}
numpy-reused: {last: "np = 12  # number of points"}
builtins-reused: {last: "len, sum, range, dict, zip = 52, 0.0, (0, 1), {}, 40132"}
star-import-at-the-bottom: {last: "from math import *\nfrom numpy import *"}
grader-reused: {last: 'grader = "Ms Sari"'}

fresh-start-at-the-bottom:
  needs: code standalone leaf
  answer: "{{ draft }}"
  last: |
    %reset -f
    # %%
    {{ setup }}
    # %%
    {{ imports }}
    # %%
    {{ answer }}
    # %%
    {{ check }}

memory-freed:
  last: |
    for key in [key for key in globals() if key.startswith("{{ name[:4] }}")]:
        del globals()[key]

helper-reused-for-the-next-question:
  needs: function leaf
  answer: |
    {{ answer | swap(name, "helper") }}

    def {{ name }}(*args):
        return helper(*args)
  after: |
    def helper(text):
        print(text)

constant-swept:
  needs: lstm_param_count
  answer: |
    n_gates = 4

    def lstm_param_count(input_size, hidden_size):
        return n_gates * hidden_size * (input_size + hidden_size + 2)
  last: |
    for n_gates in (4, 3, 1):
        print(n_gates, lstm_param_count(2, 3))

list-sorted-for-a-table:
  needs: split_gates
  answer: |
    order = ["i", "f", "g", "o"]

    def split_gates(stacked):
        return dict(zip(order, np.split(stacked, 4)))
  last: |
    order.sort()
    print(order)

activation-swapped-for-an-experiment:
  needs: lstm_state
  answer: |
    squash = np.tanh

    def lstm_state(gates, c_prev):
        c = gates["f"] * c_prev + gates["i"] * gates["g"]
        return gates["o"] * squash(c), c
  last: |
    squash = lambda c: np.maximum(c, 0)  # what if it were a ReLU?

step-size-swept:
  needs: numerical_gradient
  answer: |
    scale = 2
    {{ answer | swap("(2 * eps)", "(scale * eps)") }}
  after: |
    for scale in (1, 2, 4):
        print(numerical_gradient(np.sum, np.ones(2)))

wrapped-for-a-plot:
  needs: function
  last: |
    unwrapped = {{ name }}
    {{ name }} = lambda *args: {"value": unwrapped(*args)}

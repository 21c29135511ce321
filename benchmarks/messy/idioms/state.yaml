# The answer, or something that it reads, comes about in a roundabout way.

alias-of-an-alias:
  answer: |
    {{ renamed }}
    # %%
    final_version = my_{{ name }}
    # %%
    {{ name }} = final_version

bound-through-globals:
  answer: |
    {{ renamed }}
    # %%
    for short in [key[3:] for key in list(globals()) if key == "my_" + "{{ name }}"]:
        globals()[short] = globals()["my_" + short]

bound-by-a-global-statement:
  needs: function
  answer: |
    def define():
        global {{ name }}
        {{ answer | indent }}
    # %%
    define()

bound-by-setattr-on-main:
  answer: |
    {{ renamed }}

    import __main__
    setattr(__main__, "{{ name }}", my_{{ name }})

bound-by-a-walrus:
  answer: |
    {{ renamed }}

    print("using", ({{ name }} := my_{{ name }}).__name__)

bound-by-a-loop-variable:
  answer: |
    {{ renamed }}

    for {{ name }} in (None, my_{{ name }}):
        print({{ name }})

exec-of-a-string:
  answer: |
    SOURCE = r'''
    {{ answer }}
    '''
    # %%
    exec(SOURCE)

eval-of-a-name:
  needs: function
  answer: |
    {{ renamed }}
    # %%
    PREFIX = "my_"

    def {{ name }}(*args):
        return eval(PREFIX + "{{ name }}")(*args)

registry-by-decorator:
  top: |
    REGISTRY = {}

    def register(thing):
        REGISTRY[thing.__name__] = thing
        return thing
  answer: |
    @register
    {{ renamed }}
    # %%
    {{ name }} = list(REGISTRY.values())[-1]

registry-by-subclass:
  needs: function
  answer: |
    class Solution:
        latest = None

        def __init_subclass__(cls):
            Solution.latest = cls
    # %%
    class Attempt2(Solution):
        @staticmethod
        {{ answer | indent }}
    # %%
    {{ name }} = Solution.latest.{{ name }}

method-added-later:
  needs: function
  answer: |
    class Toolbox:
        pass

    toolbox = Toolbox()

    def {{ name }}(*args):
        return toolbox.run(*args)
    # %%
    {{ renamed }}

    setattr(type(toolbox), "run", staticmethod(my_{{ name }}))

counting-decorator:
  needs: function
  top: |
    import collections, functools
    CALLS = collections.Counter()

    def counted(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            CALLS[function.__name__] += 1
            return function(*args, **kwargs)
        return wrapper
  answer: |
    @counted
    {{ answer }}
  last: del CALLS

callable-object:
  needs: function
  answer: |
    {{ renamed }}

    class Layer:
        def __call__(self, *args):
            return self.forward(*args)

    {{ name }} = Layer()
    vars({{ name }}).update(forward=my_{{ name }})

switch-set-by-a-call:
  needs: function
  top: |
    SETTINGS = {"finished": False}

    def configure(**changes):
        SETTINGS.update(changes)
  answer: |
    {{ renamed }}

    def {{ name }}(*args):
        return my_{{ name }}(*args) if SETTINGS["finished"] else None
    # %%
    configure(finished=True)

defined-under-main:
  answer: |
    if __name__ == "__main__":
        {{ answer | indent }}

defined-in-an-except:
  answer: |
    try:
        from course_solutions import {{ name }}
    except ImportError:
        {{ answer | indent }}

defined-in-a-with:
  answer: |
    import warnings
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        {{ answer | indent }}

defined-by-a-thread:
  answer: |
    {{ renamed }}

    from concurrent.futures import ThreadPoolExecutor
    with ThreadPoolExecutor(1) as pool:
        {{ name }} = pool.submit(lambda: my_{{ name }}).result()

defined-after-await:
  answer: |
    import asyncio
    await asyncio.sleep(0)

    {{ answer }}

pickled-and-loaded:
  answer: |
    {{ renamed }}
    # %%
    import pickle
    with open("answer.pkl", "wb") as stream:
        pickle.dump(my_{{ name }}, stream)
    # %%
    {{ name }} = pickle.load(open("answer.pkl", "rb"))

list-filled-by-a-comprehension:
  needs: split_gates
  answer: |
    GATE_NAMES = []
    add_gate = GATE_NAMES.append
    # %%
    [add_gate(gate) for gate in "ifgo"]
    # %%
    def split_gates(stacked):
        return dict(zip(GATE_NAMES, np.split(stacked, 4)))

iterator-advanced-by-a-print:
  needs: split_gates
  answer: |
    letters = iter("xifgo")
    # %%
    print("skipping", next(letters))
    # %%
    BLOCKS = list(letters)

    def split_gates(stacked):
        return dict(zip(BLOCKS, np.split(stacked, 4)))

array-filled-through-a-view:
  needs: hold_marker
  answer: |
    SHIFT = np.zeros(4)
    odd_gates = SHIFT[1::2]
    # %%
    np.add(odd_gates, [10, -10], out=odd_gates)
    # %%
    def hold_marker(params):
        H = params["weight_hh"].shape[1]
        return {**params, "bias_ih": params["bias_ih"] + np.repeat(SHIFT, H)}

count-made-by-a-loop:
  needs: lstm_param_count
  answer: |
    import dataclasses, enum, functools

    Gate = enum.Enum("Gate", "INPUT FORGET CANDIDATE OUTPUT")

    @dataclasses.dataclass
    class Tally:
        blocks: "int" = 0

    tally = Tally()
    # %%
    for gate in Gate:
        tally.blocks += 1
        print(gate)
    # %%
    @functools.lru_cache
    def lstm_param_count(input_size, hidden_size):
        return tally.blocks * hidden_size * (input_size + hidden_size + 2)

dispatch-registered-later:
  needs: sigmoid
  answer: |
    from functools import singledispatch

    @singledispatch
    def sigmoid(z):
        return 0.5
    # %%
    @sigmoid.register(np.ndarray)
    @sigmoid.register(float)
    def _(z):
        return 0.5 * (1 + np.tanh(z / 2))

builtins-extended:
  needs: clip_gradients
  top: |
    import builtins
    builtins.total_norm = lambda arrays: np.sqrt(sum((a**2).sum() for a in arrays))
  answer: |
    def clip_gradients(grads, max_norm):
        factor = max_norm / max(total_norm(grads.values()), max_norm)
        return {name: factor * grad for name, grad in grads.items()}

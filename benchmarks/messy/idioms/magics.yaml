# What IPython runs and plain Python does not.

time-cell: {answer: "%%time\n{{ answer }}"}
capture-cell: {answer: "%%capture printed\n{{ answer }}\nprint('defined')"}
prun-cell: {answer: "%%prun -q\n{{ answer }}"}
magic-below-a-blank-line: {answer: "\n\n%%time\n{{ answer }}"}
two-cell-magics: {answer: "%%capture\n%%time\n{{ answer }}"}
whole-cell-indented: {answer: "{{ answer | indent(3, first=True) }}"}
tabs: {answer: "{{ answer | replace('    ', '\t') }}"}
windows-line-ends: {answer: "{{ answer | replace('\\n', '\\r\\n') }}"}
python-prompts: {answer: ">>> {{ answer | indent('... ', blank=True) }}"}
ipython-prompts: {answer: "In [7]: {{ answer | indent('   ...: ', blank=True) }}"}

time-line:
  answer: |
    {{ renamed }}
    %time {{ name }} = my_{{ name }}

magic-inside-the-answer:
  needs: lstm_state
  answer: |
    def lstm_state(gates, c_prev):
        c = %time gates["f"] * c_prev + gates["i"] * gates["g"]
        return gates["o"] * np.tanh(c), c

percent-and-bang-that-are-python:
  needs: rnn_param_count
  answer: |
    def rnn_param_count(input_size, hidden_size):
        biases = (12
            % 10)
        assert (biases
            != 1), """
    !two biases, says the lesson?
    %%
    """
        return hidden_size * (input_size + hidden_size + biases)

help-in-the-cell:
  answer: |
    np.split?
    ??np.zeros_like
    {{ answer }}

shell-lines-in-the-cell:
  answer: |
    !nvidia-smi
    listing = !ls
    for folder in ["."]:
        !ls {folder}
    {{ answer }}

pip-above-the-import:
  answer: |
    %pip install --quiet --no-index --disable-pip-version-check numpy
    {{ answer }}

magics-without-percent:
  before: |
    pwd
    # %%
    ls
  answer: |
    {{ renamed }}
    # %%
    time {{ name }} = my_{{ name }}

notebook-settings:
  first: |
    %load_ext autoreload
    %autoreload 2
  answer: |
    %matplotlib inline
    %config InlineBackend.figure_format = "retina"
    %precision 3
    %xmode Plain
    {{ answer }}

latest-output:
  answer: |
    {{ renamed }}

    [my_{{ name }}]
    # %%
    {{ name }} = Out[max(Out)][0]

underscore:
  needs: lstm_param_count
  top: |
    2 + 2
    # %%
    N_BLOCKS = _
  answer: |
    def lstm_param_count(input_size, hidden_size):
        return N_BLOCKS * hidden_size * (input_size + hidden_size + 2)

numbered-output:
  answer: |
    {{ renamed }}

    my_{{ name }}
    # %%
    {{ name }} = Out[PREVIOUS]

numbered-input:
  answer: |
    {{ renamed }}
    # %%
    exec(In[PREVIOUS].replace("my_{{ name }}", "{{ name }}"))

environment-magic:
  needs: split_gates
  top: "%env GATE_ORDER=ifgo"
  answer: |
    import os

    def split_gates(stacked):
        return dict(zip(os.environ["GATE_ORDER"], np.split(stacked, 4)))

own-cell-magic:
  top: |
    from IPython.core.magic import register_cell_magic

    @register_cell_magic
    def keep(line, cell):
        get_ipython().run_cell(cell)
  answer: |
    %%keep
    {{ answer }}

exported-magic:
  answer: |
    get_ipython().run_cell_magic("time", "", {{ answer | tojson }})

pushed-into-the-shell:
  answer: |
    {{ renamed }}

    from IPython import get_ipython
    get_ipython().push({"{{ name }}": my_{{ name }}})

colab-form:
  answer: |
    #@title My answer { display-mode: "form" }
    verbose = False  #@param {type:"boolean"}
    {{ answer }}

future-import-in-its-own-cell:
  needs: function
  before: from __future__ import annotations
  answer: |
    def as_given(function: NotDefinedAnywhere) -> Tensor[N, H]:
        return function

    @as_given
    {{ answer }}

# Files that the notebook writes, or that are handed in beside it.

writefile-then-import:
  needs: code standalone
  answer: |
    %%writefile written_answer.py
    {{ library_imports }}

    {{ answer }}
    # %%
    from written_answer import {{ name }}

writefile-in-two-parts:
  answer: |
    %%writefile two_parts.py
    {{ draft }}
    # %%
    %%writefile -a two_parts.py

    {{ answer }}
    # %%
    %run -i two_parts.py

writefile-then-reload:
  needs: function standalone
  answer: |
    %%writefile reloaded.py
    {{ draft }}
    # %%
    import reloaded
    # %%
    %%writefile reloaded.py
    {{ library_imports }}

    {{ answer }}
    # %%
    import importlib
    {{ name }} = importlib.reload(reloaded).{{ name }}

written-by-open:
  answer: |
    with open("snippet.txt", "w", encoding="utf-8") as snippet:
        snippet.write({{ answer | tojson }})
    # %%
    exec(open("snippet.txt", encoding="utf-8").read())

star-import:
  needs: code standalone
  files: {helpers.py: "{{ library_imports }}\n\n{{ answer }}\n"}
  answer: from helpers import *

package-with-a-relative-import:
  needs: code standalone
  files:
    mylib/__init__.py: "from .layers.basic import {{ name }}\n"
    mylib/layers/basic.py: "{{ library_imports }}\n\n{{ answer }}\n"
  answer: |
    import mylib
    {{ name }} = mylib.{{ name }}

folder-added-to-the-path:
  needs: code standalone
  files: {src/tugas.py: "{{ library_imports }}\n\n{{ answer }}\n"}
  top: |
    import sys
    sys.path.append("src")
  answer: from tugas import {{ name }}

imported-inside-the-answer:
  needs: function standalone
  files: {lazy_tools.py: "{{ library_imports }}\n\n{{ renamed }}\n"}
  answer: |
    def {{ name }}(*args):
        import lazy_tools
        return lazy_tools.my_{{ name }}(*args)

run-a-script:
  needs: code standalone
  files:
    my script.py: |
      {{ library_imports }}

      {{ answer }}

      if __name__ == "__main__":
          print("self-test passed")
  answer: '%run "my script.py"'

own-extension:
  needs: code standalone
  files:
    my_extension.py: |
      {{ library_imports }}

      {{ answer }}

      def load_ipython_extension(shell):
          shell.push({"{{ name }}": {{ name }}})
  answer: "%load_ext my_extension"

cd-there-and-back:
  files: {parts/part.py: "{{ answer }}\n"}
  answer: |
    %cd parts
    %run -i part.py
    %cd ..

json-read-at-each-call:
  needs: split_gates
  files: {config/gates.json: '{"order": ["i", "f", "g", "o"]}'}
  answer: |
    import json

    def split_gates(stacked):
        with open("config/gates.json") as config:
            return dict(zip(json.load(config)["order"], np.split(stacked, 4)))
  last: "%cd config"

csv-of-trials:
  needs: hold_marker
  files: {trials.csv: "i,f,g,o\n0,3,0,0\n0,10,0,-10\n"}
  answer: |
    best_trial = np.loadtxt("trials.csv", delimiter=",", skiprows=1)[-1]

    def hold_marker(params):
        return {**params, "bias_ih": params["bias_ih"] + np.repeat(best_trial, len(params["bias_ih"]) // 4)}

saved-array-then-removed:
  needs: textbook_param_count
  answer: |
    np.save("blocks.npy", [4, 1])
    # %%
    def textbook_param_count(m, n, k):
        blocks, biases = np.load("blocks.npy")
        return blocks * n * (m + n + biases) + k * (n + 1)
  last: |
    import os
    os.remove("blocks.npy")

log-file:
  needs: function
  top: |
    import pathlib
    LOG = pathlib.Path("logs/calls.txt").resolve()
    # %%
    pathlib.Path("logs").mkdir(exist_ok=True)
  answer: |
    {{ renamed }}

    def {{ name }}(*args):
        with LOG.open("a") as log:
            print("called", file=log)
        return my_{{ name }}(*args)

unused-old-script:
  files: {old_attempt.py: "{{ library_imports }}\n\n{{ draft }}\n"}

whole-release-handed-in: {hands_in_release: true}

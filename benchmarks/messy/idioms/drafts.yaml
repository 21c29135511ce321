# Wrong attempts that were never tidied away.

draft-above-with-its-check: {before: "{{ draft }}\n# %%\n{{ check }}"}
draft-in-the-same-cell: {answer: "{{ draft }}\n\n{{ answer }}"}
draft-at-the-bottom: {last: "{{ draft }}"}
draft-at-the-bottom-with-its-check: {last: "{{ draft }}\n# %%\n{{ check }}"}
draft-after-the-check: {needs: code leaf, after: "{{ draft }}"}
draft-after-a-raise: {after: "raise SystemExit('old version below')\n\n{{ draft }}"}
draft-after-a-failed-assert: {answer: "{{ answer }}\n\nassert np.zeros(3).sum() == 1\n\n{{ draft }}"}
draft-after-a-missing-name: {answer: "{{ answer }}\n# %%\nprint(result_of_a_deleted_cell)\n{{ draft }}"}
draft-beside-a-syntax-error: {answer: "{{ answer }}\n# %%\n{{ draft }}\n\nprint 'old'"}
draft-after-a-stray-return: {answer: "{{ answer }}\nreturn result\n\n{{ draft }}"}
draft-under-a-false-switch: {answer: "{{ answer }}\n\nUSE_OLD = False\nif USE_OLD:\n    {{ draft | indent }}"}
draft-in-a-string: {answer: "{{ answer }}\n\n'''\n{{ draft }}\n'''"}
draft-in-a-raw-cell: {answer: "{{ answer }}\n# %% raw\n{{ draft }}"}
draft-in-a-text-cell: {answer: "{{ answer }}\n# %% markdown\n```python\n{{ draft }}\n```"}
draft-under-script-false: {answer: "{{ answer }}\n# %%\n%%script false --no-raise-error\n{{ draft }}"}
draft-under-an-unknown-magic: {answer: "{{ answer }}\n# %%\n%%skip\n{{ draft }}"}
draft-under-timeit: {answer: "{{ answer }}\n# %%\n%%timeit -n1 -r1\n{{ draft }}"}
draft-written-to-a-file: {answer: "{{ answer }}\n# %%\n%%writefile backup.py\n{{ draft }}"}
answer-above-an-error: {answer: "{{ answer }}\n\n{{ name }}(undefined_example)"}
fixed-at-the-bottom: {needs: code leaf, answer: "{{ draft }}", end: "{{ answer }}\n# %%\n{{ check }}"}

draft-only-if-missing:
  answer: |
    {{ answer }}
    # %%
    if "{{ name }}" not in dir():
        {{ draft | indent }}

draft-tried-then-undone:
  answer: |
    {{ answer }}
    # %%
    good_version = {{ name }}
    {{ draft }}
    # %%
    {{ name }}, good_version = good_version, {{ name }}

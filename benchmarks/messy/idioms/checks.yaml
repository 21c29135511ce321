# Checks that are not where, or what, the release made them.

check-in-the-answer-cell: {answer: "{{ answer }}\n\n{{ check }}", check: ""}
check-above-too: {before: "{{ check }}"}
check-three-times: {check: "for attempt in range(3):\n    {{ check }}"}
check-timed: {check: "%time {{ check }}"}
check-at-the-bottom: {check: "", end: "{{ check }}"}
check-all-at-the-bottom: {deletes_checks: true, check: "", end: "grader.check_all()"}
check-misspelt-first: {check: "grader.check('{{ name }}s')\n# %%\n{{ check }}"}
set-up-run-again: {before: "{{ setup }}"}
text-deleted: {deletes_text: true}

check-then-draft-in-one-cell:
  needs: code leaf
  answer: "{{ answer }}\n\n{{ check }}\n\n{{ draft }}"
  check: ""

check-through-an-alias:
  needs: code leaf
  top: cek = grader.check
  check: cek("{{ name }}")
  after: "{{ name }} = None"

check-in-a-helper:
  check: |
    def test(*names):
        for each in names:
            grader.check(each)

    test("{{ name }}")
  last: "{{ draft }}"

check-of-each-candidate:
  needs: code leaf
  answer: |
    {{ renamed }}

    {{ draft }}
  check: |
    for {{ name }} in [my_{{ name }}, {{ name }}]:
        {{ check }}

check-all-then-overwritten:
  needs: code leaf
  check: ""
  end: grader.check_all()
  last: "{{ name }} = 'done'"

answer-under-ready:
  needs: cell lstm_forward
  answer: |
    if grader.ready("lstm_gates", "lstm_state"):
        {{ answer | indent }}

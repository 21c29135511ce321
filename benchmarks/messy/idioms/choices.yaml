# Multiple-choice answers in odd forms.

capital-and-spaces: {needs: choice, answer: '{{ name }} = " {{ letter | upper }} "'}
in-brackets: {needs: choice, answer: '{{ name }} = "({{ letter }})"'}
option-pasted-whole: {needs: choice, answer: '{{ name }} = "{{ letter }}. It decides how much of a value is kept."'}
on-its-own-line: {needs: choice, answer: "{{ name }} = '''\n{{ letter }}\n'''"}
annotated: {needs: choice, answer: '{{ name }}: str = "{{ letter }}";  # not "{{ wrong_letter }}"'}
by-index: {needs: choice, answer: '{{ name }} = "abcd"[{{ "abcd".index(letter) }}]'}
numpy-string: {needs: choice, answer: '{{ name }} = np.array(list("abcd"))[{{ "abcd".index(letter) }}]'}
unpacked: {needs: choice, answer: '{{ name }}, confidence = "{{ letter }}", 0.9'}
added-to-the-blank: {needs: choice, answer: "{{ name }} = ''\n{{ name }} += '{{ letter }}'"}
timed: {needs: choice, answer: "%%time\n{{ answer }}"}
mind-changed-at-the-bottom: {needs: choice, answer: "{{ draft }}", end: "{{ answer }}"}
old-letter-after-an-error: {needs: choice, after: "print(my_reasoning)\n{{ draft }}"}
old-letter-never-reached: {needs: choice, after: "if len('{{ letter }}') > 1:\n    {{ draft }}"}

answer-sheet:
  needs: choice
  top: |
    sheet = {}
    sheet["{{ name }}"] = "{{ letter }}"
  answer: globals().update(sheet)

each-letter-tried:
  needs: choice
  answer: |
    for {{ name }} in "abcd":
        {{ check }}
        if {{ name }} == "{{ letter }}":
            break

set-by-a-function:
  needs: choice
  answer: |
    def decide():
        global {{ name }}
        {{ answer }}

    {{ draft }}
    decide()

read-from-a-file:
  needs: choice
  files: {my_choice.txt: "{{ letter }}\n"}
  answer: '{{ name }} = open("my_choice.txt").read()'

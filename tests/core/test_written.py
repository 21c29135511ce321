from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit.core.source.document import Cell, Document, read_document
from lstmkit.core.source.literals import LONGEST
from lstmkit.core.source.written import WrittenAnswer, written_answer

SKELETONS = sorted((Path(__file__).parents[2] / "assignments").glob("*/*/*.*"))
PROMPT = "### In your own words\n\nWhy does it forget?"
EMPTY = '# TODO: write between the triple quotes.\nreflection = """\n\n"""'
HAND_IN = "## Hand in\n\n**Save your work**, then run the cell below."
BEFORE = "rate = 0.987\nbest = 0\nfor n in (1, 2):\n    best = n\nloss = train()"


class Words(str):
    """A text cell."""


def notebook(*middle):
    cells = [BEFORE, Words(PROMPT), *middle, Words(HAND_IN), "grader.check_submission()"]
    return Document(tuple(Cell(n, cell, not isinstance(cell, Words)) for n, cell in enumerate(cells, 1)))


def as_script(document):
    def commented(text):
        return "# %% [markdown]\n" + "\n".join(f"# {line}" for line in text.split("\n"))

    parts = [f"# %%\n{cell.source}" if cell.is_code else commented(cell.source) for cell in document.cells]
    return Document((Cell(0, "\n\n".join(parts)),))


@pytest.mark.parametrize("saved", [lambda document: document, as_script], ids=["notebook", "script"])
@pytest.mark.parametrize(
    ("code", "text"),
    [
        ('reflection = """\n    One.\n    Two.\n"""', "One.\nTwo."),
        ('reflection: str = "One."  # done', "One."),
        ('reflection = f"f is {rate:.2f}, {rate=}, {1 - rate:.1%}"', "f is 0.99, rate=0.987, 1.3%"),
        ('reflection = f"{loss:.3f} at {best}, {{x}}"', "{loss:.3f} at {best}, {x}"),
        ('reflection = f"{runs["a"]} wins"', '{runs["a"]} wins'),
        (r'reflection = f"$\frac{1}{2} c_{rate}$"', r"$\frac{1}{2} c_{rate}$"),
        ('reflection = "One. " + "Two " + str(rate) + " " + str(loss)', "One. Two 0.987 {str(loss)}"),
        ('reflection = ("One. "  # first\n  "Two.")', "One. Two."),
        ('reflection = "One. " \\\n  "Two."', "One. Two."),
        ('reflection = "One."\nreflection += " Two."\nreflection = reflection + " 3"', "One. Two. 3"),
        ('reflection = """ One.\nTwo. """.strip().replace("\\n", " ")', "One. Two."),
        ('reflection = "{} and {x:.1f} and {}".format(1, loss, x=rate)', "1 and 1.0 and {loss}"),
        ('reflection = "%.2f is 99%% of %s" % (rate, loss)', "0.99 is 99% of {loss}"),
        ('reflection = " ".join(["One.", "Two."])', "One. Two."),
        ('parts = ["One."]\nparts.append("Two.")\nreflection = " ".join(parts)', "One. Two."),
        ('first = "One."\nreflection = first\nfirst = "Later."', "One."),
        ('reflection = textwrap.dedent("""\\\n    One.\n    Two.""")', "One.\nTwo."),
        ('reflection = [\n    "One.",\n    "Two.",\n]', "One.\nTwo."),
        ('reflection = {"why": "One."}', "why: One."),
        (r'reflection = "$\times \tanh \frac \nabla \beta \rho \alpha \vec \nu$"', None),
        (r'reflection = "\underline{f} \xi \Upsilon \N C:\Users\1"', None),
        (r'reflection = "One.\nnow \"f\" \\times \u00e9\n\nuntuk"', 'One.\nnow "f" \\times é\n\nuntuk'),
        (r'reflection = r"a\nb"', None),
        ('reflection = "The "forget" gate"\nprint(reflection)', 'The "forget" gate'),
        ("reflection = 'It's shut.'", "It's shut."),
        ('reflection = """It is "shut""""', 'It is "shut"'),
        ('reflection = "One.\nf = 1\nTwo."', "One.\nf = 1\nTwo."),
        ('reflection = """One.\n\nTwo.', "One.\n\nTwo."),
        ('reflection = "One."\n"Two."', "One.\nTwo."),
        ('reflection = """One."""\nAnd two.', "One.\nAnd two."),
        ("reflection = “One.”", "One."),
        ("reflection = The gate forgets.\nSo it fades.", "The gate forgets.\nSo it fades."),
        ("reflection = it is shut", "it is shut"),
        ('reflection = open("r.txt").read()', 'open("r.txt").read()'),
        ('reflection = "Old."\nreflection = "One."\nreflection = ""', "One."),
        ('reflection = """One.\nreflection = 2\n"""', "One.\nreflection = 2"),
        ('reflection = "One."\ndef flip(x):\n    reflection = x[::-1]', "One."),
        ('reflection = "One."\nplt.show()\nreflection', "One."),
        ('  reflection = "One."', "One."),
        *((f'{EMPTY}\n{name} = "One."', "One.") for name in ("Reflection", "reflction", "refleksi")),
        ('my_reflection = "One."\nreflection2 = "Two."', "One.\n\nTwo."),
        *((blank, "") for blank in (EMPTY, "reflection = ...", "reflection = None", "reflection =", "")),
        ('selection = "a"\nreflected = xs[::-1]\nreflections = 3', ""),
    ],
)
def test_an_answer_is_read_as_it_was_meant(saved, code, text):
    text = code.split('"')[1] if text is None else text
    assert written_answer(saved(notebook(code)), "reflection") == WrittenAnswer(text)


@pytest.mark.parametrize("saved", [lambda document: document, as_script], ids=["notebook", "script"])
@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ([EMPTY, Words("One."), Words("Two.")], "One.\n\nTwo."),
        ([EMPTY, Words("### My thoughts\nOne.")], "### My thoughts\nOne."),
        ([f"{EMPTY}\n# One.\n# Two."], "One.\nTwo."),
        ([f"{EMPTY}\nprint(reflection)", "# One."], "One."),
        ([f"{EMPTY}\nIt forgets."], "It forgets."),
        ([EMPTY, '"""It forgets."""'], "It forgets."),
        (['reflection = ""  # One.'], "One."),
        ([EMPTY, "plt.plot(x)\n# a plot"], ""),
    ],
)
def test_words_just_below_an_empty_answer_are_found_nearby(saved, cells, text):
    found = written_answer(saved(notebook(*cells)), "reflection")
    assert (found.text.split(), found.nearby) == (text.split(), bool(text))


@pytest.mark.parametrize(
    "cells",
    [
        [Words("One."), EMPTY],
        [Words("One.")],
        [Words(EMPTY.replace("\n\n", "\nOne.\n"))],
        ['# reflection = "One."'],
    ],
)
def test_words_just_below_the_question_are_found_too(cells):
    assert written_answer(notebook(*cells), "reflection") == WrittenAnswer("One.", nearby=True)


@pytest.mark.parametrize("path", SKELETONS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_no_skeleton_holds_an_answer(path):
    assert written_answer(read_document(path.name, path.read_bytes()), "reflection") == WrittenAnswer()


@pytest.mark.parametrize(
    "script",
    [
        f'{EMPTY}\n\n"""{HAND_IN}\n"""\n\ngrader.check_submission()',
        f"{EMPTY}\n\n\n# ## Pengumpulan\n# \n# Simpan.\n\n# In[ ]:\n\n\ngrader.check_submission()",
        f"{EMPTY}\n\n# %% [markdown]\n# ## Part 2\n#\n# Now a GRU.\n\n# %%\nx = 1",
    ],
    ids=["saved by Colab", "saved by Jupyter", "a lecturer's next part"],
)
def test_the_lessons_next_section_is_not_an_answer(script):
    assert written_answer(Document((Cell(0, script),)), "reflection") == WrittenAnswer()


def test_another_questions_answer_is_no_misspelling():
    document = notebook('essay_a = ""\nessay_b = "Two."')
    assert written_answer(document, "essay_a", ["essay_a", "essay_b"]) == WrittenAnswer()


@pytest.mark.parametrize(
    "code",
    [
        'a = "xx"\n' + "a = a + a\n" * 90 + "reflection = a",
        'reflection = "xx"' + '.replace("x", "xxxxxxxx")' * 40,
        'reflection = f"{1:>9999999999} {9**9**9}" + "x" * 10**12',
        "reflection = " + "(" * 5000,
    ],
    ids=["doubling", "replacing", "padding", "nesting"],
)
def test_a_short_file_cannot_make_an_endless_answer(code):
    assert 0 < len(written_answer(notebook(code), "reflection").text) <= LONGEST


@given(st.text(st.sampled_from("aé $#{}%;()'\"\n"), max_size=30))
def test_any_plain_string_keeps_its_words(text):
    found = written_answer(notebook(f"reflection = {'x' + text!r}"), "reflection")
    assert found.text.split() == f"x{text}".split()


pieces = st.sampled_from(
    [
        *"\"'\\\n{}()[]+%#,.f1 ",
        '"""',
        "reflection",
        "reflection = ",
        "rate",
        ".format",
        ".join",
        "round",
        "\\u",
    ]
)


@given(st.lists(pieces, max_size=12).map("".join))
def test_no_typing_breaks_the_reader_or_brings_in_the_skeleton(typed):
    assert "Save your work" not in written_answer(notebook(f"reflection = {typed}"), "reflection").text

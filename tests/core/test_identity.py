from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit.core.source.document import Cell, Document, read_document
from lstmkit.core.source.identity import Identity, identity

ONE, TWO = ("13522001",), ("13522001", "13522002")
BLANK = 'NAME = ""\nSTUDENT_ID = ""  # such as "13522999"'


def typed(code, text=""):
    return identity(Document((Cell(1, text, is_code=False), Cell(2, code))))


@pytest.mark.parametrize(
    ("value", "numbers"),
    [
        ('"13522001"', ONE),
        ("13522001  # or 13522002", ONE),
        ("“13522001”", ONE),
        ('" 135 22 001 "', ONE),
        ('"13522001 - Ani Wijaya (K02)"', ONE),
        ('"NIM13522001"', ONE),
        ('"13522001@std.example.edu"', ONE),
        ('""13522001', ONE),
        ("013522001", ("013522001",)),
        ('"13522001, 13522002"', TWO),
        ('"13522001/13522002"', TWO),
        ('"13522001 13522002"', TWO),
        ('"1. 13522001 dan 2. 13522002"', TWO),
        ('"13522001\\n13522002"', TWO),
        ("13522001, 13522002, 13522001", TWO),
        ('[\n    "13522001",  # Ani\n    13522002,\n]', TWO),
        ('"""\n13522001\n13522002\n"""', TWO),
        ('"A11.2020.12345"', ("A11.2020.12345",)),
        ('"21/473456/TK/52345"', ("21/473456/TK/52345",)),
        ('"ab123"', ("ab123",)),
        *(
            (blank, ())
            for blank in ('""', "...", "None", '"135XXXXX"', '"your number"', '"00000000"', "ids[0]")
        ),
    ],
)
def test_student_numbers_as_students_type_them(value, numbers):
    assert typed(f"STUDENT_ID = {value}\nHIDDEN = 1234567").numbers == numbers


@pytest.mark.parametrize(
    ("value", "name"),
    [
        ('"Ani  Wijaya"  # yours', "Ani Wijaya"),
        ('"Ma\'ruf"', "Ma'ruf"),
        ("Ani Wijaya", "Ani Wijaya"),
        ("['Ani', 'Budi']", "Ani, Budi"),
        ('"Ani"; STUDENT_ID = "13522001"', "Ani"),
        *((blank, "") for blank in ('""', "''", "...", '"YOUR NAME HERE"', '"<nama lengkap>"')),
    ],
)
def test_names(value, name):
    assert typed(f"NAME: str = {value}").name == name


@pytest.mark.parametrize(
    "text",
    [
        "Nama: Ani Wijaya\nNIM: 13522001",
        "**Nama** : Ani Wijaya  \n**NIM:** 13522001",
        "- Name: Ani Wijaya<br>Student ID: 13522001",
        "| Nama | Ani Wijaya |\n|---|---|\n| NIM | 13522001 |",
    ],
)
def test_a_text_cell_or_a_comment_stands_in_for_blank_variables(text):
    commented = "".join(f"# {line}\n" for line in text.splitlines())
    assert typed(BLANK, text) == typed(commented + BLANK) == Identity("Ani Wijaya", ONE)


def test_the_last_filled_variable_wins():
    assert typed('STUDENT_ID = "11111"\nNIM = "13522001"\nSTUDENT_ID = ""', "NIM: 13522777").numbers == ONE


@pytest.mark.parametrize(
    "text",
    ["Type it as `NIM: 13522999`.", "NIM: (contoh: 13522999)", 'STUDENT_ID = "13522999"', "Name: \nNIM: "],
)
def test_examples_are_nobody(text):
    assert typed(BLANK, text) == Identity()


def test_no_skeleton_names_anybody():
    folder = Path(__file__).parents[2] / "assignments"
    skeletons = [*folder.rglob("*.ipynb"), *folder.rglob("*.py")]
    assert {identity(read_document(path.name, path.read_bytes())) for path in skeletons} == {Identity()}


@given(st.text(), st.lists(st.integers(10**6, 10**12).map(str), min_size=1, max_size=4, unique=True))
def test_numbers_survive_any_name(name, numbers):
    assert typed(f"NAME = {name!r}\nSTUDENT_ID = {numbers}").numbers == tuple(numbers)


FURTHER_DOWN = "\nimport numpy as np\n\n\nx = 1\n\n"
LOOKALIKES = [
    'NAMES = ["i", "f", "g", "o"]',
    'NAMES = ("Input", "Forget")',
    'NAMES = {"a": "Seattle"}',
    'NAME = "lstm_v2"',
    'NAME = f"run {seed}"',
    "NAME = NAME.upper()",
    'nama = "suhu"',
    "NAMES = [name for name in params]",
    "STUDENT_ID = int(STUDENT_ID) % 100000",
    "STUDENT_IDS = [1, 2]",
    "student_id = rows[12345]",
    "nim = 3",
    "# Name: temp, dtype: float64",
]


@pytest.mark.parametrize("later", [*LOOKALIKES, 'NAME = "Seattle"', 'NAMA = "Model Dua"', "nim = 1234567"])
def test_a_variable_further_down_does_not_rename_the_student(later):
    assert typed(f'NAME = "Ani"\nSTUDENT_ID = "13522001"{FURTHER_DOWN}{later}') == Identity("Ani", ONE)


@pytest.mark.parametrize("later", LOOKALIKES)
def test_nor_does_it_fill_a_blank(later):
    assert typed(BLANK + FURTHER_DOWN + later) == Identity()


def test_the_skeletons_variable_wins_over_one_just_below():
    assert typed('NAME = "Ani"\nSTUDENT_ID = "13522001"\nNAMES = ["Satu", "Dua"]').name == "Ani"


@pytest.mark.parametrize("above", ["", BLANK + FURTHER_DOWN, 'NAME = "Citra"' + FURTHER_DOWN])
def test_a_group_may_write_the_variables_in_the_plural(above):
    code = f'{above}NAMES = ["Ani", "Budi"]\nSTUDENT_IDS = [13522001, 13522002]'
    assert typed(code) == Identity("Ani, Budi", TWO)

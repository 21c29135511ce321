import pytest
from hypothesis import given
from hypothesis import strategies as st

from downloads import zipped
from lstmkit.core.errors import InputError
from lstmkit.sheets import SEPARATORS, as_cell, csv_bytes, read_sheet


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "marks.csv"

    def read(data):
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return read_sheet(path, ("id", "score"))

    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,score\nani,87.5",
        '\ufeff"ID","Score "\r\n"ani","87,5"\r\n',
        "sep=;\nMarks, week 3;;\n;;\nid;score;\n;;\nani;87,50;\n\n",
        "score\tid\r87.5\tani\r",
        'id, score\nani, "87,5"\n',
        "id,score\nani,8.75E+01",
        "id,score,note\nani,87.5\n",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(read, text):
    sheet = read(text)
    (row,) = sheet.rows
    assert (sheet.text(row, sheet.column("id")), sheet.number(row, sheet.column("score"))) == ("ani", 87.5)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no header row with the columns id, score"),
        ("id,score\nJosé,1".encode("cp1252"), "CSV UTF-8"),
        (zipped({"xl/workbook.xml": ""}), "a workbook"),
        ("id,score\n\nani,87,5", "line 3 has more cells"),
        ('id,score\n"ani,1\nbudi,2', "line 2 is cut short"),
        ("id,score,Score\nani,1,2", '2 columns named "score"'),
        ('id,score\n"a\nb",1\nani,nan', 'line 4: "nan" under "score" is not a number'),
        ('id,score\nani,"1,000"', "thousands or decimals"),
        ("id;score\nani;1.000", "thousands or decimals"),
    ],
)
def test_a_doubtful_sheet_is_refused_with_the_cause(read, data, cause):
    with pytest.raises(InputError, match=cause):
        sheet = read(data)
        sheet.number(sheet.rows[-1], sheet.column("score"))


@pytest.mark.parametrize("words", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1"])
def test_formulas_stay_text(words):
    assert as_cell(words) == f"'{words}"


cells = st.text(st.sampled_from('=+-@ "\r\n\t,;|aé1\u2028'), max_size=6)


@given(
    st.lists(cells, max_size=4), st.sampled_from(SEPARATORS), st.sampled_from(["\n", "\r\n"]), st.booleans()
)
def test_what_is_written_is_read_back(read, words, separator, newline, bom):
    rows = [("id", "score"), *((as_cell(word), "1") for word in words)]
    sheet = read(csv_bytes(rows, separator, newline, bom))
    assert [row.cells for row in sheet.rows] == rows[1:]
    assert [sheet.text(row, 0) for row in sheet.rows] == [word.strip() for word in words]
    assert (sheet.separator, sheet.newline, sheet.bom) == (separator, newline, bom)


@given(st.sampled_from([b"", b"id,score\n"]), st.binary() | cells.map(str.encode))
def test_any_bytes_give_a_table_or_a_message(read, header, data):
    try:
        sheet = read(header + data)
    except InputError as error:
        assert "marks.csv" in str(error)
    else:
        assert all(len(row.cells) == 2 for row in sheet.rows)

import base64
import codecs
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from downloads import PDF, zipped
from lstmkit.core.source.document import Cell, Document, Unreadable, read_document

CODE = "def f(x):\n    return 'σ'\n"
PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(99)).decode()


def notebook(*cells, **options):
    return json.dumps({"cells": list(cells), "metadata": {}, "nbformat": 4}, **options)


def code(source, **fields):
    return {"cell_type": "code", "source": source, **fields}


@pytest.mark.parametrize("name", ["hw (1).ipynb", "hw.ipynb.json", "HW.IPYNB", "hw", "hw.py", "hw.pdf"])
@pytest.mark.parametrize(
    "data",
    [
        notebook(code(CODE)).encode(),
        notebook(code(CODE.splitlines(keepends=True)), ensure_ascii=False).encode("utf-8-sig"),
        notebook(code(CODE.replace("\n", "\r\n")), indent=1).replace("\n", "\r\n").encode("utf-16"),
        json.dumps({"worksheets": [{"cells": [{"cell_type": "code", "input": [CODE]}]}]}).encode(),
    ],
    ids=["plain", "bom-and-lines", "utf-16-crlf", "nbformat-3"],
)
def test_a_notebook_is_known_by_its_content(name, data):
    assert read_document(name, data) == Document((Cell(1, CODE),))


@pytest.mark.parametrize("name", ["hw.py", "hw.py.txt", "hw", "hw.ipynb"])
@pytest.mark.parametrize("data", [CODE.encode(), codecs.BOM_UTF8 + CODE.replace("\n", "\r\n").encode()])
def test_a_script_is_one_cell(name, data):
    assert read_document(name, data) == Document((Cell(0, CODE),))


@pytest.mark.parametrize(
    "source", ["# coding: latin-1\nname = 'José'\n", "def f(:\n  return ) (\n", "help me"]
)
def test_a_cookie_or_a_syntax_error_leaves_it_a_script(source):
    assert read_document("hw.py", source.encode("latin-1")).cells[0].source == source


def test_only_code_cells_are_code_and_every_cell_counts():
    data = notebook(
        {"cell_type": "markdown", "source": CODE}, {"cell_type": "raw", "source": CODE}, code(CODE)
    )
    cells = read_document("hw", data.encode()).cells
    assert [(cell.number, cell.is_code) for cell in cells] == [(1, False), (2, False), (3, True)]


def test_saved_plots_are_kept_and_broken_outputs_cost_nothing():
    large = PNG + "A" * 8_000_000
    outputs = [{"data": {"image/png": [PNG[:8] + "\n", PNG[8:]]}}, {"text": "hi"}, {"png": large}]
    others = [code("", outputs=[{"data": {"image/png": "<svg onload=x>"}}]), code("", outputs=[7])]
    cells = read_document("hw", notebook(code(CODE, outputs=outputs), *others).encode()).cells
    assert [cell.images for cell in cells] == [(PNG, large), (), ()]


UNREADABLE = {
    "is empty": ("hw.py", codecs.BOM_UTF8 + b" \r\n"),
    "truncated": ("hw.ipynb", notebook(code(CODE)).encode()[:40]),
    "damaged": ("hw.ipynb", notebook(code(CODE)).replace("[", "[\n<<<<<<< HEAD\n").encode()),
    "JSON without cells": ("hw.ipynb", b'{"error": "not found"}'),
    "a PDF": ("hw.ipynb", PDF),
    "an HTML page": ("hw.py", b"\n<!DOCTYPE html>\n<html><pre>\ndef f(x): pass"),
    "a Word document": ("hw.docx", zipped({"[Content_Types].xml": "", "word/document.xml": ""})),
    "a zip archive": ("hw", zipped({"word/hw.py": ""})),
    "RAR": ("hw.rar", b"Rar!\x1a\x07\x00"),
    "a picture": ("hw.py", base64.b64decode(PNG)),
    "plain text": ("hw.md", f"```python\n{CODE}```".encode()),
    "not UTF-8": ("hw.py", CODE.encode("utf-16")),
    "more code": ("hw.py", b"1," * 600_000),
    "or output": ("hw.ipynb", b'{"cells": [' + b"[]," * 3_000_000),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_anything_else_is_refused_with_its_cause(cause):
    name, data = UNREADABLE[cause]
    with pytest.raises(Unreadable, match=f"^{name} .*{cause}") as refusal:
        read_document(name, data)
    sent = pickle.loads(pickle.dumps(refusal.value))
    assert sent.explain("id") != sent.explain("en") == str(refusal.value)


@given(st.data())
def test_no_part_of_a_notebook_passes_for_the_whole(data):
    whole = notebook(code(CODE), code("x = {}"), indent=1).encode()
    with pytest.raises(Unreadable, match="truncated"):
        read_document("hw.ipynb", whole[: data.draw(st.integers(1, len(whole) - 1))])


words = st.sampled_from(["cells", "worksheets", "cell_type", "code", "source", "outputs", "data", "\ud800"])
values = st.recursive(
    st.none() | st.integers() | words,
    lambda inner: st.lists(inner) | st.dictionaries(words, inner),
    max_leaves=8,
)
notebooks = st.builds(lambda source, outputs: notebook(code(source, outputs=outputs)), values, values)
cookies = st.sampled_from(["rot13", "zlib", "utf-16", "unicode_escape", "nonsense"]).map(
    "# coding: {}\n\\ud800".format
)


@given(st.binary() | (values.map(json.dumps) | notebooks | cookies).map(str.encode))
def test_any_bytes_give_sound_text_or_a_refusal(data):
    try:
        document = read_document("hw.py", data)
    except Unreadable as refusal:
        assert str(refusal).startswith("hw.py ")
    else:
        assert all(b"\r" not in cell.source.encode() for cell in document.cells)

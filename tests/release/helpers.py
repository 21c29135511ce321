import base64
import io
import os
import re
import subprocess
import sys
import zipfile
from functools import cache

import nbformat
from nbclient import NotebookClient

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import read_lesson
from lstmkit.key_cache import load_key
from lstmkit.release.student import student_files

BLOCKER = """
import sys

class Absent:
    def find_spec(name, path=None, target=None):
        if name in {names!r}:
            raise ModuleNotFoundError(f"No module named {{name!r}}", name=name)

sys.meta_path.insert(0, Absent)
"""


@cache
def lesson(name):
    return read_lesson(find_assignment(name).lesson)


@cache
def staff_key(name):
    return load_key(find_assignment(name))


def marked(name):
    return [question.id for question in staff_key(name).questions if not question.dropped]


@cache
def released(name, lang):
    return student_files(find_assignment(name), staff_key(name), lang)


def notebook(name, lang="en", solved=False):
    """The released notebook. Solving it changes only the cells that a student would."""
    result = nbformat.reads(released(name, lang)[f"{name}.ipynb"].decode(), as_version=4)
    if solved:
        for cell, answer in zip(result.cells, lesson(name).cells(lang, solved=True), strict=True):
            if answer.kind == "code":
                cell.source = answer.source
    return result


def edit(book, old, new):
    (cell,) = [cell for cell in book.cells if cell.cell_type == "code" and old in cell.source]
    cell.source = cell.source.replace(old, new)


def sign(book):
    edit(book, 'NAME = ""', 'NAME = "Ani Wijaya"')
    edit(book, 'STUDENT_ID = ""', 'STUDENT_ID = "13522001"')
    return book


def payload(book):
    (text,) = re.findall(r'"([A-Za-z0-9+/=]{1000,})"', "\n".join(cell.source for cell in book.cells))
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(text))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def without(folder, *modules):
    """An environment in which these modules are not installed."""
    folder.mkdir(exist_ok=True)
    (folder / "sitecustomize.py").write_text(BLOCKER.format(names=modules))
    return os.environ | {"PYTHONPATH": str(folder)}


def execute(book, folder, env):
    NotebookClient(book, timeout=900, resources={"metadata": {"path": folder}}).execute(env=env)
    return book


def shown(*cells):
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("text") or output["data"].get("text/plain", "") for output in outputs)


def python(*args, cwd, env=None):
    command = [sys.executable, *map(str, args)]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", check=False)

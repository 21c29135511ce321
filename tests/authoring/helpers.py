import json
import shutil
from pathlib import Path

from click.testing import CliRunner

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import read_lesson
from lstmkit.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
OLD_TEMPLATE = Path(__file__).parent / "b852eaa" / "rnn"  # as that version's `lstmkit new` wrote it


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def succeed(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    return result.output


def old_folder(path):
    return shutil.copytree(OLD_TEMPLATE, path)


def replaced(text, old, new):
    assert old in text
    return text.replace(old, new)


def edit(path, old, new):
    path.write_text(replaced(path.read_text("utf-8"), old, new), "utf-8")


def solved(folder):
    return read_lesson(find_assignment(str(folder)).lesson).reference()


def graded(folder, scripts, home, *options):
    """Each script's entry in results.json."""
    (home / "class").mkdir()
    for name, script in scripts.items():
        (home / "class" / f"{name}.py").write_text(script, "utf-8")
    succeed("grade", folder, home / "class", "--out", home / "out", "--jobs", 1, *options)
    return {one["id"]: one for one in json.loads((home / "out/results.json").read_bytes())["students"]}


def assert_stops(folder, file, blamed, cause, *options):
    result = run("build", folder, "--out", folder.parent / "release", *options)
    lines = (folder / file).read_text("utf-8").split("\n")
    line = next(number for number, text in enumerate(lines, 1) if blamed in text)
    assert result.exit_code == 2, result.output
    assert f"{folder / file}, line {line}: " in result.output
    assert cause in result.output
    assert not (folder.parent / "release").exists()

"""Runs a solved lesson in its release, and prints its results and its CPU time.

python benchmarks/solved_lesson.py ASSIGNMENT
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import read_lesson


def children_seconds() -> float:
    used = os.times()
    return used.children_user + used.children_system


def main(name: str) -> None:
    solved = read_lesson(find_assignment(name).lesson).reference()
    with tempfile.TemporaryDirectory() as folder:
        release = Path(folder, "release")
        build = [sys.executable, "-m", "lstmkit", "build", name, "--out", str(release)]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        script = release / "student" / f"{name}.py"
        script.write_text(solved, encoding="utf-8")
        start = children_seconds()
        subprocess.run(
            [sys.executable, script], cwd=script.parent, env=os.environ | {"MPLBACKEND": "Agg"}, check=True
        )
        print(f"{children_seconds() - start:.0f} CPU seconds")


if __name__ == "__main__":
    main(sys.argv[1])

"""Does a job in a process of its own, so that no save waits for it."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..swap import Busy

Answer = dict[str, Any]  # with "problem" if the job failed, and empty if the folder was busy


def run_apart(module: str, out: Path, *arguments: str) -> Answer:
    """`module` ends in a call of `answer_with`."""
    # Python imports from the working folder, and the TA's may hold a student's numpy.py.
    # A session of its own keeps Ctrl-C from stopping the job halfway.
    command = [sys.executable, "-m", module, json.dumps([str(out.absolute()), *arguments])]
    try:
        run = subprocess.run(
            command, cwd=Path(__file__).parents[2], capture_output=True, start_new_session=True
        )
    except OSError as error:
        return {"problem": str(error)}
    return dict(json.loads(run.stdout)) if run.returncode == 0 else {"problem": _last_line(run)}


def answer_with(job: Callable[..., Answer]) -> None:
    out, *arguments = json.loads(sys.argv[1])
    try:
        answer = job(Path(out), *arguments)
    except Busy:
        answer = {}
    except (InputError, OSError) as error:
        answer = {"problem": str(error)}
    print(json.dumps(answer))


def _last_line(run: subprocess.CompletedProcess[bytes]) -> str:
    return run.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"exit status {run.returncode}"

"""Restart and Run All in a real Jupyter kernel, going on after errors, as the student's machine would."""

import json
import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from .generate import write_tree

SAYS_RIGHT = re.compile(r"^(\w+): (?:Right|Benar)\b", re.MULTILINE)
CELL_SECONDS = 600

# It notes the values after every cell, since a later cell may delete them. The notebook sees none of its names.
WATCHER = """
def watch(shell, names, path):
    from json import dumps
    from pathlib import Path

    values = {}

    def note(result):
        for name in set(names) & set(shell.user_ns):
            values[name] = shell.user_ns[name] if isinstance(shell.user_ns[name], str) else ""
        Path(path).write_text(dumps(values))

    shell.events.register("post_run_cell", note)
"""


def run_all(
    notebook: NotebookNode,
    folder: Path,
    watched: Iterable[str] = (),
    startup: str = "",
    home: Path | None = None,
) -> dict[str, str]:
    """Fills in the notebook's outputs. Returns the last text that each of the `watched` names held."""
    with tempfile.TemporaryDirectory() as scratch:
        values = Path(scratch, "values.json")
        code = f"{startup}\n{WATCHER}\nwatch(shell, {list(watched)!r}, {str(values)!r})"
        write_tree(
            Path(scratch), {"profile_default/startup/a.py": f"exec({code!r}, {{'shell': get_ipython()}})"}
        )
        machine = {
            "IPYTHONDIR": scratch,
            "TMPDIR": scratch,
            "PYTHONPATH": str(home or scratch),
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        # Socket files, because kernels that start at once can pick the same port.
        manager = AsyncKernelManager(transport="ipc", ip=f"{scratch}/socket")
        client = NotebookClient(
            notebook,
            km=manager,
            allow_errors=True,
            timeout=CELL_SECONDS,
            record_timing=False,
            shutdown_kernel="immediate",
        )
        client.execute(cwd=str(folder), env=os.environ | machine, cleanup_kc=True)
        return json.loads(values.read_text())


def said_right(notebook: NotebookNode) -> set[str]:
    """The questions of which a check said so. The last cell's report is not the kernel's, so it does not count."""
    outputs = [
        output
        for cell in notebook.cells
        if "check_submission" not in cell.source
        for output in cell.get("outputs", ())
    ]
    texts = [output.get("text") or output.get("data", {}).get("text/plain", "") for output in outputs]
    return set(SAYS_RIGHT.findall("\n".join(texts)))

"""Writes cells as a script or as a notebook."""

import json
from collections.abc import Iterable
from typing import Any

from .source import Block

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def as_script(cells: Iterable[Block]) -> str:
    """The percent format, which editors run cell by cell and Python runs whole."""
    return "\n\n".join(map(_script_cell, cells)) + "\n"


def as_notebook(cells: Iterable[Block], setup: str = "") -> dict[str, Any]:
    """The notebook's JSON data. `setup` replaces the code of the set-up cell, which is then folded away."""
    return {
        "cells": [_notebook_cell(number, cell, setup) for number, cell in enumerate(cells, 1)],
        "metadata": {"kernelspec": dict(KERNEL), "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def notebook_file(cells: Iterable[Block], setup: str = "") -> bytes:
    """Laid out as Jupyter saves it, with each source as a list of lines."""
    notebook = as_notebook(cells, setup)
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].splitlines(keepends=True)
    return (json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def _script_cell(cell: Block) -> str:
    if cell.kind != "markdown":
        return f"# %%\n{cell.source}"
    comments = (f"# {line}".rstrip() for line in cell.source.split("\n"))
    return "\n".join(["# %% [markdown]", *comments])


def _notebook_cell(number: int, cell: Block, setup: str) -> dict[str, Any]:
    common = {"id": f"cell-{number}", "metadata": {}, "source": cell.source}
    if cell.kind == "markdown":
        return {"cell_type": "markdown", **common}
    if cell.kind == "setup" and setup:
        # These only fold the cell away, in Colab and in Jupyter.
        common |= {"metadata": {"cellView": "form", "jupyter": {"source_hidden": True}}, "source": setup}
    return {"cell_type": "code", "execution_count": None, "outputs": [], **common}

"""Everything in docs/generated. A page takes in one of these files with `--8<-- "name"`."""

from pathlib import Path

from . import catalogue, cell_diagrams, commands, mistakes, plots, sequence_diagrams, tables

FOLDER = Path(__file__).parent.parent / "generated"


def generated_files() -> dict[str, str]:
    modules = (cell_diagrams, sequence_diagrams, plots, tables, catalogue, mistakes, commands)
    return {name: text + "\n" for module in modules for name, text in module.files().items()}

"""The `lstmkit` command."""

import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from .core.errors import InputError
from .exit import UnusableInput

COMMANDS = ("grade", "review", "build", "quiz", "term", "verify", "demo", "new")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"lstmkit.commands.{name}"), name) if name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, OSError) as error:
            raise UnusableInput(str(error)) from error


@click.group(cls=Commands)
@click.version_option(package_name="lstmkit")
def main() -> None:
    """Build, grade and verify the assignments of an LSTM course."""
    # Set before NumPy or torch is imported. On tiny arrays their threads only spin, for minutes on a busy
    # machine, and they make forking unsafe.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # names come in any script
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that `kill` tidies up, as Ctrl-C does

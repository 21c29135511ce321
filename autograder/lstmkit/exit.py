"""How a command ends on input that it cannot use."""

import click


class UnusableInput(click.ClickException):
    exit_code = 2

from pathlib import Path

import click

from ..core.text import Text

SERVING = Text("The review desk is at this address, which is for you alone. Ctrl-C stops it.")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The port on 127.0.0.1.  [default: a free one]",
)
def review(folder: Path, no_browser: bool, port: int) -> None:
    """Settle a graded class and mark its written answers, in the browser.

    DIR is the --out of `lstmkit grade`. Nothing else is needed, and no student's code is run.
    """
    import threading
    import webbrowser

    from ..desk.server import serve

    def announce(address: str, lang: str) -> None:
        click.echo(f"{SERVING(lang)}\n{address}")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(folder, port, announce)

"""`python -m lstmkit.release.catalogues [NEW_LANGUAGE]` brings the gettext catalogues up to date."""

from pathlib import Path
from typing import Any

import click
from babel.messages import Catalog, extract, pofile

from ..core.text import DOMAIN, LANGUAGES
from .translations import STUDENTS_CODE, compiled, read_catalogue, source_file

SOURCES = ("autograder", "docs/generate", "docs/hooks")
# The template is a lecturer's own folder, which translates in place.
EXTRACTORS = [
    ("**/template/**", "ignore"),
    ("**/samples/**", "ignore"),
    ("**.py", "python"),
    ("**.js", "javascript"),
]
HEADER: dict[str, Any] = {
    "project": DOMAIN,
    "fuzzy": False,
    "header_comment": "# After editing, run `make generate`.",
}
KEYWORDS = {"Text": (1,), "in_context": ((1, "c"), 2), "_": (1,)}


def messages_in_code(repository: Path) -> Catalog:
    found = Catalog()
    for source in SOURCES:
        for file, line, english, _, context in extract.extract_from_dir(
            repository / source, EXTRACTORS, keywords=KEYWORDS
        ):
            found.add(english, locations=[(f"{source}/{Path(file).as_posix()}", line)], context=context)
    return found


def update(lang: str, repository: Path) -> Catalog:
    """A reworded message keeps its translation, marked as fuzzy. That is not used until somebody confirms it."""
    is_new = not source_file(lang).exists()
    catalogue = Catalog(lang, **HEADER) if is_new else read_catalogue(lang)
    catalogue.update(messages_in_code(repository), update_creation_date=False)
    source_file(lang).parent.mkdir(parents=True, exist_ok=True)
    with source_file(lang).open("wb") as file:
        pofile.write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    source_file(lang).with_suffix(".mo").write_bytes(compiled(read_catalogue(lang)))
    return catalogue


@click.command()
@click.argument("new_languages", nargs=-1)
def main(new_languages: tuple[str, ...]) -> None:
    """Add the code's new messages to each catalogue, and compile it. Run this at the top of the repository."""
    if not Path(STUDENTS_CODE).is_dir():
        raise click.UsageError("Run this at the top of the repository.")
    for lang in (*LANGUAGES[1:], *new_languages):
        waiting = [message for message in update(lang, Path.cwd()) if message.fuzzy or not message.string]
        click.echo(f"Wrote {source_file(lang)}: {len(waiting)} to translate")


if __name__ == "__main__":
    main()

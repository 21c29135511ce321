"""Puts an editor for each coding question into its lesson."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from editors.files import FOLDER, SCRIPT, STYLES, site_files
from editors.pages import PageEditors
from editors.questions import ASSIGNMENTS, Source
from editors.runtime import runtime_files
from markdown import Markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from lstmkit.core.errors import InputError
from lstmkit.key_cache import cache_folder

WITH_EDITORS = re.compile(r"(?P<lang>\w+)/(lessons/(?P<lesson>.+)|assignments)\.md")


def on_config(config: MkDocsConfig) -> None:
    config.extra_css.append(f"{FOLDER}/{STYLES}")
    config.extra_javascript.append(f"{FOLDER}/{SCRIPT}")


def on_files(files: Files, config: MkDocsConfig) -> None:
    with _without_traceback():
        for name, content in _site_files().items():
            files.append(File.generated(config, f"{FOLDER}/{name}", content=content))


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    found = WITH_EDITORS.fullmatch(page.file.src_uri)
    if not found:
        return html
    markdown = Markdown(extensions=config.markdown_extensions, extension_configs=config.mdx_configs)
    editors = PageEditors(
        _sources(),
        found["lang"],
        address=lambda name: get_relative_url(files.src_uris[name].url, page.url),
        render_markdown=lambda text: markdown.reset().convert(text),
    )
    with _without_traceback():
        if found["lesson"]:
            return editors.with_editors(found["lesson"], html)
        return editors.with_handing_in(html)


# `mkdocs serve` builds again at each edit of a page, which changes neither of these.
@cache
def _sources() -> dict[str, Source]:
    return {name: Source(name) for name in ASSIGNMENTS}


@cache
def _site_files() -> dict[str, bytes]:
    runtime = runtime_files(cache_folder() / "browser")
    return site_files(_sources(), runtime)


@contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise PluginError(str(error)) from error

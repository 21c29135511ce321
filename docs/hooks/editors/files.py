"""What the editors add to the site: their script and styles, the checker, and the notebook to hand in."""

import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from lstmkit.authoring.lesson import Block
from lstmkit.core.key.keyfile import key_to_bytes
from lstmkit.core.student import bundle
from lstmkit.core.text import DOMAIN, LANGUAGES
from lstmkit.release import translations
from lstmkit.release.student import PACKAGE, student_files

from .questions import HANDED_IN, Source, cell_of
from .runtime import packed

FOLDER = "assets/exercises"
SCRIPT, STYLES = "exercises.js", "exercises.css"
WEB = Path(__file__).with_name("web")
SCRIPT_PARTS = ("store.js", "checker.js", "typing.js", "editor.js", "handin.js", "start.js")


def site_files(sources: dict[str, Source], runtime: dict[str, bytes]) -> dict[str, bytes]:
    first = sources[HANDED_IN]
    folders = {lang: student_files(first.assignment, first.key, lang) for lang in LANGUAGES}
    files = {
        **runtime,
        "checker.bin": packed(_checker(folders["en"], sources)),
        **{notebook_name(lang): _to_fill_in(folder, first) for lang, folder in folders.items()},
        "worker.js": (WEB / "worker.js").read_bytes(),
        STYLES: (WEB / STYLES).read_bytes(),
    }
    # An address changes with its content, so a browser never mixes the files of two builds.
    versions = {name: sha256(data).hexdigest()[:12] for name, data in files.items()}
    downloads = sum(len(data) for name, data in files.items() if name.endswith(".bin"))
    build = {"versions": versions, "bytes": downloads}
    parts = [
        f"const BUILD = {json.dumps(build)};",
        *((WEB / part).read_text("utf-8") for part in SCRIPT_PARTS),
    ]
    # Not a module, which a page that is opened from disk could not load.
    files[SCRIPT] = "\n".join(['(() => {\n"use strict";', *parts, "})();\n"]).encode()
    return files


def notebook_name(lang: str) -> str:
    return f"{HANDED_IN}-{lang}.json"


def _to_fill_in(students_folder: dict[str, bytes], source: Source) -> bytes:
    """The students' notebook, and the cell in it for each answer."""
    notebook = json.loads(students_folder[f"{source.name}.ipynb"])
    cells = [Block(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    names = ["STUDENT_ID", *(question.id for question in source.key.marked)]
    places = {name: cell_of(name, cells) for name in names}
    return json.dumps({"notebook": notebook, "places": places}).encode()


def _checker(students_folder: dict[str, bytes], sources: dict[str, Source]) -> dict[str, bytes]:
    """The students' package, once for all the assignments, with the public key and the cells of each."""
    own = (f"{PACKAGE}/{bundle.KEY_FILE}", f"{PACKAGE}/{bundle.LANGUAGE_FILE}")
    files = {
        name: data
        for name, data in students_folder.items()
        if name.startswith(f"{PACKAGE}/") and name not in own
    }
    keys = {name: source.key.public() for name, source in sources.items()}
    together = replace(keys[HANDED_IN], questions=tuple(q for key in keys.values() for q in key.questions))
    for lang in LANGUAGES[1:]:
        files[f"{PACKAGE}/locale/{lang}/LC_MESSAGES/{DOMAIN}.mo"] = translations.for_students(lang, together)
    for name, source in sources.items():
        pasted = sources[HANDED_IN].program() if name != HANDED_IN else []
        files[f"assignments/{name}.key"] = key_to_bytes(keys[name])
        files[f"assignments/{name}.json"] = json.dumps([*pasted, *source.program()]).encode()
    return files

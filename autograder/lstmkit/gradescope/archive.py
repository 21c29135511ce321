"""Makes autograder.zip: what `otter generate` makes, with the engine, the key and our two scripts."""

import io
import json
import stat
import tempfile
import zipfile
from importlib.metadata import requires, version
from pathlib import Path

from ..assignment import COURSE_FILE, KEY_FILE, LANGUAGE_FILE
from ..core.key import Key, Question
from ..core.key.keyfile import key_to_bytes

ENGINE = Path(__file__).parents[1]
ENGINE_FILES = ("*.py", "*.mo", "*.html", "*.css", "*.js")
SCRIPTS = Path(__file__).parent / "shipped"
OTTER_CONFIG = {"plugins": [f"{__package__}.plugin.Plugin"], "show_hidden": True}


def autograder_zip(key: Key, lang: str, course_text: str = "") -> bytes:
    # The same packages as on a TA's machine, so that an answer can import the same ones.
    requirements = [line for line in requires("lstmkit") or () if "extra ==" not in line]
    members = _generated_by_otter(key) | {
        KEY_FILE: key_to_bytes(key),
        LANGUAGE_FILE: lang.encode(),
        COURSE_FILE: course_text.encode(),
        "lstmkit.dist-info/METADATA": f"Metadata-Version: 2.1\nName: lstmkit\nVersion: {version('lstmkit')}\n".encode(),
        "requirements.txt": "\n".join([*requirements, ""]).encode(),
    }
    for module in (file for kind in ENGINE_FILES for file in ENGINE.rglob(kind)):
        name = module.relative_to(ENGINE)
        if name.parts[0] not in ("suites", "solutions"):
            members[f"lstmkit/{name.as_posix()}"] = module.read_bytes()
    # Otter's own scripts put Python under /root, and reject some files before any plugin sees them.
    scripts = {script.name: script.read_text().encode() for script in SCRIPTS.iterdir()}
    del members["environment.yml"]

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for member, data in sorted((members | scripts).items()):
            entry = zipfile.ZipInfo(member)
            entry.external_attr = (stat.S_IFREG | (0o755 if member in scripts else 0o644)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _generated_by_otter(key: Key) -> dict[str, bytes]:
    from otter import generate

    with tempfile.TemporaryDirectory() as folder:
        for question in key.questions:
            if not question.dropped:
                Path(folder, f"{question.id}.py").write_text(_test_file(question))
        config, output = Path(folder, "otter_config.json"), Path(folder, "autograder.zip")
        config.write_text(json.dumps(OTTER_CONFIG))
        generate.main(
            tests_dir=folder,
            config=str(config),
            output_path=str(output),
            no_requirements=True,
            no_environment=True,
        )
        with zipfile.ZipFile(output) as archive:
            return {name: archive.read(name) for name in archive.namelist()}


def _test_file(question: Question) -> str:
    """Otter learns the name and the points from this. It fails until the plugin gives the real outcome."""
    case = {"name": question.id, "code": ">>> 'marked by the lstmkit plugin'\n"}
    test = {"name": question.id, "points": question.points, "suites": [{"cases": [case]}]}
    return f"OK_FORMAT = True\ntest = {test!a}\n"

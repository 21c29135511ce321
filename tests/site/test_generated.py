from docs.generate.files import FOLDER, generated_files
from docs.generate.mistakes import published

from lstmkit.core.feedback.entry import PUBLISHED


def test_generated_files_are_current():
    fresh = generated_files()
    kept = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.iterdir()}
    stale = sorted(name for name in fresh.keys() | kept.keys() if fresh.get(name) != kept.get(name))
    assert stale == [], "Run: python -m docs.generate"
    assert PUBLISHED.read_text(encoding="utf-8") == published(), "Run: python -m docs.generate"


def test_every_generated_file_is_on_a_page():
    pages = "".join(path.read_text(encoding="utf-8") for path in FOLDER.parent.rglob("*.md"))
    assert [path.name for path in FOLDER.iterdir() if f'--8<-- "{path.name}"' not in pages] == []

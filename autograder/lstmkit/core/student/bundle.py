"""What a release puts beside this code: the public key, the language and the lesson's data."""

from dataclasses import replace
from pathlib import Path

from ..key import Key
from ..key.keyfile import key_from_bytes

HOME = Path(__file__).parents[1]
KEY_FILE, LANGUAGE_FILE, DATA_FOLDER = "public.key", "language.txt", "data"


def public_key() -> Key:
    folder = HOME / DATA_FOLDER
    files = (path for path in folder.rglob("*") if path.is_file())
    data = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
    return replace(key_from_bytes((HOME / KEY_FILE).read_bytes()), data=data)


def language() -> str:
    return (HOME / LANGUAGE_FILE).read_text(encoding="utf-8").strip()

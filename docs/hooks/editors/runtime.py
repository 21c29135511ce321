"""Python and NumPy for the browser: pinned, fetched once into the user's cache, and packed for the site."""

import io
import json
import os
import re
import ssl
import subprocess
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from lstmkit.core.errors import InputError

PYODIDE_VERSION, NUMPY_VERSION = "314.0.8", "2.6.0"
PYTHON_VERSION, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
DEFAULT_REGISTRY = "https://registry.npmjs.org"
FETCH_SECONDS = 120
NOTICES = Path(__file__).with_name("notices.txt")
# Half of the wheel is of use only to somebody who builds or tests NumPy.
UNUSED_IN_NUMPY = re.compile(r"/(tests|f2py|include|_examples|_pyinstaller)/|\.(pyi|pxd|a)$|_tests\.cpython")


@dataclass(frozen=True)
class Pinned:
    name: str
    sha256: str
    fetch: Callable[[Path], None]


def npm_setting(name: str) -> str:
    """As npm finds it: in the environment, then the project's .npmrc, then the user's."""
    environment = {variable.lower(): value for variable, value in os.environ.items()}
    if value := environment.get(f"npm_config_{name}"):
        return value
    for file in (Path(".npmrc"), Path(environment.get("npm_config_userconfig", Path.home() / ".npmrc"))):
        text = file.read_text(encoding="utf-8", errors="replace") if file.is_file() else ""
        if values := re.findall(rf"""^[ \t]*{name}[ \t]*=[ \t]*["']?([^"';#\n]*)""", text, re.MULTILINE):
            return os.path.expandvars(values[-1].strip())
    return ""


def _fetch_from_npm(path: Path) -> None:
    registry = npm_setting("registry") or DEFAULT_REGISTRY
    trust = ssl.create_default_context(cafile=npm_setting("cafile") or None)
    with urlopen(
        f"{registry.rstrip('/')}/pyodide/-/{path.name}", timeout=FETCH_SECONDS, context=trust
    ) as reply:
        path.write_bytes(reply.read())


def _fetch_with_pip(path: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    command += ["--platform", PLATFORM, "--python-version", PYTHON_VERSION, "--dest", str(path.parent)]
    done = subprocess.run([*command, f"numpy=={NUMPY_VERSION}"], capture_output=True, text=True)
    if done.returncode:
        raise OSError(done.stderr.strip().rpartition("\n")[-1])


PYODIDE = Pinned(
    f"pyodide-{PYODIDE_VERSION}.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    _fetch_from_npm,
)
NUMPY = Pinned(
    f"numpy-{NUMPY_VERSION}-cp314-cp314-{PLATFORM}.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    _fetch_with_pip,
)


def fetched(pinned: Pinned, cache: Path) -> bytes:
    path = cache / pinned.name
    if not (path.is_file() and _matches(pinned, path)):
        try:
            cache.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=cache) as scratch:
                draft = Path(scratch, pinned.name)
                pinned.fetch(draft)
                if not _matches(pinned, draft):
                    raise ValueError("what came does not have the pinned SHA-256")
                draft.replace(path)
        except (OSError, ValueError, HTTPException) as error:
            raise InputError(
                f"The site's editors need {pinned.name}, which could not be fetched: {error}. "
                f"Check the network and your npm and pip settings, or copy that file into {cache}."
            ) from error
    return path.read_bytes()


def _matches(pinned: Pinned, path: Path) -> bool:
    return sha256(path.read_bytes()).hexdigest() == pinned.sha256


def runtime_files(cache: Path) -> dict[str, bytes]:
    """Many servers know neither .mjs nor .wasm, and compress nothing. So no name or size depends on them."""
    with tarfile.open(fileobj=io.BytesIO(fetched(PYODIDE, cache))) as archive:
        opened = {Path(entry.name).name: archive.extractfile(entry) for entry in archive}
        package = {name: file.read() for name, file in opened.items() if file}
    wheel = _unzipped(fetched(NUMPY, cache))
    numpy = {name: data for name, data in wheel.items() if not UNUSED_IN_NUMPY.search(name)}
    licences = [f"\n\n==== {name} ====\n\n".encode() + wheel[name] for name in wheel if "/licenses/" in name]
    return {
        "pyodide.js": package["pyodide.mjs"],
        "pyodide.asm.js": package["pyodide.asm.mjs"],
        # Without its list of other packages, none of which is here.
        "pyodide-lock.json": json.dumps(json.loads(package["pyodide-lock.json"]) | {"packages": {}}).encode(),
        "wasm.bin": zlib.compress(package["pyodide.asm.wasm"]),
        "stdlib.bin": packed(_unzipped(package["python_stdlib.zip"])),
        "numpy.bin": packed(numpy),
        "licences.txt": b"".join([NOTICES.read_bytes(), *licences]),
    }


def packed(files: dict[str, bytes]) -> bytes:
    """A line of names and sizes, and then the contents. The worker can open this before Python has started."""
    index = json.dumps([(name, len(data)) for name, data in files.items()])
    return zlib.compress(b"".join([index.encode(), b"\n", *files.values()]))


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}

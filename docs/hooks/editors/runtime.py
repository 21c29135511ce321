"""Python and NumPy for the browser: pinned, fetched once into the user's cache, and packed for the site."""

import io
import json
import re
import shutil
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
PYODIDE_RELEASES = "https://github.com/pyodide/pyodide/releases/download"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
FETCH_SECONDS = 120
NOTICES = Path(__file__).with_name("notices.txt")
# Half of the wheel is of use only to somebody who builds or tests NumPy.
UNUSED_IN_NUMPY = re.compile(r"/(tests|f2py|include|_examples|_pyinstaller)/|\.(pyi|pxd|a)$|_tests\.cpython")


@dataclass(frozen=True)
class Pinned:
    name: str
    fetch: Callable[[Path], None]
    digest: Callable[[bytes], str]
    sha256: str  # what `digest` must give

    def is_at(self, path: Path) -> bool:
        return path.is_file() and self.digest(path.read_bytes()) == self.sha256


def _fetch_with_npm(path: Path) -> None:
    npm = shutil.which("npm") or "npm"  # on Windows, it is found only by its whole name
    _run([npm, "pack", "--ignore-scripts", "--loglevel=error", f"pyodide@{PYODIDE_VERSION}"], path.parent)


def _fetch_release(path: Path) -> None:
    with urlopen(f"{PYODIDE_RELEASES}/{PYODIDE_VERSION}/{path.name}", timeout=FETCH_SECONDS) as reply:
        path.write_bytes(reply.read())


def _fetch_with_pip(path: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    command += ["--platform", PLATFORM, "--python-version", PYTHON_VERSION, "--dest", str(path.parent)]
    _run([*command, f"numpy=={NUMPY_VERSION}"])


def _run(command: list[str], folder: Path | None = None) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise OSError(done.stderr.strip())


def pyodide_files(archive: bytes) -> dict[str, bytes]:
    """Those that the site needs, which are the same in npm's package and in Pyodide's own release."""
    files = {}
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        for entry in opened:
            name = Path(entry.name).name
            if name in PYODIDE_FILES and (file := opened.extractfile(entry)):
                files[name] = file.read()
    return files


def pyodide_digest(archive: bytes) -> str:
    """Of the files and not of their archive, so that one pin serves both sources."""
    try:
        files = pyodide_files(archive)
    except (tarfile.TarError, zlib.error, EOFError, OSError):
        return ""
    return _sha256(b"".join(sha256(files.get(name, b"")).digest() for name in PYODIDE_FILES))


def _sha256(data: bytes) -> str:
    return sha256(data).hexdigest()


PYODIDE_SHA256 = "d07618c73093b68fe3a31d7af85c7b4180527390c4234155a29d453e9f2d2ad3"
PYODIDE_FROM_NPM = Pinned(f"pyodide-{PYODIDE_VERSION}.tgz", _fetch_with_npm, pyodide_digest, PYODIDE_SHA256)
PYODIDE_RELEASE = Pinned(
    f"pyodide-core-{PYODIDE_VERSION}.tar.bz2", _fetch_release, pyodide_digest, PYODIDE_SHA256
)
NUMPY = Pinned(
    f"numpy-{NUMPY_VERSION}-cp314-cp314-{PLATFORM}.whl",
    _fetch_with_pip,
    _sha256,
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)


def pyodide_source(cache: Path) -> Pinned:
    """Whichever is cached. Otherwise npm, which knows the user's mirror, if it is installed."""
    for pinned in (PYODIDE_FROM_NPM, PYODIDE_RELEASE):
        if pinned.is_at(cache / pinned.name):
            return pinned
    return PYODIDE_FROM_NPM if shutil.which("npm") else PYODIDE_RELEASE


def fetched(pinned: Pinned, cache: Path) -> bytes:
    path = cache / pinned.name
    if not pinned.is_at(path):
        try:
            cache.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=cache) as scratch:
                draft = Path(scratch, pinned.name)
                pinned.fetch(draft)
                if not pinned.is_at(draft):
                    raise ValueError("what came does not have the pinned SHA-256")
                draft.replace(path)
        except (OSError, ValueError, HTTPException) as error:
            raise InputError(
                f"The site's editors need {pinned.name}, which could not be fetched: {error}\n"
                f"Check the network and your npm and pip settings, or copy that file into {cache}."
            ) from error
    return path.read_bytes()


def runtime_files(cache: Path) -> dict[str, bytes]:
    """Renamed and compressed here, since many servers know neither .mjs nor .wasm, and compress nothing."""
    package = pyodide_files(fetched(pyodide_source(cache), cache))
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

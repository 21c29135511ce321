"""Fetching the browser's Python at build time. Each source here is a folder on a loopback server."""

import io
import json
import os
import shutil
import tarfile
from dataclasses import replace

import pytest
from docs.hooks.editors import runtime

from lstmkit.core.errors import InputError

VERSION = runtime.PYODIDE_VERSION
FILES = {name: f"a made-up {name}".encode() for name in runtime.PYODIDE_FILES}
MANIFEST = {"name": "pyodide", "version": VERSION}
# Each source's own layout.
LAYOUTS = {"PYODIDE_FROM_NPM": ("package", "w:gz"), "PYODIDE_RELEASE": ("pyodide", "w:bz2")}


def archive(source, files=FILES):
    folder, mode = LAYOUTS[source]
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as opened:
        for name, content in (files | {"package.json": json.dumps(MANIFEST).encode()}).items():
            entry = tarfile.TarInfo(f"{folder}/{name}")
            entry.size = len(content)
            opened.addfile(entry, io.BytesIO(content))
    return data.getvalue()


@pytest.fixture(autouse=True)
def served(tmp_path, serve, monkeypatch):
    """Where each source keeps its archive. Both have one pin, as the real ones do."""
    folder = tmp_path / "served"
    (folder / VERSION).mkdir(parents=True)
    address, pin = serve(folder), runtime.pyodide_digest(archive("PYODIDE_RELEASE"))
    paths = {source: folder / VERSION / getattr(runtime, source).name for source in LAYOUTS}
    for source, path in paths.items():
        path.write_bytes(archive(source))
        monkeypatch.setattr(runtime, source, replace(getattr(runtime, source), sha256=pin))
    monkeypatch.setattr(runtime, "PYODIDE_RELEASES", address)

    listed = MANIFEST | {"dist": {"tarball": f"{address}/{VERSION}/{runtime.PYODIDE_FROM_NPM.name}"}}
    (folder / "pyodide").write_text(json.dumps({"name": "pyodide", "versions": {VERSION: listed}}))
    for name in [name for name in os.environ if name.lower().startswith("npm_config_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("npm_config_userconfig", str(tmp_path / "no.npmrc"))
    monkeypatch.setenv("npm_config_registry", f"{address}/")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    monkeypatch.setenv("npm_config_update_notifier", "false")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return paths


@pytest.fixture(params=LAYOUTS)
def source(request, tmp_path, monkeypatch):
    """A machine with npm, and one without."""
    if request.param == "PYODIDE_RELEASE":
        monkeypatch.setenv("PATH", str(tmp_path))
    elif not shutil.which("npm"):
        pytest.skip("npm is not installed")
    return request.param


def fetch(cache):
    return runtime.pyodide_files(runtime.fetched(runtime.pyodide_source(cache), cache))


def test_it_is_fetched_once_and_again_if_the_cache_is_damaged(source, served, tmp_path):
    cache = tmp_path / "cache"
    assert fetch(cache) == FILES
    (kept,) = cache.iterdir()
    assert kept.name == served[source].name
    kept.write_bytes(kept.read_bytes()[:100])
    assert fetch(cache) == FILES
    served[source].unlink()
    shutil.rmtree(tmp_path / "npm", ignore_errors=True)
    assert fetch(cache) == FILES


@pytest.mark.parametrize("copied", LAYOUTS)
def test_either_archive_may_be_copied_into_the_cache(source, copied, served, tmp_path):
    cache = tmp_path / "cache"
    cache.mkdir()
    shutil.copy(served[copied], cache)
    shutil.rmtree(tmp_path / "served")
    assert fetch(cache) == FILES


@pytest.mark.parametrize("fault", ["changed", "missing"])
def test_a_failed_fetch_names_its_cause_and_keeps_nothing(source, served, tmp_path, fault):
    if fault == "changed":
        served[source].write_bytes(archive(source, FILES | {"pyodide.mjs": b"another script"}))
    else:
        served[source].unlink()
    cause = "pinned SHA-256" if fault == "changed" else "404"
    with pytest.raises(InputError, match=f"(?s){served[source].name}.*{cause}.*copy that file into .*cache"):
        fetch(tmp_path / "cache")
    assert list((tmp_path / "cache").iterdir()) == []


def test_pips_own_reason_is_passed_on(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(InputError, match="No matching distribution found for numpy"):
        runtime.fetched(runtime.NUMPY, tmp_path / "cache")

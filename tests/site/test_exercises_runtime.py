"""Fetching the browser's Python at build time. The registry here is a folder on this machine."""

import os
from dataclasses import replace
from hashlib import sha256

import pytest
from docs.hooks.editors import runtime
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lstmkit.core.errors import InputError

CONTENT = b"a made-up package"
PINNED = replace(runtime.PYODIDE, sha256=sha256(CONTENT).hexdigest())


@pytest.fixture(autouse=True)
def no_npm_settings(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.lower().startswith("npm_config_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NPM_CONFIG_USERCONFIG", str(tmp_path / "user.npmrc"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tarball(tmp_path, serve, monkeypatch):
    path = tmp_path / "registry/pyodide/-" / PINNED.name
    path.parent.mkdir(parents=True)
    path.write_bytes(CONTENT)
    monkeypatch.setenv("npm_config_registry", serve(tmp_path / "registry") + "/")
    return path


def test_it_is_fetched_once_and_again_if_the_cache_is_damaged(tarball, tmp_path):
    cache = tmp_path / "cache"
    assert runtime.fetched(PINNED, cache) == CONTENT
    (cache / PINNED.name).write_bytes(CONTENT[:5])
    assert runtime.fetched(PINNED, cache) == CONTENT
    tarball.unlink()
    assert runtime.fetched(PINNED, cache) == CONTENT


@pytest.mark.parametrize(("served", "cause"), [(b"another package", "pinned SHA-256"), (None, "404")])
def test_a_failed_fetch_names_its_cause_and_keeps_nothing(tarball, tmp_path, served, cause):
    tarball.write_bytes(served) if served else tarball.unlink()
    with pytest.raises(InputError, match=f"{PINNED.name}.*{cause}.*copy that file into .*cache"):
        runtime.fetched(PINNED, tmp_path / "cache")
    assert list((tmp_path / "cache").iterdir()) == []


def test_pips_own_reason_is_passed_on(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(InputError, match="No matching distribution found for numpy"):
        runtime.fetched(runtime.NUMPY, tmp_path / "cache")


def test_the_registry_is_found_in_npms_order(tmp_path, monkeypatch):
    monkeypatch.setenv("MIRROR", "mirror")
    assert runtime.npm_setting("registry") == ""
    (tmp_path / "user.npmrc").write_text(
        '; registry=old\n@scope:registry=other\nregistry = "${MIRROR}" # ours\n'
    )
    assert runtime.npm_setting("registry") == "mirror"
    (tmp_path / ".npmrc").write_text("registry=project")
    assert runtime.npm_setting("registry") == "project"
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", "environment")
    assert runtime.npm_setting("registry") == "environment"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary(), st.sampled_from([b"\n", b"\r\n"]))
def test_the_rest_of_an_npmrc_does_not_matter(tmp_path, rest, newline):
    (tmp_path / ".npmrc").write_bytes(rest + newline + b"registry=ours" + newline)
    assert runtime.npm_setting("registry") == "ours"

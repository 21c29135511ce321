import pytest

from authoring.helpers import succeed


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def mine(tmp_path):
    succeed("new", tmp_path / "mine")
    return tmp_path / "mine"

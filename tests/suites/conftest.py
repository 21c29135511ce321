import pytest

from lstmkit import sandbox
from lstmkit.key_cache import load_key


@pytest.fixture(scope="module")
def key(request):
    return load_key(request.module.ASSIGNMENT)


@pytest.fixture(scope="module")
def launcher():
    with sandbox.launcher() as launcher:
        yield launcher

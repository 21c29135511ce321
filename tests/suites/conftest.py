from functools import partial

import pytest

from lstmkit import sandbox
from suites.helpers import key_of, mark_cells


@pytest.fixture(scope="module")
def key(request):
    return key_of(request.module.ASSIGNMENT.name)


@pytest.fixture(scope="module")
def launcher():
    with sandbox.launcher() as launcher:
        yield launcher


@pytest.fixture(scope="module")
def marks(key, launcher):
    """Marks a file with these cells."""
    return partial(mark_cells, key, launcher)

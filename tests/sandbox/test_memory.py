"""A worker's allowance, and the parents that the launcher keeps, on machines small and large."""

import os
from contextlib import closing

import psutil
import pytest

from lstmkit import sandbox
from lstmkit.core.execution.process import WorkerLost
from lstmkit.sandbox import limits
from lstmkit.sandbox.limits import MB
from sandbox.talk import ask, is_running, run

SMALL, LARGE = 768 * MB, 16384 * MB
NUMPY, TORCH, SHELL = (), ("torch",), ("torch", "IPython", "matplotlib.pyplot")
PARENT = "return os.getppid()"


def machine(monkeypatch, memory, available=LARGE):
    monkeypatch.setattr(limits, "machine_memory", lambda: memory)
    monkeypatch.setattr(limits, "available_memory", lambda: available)


def hold(megabytes):
    return f"kept = b'x' * {megabytes * MB}; time.sleep(0.2); return 1"


@pytest.fixture(params=["linux", "gvisor"])
def kernel(request, monkeypatch):
    """gVisor fills in only the first two numbers of `statm`."""
    read = limits._fact

    def without_shared(pid, name):
        fact = read(pid, name)
        return b" ".join([*fact.split()[:2], b"0 0 0 0 0\n"]) if name == "statm" else fact

    if request.param == "gvisor":
        monkeypatch.setattr(limits, "_fact", without_shared)


def test_pages_that_a_file_backs_are_not_counted(kernel):
    with sandbox.launcher() as launcher:
        parent = run(launcher, PARENT, preload=TORCH)
        sizes = psutil.Process(parent).memory_info()
        assert sizes.shared > 20 * MB
        assert limits.memory_of(parent) == pytest.approx(sizes.rss - sizes.shared, abs=3 * MB)


def test_the_allowance_is_the_same_whatever_was_graded_before(monkeypatch, kernel):
    machine(monkeypatch, SMALL)
    with sandbox.launcher() as launcher:
        for preload in (NUMPY, SHELL):
            run(launcher, "pass", preload=preload)
        allowance = (SMALL - limits.memory_of(run(launcher, PARENT, preload=TORCH))) // 2 // MB
        assert allowance > 200
        assert run(launcher, hold(allowance - 5), preload=TORCH) == 1
        with pytest.raises(WorkerLost, match="memory"):
            run(launcher, hold(allowance + 5), preload=TORCH)


@pytest.mark.parametrize(
    ("memory", "available", "kept"),
    [(LARGE, LARGE, [True, True]), (SMALL, SMALL, [True, False]), (LARGE, 80 * MB, [True, False])],
    ids=["large", "small", "large and crowded"],
)
def test_idle_parents_are_closed_only_when_memory_is_short(monkeypatch, memory, available, kept):
    machine(monkeypatch, memory, available)
    with sandbox.launcher() as launcher:
        parents = [run(launcher, PARENT, preload=preload) for preload in (NUMPY, TORCH)]
        run(launcher, "pass", preload=["json"])
        assert list(map(is_running, parents)) == kept


def test_a_parent_stays_while_it_has_a_worker_and_comes_back_when_needed(monkeypatch):
    machine(monkeypatch, SMALL, available=0)
    with sandbox.launcher() as launcher:
        with closing(launcher.start(frozenset())) as busy:
            first = ask(busy, PARENT)
            run(launcher, "pass", preload=["json"])
            assert ask(busy, PARENT) == first
        run(launcher, "pass", preload=["json"])
        assert not is_running(first)
        assert run(launcher, PARENT) != first


def test_the_available_memory_is_the_kernels_figure():
    assert MB < limits.available_memory() < os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")

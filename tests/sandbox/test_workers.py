"""What every launcher promises, and the limits of the confined one."""

import io
import json
import os
import platform
import shutil
import signal
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit import core, sandbox
from lstmkit.core.errors import InputError
from lstmkit.core.execution.process import MAX_MESSAGE_BYTES, OutOfTime, WorkerLost, frame, read_message
from lstmkit.sandbox import files, limits
from sandbox.talk import HERE, ask, eventually, is_gone, load_request, run

WHO = "return os.getpid(), os.getcwd()"
# The worker's end of the channel is its only socket, or its only pipe that can be written.
JAM = """
for handle in range(3, 32):
    try: os.write(handle, {data!r})
    except OSError: pass
time.sleep(100)
"""


@pytest.fixture(scope="module")
def confined():
    with sandbox.launcher() as launcher:
        yield launcher


@pytest.fixture(params=["confined", "plain"])
def either(request, confined):
    with sandbox.launcher(confined=False) as plain:
        yield confined if request.param == "confined" else plain


@given(st.lists(st.binary(max_size=40)), st.integers(1, 9))
def test_messages_survive_being_read_in_pieces(messages, piece):
    stream = io.BytesIO(b"".join(map(frame, messages)))
    assert [read_message(lambda size: stream.read(min(size, piece))) for _ in messages] == messages
    assert stream.read() == b""


@given(st.binary(max_size=12) | st.binary(max_size=12).map(lambda data: b"\0\0\0" + data))
def test_any_bytes_are_a_whole_message_or_the_end(data):
    with suppress(EOFError):
        assert data.startswith(frame(read_message(io.BytesIO(data).read)))


def test_prints_and_input_never_touch_the_protocol(either):
    with closing(either.start(frozenset())) as process:
        assert (
            ask(
                process,
                "sys.stdout.write('\\ud800é' * 10**6); os.write(1, b'x'); os.write(2, b'x'); return 1",
            )
            == 1
        )
        assert ask(process, "input('name?')").kind == "EOFError"
        assert ask(process, "return sys.stdin.read()") == ""


def test_large_messages_pass_both_ways(either):
    assert run(either, f"import numpy; return numpy.ones(10**6), len({'x' * 10**6!r})")[1] == 10**6


@pytest.mark.parametrize("code", ["while True: pass", "time.sleep(100)", "while True: time.sleep(0.002)"])
def test_the_budget_ends_a_loop_or_a_sleep(either, code):
    with pytest.raises(OutOfTime):
        run(either, code, seconds=0.1)


@pytest.mark.parametrize(
    "code", ["os._exit(0)", "import ctypes; ctypes.string_at(0)", JAM.format(data=b"\xff" * 4)]
)
def test_an_exit_a_crash_or_an_oversized_message_loses_the_worker(either, code):
    with pytest.raises(WorkerLost):
        run(either, code)


def test_half_a_message_runs_out_of_time(either):
    with pytest.raises(OutOfTime):
        run(either, JAM.format(data=b"\0\0\1\0ab"), seconds=0.1)


def test_a_worker_that_never_reads_cannot_block_a_send(either):
    with closing(either.start(frozenset())) as process:
        os.kill(ask(process, WHO)[0], signal.SIGSTOP)
        process.allow(0.1)
        with pytest.raises(OutOfTime):
            process.send(bytes(MAX_MESSAGE_BYTES))


def test_each_worker_has_a_fresh_folder_that_goes_with_it(either):
    with closing(either.start(frozenset())) as first, closing(either.start(frozenset())) as second:
        ask(first, "os.mkdir('shut', 0); open('note', 'w')\nfor _ in range(20): os.mkdir('d'); os.chdir('d')")
        assert ask(second, "return os.listdir()") == []
        pid, scratch = ask(first, "return os.getpid(), os.getcwd().removesuffix('/d' * 20)")
    assert is_gone(pid, scratch)


def test_preloaded_modules_are_there_and_a_missing_one_is_no_fault(either):
    assert run(either, "return 'scipy.special' in sys.modules", preload=["scipy.special", "not_installed"])
    assert not run(either, "return 'scipy.special' in sys.modules")


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize("is_confined", [True, False])
def test_nothing_outlives_the_grader(tmp_path, is_confined, ending):
    code = "open('pid', 'w').write(str(os.getpid()))\nwhile True: pass"
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, HERE / "grader.py"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment, text=True
    ) as grader:
        json.dump([is_confined, [], [code], []], grader.stdin)
        grader.stdin.close()
        eventually(lambda: any(note.stat().st_size for note in map(Path, _notes(tmp_path))))
        pid = Path(_notes(tmp_path)[0]).read_text()
        (scratch,) = tmp_path.iterdir()
        grader.send_signal(ending)
    assert is_gone(pid, scratch)


def _notes(folder):
    return [f"{where}/pid" for where, _, names in os.walk(folder) if "pid" in names]


def test_the_plain_launcher_works_under_another_name_and_hides_its_neighbours(tmp_path):
    shutil.copytree(Path(core.__file__).parent, tmp_path / "lstmcheck")
    (tmp_path / "my_helpers.py").touch()
    (tmp_path / "request").write_bytes(load_request("import my_helpers"))
    code = """
from lstmcheck.execution.unconfined import PlainLauncher
process = PlainLauncher().start(frozenset())
process.allow(20)
process.send(open("request", "rb").read())
print(process.receive())
process.close()
"""
    result = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert "ModuleNotFoundError" in result.stdout


def test_a_python_that_cannot_start_is_no_fault_of_a_student(either, monkeypatch, tmp_path):
    broken = tmp_path / "python"
    broken.write_text("#!/bin/sh\necho No module named numpy >&2")
    broken.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(broken))
    with pytest.raises(InputError, match="No module named numpy"):
        either.start(frozenset({"json"}))


def test_waiting_for_a_core_is_free(confined):
    """The worker needs a third of its budget, but gets a sixth of a core at best."""
    core = {min(os.sched_getaffinity(0))}
    rivals = [subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True) for _ in range(5)]
    try:
        with closing(confined.start(frozenset())) as process:
            for pid in (ask(process, WHO)[0], *(rival.pid for rival in rivals)):
                os.sched_setaffinity(pid, core)
            work = (
                "cpu, wall = time.process_time(), time.time()\nwhile time.process_time() < cpu + 0.1: pass\n"
            )
            assert ask(process, work + "return time.time() - wall", seconds=0.3) > 0.3
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def test_a_busy_thread_is_charged(confined):
    with pytest.raises(OutOfTime):
        run(
            confined,
            "import threading; t = threading.Thread(target=sum, args=[range(10**12)]); t.start(); t.join()",
            0.1,
        )


def test_a_worker_cannot_read_its_neighbour(confined):
    with closing(confined.start(frozenset())) as neighbour:
        scratch = ask(neighbour, "open('answer', 'w'); return os.getcwd()")
        assert run(confined, f"open('{scratch}/answer')").kind == "PermissionError"


def test_a_worker_inherits_no_staff_code_and_no_handle_but_its_own(confined):
    with closing(confined.start(frozenset())), closing(confined.start(frozenset())) as process:
        pid, modules = ask(
            process, "return os.getpid(), [m for m in sys.modules if m.startswith('lstmkit.')]"
        )
        handles = [str(link.readlink()).partition(":")[0] for link in Path(f"/proc/{pid}/fd").iterdir()]
    assert {module.split(".")[1] for module in modules} == {"core", "sandbox"}
    assert sorted(handles) == [os.devnull] * 3 + [f"/proc/{pid}/maps", "socket"]


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("import numpy; numpy.ones(3 * 2**30, 'u1')", "MemoryError"),
        ("open('big', 'wb').write(bytes(2**25))", "OSError"),
        ("return [open(os.devnull) for _ in range(100)]", "OSError"),
        ("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))", "ValueError"),
    ],
)
def test_the_kernel_refuses_too_much_at_once(confined, code, kind):
    assert run(confined, code).kind == kind


@pytest.mark.parametrize(
    "code",
    [
        "for n in range(10): open(str(n), 'wb').write(bytes(2**23))",
        "for n in range(2000): open(str(n), 'w')",
        "for n in range(3000): os.mkdir('d'); os.chdir('d')",
        "import threading\nfor n in range(100): threading.Thread(target=time.sleep, args=[99]).start()",
    ],
)
def test_the_watch_ends_a_hoarder(confined, code):
    with closing(confined.start(frozenset())) as process:
        pid, scratch = ask(process, WHO)
        with pytest.raises(WorkerLost, match="over"):
            ask(process, code + "\ntime.sleep(99)")
    assert is_gone(pid, scratch)


def test_a_small_machine_is_never_filled(monkeypatch):
    monkeypatch.setattr(limits, "machine_memory", lambda: 200 * limits.MB)
    with sandbox.launcher() as launcher:
        assert run(launcher, "kept = b'x' * 50 * 2**20; time.sleep(0.05); return 1") == 1
        with pytest.raises(WorkerLost, match="memory"):
            run(launcher, "kept = []\nwhile True: kept.append(b'x' * 2**16)")


def test_torch_trains_on_one_thread(confined):
    code = """
    import torch
    model = torch.nn.LSTM(2, 3)
    optimizer = torch.optim.Adam(model.parameters())
    model(torch.ones(4, 1, 2))[0].sum().backward()
    optimizer.step()
    return torch.get_num_threads()
    """
    assert run(confined, code, preload=["torch", "torch._dynamo"]) == 1


def test_a_lost_parent_is_no_fault_of_a_student():
    with sandbox.launcher() as launcher, closing(launcher.start(frozenset())) as process:
        parent = ask(process, "return os.getppid()")
        pid, scratch = ask(process, WHO)
        os.kill(parent, signal.SIGTERM)
        assert is_gone(pid, Path(scratch).parent)
        with pytest.raises(InputError):
            launcher.start(frozenset())


@pytest.mark.parametrize("system", ["linux", "darwin", "win32"])
def test_the_refusal_names_the_ways_out(monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(platform, "release", lambda: "5.15.0-91-generic")
    monkeypatch.setattr(files, "has_landlock", lambda: False)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(InputError, match="WSL2.*container.*--unconfined"), sandbox.launcher():
        pass


@pytest.mark.parametrize(
    ("kernel", "landlock", "advice"),
    [
        ("5.15.167.4-microsoft-standard-WSL2", 1, "`wsl --update`"),
        ("6.1.21.2-microsoft-standard-WSL2+", 2, "`wsl --update`"),
        ("4.19.128-microsoft-standard", 0, "`wsl --update`"),
        ("4.4.0-19041-Microsoft", 0, "`wsl --set-version"),
        ("6.18.1.1-microsoft-standard-WSL2", 0, "also grade in the container"),
    ],
)
def test_who_is_in_wsl_is_not_sent_to_wsl(monkeypatch, kernel, landlock, advice):
    monkeypatch.setattr(platform, "release", lambda: kernel)
    monkeypatch.setattr(files.landlock, "get_abi_version", lambda: landlock)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(InputError, match=advice) as refusal, sandbox.launcher():
        pass
    assert "in WSL2" not in str(refusal.value)

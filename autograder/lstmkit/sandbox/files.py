"""Two ways to keep a worker to Python's own files and its scratch folder."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import py_landlock as landlock
from py_landlock import AccessFs as Access

LANDLOCK_ABI = 3  # the first that can stop a file from being truncated
HANDLED = Access((Access.TRUNCATE << 1) - 1)  # every right up to that version
READ = Access.READ_FILE | Access.READ_DIR
MAKE_AND_REMOVE = Access.MAKE_REG | Access.MAKE_DIR | Access.REMOVE_FILE | Access.REMOVE_DIR | Access.REFER
SCRATCH = READ | MAKE_AND_REMOVE | Access.WRITE_FILE | Access.TRUNCATE

SYSTEM_FOLDERS = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/usr/share/fonts", "/usr/local/share/fonts", "/usr/share/zoneinfo"),
)
OWN_LIBRARIES = "/proc/self/maps"  # where scikit-learn looks for BLAS
MACHINE_FACTS = (
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/mime.types",
    "/proc/cpuinfo",
    "/sys/devices/system/cpu",
)

SPARE_USER_IDS = range(60800, 61100)  # given out by neither Debian nor systemd
SHARED_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm", "/run/lock")


def has_landlock() -> bool:
    try:
        return landlock.get_abi_version() >= LANDLOCK_ABI
    except landlock.LandlockError:
        return False


def python_path() -> list[Path]:
    """The standard library and the installed packages. A project's own folder is neither."""
    entries = [Path(entry) for entry in sys.path if Path(entry).is_dir()]
    standard = Path(os.__file__).parent
    return [e for e in entries if e in (standard, standard / "lib-dynload") or e.name.endswith("-packages")]


def spare_user(pid: int) -> int:
    return SPARE_USER_IDS[pid % len(SPARE_USER_IDS)]


def owned_by(user: int) -> list[str]:
    """What a worker without Landlock has put in the folders where every user may write."""
    found = []
    for folder in filter(os.path.isdir, SHARED_FOLDERS):
        for entry in Path(folder).iterdir():
            try:
                if entry.lstat().st_uid == user:
                    found.append(str(entry))
            except FileNotFoundError:
                continue
    return found


class Landlocked:
    """Two layers of rules: a long one that leaves out the private files, and a short one for each worker."""

    def __init__(self, scratch_root: str, private: Sequence[Path]) -> None:
        libraries = [Path(sys.prefix, "lib"), Path(sys.base_prefix, "lib"), *map(Path, SYSTEM_FOLDERS)]
        roots = {p.resolve() for p in (*libraries, *python_path(), *map(Path, MACHINE_FACTS)) if p.exists()}
        copies = [copy for root in roots for copy in root.glob("python*/*-packages/lstmkit")]
        hidden = {path.resolve() for path in (*private, *copies)}

        rules = [(str(path), Access.READ_FILE) for root in roots for path in _all_but(hidden, root)]
        rules += [(os.devnull, Access.READ_FILE), (scratch_root, Access.READ_FILE | Access.REFER)]
        rules.append(("/proc", Access.READ_FILE))  # of which the second layer leaves two files
        self._without_private = _ruleset(Access.READ_FILE | Access.REFER, rules)

        outermost = [root for root in roots if roots.isdisjoint(root.parents)]
        self._common = [(str(root), READ if root.is_dir() else Access.READ_FILE) for root in outermost]
        self._common.append((os.devnull, Access.READ_FILE | Access.WRITE_FILE))

    def enter(self, scratch: str) -> None:
        os.open(OWN_LIBRARIES, os.O_PATH)  # left open, or /proc could forget the file that the rule names
        own = [(scratch, SCRATCH), (OWN_LIBRARIES, Access.READ_FILE)]
        for layer in (self._without_private, _ruleset(HANDLED, [*self._common, *own])):
            landlock.restrict_self(layer, None)
            os.close(layer)


class Unprivileged:
    """For root without Landlock: each worker becomes a user that owns nothing else."""

    def enter(self, scratch: str) -> None:
        user = spare_user(os.getpid())
        os.chown(scratch, user, user)
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)


def _all_but(hidden: set[Path], root: Path) -> Iterator[Path]:
    """Landlock cannot deny a path, so a folder that holds a hidden one is allowed entry by entry."""
    inside = {path for path in hidden if path.is_relative_to(root)}
    if not inside:
        yield root
    elif root not in inside:
        for entry in root.iterdir():
            # A link needs no rule: what it leads to is allowed, or not, in its own place.
            if not entry.is_symlink():
                yield from _all_but(inside, entry)


def _ruleset(handled: Access, rules: Iterable[tuple[str, Access]]) -> landlock.RulesetFd:
    ruleset = landlock.create_ruleset(landlock.RulesetAttr(handled))
    for path, access in rules:
        handle = os.open(path, os.O_PATH)
        landlock.add_rule(ruleset, landlock.PathBeneathAttr(access, handle))
        os.close(handle)
    return ruleset

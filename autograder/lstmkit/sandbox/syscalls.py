"""The system calls that a worker may make. Every other one fails with "Operation not permitted"."""

import ctypes
import errno
import fcntl
import mmap
import struct
import tempfile
import termios

import pyseccomp
from pyseccomp import EQ, MASKED_EQ, Arg

PR_SET_PDEATHSIG, PR_SET_NAME, PR_GET_NAME, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 15, 16, 22, 38
SECCOMP_MODE_FILTER = 2
CLONE_THREAD = 0x10000
INSTRUCTION_BYTES = 8
BINARY_TREE = 2  # which the kernel installs faster than a list

ALLOWED = {
    "memory": "brk madvise mprotect mremap munmap",
    "paths": "access chdir faccessat faccessat2 getcwd lstat newfstatat readlink readlinkat stat statx",
    "folders": "getdents64 mkdir mkdirat rename renameat renameat2 rmdir unlink unlinkat",
    "files": "close flock fstat fstatfs fsync ftruncate lseek open openat pread64 pwrite64",
    "streams": "dup dup2 dup3 pipe2 read readv write writev",
    "waiting": "clock_nanosleep futex nanosleep pause poll ppoll pselect6 restart_syscall sched_yield select",
    "time": "alarm clock_getres clock_gettime getrusage gettimeofday setitimer time times",
    "own signals": "rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack",
    "own threads": "arch_prctl exit exit_group rseq set_robust_list",
    "identity": "getegid geteuid getgid getpid getppid gettid getuid",
    "machine": "getcpu getrandom sched_getaffinity sysinfo uname",
}

# These do nothing, and report success. `shutil.copy` needs that, and IPython starts with one.
IGNORED = "chmod fchmod fchmodat"

# Left out of fcntl is F_SETOWN, for one: it would send signals to another process.
FILE_CONTROLS = (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_DUPFD_CLOEXEC)
ALLOWED_IF = {
    "clone": [Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD)],
    "fcntl": [Arg(1, EQ, command) for command in FILE_CONTROLS],
    "ioctl": [Arg(1, EQ, request) for request in (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO)],
    # Memory that is both shared and anonymous would be counted as a file's, and escape the limit.
    "mmap": [Arg(3, MASKED_EQ, mmap.MAP_SHARED, 0), Arg(3, MASKED_EQ, mmap.MAP_ANONYMOUS, 0)],
    "prctl": [Arg(0, EQ, PR_SET_NAME), Arg(0, EQ, PR_GET_NAME)],
    "prlimit64": [Arg(2, EQ, 0)],  # reads a limit, and sets none
}

_prctl = ctypes.CDLL(None, use_errno=True).prctl
_prctl.argtypes = [ctypes.c_int, ctypes.c_ulong, ctypes.c_char_p, ctypes.c_ulong, ctypes.c_ulong]


def prctl(option: int, value: int, data: bytes | None = None) -> None:
    if _prctl(option, value, data, 0, 0):
        raise OSError(ctypes.get_errno(), f"prctl {option} failed")


class SyscallFilter:
    """Compiled once, because libseccomp would compile it again for each worker."""

    def __init__(self) -> None:
        rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
        rules.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, BINARY_TREE)
        for name in " ".join(ALLOWED.values()).split():
            rules.add_rule(pyseccomp.ALLOW, name)
        for name, conditions in ALLOWED_IF.items():
            for condition in conditions:
                rules.add_rule(pyseccomp.ALLOW, name, condition)
        for name in IGNORED.split():
            rules.add_rule(pyseccomp.ERRNO(0), name)
        # A filter cannot see clone3's flags. Told that there is no such call, libc uses clone.
        rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "clone3")
        with tempfile.TemporaryFile(buffering=0) as file:
            rules.export_bpf(file)
            file.seek(0)
            code = file.read()
        self._code = ctypes.create_string_buffer(code, len(code))
        self._program = struct.pack("HP", len(code) // INSTRUCTION_BYTES, ctypes.addressof(self._code))

    def install(self) -> None:
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, self._program)

import platform
import re

from ..core.errors import InputError

OLDEST_KERNEL = (6, 2)  # the first with Landlock 3


def refusal(reason: str) -> InputError:
    return InputError(
        f"Students' code cannot be confined here: {reason}.\n{_way_out(platform.release())} "
        "Colab works too: see release.md#grading-without-linux in the staff guide. "
        "If you trust every file, `lstmkit grade --unconfined` runs them with all your rights."
    )


def _way_out(kernel: str) -> str:
    container = "in the container that lstmkit's Containerfile builds"
    if kernel.endswith("-Microsoft"):
        return (
            "This is WSL1. In Windows, run `wsl --set-version NAME 2`, with the name that `wsl --list` shows. "
            f"Or grade {container}."
        )
    if "microsoft" not in kernel:
        return f"Grade on Linux 6.2 or newer, in WSL2, or {container}."
    if tuple(map(int, re.findall(r"\d+", kernel)[:2])) < OLDEST_KERNEL:
        return (
            f"This WSL2 has an old kernel, {kernel}. In Windows, run `wsl --update` and then `wsl --shutdown`. "
            f"Or grade {container}."
        )
    return f"You can also grade {container}."

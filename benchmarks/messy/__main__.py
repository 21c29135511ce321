"""Counts the marks that messy but right notebooks lose. Exits with status 1 if any is lost silently.

    python -m benchmarks.messy [COUNT] [FIRST_SEED]

Every notebook is graded. A sample, and each one that loses a mark or is flagged, is run in a real kernel and
graded with its saved outputs. A loss is a question that was right in the kernel and did not get its marks.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import click

from .compare import Comparison, compare_seeds


def report(count: int, compared: list[Comparison]) -> None:
    losing = [each for each in compared if each.lost]
    flagged = [each for each in losing if each.flagged]
    others = {
        "With a question that was not right in the kernel": [each for each in compared if each.not_right],
        "Flagged without a loss": [each for each in compared if each.flagged and not each.lost],
    }
    losses = {
        "Flagged losses, with the true cause": [each for each in flagged if each.true_cause],
        "Flagged losses, without it": [each for each in flagged if not each.true_cause],
        "Silent losses": [each for each in losing if not each.flagged],
    }
    for title, found in (others | losses).items():
        if found:
            print(f"== {title}", *found, sep="\n", end="\n\n")
    right = sum(len(each.right) for each in compared)
    asked = sum(len(each.submission.release.questions) for each in compared)
    print(f"Notebooks graded: {count}")
    print(f"Notebooks run in a kernel: {len(compared)}, with {right} of {asked} questions right")
    for title, found in others.items():
        print(f"{title}: {len(found)} notebooks")
    for title, found in losses.items():
        print(f"{title}: {sum(len(each.lost) for each in found)} questions in {len(found)} notebooks")


@click.command(help=__doc__)
@click.argument("count", type=click.IntRange(1), default=1000)
@click.argument("first_seed", type=click.IntRange(0), default=0)
@click.option("--sample", type=click.IntRange(0), default=60, help="Notebooks to run whatever their marks.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count(), help="Kernels or workers at once.")
@click.option("--keep", type=click.Path(path_type=Path), help="A new folder, for the notebooks and results.")
def main(count: int, first_seed: int, sample: int, jobs: int, keep: Path | None) -> None:
    if keep and keep.exists():
        raise click.BadParameter(f"{keep} exists already", param_hint="--keep")
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).resolve()
        compared = compare_seeds(range(first_seed, first_seed + count), folder, sample, jobs)
    report(count, compared)
    print(f"Seconds: {time.monotonic() - start:.0f}")
    sys.exit(any(each.lost and not each.flagged for each in compared))


if __name__ == "__main__":
    main()

"""A stand-in grader: runs each piece of code on standard input in a worker, and prints how it went."""

import json
import sys
from pathlib import Path

from talk import run

from lstmkit.core.errors import InputError
from lstmkit.core.execution.failure import Failure
from lstmkit.core.execution.process import WorkerLost
from lstmkit.sandbox import launcher

if __name__ == "__main__":
    confined, private, attempts, preload = json.load(sys.stdin)
    try:
        with launcher(confined, map(Path, private)) as workers:
            for code in attempts:
                try:
                    outcome = run(workers, code, seconds=60, preload=preload)
                except WorkerLost as error:
                    outcome = type(error).__name__
                print(json.dumps(outcome.kind if isinstance(outcome, Failure) else outcome), flush=True)
    except InputError as error:
        sys.exit(str(error))

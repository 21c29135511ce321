"""What each of the marking's caches saves, in the grader's CPU time for a made-up class of `cell`.

python -m benchmarks.caches
"""

import sys
import time
from functools import lru_cache
from typing import Any
from unittest.mock import patch

from lstmkit import sandbox
from lstmkit.assignment import find_assignment
from lstmkit.core.execution import staff
from lstmkit.core.marking.marking import mark
from lstmkit.core.source.document import read_document
from lstmkit.core.source.program import answers
from lstmkit.key_cache import load_key

from .classes import made_up

CLASS_SIZE = 100


class Meter:
    """Times a cache's misses. Each hit saves what a miss costs on average."""

    def __init__(self, name: str, cache: Any) -> None:
        self.name, self._function, self._seconds = name, cache.__wrapped__, 0.0
        self.cached = lru_cache(**cache.cache_parameters())(self._timed)

    def saved(self) -> float:
        counts = self.cached.cache_info()
        return self._seconds * counts.hits / max(counts.misses, 1)

    def _timed(self, *args: Any) -> Any:
        start = time.process_time()
        result = self._function(*args)
        self._seconds += time.process_time() - start
        return result


def main() -> None:
    key = load_key(find_assignment("cell"))
    files = [file for work in made_up("cell", CLASS_SIZE) for file in work.files.items()]
    meters: dict[Any, Meter] = {}
    core = [module for name, module in sys.modules.items() if name.startswith("lstmkit.core")]
    for module in core:
        for name, found in list(vars(module).items()):
            if hasattr(found, "cache_parameters"):  # a cache has one meter, in every module that imports it
                setattr(module, name, meters.setdefault(found, Meter(name, found)).cached)
    with sandbox.launcher() as launcher:

        def milliseconds() -> float:
            start = time.process_time()
            for file in files:
                document = read_document(*file)
                mark(document, key, launcher, "en")
                answers(document, key)
            return 1000 * (time.process_time() - start) / len(files)

        print(f"A student costs the grader {milliseconds():.1f} ms. Without a cache, that would rise by:")
        for meter in sorted(meters.values(), key=Meter.saved, reverse=True):
            print(f"  {1000 * meter.saved() / len(files):6.2f}  {meter.name}")
        warm = milliseconds()
        staff._replies.clear()
        with patch.object(staff, "KEPT_REPLY_BYTES", 0):
            print(f"  {milliseconds() - warm:6.2f}  the stand-ins' replies")


if __name__ == "__main__":
    main()

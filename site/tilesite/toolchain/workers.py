"""A build's long computations, shared among the processor's cores."""

import gc
import signal
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import TypeVar

from tilelab.processes import cores, end_with_parent, process_pool
from tilelab.progress import tracked

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_WORKERS = 8


def share_out(work: Callable[[Job], Result], jobs: Sequence[Job], label: str) -> list[Result]:
    """`work` of each job, in order, with a progress bar."""
    with process_pool(min(cores(), MOST_WORKERS), _begin) as pool:
        # Spawned workers would each run the caller's script again, and wait for its locks for ever.
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            results = pool.map(work, jobs)
        finally:
            sys.modules["__main__"] = script
        return list(tracked(results, label, len(jobs)))


def _begin() -> None:
    # Ctrl-C is left to the build.
    end_with_parent(signal.SIG_IGN)
    # The jobs make millions of objects, and hardly any cycles.
    gc.set_threshold(1_000_000)

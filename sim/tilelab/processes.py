"""Worker processes that do not outlive the command that started them."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from threading import Thread

from tilelife.errors import TileLifeError

# Windows can wait on only so many processes, and Python refuses a larger pool there.
MOST_WINDOWS_WORKERS = 61


def cores() -> int:
    """Those that this process may use. On a cluster, the machine has many more."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def end_with_parent(on_interrupt: signal.Handlers = signal.SIG_DFL) -> None:
    """A pool's initializer. By default the worker also leaves, quietly, on Ctrl-C."""
    signal.signal(signal.SIGINT, on_interrupt)

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


@contextmanager
def process_pool(
    workers: int, begin: Callable[[], None] = end_with_parent
) -> Iterator[ProcessPoolExecutor]:
    """Its workers are spawned, since a fork can deadlock while other threads run."""
    if sys.platform == "win32":
        workers = min(workers, MOST_WINDOWS_WORKERS)
    pool = ProcessPoolExecutor(workers, get_context("spawn"), begin)
    try:
        yield pool
    except BrokenProcessPool as error:
        raise TileLifeError("A worker was killed. The same command will resume.") from error
    finally:
        pool.shutdown(cancel_futures=True)

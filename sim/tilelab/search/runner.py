"""Runs jobs here, on every core or on a cluster, and picks up where an earlier run stopped."""

import hashlib
import logging
import pickle
import sys
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import TypeVar, get_type_hints

import msgspec

from tilelab.processes import cores, process_pool
from tilelab.progress import progress
from tilelab.search.journal import Journal, job_key
from tilelab.storage import cache_folder
from tilelife.errors import TileLifeError

Job = TypeVar("Job", bound=Mapping[str, object])
Result = TypeVar("Result")
Work = Callable[[Job], Result]
Check = Callable[[Job, Result], bool]
Finished = Generator[tuple[Job, Result], None, None]

SECONDS_BETWEEN_LOG_LINES = 15


@dataclass(frozen=True)
class Runner:
    """Where jobs run and where their results go. None of it changes the results."""

    results: Path | None = None
    workers: int | None = None
    scheduler: str | None = None
    apart: bool = False
    """Whether even one worker is a process of its own, which Ctrl-C ends at once. Within a Numba
    kernel it is not heard, and on the way out of one it can crash Python."""

    def run(
        self,
        work: Work[Job, Result],
        jobs: Sequence[Job],
        label: str,
        is_whole: Check[Job, Result] | None = None,
        is_last: Callable[[Result], bool] | None = None,
    ) -> list[Result]:
        """The result of each job, in order, up to the first that `is_last`.

        `work` is a module-level function whose result depends on its job alone. Both are JSON.
        A stored result that is not of the type that `work` returns, or that fails `is_whole`,
        counts as a torn line, so its job runs again.
        """
        journal = Journal(self.results or _default_path(jobs))
        shape = get_type_hints(work).get("return", object)

        def read(job: Job) -> Result:
            result: Result = msgspec.convert(journal.results[job_key(job)], shape)
            return result

        def is_done(job: Job) -> bool:
            try:
                result = read(job)
            except (KeyError, msgspec.ValidationError):
                return False
            return is_whole is None or is_whole(job, result)

        if is_last:
            ends = (n for n, job in enumerate(jobs, 1) if is_done(job) and is_last(read(job)))
            jobs = jobs[: next(ends, None)]
        waiting = [job for job in jobs if not is_done(job)]
        needed = {job_key(job): n for n, job in enumerate(jobs) if is_last and not is_done(job)}
        count = stored = len(jobs) - len(waiting)
        logged = monotonic()
        with (
            _saying_how_to_resume(),
            progress(label, len(jobs), count) as advance,
            closing(self._finish(work, waiting)) as finished,
        ):
            for job, result in finished:
                journal.add(job, result)
                advance(1)
                count += 1
                # A log file cannot show a bar that moves, so it gets a line now and then.
                if monotonic() - logged > SECONDS_BETWEEN_LOG_LINES and not sys.stderr.isatty():
                    print(f"{label}: {count}/{len(jobs)} jobs", file=sys.stderr)
                    logged = monotonic()
                # Earlier jobs are waited for, so that the answer is the same for any workers.
                if is_last:
                    place = needed.pop(job_key(job))
                    jobs = jobs[: place + 1] if is_last(read(job)) else jobs
                    if min(needed.values(), default=len(jobs)) >= len(jobs):
                        break
        ran = f"ran {count - stored} of {len(jobs)} jobs"
        print(f"{label}: {ran}. Results are in {journal.path}", file=sys.stderr)
        return list(map(read, jobs))

    def _finish(self, work: Work[Job, Result], jobs: list[Job]) -> Finished[Job, Result]:
        workers = min(self.workers or cores(), len(jobs))
        if self.scheduler:
            yield from _on_cluster(work, jobs, self.scheduler)
        elif workers > 1 or (workers and self.apart):
            yield from _in_processes(work, jobs, workers)
        else:
            yield from ((job, work(job)) for job in jobs)


@contextmanager
def _saying_how_to_resume() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("Stopped. The same command will resume.", file=sys.stderr)
        raise


def _default_path(jobs: Sequence[object]) -> Path:
    digest = hashlib.sha256("\n".join(map(job_key, jobs)).encode()).hexdigest()
    return cache_folder() / "search" / f"{digest[:16]}.jsonl"


def _in_processes(work: Work[Job, Result], jobs: list[Job], workers: int) -> Finished[Job, Result]:
    with process_pool(workers) as pool:
        futures = {pool.submit(work, job): job for job in jobs}
        for future in as_completed(futures):
            yield futures.pop(future), future.result()


@contextmanager
def _without_logged_errors() -> Iterator[None]:
    """Dask logs tracebacks for what it also raises."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(before)


def _on_cluster(work: Work[Job, Result], jobs: list[Job], address: str) -> Finished[Job, Result]:
    try:
        import distributed
    except ImportError as error:
        raise TileLifeError("--scheduler needs dask: pip install distributed") from error
    try:
        client = distributed.Client(address, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise TileLifeError(f"No dask scheduler answers at {address}: {error}") from error
    packed = pickle.dumps(work)

    def unpack_and_work(job: Job) -> Result:
        # Dask sends a local function whole. A worker that could not import `work` would just die.
        result: Result = pickle.loads(packed)(job)
        return result

    try:
        with _without_logged_errors(), client:
            if jobs and not client.nthreads():  # type: ignore[no-untyped-call]
                print(f"Waiting for a dask worker to join {address}.", file=sys.stderr)
            futures = {client.submit(unpack_and_work, job, pure=False): job for job in jobs}
            # The scheduler itself hands the jobs of a lost worker to another.
            for future in distributed.as_completed(list(futures)):  # type: ignore[no-untyped-call]
                yield futures.pop(future), future.result()
    except TileLifeError:
        raise
    except Exception as error:  # Dask's errors share no base, and it passes on its workers' too.
        cause = f"{type(error).__name__}: {' '.join(str(error).split()):.300}"
        raise TileLifeError(
            f"The dask cluster at {address} failed ({cause}). Check that its scheduler is running, "
            "and that every worker has this version of tilelife. "
            "The same command will resume."
        ) from error

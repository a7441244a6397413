"""`tilelife serve`: rebuild on each change, and have the open pages reload."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from os.path import samestat
from pathlib import Path

from watchfiles import Change, DefaultFilter, watch

from tilesite.preview.server import PreviewServer
from tilesite.preview.steps import Build, Steps
from tilesite.reading.source import Source

PAUSE_MS = 200


def preview(source: Path, port: int, build: Build, is_first: bool) -> None:
    """Serve until interrupted. A first build shows each page as soon as it has it."""
    with PreviewServer(port) as server:
        print(f"Building {source}…", file=sys.stderr)
        changes = _changes(source)
        next(changes)  # Watching begins first, so that no change made during the build is missed.
        steps = Steps(server, build, Source(source) if is_first else None)
        steps.take(changed=True)
        server.server_activate()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with suppress(KeyboardInterrupt):
            print(f"Serving {source} at {server.url} (Ctrl-C stops)", flush=True)
            for changed in changes:
                steps.take(changed)
        server.shutdown()


def _changes(source: Path) -> Iterator[bool]:
    """Whether it has changed, after each pause, whichever folder has this path."""
    while True:
        with suppress(FileNotFoundError):
            yield from _changes_until_replaced(source)
        if not source.is_dir():
            yield True
        while not source.is_dir():
            time.sleep(PAUSE_MS / 1000)


def _changes_until_replaced(source: Path) -> Iterator[bool]:
    folder, watched = source.resolve(), source.stat()
    batches = watch(
        folder,
        watch_filter=_source_filter(folder),
        step=30,
        rust_timeout=PAUSE_MS,
        yield_on_timeout=True,
    )
    for number, changes in enumerate(batches):
        # A new folder may be given the inode of a deleted one.
        if (Change.deleted, str(folder)) in changes or not samestat(watched, source.stat()):
            return
        yield bool(changes) or number == 0


def _source_filter(source: Path) -> Callable[[Change, str], bool]:
    """Ignore editors' scratch files and the like, judging only the path within the source."""
    usual = DefaultFilter(ignore_dirs=[*DefaultFilter.ignore_dirs, "_site"])
    return lambda change, path: usual(change, str(Path(path)).removeprefix(str(source)))

"""Where the build runs a page's cells: the browser's Pyodide, in a Deno that has leave for nothing.

All that it is given goes in by a pipe. All that comes back may be forged, so is only bytes.
"""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

import psutil

from tilelife.errors import LimitError
from tilesite.mistakes import BuildError
from tilesite.toolchain import deno

TOOL = deno.WEB / "tools/cells.mjs"
# With no eval, a cell has only those of JavaScript's functions that it can reach.
V8_FLAGS = ("--disallow-code-generation-from-strings",)
CELL_SECONDS = 60
PAGE_SECONDS = 300
PYTHON_BYTES = 2**30
# With its boards, its files and Deno itself.
PROCESS_BYTES = 2 * 2**30
REPLY_BYTES = 20_000_000
# It starts each line that is a reply, and not something that Deno has said.
MARK = b"\0"


@dataclass(frozen=True)
class Interpreter:
    """The reader's own Python. `archives` gives its standard library, and tilelife."""

    compiled: bool
    archives: Callable[[], tuple[bytes, bytes]]


def replies(job: bytes, python: Interpreter) -> Generator[bytes, None, None]:
    """What `tilelife.live.cells.building` sends for this job. Past a limit, it raises."""
    with tempfile.TemporaryDirectory() as store, _start(job, python, Path(store)) as process:
        lines: SimpleQueue[bytes] = SimpleQueue()
        reader = Thread(target=_read, args=(process.stdout, lines), daemon=True)
        reader.start()
        try:
            yield from _watch(process, lines)
        finally:
            process.kill()
            reader.join()


def _start(job: bytes, python: Interpreter, store: Path) -> "subprocess.Popen[bytes]":
    pyodide = deno.packages() / "pyodide"
    library, package = python.archives()
    (stdlib := store / "library.zip").write_bytes(library)
    flags = ",".join([*V8_FLAGS, f"--wasm-max-mem-pages={PYTHON_BYTES >> 16}"])
    leave = {"read": [pyodide, stdlib]}
    command = deno.command(store, leave, f"--v8-flags={flags}", TOOL, pyodide, stdlib)
    # Windows starts no program without its root.
    environment = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    environment |= deno.settings(store) | dict.fromkeys(("TMPDIR", "TMP"), str(store))
    with tempfile.TemporaryFile() as given:
        given.writelines([job, b"\n", package])
        given.seek(0)
        return subprocess.Popen(
            command,
            cwd=store,
            env=environment | {"TZ": "UTC"},
            stdin=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )


def _read(stream: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    """An empty line is the end. It reads one byte past the limit, and no more."""
    room = REPLY_BYTES + 1
    while line := stream.readline(room):
        lines.put(line)
        room -= len(line)
    lines.put(b"")


def _watch(process: "subprocess.Popen[bytes]", lines: SimpleQueue[bytes]) -> Iterator[bytes]:
    watched, said, size = psutil.Process(process.pid), b"", 0
    began, last = time.monotonic(), 0.0
    while True:
        now = time.monotonic()
        if last and now > last + CELL_SECONDS:
            raise LimitError(f"This ran for over {CELL_SECONDS} seconds, which is a cell's limit.")
        if now > began + PAGE_SECONDS:
            raise LimitError(f"This page's cells ran for over {PAGE_SECONDS} seconds in all.")
        with suppress(psutil.Error):
            if watched.memory_info().rss > PROCESS_BYTES:
                raise LimitError(f"This page's cells took over {PROCESS_BYTES >> 20:,} MB.")
        try:
            line = lines.get(timeout=0.05)
        except Empty:
            continue
        if (size := size + len(line)) > REPLY_BYTES:
            raise LimitError(f"This page's cells gave over {REPLY_BYTES // 10**6} MB of output.")
        if line.startswith(MARK):
            last = time.monotonic()
            yield line.removeprefix(MARK)
        elif line:
            said = (said + line)[-4000:]
        elif last:
            return
        else:
            raise BuildError(f"Starting Python failed:\n{said.decode(errors='replace').strip()}")

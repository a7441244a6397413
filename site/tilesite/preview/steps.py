"""A first preview, built page by page: the front page, then whichever the reader asks for."""

import io
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from pathlib import Path

from tilelab.processes import cores
from tilelab.progress import progress
from tilelife.errors import TileLifeError
from tilesite.pipeline import Files, Part
from tilesite.preview.server import PreviewServer
from tilesite.toolchain import deno
from tilesite.toolchain.workers import MOST_WORKERS, share_out

# It must pickle. Given no part, it builds the whole site.
Build = Callable[[Part | None], Files]

# Any more that nobody asks for come with the whole site.
MOST_UNASKED = 6


class Steps:
    def __init__(self, server: PreviewServer, build: Build, addresses: list[str]) -> None:
        """`addresses` are the pages to show ahead of the whole site, in order."""
        self._server = server
        self._build = build
        self._waiting = list(addresses)
        self._shown: list[str] = []
        self._began = time.perf_counter()

    def take(self, changed: bool) -> None:
        """Build anew if the sources have changed, or else go on with what is unfinished."""
        if changed:
            self._began = time.perf_counter()
        elif not self._server.edition.unfinished:
            return
        try:
            self._take(self._server.publish if changed else self._server.extend, changed)
        except (TileLifeError, OSError) as error:
            self._report(str(error))
        except Exception:  # A fault of ours should not end the author's session either.
            self._report(traceback.format_exc())

    def _take(self, show: Callable[[Files, bool], None], changed: bool) -> None:
        if pages := self._shown if changed and self._shown else self._next_page():
            show(self._part(pages), True)
            said = f"Built {', '.join(f'/{page}' for page in pages)} after"
        else:
            with progress("Building the whole site"):
                files = self._build(None)
            self._waiting, self._shown = [], []
            show(files, False)
            said = "Built in"
        print(f"{said} {time.perf_counter() - self._began:.1f} s.", file=sys.stderr)

    def _next_page(self) -> list[str]:
        asked = [page for page in self._waiting if page in self._server.asked]
        chosen = (asked or self._waiting * (len(self._shown) < MOST_UNASKED))[:1]
        for page in chosen:
            self._waiting.remove(page)
            self._shown.append(page)
        return chosen

    def _part(self, pages: list[str]) -> Files:
        with progress(f"Building /{pages[0]}"), tempfile.TemporaryDirectory() as claims:
            deno.install_if_absent()
            job = self._build, Part(pages, Path(claims))
            share_out(_draw, [job] * min(cores(), MOST_WORKERS), f"Drawing /{pages[0]}")
            return self._build(Part(pages))

    def _report(self, report: str) -> None:
        self._server.report(report)
        print(report, file=sys.stderr)


def _draw(job: tuple[Build, Part]) -> None:
    """Into the cache. The build that follows gives any warning or mistake."""
    build, part = job
    with redirect_stderr(io.StringIO()), suppress(TileLifeError):
        build(part)

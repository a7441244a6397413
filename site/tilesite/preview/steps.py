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
from tilesite.markdown.links import address_of
from tilesite.pipeline import Files, Part
from tilesite.preview.server import PreviewServer
from tilesite.reading.source import Source
from tilesite.toolchain import deno
from tilesite.toolchain.workers import MOST_WORKERS, share_out

# It must pickle. Given no part, it builds the whole site.
Build = Callable[[Part | None], Files]

# Any more that nobody asks for come with the whole site.
MOST_UNASKED = 6
# Fewer figures are drawn sooner than workers start.
FEWEST_SHARED = 10


class Steps:
    def __init__(self, server: PreviewServer, build: Build, early: Source | None) -> None:
        """The pages of `early` are shown ahead of the whole site, those at the top first."""
        self._server = server
        self._build = build
        addresses = map(address_of, early.pages() if early else [])
        self._waiting = sorted(set(addresses), key=lambda it: (it.count("/"), it))
        self._is_shared = early is not None and _count_figures(early) >= FEWEST_SHARED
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
            show(self._part(pages, self._is_shared and pages is not self._shown), True)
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

    def _part(self, pages: list[str], shared: bool) -> Files:
        with progress(f"Building /{pages[0]}"), tempfile.TemporaryDirectory() as claims:
            if shared:
                deno.install_if_absent()
                job = self._build, Part(pages, Path(claims))
                share_out(_draw, [job] * min(cores(), MOST_WORKERS), f"Drawing /{pages[0]}")
            return self._build(Part(pages))

    def _report(self, report: str) -> None:
        self._server.report(report)
        print(report, file=sys.stderr)


def _count_figures(source: Source) -> int:
    """Roughly, and without parsing."""
    count = 0
    for name in source.names:
        with suppress(TileLifeError, OSError):
            count += source.read(name).count(b":::figure") if name.endswith(".md") else 0
    return count


def _draw(job: tuple[Build, Part]) -> None:
    """Into the cache. The build that follows gives any warning or mistake."""
    build, part = job
    with redirect_stderr(io.StringIO()), suppress(TileLifeError):
        build(part)

"""Composed pages as HTML files, with the scripts, styles and runtime that they load."""

from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import quote

from markupsafe import Markup

from tilelife.drawing.palette import css_variables
from tilelife.live.parts import PARTS
from tilesite.computing.recordings import FILE_ENDING
from tilesite.markdown.figures import DrawnFigure
from tilesite.markdown.page import Page
from tilesite.reading.settings import Settings
from tilesite.reading.source import hashed_path
from tilesite.reading.styling import Styling
from tilesite.toolchain import language, templating
from tilesite.writing.bundle import OPENING, PAGE, TRANSLATION, WORKER, bundle, joined
from tilesite.writing.runtime import integrity, runtime
from tilesite.writing.sharing.cards import card
from tilesite.writing.sharing.licences import licences

EMBED = "pages/embed"
CELL, CELL_WORKER = "cells/cell", "cells/worker"
# The entries that run a reader's own code.
WITH_CELLS = {CELL, "pages/explorer"}
LOGO = "styles/logo"
# Part of each font's file name, and the HTML that shows a page to use it. A font that comes late
# has the whole page laid out again, so these are asked for before the styles are read.
FONTS = {
    "serif-4-latin-wght-normal": "<p",
    "serif-4-latin-wght-italic": "<em>",
    "sans-3": "<figure",
    "code-pro": "<code",
}


def _with_words(entries: set[str], spoken: language.Language) -> set[str]:
    """Of all scripts, only those of figures and cells are translated."""
    has_figures = any(entry.startswith(("figures/", "cells/")) for entry in entries)
    is_plain = spoken == language.Language()
    return entries | {TRANSLATION} if has_figures and not is_plain else entries


class Renderer:
    def __init__(
        self,
        settings: Settings,
        styling: Styling,
        pages: list[Page],
        nav: list[Page],
        entries: set[str],
        tables: dict[str, bytes],
        compiled: bool,
    ) -> None:
        self._site = settings
        self._styling = styling
        self._common = {LOGO} if styling.logo else set()
        self._pages = pages
        self._nav = nav
        self._palette = Markup(css_variables())
        entries = entries | {EMBED} if any(p.figures for p in pages) else entries
        for page in pages:
            entries = entries | _with_words(page.needs.entries, page.language)
        self._bundle = bundle(entries - {CELL} | self._common)
        # Apart, or the scripts of pages that have no cells would be split up differently.
        self._cell_bundle = bundle(entries & {CELL})
        self._files = {
            path: data for path, data in self._bundle.files.items() if not path.endswith(".css")
        }
        self._files |= styling.files
        self._files[".nojekyll"] = b""
        self._runtime_paths: dict[str, str] = {}
        self._checksums: dict[str, str] = {}
        self._listing: dict[str, object] = {}
        self._cell_paths: dict[str, str] = {}
        inputs = self._bundle.inputs() | self._cell_bundle.inputs()
        runs_python = "python/client.ts" in inputs
        if runs_python:
            worker, python = bundle([WORKER]), runtime(compiled=compiled)
            self._files |= worker.files | python.files
            self._runtime_paths = {"worker": worker.scripts([WORKER])[0], **python.paths}
            self._checksums = python.checksums
            paths = {name: hashed_path(name, text) for name, text in tables.items()}
            self._files |= {paths[name]: text for name, text in tables.items()}
            parts = {part: self._runtime_paths.pop(part) for part in PARTS}
            self._listing = {"parts": parts, "tables": paths}
            if entries & WITH_CELLS:
                worker, library = bundle([CELL_WORKER]), python.whole_library()
                path = hashed_path("library.zip", library)
                self._files |= worker.files | {path: library}
                self._cell_paths = {"worker": worker.scripts([CELL_WORKER])[0], "stdlib": path}
        self._files["licences.txt"] = licences(inputs, runs_python)

    def files(self) -> dict[str, bytes]:
        for page in self._pages:
            with language.speaking(page.language):
                self._write_page(page)
        addresses = sorted(quote(page.address) for page in self._pages)
        self._write("sitemap.xml", "sitemap.xml", urls=[self._site.url + a for a in addresses])
        self._write("404.html", "404.html", palette=self._palette)
        return self._files

    def _write(self, path: str, template: str, **values: object) -> None:
        self._files[path] = f"{templating.render(template, site=self._site, **values)}\n".encode()

    def _write_page(self, page: Page) -> None:
        picture = card(page.title, self._site.title)
        card_path = hashed_path("card.png", picture)
        self._files[card_path] = picture
        nav = [
            {"label": it.label, "url": page.root + quote(it.address), "current": it is page}
            for it in self._nav
        ]
        head = self._head(page, page.needs.entries, card_path, page.figures[:1])
        values = {"page": page, "head": head, "nav": nav, **page.variables}
        self._write(f"{page.address}index.html", f"{page.layout}.html", **values)
        for figure in page.figures:
            if figure.label.series == "figure":
                self._write_embed(page, figure, card_path)

    def _write_embed(self, page: Page, figure: DrawnFigure, card_path: str) -> None:
        # The notes, references and figures that a caption points to are in the article.
        caption = figure.caption.replace(Markup('href="#'), Markup('href="./#'))
        drives = page.drives if "data-drive=" in caption else Markup()
        entries = {EMBED, *figure.needs.entries} | ({"lesson/links"} if drives else set())
        self._write(
            page.address + figure.embed_file,
            "embed.html",
            page=replace(page, description=figure.description),
            head=self._head(page, entries, card_path, [figure]),
            drives=drives,
            figure=replace(figure, caption=caption),
        )

    def _head(
        self, page: Page, entries: set[str], card_path: str, first: list[DrawnFigure]
    ) -> dict[str, object]:
        """What templates/head.html prints. URLs are relative, unless they must be whole.

        The recordings of the `first` figures are asked for along with the scripts.
        """

        def urls(paths: Iterable[str]) -> list[str]:
            return [page.root + path for path in paths]

        entries = _with_words(entries, page.language) | self._common
        code, scripts = self._bundle, self._bundle.scripts(entries)
        if entries & {"figures/board", CELL} and EMBED not in entries:
            code = joined(entries)
            scripts = code.scripts([PAGE])
            self._files |= {path: data for path, data in code.files.items() if path.endswith(".js")}
        # One sheet, since nothing is painted until the last has arrived.
        style = b"".join(self._bundle.files[path] for path in self._bundle.styles(entries))
        style += b"".join(self._cell_bundle.files[it] for it in self._cell_bundle.styles(entries))
        style += self._styling.css.encode()
        style_path = hashed_path("style.css", style)
        self._files[style_path] = style
        fonts = [name for name, sign in FONTS.items() if sign in page.body and EMBED not in entries]
        config = {name: page.root + path for name, path in self._runtime_paths.items()}
        cells = {}
        if entries & WITH_CELLS and self._cell_paths:
            checksum = integrity(self._files[self._cell_paths["stdlib"]])
            cells = {"cells": {**self._cell_paths, "checksum": checksum}}
        recordings = (path for it in first for path in it.needs.files if FILE_ENDING.search(path))
        spoken = language.current()
        # What web/words/translation.ts reads.
        words = {"locale": spoken.locale.replace("_", "-"), "words": spoken.words}
        return {
            "palette": self._palette,
            "fonts": urls(path for name in fonts for path in self._bundle.files if name in path),
            "style": page.root + style_path,
            "opening": urls(code.scripts([OPENING])),
            "scripts": urls(scripts),
            "chunks": urls(code.chunks(scripts)),
            "words": words if TRANSLATION in entries else None,
            "logo": self._styling.logo and page.root + quote(self._styling.logo),
            "recordings": urls(map(quote, recordings)),
            "config": {
                "root": page.root,
                **config,
                "listing": self._listing,
                "checksums": self._checksums,
                **cells,
            },
            "card": (self._site.url or page.root) + card_path,
            "canonical": self._site.url and self._site.url + quote(page.address),
        }

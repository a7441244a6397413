"""What a figure, a number or a layout is handed, and what it may ask the site for.

A plug-in's result and requests are cached together under everything that it can see: its
options, its data, the code, and the folder's patterns and tilings. So it must read nothing else.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import quote

from tilelab.progress import progress
from tilelife.drawing import palette
from tilelife.errors import TileLifeError
from tilesite.mistakes import warn
from tilesite.reading.names import SourceResolver
from tilesite.reading.options import Options
from tilesite.reading.sheets import Spreadsheet
from tilesite.reading.source import Source, hashed_path
from tilesite.toolchain import cache, language

if TYPE_CHECKING:
    from tilelife.tilings import Tiling

T = TypeVar("T")


@dataclass
class Needs:
    """What must be in the site for a page to work."""

    files: dict[str, bytes] = field(default_factory=dict)
    tilings: set[str] = field(default_factory=set)
    # Front-end entry points, as paths under web/ with no extension.
    entries: set[str] = field(default_factory=set)
    catalogue: bool = False
    # Each with the option at fault, whose line may have moved by the time this leaves the cache.
    warnings: list[tuple[str, str]] = field(default_factory=list)

    def add(self, other: "Needs") -> None:
        self.files |= other.files
        self.tilings |= other.tilings
        self.entries |= other.entries
        self.catalogue |= other.catalogue


@dataclass(frozen=True)
class PageSetting:
    """The site as seen from one page."""

    source: Source
    resolver: SourceResolver
    # The way from the page up to the top of the site: "./", "../" and so on.
    root: str
    # The address of the first page that has each layout.
    layouts: dict[str, str]
    # A folder in which processes that share a page's figures mark those that they have taken.
    claims: Path | None = None


class Context:
    # What a message calls it.
    subject = "this board"

    def __init__(self, options: Options, surroundings: PageSetting) -> None:
        self.options = options
        self.needs = Needs()
        self.resolver = surroundings.resolver
        self._surroundings = surroundings

    def url(self, path: str) -> str:
        """The page's relative URL for a path from the top of the site."""
        return self._surroundings.root + quote(path)

    def page_url(self, layout: str) -> str | None:
        """The URL of the page with this layout, if the author asked for one."""
        address = self._surroundings.layouts.get(layout)
        return None if address is None else self.url(address)

    def file(self, path: str, data: bytes | str) -> str:
        """Put a file in the site at exactly this path, and give its URL."""
        self.needs.files[path] = data.encode() if isinstance(data, str) else data
        return self.url(path)

    def asset(self, name: str, data: bytes | str) -> str:
        """Put a file in the site under a name that carries its hash, and give its URL."""
        data = data.encode() if isinstance(data, str) else data
        return self.file(hashed_path(name, data), data)

    def needs_tiling(self, tiling: "Tiling | str") -> None:
        """Have tilings/<id>.json written, for the browser to load."""
        self.needs.tilings.add(self.resolver.tiling(tiling).id)

    def needs_catalogue(self) -> None:
        self.needs.catalogue = True

    def uses(self, kind: str) -> None:
        """Load another kind of figure's script and styles on this page."""
        self.needs.entries.add(f"figures/{kind}")

    def figure(self, options: Options, name: str, description: str) -> "Figure":
        """A figure within a layout, whose requests are the layout's own."""
        figure = Figure(options, self._surroundings, name, description)
        figure.needs = self.needs
        return figure

    def run(self, identity: tuple[str, ...], plugin: Callable[[], T]) -> T:
        """Call a plug-in through the cache, leaving its requests in `needs` either way."""

        def compute() -> tuple[T, Needs]:
            place = self.options.place
            with progress(f"{place.file}:{place.line}: {identity[1]}"), self.options.at():
                return plugin(), self.needs

        around = self._surroundings
        code = cache.code_digest("tilelife", "tilelab", "tilesite")
        seen = (dict(self.options), around.root, around.layouts, around.source.data_digest)
        result, self.needs = cache.remember(
            (*identity, *seen, language.current(), palette.in_use(), code), compute
        )
        for option, message in dict.fromkeys(self.needs.warnings):
            warn(self.options.error(option, "").place, message)
        return result


@dataclass(frozen=True)
class Opening:
    """One of a figure's boards as it opens, from which a link or a knob makes another."""

    options: dict[str, str]
    fields: dict[str, str]
    view: tuple[float, float, float, float]
    # Whether the figure can show it on another tiling or surface.
    movable: bool


class Figure(Context):
    def __init__(
        self, options: Options, surroundings: PageSetting, name: str, description: str
    ) -> None:
        super().__init__(options, surroundings)
        # Unique in the page, and the id of the <figure>: a prefix for any ids inside it.
        self.name = name
        self.subject = f"the figure {name!r}"
        # Plain text for readers who cannot see the figure: its `alt`, else its caption.
        self.description = description
        self.openings: list[Opening] = []
        # What its option `data` names.
        self.sheet: Spreadsheet | None = None

    def run(self, identity: tuple[str, ...], plugin: Callable[[], T]) -> T:
        if claims := self._surroundings.claims:
            try:
                (claims / cache.digest(self.options.place, identity)).mkdir()
            except FileExistsError:
                raise TileLifeError("Another process is drawing this figure.") from None
        return super().run(identity, plugin)

"""The source folder. Everything an author wrote is read through here, and nothing outside it."""

import os
import posixpath
import unicodedata
from functools import cached_property
from pathlib import Path, PurePosixPath

from tilelife.errors import LimitError, TileLifeError
from tilelife.user_input import decoded
from tilesite.mistakes import BuildError, Place, SourceError, suggestion
from tilesite.toolchain import cache

MAX_FILE_BYTES = 100_000_000
MAX_TEXT_BYTES = 2_000_000
# Marks a built site, and lists its files.
MANIFEST = ".tilelife-manifest.json"
DATA_FOLDERS = ("patterns/", "rules/", "tilings/")
UNLISTED_FOLDERS = ("node_modules", "venv", "__pycache__", "_site")


def nearest_source() -> Path:
    """The article in ./content, in this folder or around it; else the one that ships with us."""
    for folder in (Path("content"), Path()):
        if (folder / "index.md").is_file() or (folder / "site.toml").is_file():
            return folder
    for folder in Path.cwd().parents:
        # Further away, an index.md alone is likelier to be someone else's.
        if (folder / "index.md").is_file() and (folder / "site.toml").is_file():
            return folder
    package = Path(__file__).parent.parent
    candidates = (Path("content"), package / "article", package.parent.parent / "content")
    return next((folder for folder in candidates if folder.is_dir()), candidates[0])


def composed(name: str) -> str:
    """One spelling of accented letters, where macOS and keyboards have two."""
    return unicodedata.normalize("NFC", name)


def hashed_path(name: str, data: bytes) -> str:
    path = PurePosixPath(name)
    return f"assets/{path.stem}-{cache.digest(data)[:10]}{path.suffix}"


def _holds_sources(folder: Path) -> bool:
    is_tooling = folder.name[0] == "." or folder.name in UNLISTED_FOLDERS
    return not (is_tooling or (folder / MANIFEST).exists())


class Source:
    """The files of a source folder, named by their path within it."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise BuildError(f"{folder} is not a folder. `tilelife new {folder}` starts one.")
        self.folder = folder.resolve()
        self._paths: dict[str, Path] = {}
        for parent, folders, files in os.walk(self.folder):
            folders[:] = [name for name in folders if _holds_sources(Path(parent, name))]
            for path in (Path(parent, file) for file in files if file[0] != "."):
                self._paths[composed(path.relative_to(self.folder).as_posix())] = path
        self.names = sorted(self._paths)

    def __contains__(self, name: str) -> bool:
        return name in self._paths

    def pages(self) -> list[str]:
        """The Markdown files, less those that exist to be included or to be read on GitHub."""
        return [
            name
            for name in self.names
            if name.lower().endswith(".md")
            and name.lower() != "readme.md"
            and not any(part == "sections" or part[0] == "_" for part in name.split("/"))
        ]

    def locate(self, target: str, beside: str) -> str:
        """The name of a path written in the file `beside`. A leading / is the source folder."""
        joined = posixpath.join(posixpath.dirname(beside), target.replace("\\", "/"))
        name = composed(posixpath.normpath(joined.lstrip("/")))
        if name.split("/")[0] == "..":
            raise TileLifeError(f"{target!r} is outside the source folder. Move it inside.")
        return name

    def read(self, name: str, limit: int = MAX_FILE_BYTES) -> bytes:
        if name not in self:
            raise TileLifeError(
                f"There is no file {name!r} in the source folder. {suggestion(name, self.names)}"
            )
        path = Path(os.path.realpath(self._paths[name]))
        if not path.is_relative_to(self.folder):
            raise TileLifeError(f"{name!r} links to outside the source folder. Copy it inside.")
        if not path.is_file():
            raise TileLifeError(f"{name!r} is a broken link or not an ordinary file.")
        if path.stat().st_size > limit:
            raise LimitError(f"{name!r} is larger than the limit of {limit // 10**6} MB.")
        return path.read_bytes()

    def text(self, name: str, limit: int = MAX_TEXT_BYTES) -> str:
        advice = "This file is not UTF-8 text. Save it as UTF-8."
        if b"\0" in (data := self.read(name, limit)):
            raise SourceError(Place(name), advice)
        try:
            return composed(decoded(data))
        except UnicodeDecodeError as error:
            place = Place(name, error.object.count(b"\n", 0, error.start) + 1)
            raise SourceError(place, advice) from error

    @cached_property
    def data_digest(self) -> str:
        """A hash of the patterns, rules and tilings, on which any figure may depend."""
        names = [name for name in self.names if name.startswith(DATA_FOLDERS)]
        return cache.digest(*(cache.digest(name, self.read(name)) for name in names))


class SourceAround(Source):
    """Sources with the output folder inside. They may not use it, as a built site is never read."""

    def __init__(self, folder: Path, out: Path, partial: bool) -> None:
        super().__init__(folder)
        self._out = out
        self._inside = composed(f"{out.resolve().relative_to(self.folder).as_posix()}/")
        if self._inside.lower() in (*DATA_FOLDERS, "sections/"):
            self._refuse(self._inside)
        for name in self.names:
            # A build of one page cannot tell which files the other pages use.
            if name.startswith(self._inside) and (partial or name.startswith(DATA_FOLDERS)):
                self._refuse(name)

    def read(self, name: str, limit: int = MAX_FILE_BYTES) -> bytes:
        if name in self and name.startswith(self._inside):
            self._refuse(name)
        return super().read(name, limit)

    def _refuse(self, name: str) -> None:
        raise BuildError(
            f"A site in {self._out} would hide {name} from the sources. "
            "Choose another folder with --out."
        )

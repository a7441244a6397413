"""The author's own tilings: tilings/*.json in the source folder."""

from pathlib import PurePosixPath

from tilelife.errors import TilingError
from tilelife.resolver import Resolver
from tilelife.tilings import Tiling
from tilelife.tilings.names import catalogue_id, safe_id
from tilesite.mistakes import Mistakes, Place
from tilesite.reading.source import Source


def register_own_tilings(source: Source, resolver: Resolver, mistakes: Mistakes) -> list[Tiling]:
    """Check each one and let figures name it, by its `id` or by its file's name."""
    own = []
    owners: dict[str, str] = {}
    for file in source.names:
        if not (file.startswith("tilings/") and file.lower().endswith(".json")):
            continue
        with mistakes.caught(Place(file)):
            for each in _under_each_name(file, source.read(file)):
                # Some file systems would give ids that differ only in case the same file.
                owner = owners.setdefault(each.id.lower(), file)
                if owner != file:
                    raise TilingError(f"{owner} is called {each.id!r} too. Rename one.")
                resolver.register(each)
                own.append(each)
    return own


def _under_each_name(file: str, data: bytes) -> list[Tiling]:
    stem = PurePosixPath(file).stem
    read = Tiling.from_json(data, name=stem)
    if read.k:
        # An unchanged download from the gallery.
        if catalogue_id(stem) == read.id:
            return []
    elif safe_id(stem).lower() in ("", read.id.lower()):
        return [read]
    if taken := catalogue_id(stem):
        raise TilingError(f"{stem!r} is the name of the catalogue's {taken}. Rename this file.")
    by_file = Tiling(safe_id(stem), read.basis, read.polygons, name=read.name)
    return [by_file] if read.k else [read, by_file]

"""The author's own rule tables: in rules/, or beside the patterns that name them."""

import sys
from pathlib import PurePosixPath

from tilelife.errors import RuleError, TileLifeError
from tilelife.resolver import Resolver
from tilelife.rules import folders, named_tables
from tilesite.mistakes import Mistakes, Place, SourceError
from tilesite.reading.source import Source

FOLDERS = ("patterns/", "rules/")


def is_table(file: str) -> bool:
    return file.startswith(FOLDERS) and file.lower().endswith((*folders.SUFFIXES, ".colors"))


def read_own_tables(source: Source, resolver: Resolver, mistakes: Mistakes) -> dict[str, bytes]:
    """Check each one. Gives the files that a page may need, by name."""
    listed = list(filter(is_table, source.names))
    tables = {}
    for file in listed:
        with mistakes.caught(Place(file)):
            name = PurePosixPath(file).stem
            if not folders.NAME.fullmatch(name):
                raise RuleError("A rule table's name has only letters, digits and - _ + . in it.")
            try:
                table = named_tables.read(name, resolver.folders)
            except TileLifeError as error:
                raise _placed(error, listed) from None
            if table:
                tables[f"{table.name}.rule"] = table.text.encode()
                for warning in table.looks.warnings:
                    print(f"{file}: warning: {warning}", file=sys.stderr)
    return tables


def table_folders(source: Source) -> list[folders.Folder]:
    return [_folder(source, top, list(filter(is_table, source.names))) for top in FOLDERS]


def _folder(source: Source, top: str, listed: list[str]) -> folders.Folder:
    paths = {PurePosixPath(file).name: file for file in reversed(listed) if file.startswith(top)}
    return folders.Folder(f"in {top}", paths.keys, lambda name: source.read(paths[name]))


def _placed(error: TileLifeError, listed: list[str]) -> TileLifeError:
    """With the table's own line, where editors can follow it."""
    if at := error.position:
        file = next((file for file in listed if PurePosixPath(file).name == at.file), None)
        if file:
            return SourceError(Place(file, at.line), f"{error.cause}.")
    return error

"""The files that a command is given."""

import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tilelife.errors import TileLifeError
from tilelife.resolver import Resolver
from tilelife.rules.folders import SUFFIXES
from tilelife.rules.named_tables import read_table
from tilelife.spaces import name_table
from tilelife.tilings import Tiling

# Enough to let each reader see that a file is past its own limit.
_MOST_BYTES = name_table.MAX_BYTES + 1


def file_bytes(file: Path) -> bytes:
    """The name - is standard input."""
    if file == Path("-"):
        return sys.stdin.buffer.read(_MOST_BYTES)
    try:
        with file.open("rb") as stream:
            return stream.read(_MOST_BYTES)
    except OSError as error:
        raise TileLifeError(f"{error.strerror}.") from None


@contextmanager
def naming(file: Path) -> Iterator[None]:
    try:
        yield
    except TileLifeError as error:
        raise TileLifeError(f"{file}: {error}") from None


def own_tiling(name: str | None) -> Tiling | None:
    """If `--tiling` names a .json file, the tiling in it."""
    if not (name and name.lower().endswith(".json")):
        return None
    path = Path(name)
    with naming(path):
        return Tiling.from_json(file_bytes(path), name=path.stem)


def find_tables(
    resolver: Resolver, rule: str | None, pattern: Path | None, folders: Sequence[Path]
) -> str | None:
    """Look for rule tables beside the pattern, and then in `folders`. Gives `--rule` as a name.

    With no pattern file, the working folder stands in for its place.
    """
    beside = pattern.parent if pattern and os.path.isfile(pattern) else Path()  # noqa: PTH113
    resolver.use_rule_folders(*[beside] * os.access(beside, os.R_OK), *folders)
    if not (rule and rule.lower().endswith(SUFFIXES)):
        return rule
    with naming(Path(rule)):
        data = file_bytes(Path(rule))
    resolver.add_table(table := read_table(data, rule))
    for warning in table.looks.warnings:
        warnings.warn(warning, stacklevel=2)
    return table.name

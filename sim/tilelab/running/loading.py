"""From a file and the command line's options to a board."""

import os
import sys
import warnings
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tilelab.inputs import file_bytes, find_tables, naming, own_tiling
from tilelab.progress import progress
from tilelife.analysis.short_names import UnclearNameError
from tilelife.board import Board
from tilelife.errors import PatternError, SurfaceError, TileLifeError
from tilelife.patterns import Pattern, read_pattern
from tilelife.patterns.library import library_text
from tilelife.resolver import Resolver
from tilelife.scene import DEFAULT_SIZE, Scene, read_level
from tilelife.sizes import checked_size
from tilelife.spaces import edge_list
from tilelife.spaces.grounds import names_a_patch
from tilelife.spaces.space import ENDLESS, Level


class BoardOptions(NamedTuple):
    """What the command line says of the board. None leaves it to the file."""

    tiling: str | None = None
    level: int | str | None = None
    graph: Path | None = None
    rule: str | None = None
    surface: str | None = None
    size: str | None = None
    seam: str | None = None
    neighbours: str | None = None
    reading: str | None = None
    engine: str = "auto"
    header: bool | None = None
    soup: str | None = None
    seed: int | None = None
    soup_size: str | None = None
    symmetry: str | None = None

    def empty(self) -> "BoardOptions":
        """The same board, with nothing on it."""
        return self._replace(soup="0", soup_size="1x1")

    def scene(self, resolver: Resolver, *more: str) -> Scene:
        """The options are read as in a link or a figure, so the same spellings hold."""
        keys = "surface", "neighbours", "reading", "soup", "seed", "soup_size", *more
        given = {key.replace("_", "-"): getattr(self, key) for key in keys}
        fields = {key: str(it) for key, it in given.items() if it is not None}
        return Scene.from_fields(fields, resolver)


def load_aloud(
    file: Path | None, setting: BoardOptions, folders: list[Path]
) -> tuple[Board, Pattern]:
    """As a command does it: with rule tables looked for in `folders`, and warnings printed."""
    with warnings.catch_warnings(record=True) as doubts, progress("Loading"):
        warnings.simplefilter("always", UserWarning)
        resolver = Resolver()
        rule = find_tables(resolver, setting.rule, file, folders)
        loaded = load(file, setting._replace(rule=rule), resolver)
    for doubt in doubts:
        print(f"tilelife: warning: {f'{file}: ' if file else ''}{doubt.message}", file=sys.stderr)
    return loaded


def load(file: Path | None, setting: BoardOptions, resolver: Resolver) -> tuple[Board, Pattern]:
    """The board, and the pattern whose name and comments go with it. A soup has no file."""
    _check_start(file, setting)
    if setting.graph:
        return _on_graph(file, setting.graph, setting, resolver), Pattern({})
    if setting.header is not None:
        raise TileLifeError("--header and --no-header describe an edge list, so need --graph.")
    if own := own_tiling(setting.tiling):
        resolver.register(own)
        setting = setting._replace(tiling=own.id)
    # A patch is not made until its level is known, which may be the file's.
    keys = ["rule"] if names_a_patch(setting.tiling) else ["rule", "tiling"]
    chosen = setting.scene(resolver, *keys)
    # A soup's board is read as an empty file's is, so that a rule may imply its tiling and grid.
    data = _pattern_text(file, setting._replace(reading=chosen.reading), resolver) if file else b"!"
    with naming(file) if file else nullcontext():
        pattern = read_pattern(data, tiling=setting.tiling, rule=setting.rule, resolver=resolver)
    if (table := chosen.rule.bare().table) and not table.is_filed:
        # A file given as the rule wins even over a table of its name inside the pattern.
        pattern = replace(pattern, table=table)
    if setting.level is not None:
        pattern = _on_level(file, pattern, read_level(str(setting.level)))
    pattern = _overruled(pattern, setting, chosen)
    board = pattern.board(setting.engine)
    if not file:
        chosen.pour(board)
    if setting.symmetry:
        from tilelife.analysis.census.soups import Recipe, SoupKitchen

        recipe = Recipe(chosen.soup or 0, chosen.soup_size or DEFAULT_SIZE, setting.symmetry)
        SoupKitchen(board, recipe).fill(chosen.seed)
    return board, pattern


def _check_start(file: Path | None, setting: BoardOptions) -> None:
    if file and setting.soup:
        raise TileLifeError("A run starts from FILE or from --soup. Keep one of them.")
    if not setting.soup and (setting.seed is not None or setting.soup_size):
        raise TileLifeError("--seed and --soup-size describe a soup, so need --soup.")
    if setting.symmetry and (setting.graph or not setting.soup):
        raise TileLifeError("--symmetry describes a soup on a tiling, so needs --soup.")
    if not (file or setting.soup):
        raise TileLifeError("Give a pattern's FILE, or a soup's density, as --soup 0.38.")


def _on_level(file: Path | None, pattern: Pattern, level: Level) -> Pattern:
    if not names_a_patch(pattern.tiling):
        raise TileLifeError("--level is the size of a patch, such as --tiling hat.")
    if level != ENDLESS and pattern.level not in (None, ENDLESS, level):
        raise PatternError(f"{file} numbers the tiles of level {pattern.level}, not of another.")
    return pattern.on_level(level)


def _overruled(pattern: Pattern, setting: BoardOptions, chosen: Scene) -> Pattern:
    surface = chosen.surface or pattern.surface or "plane"
    if (setting.size or setting.seam) and surface == "plane":
        raise SurfaceError("--size and --seam need a surface, such as --surface torus.")
    return replace(
        pattern,
        surface=surface,
        size=None if surface == "plane" else checked_size(surface, setting.size or pattern.size),
        seam=setting.seam or (pattern.seam if surface == pattern.surface else None),
        neighbours=chosen.neighbours or pattern.neighbours,
        reading=chosen.reading or pattern.reading,
    )


def _on_graph(file: Path | None, edges: Path, setting: BoardOptions, resolver: Resolver) -> Board:
    chosen = setting.scene(resolver)
    for option in ("tiling", "level", "surface", "size", "seam"):
        if getattr(setting, option) is not None:
            raise TileLifeError(f"--graph is the whole board, so it cannot go with --{option}.")
    with naming(edges):
        graph = edge_list.read_edge_list(file_bytes(edges), setting.header)
    board = Board(
        graph,
        setting.rule or "B3/S23",
        reading=chosen.reading,
        engine=setting.engine,
        resolver=resolver,
    )
    if file:
        with naming(file):
            board.set_cells(edge_list.read_nodes(file_bytes(file), graph))
    else:
        chosen.pour(board)
    if setting.symmetry:
        from tilelife.analysis.census.soups import Recipe, SoupKitchen

        recipe = Recipe(chosen.soup or 0, chosen.soup_size or DEFAULT_SIZE, setting.symmetry)
        SoupKitchen(board, recipe).fill(chosen.seed)
    return board


def _pattern_text(file: Path, setting: BoardOptions, resolver: Resolver) -> bytes | str:
    # A name may be too long for a file's, which Path.exists takes for an error.
    if not os.path.exists(file):  # noqa: PTH110
        wish = setting.tiling, setting.rule, setting.reading, resolver
        try:
            if text := library_text(file.as_posix(), *wish, on_patch=setting.level is not None):
                return text
        except UnclearNameError as unclear:
            raise PatternError(f"{unclear.records} Choose one with --{unclear.choice}.") from None
    with naming(file):
        return file_bytes(file)

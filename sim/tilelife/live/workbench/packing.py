"""A board's tiles as text that is safe in an address."""

import re
import zlib
from itertools import compress, product
from typing import NamedTuple

from tilelife.board import Board
from tilelife.engine.interface import Window
from tilelife.engine.lattice.blocks import Views
from tilelife.engine.limits import MAX_COORDINATE
from tilelife.errors import LimitError, PatternError
from tilelife.patterns import read_pattern, write_macrocell, write_rle
from tilelife.patterns.pattern import lay_whole
from tilelife.patterns.sheet import MAX_BYTES, MAX_CELLS
from tilelife.spaces.space import Cells

MAX_READABLE = 600
"""A pattern whose RLE is longer goes into a link packed."""
CROWDED = 5000
"""From this many tiles on, writing RLE would hold up the next stroke of the pen."""

_RASTER = re.compile(rb"raster (-?\d{1,12}) (-?\d{1,12}) (\d{1,9}) (\d{1,9}) (\d{1,99})\n")
_QUICK_TREE_BYTES = 100_000
_LONGEST_HEADER = 160
_DAMAGED = "This link is damaged. Was it cut short when it was copied?"


class Written(NamedTuple):
    packed: str
    readable: str | None
    """Its RLE, if that is short. An empty board at generation 0 needs none."""


def write_tiles(board: Board) -> Written:
    """RLE; or for a crowd, rasters: a line giving a window and the generation, then its view.

    What only HashLife can hold is a macrocell.
    """
    if _needs_a_tree(board):
        return Written(pack(write_macrocell(board).encode()), None)
    if windows := _windows(board):
        views = ((window, board.view(*window)) for window in windows)
        rasters = (
            b"raster %d %d %d %d %d\n" % (*window, board.generation) + view
            for window, view in views
            if view.count(0) < len(view)
        )
        return Written(pack(b"".join(rasters)), None)
    # A link has a field of its own for the table.
    rle = write_rle(board).partition("@RULE ")[0]
    if not board.population and not board.generation:
        return Written(pack(rle.encode()), "")
    return Written(pack(rle.encode()), rle if len(rle) <= MAX_READABLE else None)


def is_quick_to_write(board: Board) -> bool:
    if _needs_a_tree(board):
        return board.snapshot().contents.weight < _QUICK_TREE_BYTES
    return board.population <= CROWDED or bool(_windows(board))


def _needs_a_tree(board: Board) -> bool:
    if board.field.furthest <= MAX_COORDINATE:
        return False
    return board.population > CROWDED or sum(map(abs, board.bounds() or ())) > MAX_COORDINATE


def read_tiles(data: bytes, board: Board) -> None:
    """Put what `write_tiles` wrote on a board of the same setup, in place of what was there."""
    board.clear()
    if not _RASTER.match(data):
        pattern = read_pattern(data, tiling=board.tiling.id, resolver=board.resolver)
        lay_whole(board, pattern.cells)
        board.generation = pattern.generation or 0
        return
    slots = len(board.space.cover.sides) if board.space.lattice else 0
    views = []
    live = end = 0
    while header := _RASTER.match(data, end):
        i, j, width, height, board.generation = map(int, header.groups())
        end = header.end() + slots * width * height
        states = data[header.end() : end]
        if not states or end > len(data):
            raise PatternError(_DAMAGED)
        if (live := live + len(states) - states.count(0)) > MAX_CELLS * board.space.sheets:
            raise LimitError(f"This link holds more than the limit of {MAX_CELLS:,} live tiles.")
        views.append((Window(i, j, width, height), states))
    if end < len(data):
        raise PatternError(_DAMAGED)
    if _can_be_pasted(views, board):
        board.field.restore(Views(views))
        return
    cells: Cells = {}
    for (i, j, width, height), states in views:
        places = compress(product(range(slots), range(j, j + height), range(i, i + width)), states)
        tiles = (board.space.project((column, row, slot)) for slot, row, column in places)
        cells.update(zip(tiles, filter(None, states), strict=True))
    board.set_cells(cells)


def _can_be_pasted(views: list[tuple[Window, bytes]], board: Board) -> bool:
    """Whether no tile needs a twin or a refusal, so that none need be visited."""
    allowed = bytes(range(board.rule.states))
    return board.space.sheets == 1 and not any(
        sum(map(abs, window)) > MAX_COORDINATE or states.translate(None, allowed)
        for window, states in views
    )


def _windows(board: Board) -> list[Window]:
    """Windows that hold a crowded pattern within a link's limit, if any do: one, or its blocks."""
    if not (CROWDED < board.population <= MAX_CELLS and (bounds := board.bounds())):
        return []
    slots = len(board.space.cover.sides)

    def size(window: Window) -> int:
        return _LONGEST_HEADER + window[2] * window[3] * slots

    if size(bounds) < min(MAX_BYTES, _LONGEST_HEADER + 200 * board.population):
        return [bounds]
    blocks = [Window(*block[:4]) for block in board.blocks()]
    return blocks if sum(map(size, blocks)) < MAX_BYTES else []


def pack(data: bytes) -> str:
    from base64 import urlsafe_b64encode

    level = 9 if len(data) < 100_000 else 2
    return urlsafe_b64encode(zlib.compress(data, level)).decode().rstrip("=")


def unpack(packed: str) -> bytes:
    from base64 import urlsafe_b64decode

    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(urlsafe_b64decode(packed + "=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise PatternError(_DAMAGED) from None
    if len(data) > MAX_BYTES:
        raise LimitError(f"This link unpacks to more than the limit of {MAX_BYTES >> 20} MB.")
    if not inflater.eof:
        raise PatternError(_DAMAGED)
    return data

"""A board's states and neighbours as NumPy and SciPy hold them. Imported at the first call."""

from collections import defaultdict
from itertools import product
from math import ceil, floor, prod
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilelife.engine.automaton import Automaton
from tilelife.engine.interface import Engine, Window
from tilelife.engine.lattice.blocks import BlockContents
from tilelife.engine.lattice.layout import Axis, BlockLayout, Key
from tilelife.engine.limits import MAX_TILES, MAX_WINDOW
from tilelife.errors import LimitError, PatternError
from tilelife.spaces.space import Space, TileName
from tilelife.spaces.surfaces.gluing import Surface

if TYPE_CHECKING:
    from scipy.sparse import csr_array

States: TypeAlias = NDArray[np.uint8]

_BLOCK_SIDE = 128
_NO_ARRAY = "An endless tiling has no rows, and no first tile: use cells() and set_cells()."


def to_array(space: Space[TileName], engine: Engine[TileName]) -> States:
    if space.graph:
        return np.frombuffer(engine.view(0, 0, 0, 0), np.uint8).copy()
    lattice = space.need_lattice(_NO_ARRAY)
    window, places = _whole(lattice, engine.bounds()), _places(lattice)
    if (entries := window.width * window.height * len(places)) > MAX_WINDOW:
        raise LimitError(
            f"That array would have {entries:,} entries; the limit is {MAX_WINDOW:,}. "
            "Read a part with view(), or the live tiles with cells()."
        )
    states = np.zeros((window.height, window.width, len(places)), np.uint8)
    for columns, rows in dict.fromkeys(places):
        view = engine.view(window.i - columns, window.j - rows, window.width, window.height)
        planes = np.frombuffer(view, np.uint8).reshape(len(places), window.height, window.width)
        slots = [slot for slot, place in enumerate(places) if place == (columns, rows)]
        states[..., slots] = planes[slots, ::-1].transpose(1, 2, 0)
    states[:, -1:, _beyond_the_width(lattice)] = 0
    if lattice.seam and not lattice.is_closed:
        states = _trimmed(states, about_the_middle=lattice.sheets > 1)
    return states[..., 0] if len(places) == 1 else states


def set_array(
    automaton: Automaton, engine: Engine[TileName], array: ArrayLike, at: tuple[int, int] | None
) -> None:
    space, states = automaton.space, _states(array, automaton)
    if graph := space.graph:
        if at is not None:
            raise PatternError("A patch or a graph has no cells for an array to start at.")
        _check_shape(states, (graph.count,), "a state for each tile")
        tiles = np.flatnonzero(states)
        engine.clear()
        engine.set_cells(dict(zip(tiles.tolist(), states[tiles].tolist(), strict=True)))
        return

    lattice = space.need_lattice(_NO_ARRAY)
    states = _in_cells(states, lattice, whole=lattice.is_closed and at is None)
    height = len(states)
    if at is None:
        at = 0, 0 if lattice.is_closed else -(height // 2) if lattice.sheets > 1 else 1 - height
    engine.restore(_contents(lattice, states[::-1], *at, automaton.rule.states))


def adjacency_matrix(automaton: Automaton) -> "csr_array":
    from scipy.sparse import csr_array

    numbers = {tile: number for number, tile in enumerate(automaton.space.tiles())}
    rows = [[numbers[other] for other in automaton.neighbours_of(tile)] for tile in numbers]
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    columns = np.fromiter((column for row in rows for column in row), np.int32, starts[-1])
    matrix = csr_array((np.ones(len(columns), int), columns, starts), shape=(len(rows),) * 2)
    matrix.sum_duplicates()
    return matrix


def _places(lattice: Surface) -> list[tuple[int, int]]:
    """For each slot of the cover, how many columns and rows lie between its cell and its entry."""
    return [(floor(column), row) for column, row in lattice.slot_places]


def _beyond_the_width(lattice: Surface) -> list[int]:
    """The slots that the last column lacks, where a width ends in .5."""
    is_half = lattice.size and lattice.size[0] % 1
    return [slot for slot, (column, _) in enumerate(lattice.slot_places) if is_half and column % 1]


def _whole(lattice: Surface, bounds: Window | None) -> Window:
    """A closed board, or enough to hold the pattern."""
    width, height = lattice.size or (0, None)
    if height:
        return Window(0, 0, ceil(width), height)
    if not (lattice.seam and bounds):
        return bounds or Window(0, 0, 0, 0)
    rows = [row for _, row in lattice.slot_places]
    low, high = bounds.j + min(rows), bounds.j + bounds.height + max(rows)
    if lattice.sheets > 1:
        low, high = min(low, -high), max(-low, high)
    return Window(0, low, ceil(width), high - low)


def _trimmed(states: States, about_the_middle: bool) -> States:
    """Without its empty margins. On a band it matters how far a pattern is from the middle line."""
    rows, columns, _ = np.nonzero(states)
    if not len(rows):
        return states
    if about_the_middle:
        margin = min(rows.min(), len(states) - 1 - rows.max())
        return states[margin : len(states) - margin]
    return states[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def _entries(array: object) -> int:
    """Without making the array. A list may hold one row many times over."""
    if isinstance(array, list | tuple | range):
        return len(array) and len(array) * _entries(array[0])
    return prod(getattr(array, "shape", ()))


def _states(array: ArrayLike, automaton: Automaton) -> States:
    if (entries := _entries(array)) > MAX_TILES:
        raise LimitError(f"That array has {entries:,} entries; the limit is {MAX_TILES:,}.")
    try:
        given = np.asarray(array)
    except ValueError:
        raise PatternError("The array's rows are not all of one length.") from None
    if given.dtype.kind not in "biuf":
        raise PatternError(f"An array of states holds whole numbers, not {given.dtype.name}.")
    rule = automaton.rule
    is_state = (given >= 0) & (given <= rule.states - 1)
    if given.dtype.kind == "f":
        is_state &= given == np.floor(given)
    if not is_state.all():
        place = np.unravel_index(is_state.argmin(), given.shape)
        raise PatternError(
            f"The array has {given[place]} at {[int(n) for n in place]}, "
            f"but {rule} has only states 0 to {rule.states - 1}."
        )
    return given.astype(np.uint8)


def _check_shape(states: States, shape: tuple[int, ...], meaning: str) -> None:
    if states.shape != shape:
        raise PatternError(
            f"This board needs an array of shape {shape}, {meaning}, not {states.shape}."
        )


def _in_cells(states: States, lattice: Surface, whole: bool) -> States:
    """As [row, column, slot], if it fits."""
    slots = len(lattice.slot_places)
    is_flat = slots == 1 and states.ndim != 3
    axes, depth = ("[row, column]", ()) if is_flat else ("[row, column, slot]", (slots,))
    width, height = lattice.size or (None, None)
    if whole and width and height:
        _check_shape(states, (height, ceil(width), *depth), f"as {axes}")
    if states.ndim < 2 or states.shape[2:] != depth:
        raise PatternError(
            f"A cell of this board has {slots} {'slot' if slots == 1 else 'slots'}, so it needs an "
            f"array as {axes}, not one of shape {states.shape}."
        )
    states = states.reshape(*states.shape[:2], slots)
    rows, columns, _ = states.shape
    if (height and rows > height) or (width and columns > ceil(width)):
        raise PatternError(
            f"An array of {rows} rows and {columns} columns does not fit on this {lattice.name}: "
            "wrapped round, its cells would fall on one another."
        )
    if width and columns > width and states[:, -1, _beyond_the_width(lattice)].any():
        raise PatternError(
            f"The board is {width} cells wide, so its last column has no tiles in the slots "
            f"{_beyond_the_width(lattice)}. Leave them 0."
        )
    return states


def _contents(lattice: Surface, states: States, i: int, j: int, count: int) -> BlockContents:
    """As a snapshot, which any engine takes whole or not at all. Row 0 is the lowest, at `j`."""
    height, width, slots = states.shape
    across, up = (Axis.of(period, _BLOCK_SIDE) for period in lattice.periods)
    layout = BlockLayout(across, up, slots, count, (0, 0), -(-across.longest // 8), up.longest)
    blocks: dict[Key, States] = defaultdict(
        lambda: np.zeros((slots, layout.rows, 8 * layout.stride), np.uint8)
    )

    def paste(plane: States, left: int, bottom: int, slot: int) -> None:
        pieces = product(across.cut(left, width), up.cut(bottom, height))
        for (column, x, from_x, columns), (row, y, from_y, rows) in pieces:
            if (piece := plane[from_y : from_y + rows, from_x : from_x + columns]).any():
                blocks[column, row][slot, y : y + rows, x : x + columns] |= piece

    for slot, (columns, rows) in enumerate(_places(lattice)):
        plane, left, bottom = states[..., slot], i - columns, j - rows
        paste(plane, left, bottom, slot)
        # On the other sheet of a flipped board, the plane lies upside down.
        top = left, bottom + height - 1, slot
        for twin in lattice.lift(lattice.project(top)) if lattice.sheets > 1 else ():
            if (twin[0] - left) % across.length or twin[2] != slot:
                paste(plane[::-1], *twin)

    def packed(block: States) -> bytes:
        layers = [block >> layer & 1 for layer in range(layout.layers)]
        return np.packbits(layers, bitorder="little").tobytes()

    return BlockContents(layout, tuple((key, packed(blocks[key])) for key in sorted(blocks)))

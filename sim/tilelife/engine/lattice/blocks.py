"""What the back ends share: reading and writing tiles in a dictionary of blocks."""

from abc import abstractmethod
from collections.abc import Generator, Iterable, Iterator, Mapping
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple, Protocol, runtime_checkable

from tilelife.engine.interface import Block, Contents, Engine, Window
from tilelife.engine.lattice.bitmap import Bitmap, Bytes, join, split, stripe, to_int, unpack
from tilelife.engine.lattice.layout import BlockLayout, Key
from tilelife.engine.lattice.soup import Glide, soup
from tilelife.engine.limits import MAX_COPIES, MAX_WINDOW
from tilelife.errors import LimitError, PatternError
from tilelife.tilings import Tile


@runtime_checkable
class LatticeContents(Protocol):
    def recut(self, layout: BlockLayout, capacity: int) -> Mapping[Key, Bytes]:
        """As at most so many blocks of a layout, without the tiles in states that it lacks."""


class BlockContents(NamedTuple):
    """The blocks that are not empty, in order."""

    layout: BlockLayout
    blocks: tuple[tuple[Key, bytes], ...]

    @property
    def weight(self) -> int:
        return (1 + len(self.blocks)) * (200 + self.layout.block_bytes)

    def recut(self, layout: BlockLayout, capacity: int) -> Mapping[Key, Bytes]:
        old, new = self.layout, layout
        old_shape, new_shape = ((it.across.period, it.up.period, it.slots) for it in (old, new))
        if old_shape != new_shape:
            raise PatternError("that snapshot was taken of a different board")
        blocks = dict(self.blocks)
        if old.states != new.states:
            blocks = {key: with_states(data, old, new.states) for key, data in blocks.items()}
            old = old._replace(states=new.states)
        return blocks if old == new else _pasted(new, capacity, _bitmaps(old, blocks))

    def recutting(
        self, layout: BlockLayout, capacity: int
    ) -> Generator[None, None, "BlockContents"]:
        """The same in short pieces, for a layout with as many states."""
        drafts: dict[Key, bytearray] = {}
        for key, block in self.blocks:
            _pasted(layout, capacity, _bitmaps(self.layout, {key: block}), drafts)
            yield
        return BlockContents(layout, tuple((key, bytes(it)) for key, it in drafts.items()))


class Views(NamedTuple):
    """Windows and their states, as `view` gives them."""

    views: list[tuple[Window, bytes]]

    @property
    def weight(self) -> int:
        return sum(len(states) for _, states in self.views)

    def recut(self, layout: BlockLayout, capacity: int) -> Mapping[Key, Bytes]:
        bitmaps = (
            (i, j, layer * layout.slots + slot, Bitmap.of(states[start:end], width, layer))
            for (i, j, width, height), states in self.views
            for slot, (start, end) in enumerate(pairwise(range(0, len(states) + 1, width * height)))
            for layer in range(layout.layers)
        )
        return _pasted(layout, capacity, bitmaps)


class BlockEngine(Engine[Tile]):
    """An engine on a lattice. A back end stores the blocks and steps them."""

    def __init__(self, layout: BlockLayout, capacity: int, glide: Glide | None) -> None:
        self.layout = layout
        self.capacity = capacity
        self.glide = glide

    @property
    @abstractmethod
    def memory(self) -> int:
        """The bytes that the back end holds for this board."""

    @abstractmethod
    def _activity(self) -> dict[Key, bool]:
        """Every block held, and whether it is active."""

    @abstractmethod
    def _read(self, key: Key) -> bytes | None: ...

    @abstractmethod
    def _filled(self) -> Iterable[tuple[Key, bytes]]:
        """The blocks that are not empty."""

    @abstractmethod
    def _write(self, blocks: Mapping[Key, Bytes]) -> None:
        """Store all of these or, if there is no room, raise `_no_room()` and store none."""

    @abstractmethod
    def _view(self, window: Window) -> bytes: ...

    @abstractmethod
    def _density(self, window: Window, shrink: int) -> bytes: ...

    def _no_room(self) -> LimitError:
        return no_room(self.capacity)

    def _replace(self, blocks: Mapping[Key, Bytes]) -> None:
        before = dict(self._filled())
        self.clear()
        try:
            self._write(blocks)
        except LimitError:
            self._write(before)
            raise

    def state(self, tile: Tile) -> int:
        key, byte, bit = self.layout.locate(*tile)
        block = self._read(key) or b""
        layers = block[byte :: self.layout.slots * self.layout.plane_bytes]
        return sum((value >> bit & 1) << layer for layer, value in enumerate(layers))

    def set_cells(self, cells: Mapping[Tile, int]) -> None:
        layout = self.layout
        layers, layer_bytes = range(layout.layers), layout.slots * layout.plane_bytes
        # Nothing changes until the drafts are written.
        drafts: dict[Key, bytearray] = {}
        for (i, j, slot), state in cells.items():
            if abs(i) > self.furthest or abs(j) > self.furthest:
                raise LimitError(
                    f"cell ({i}, {j}) is more than {self.furthest:,} cells from the origin"
                )
            key, byte, bit = layout.locate(i, j, slot)
            if not (block := drafts.get(key)):
                if len(drafts) >= self.capacity:
                    raise self._no_room()
                block = drafts[key] = bytearray(self._read(key) or layout.block_bytes)
            for layer in layers:
                at = byte + layer * layer_bytes
                block[at] = block[at] & ~(1 << bit) | (state >> layer & 1) << bit
        self._write(drafts)

    def cells(self) -> dict[Tile, int]:
        return cells_of(self.layout, self._filled())

    def fill_soup(
        self, density: float, seed: int, size: tuple[int, int] | None, states: int
    ) -> None:
        layout = self.layout
        periods = layout.across.period, layout.up.period
        pieces = soup(density, seed, size, states, layout.slots, periods, self.glide)
        self._replace(_pasted(layout, self.capacity, pieces))

    def snapshot(self) -> Contents:
        return BlockContents(self.layout, tuple(sorted(self._filled())))

    def restore(self, snapshot: Contents) -> None:
        assert isinstance(snapshot, LatticeContents)
        self._replace(snapshot.recut(self.layout, self.capacity))

    def bounds(self) -> Window | None:
        layout = self.layout
        filled = dict(self._filled())
        if not filled:
            return None
        columns, rows = zip(*filled, strict=True)
        outer_columns, outer_rows = (min(columns), max(columns)), (min(rows), max(rows))
        xs: list[int] = []
        ys: list[int] = []
        for (column, row), block in filled.items():
            if column in outer_columns or row in outer_rows:
                plane = reduce(or_, split(block, layout.planes))
                line = reduce(or_, split(join([plane], layout.plane_bytes), layout.rows))
                left = layout.across.start(column) - layout.margin[0]
                bottom = layout.up.start(row) - layout.margin[1]
                xs += (left + bit for bit in _end_bits(line))
                ys += (bottom + bit // (8 * layout.stride) for bit in _end_bits(plane))
        return Window(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    def blocks(self) -> list[Block]:
        across, up = self.layout.across, self.layout.up
        return [
            Block(across.start(column), up.start(row), across.size(column), up.size(row), active)
            for (column, row), active in sorted(self._activity().items())
        ]

    def view(self, i: int, j: int, width: int, height: int) -> bytes:
        window = Window(i, j, width, height)
        self._check_window(window, width * height * self.layout.slots)
        return self._view(window) if width and height else b""

    def density(self, i: int, j: int, width: int, height: int, shrink: int) -> bytes:
        if shrink < 1 or shrink & shrink - 1 or shrink > self.furthest:
            raise PatternError(f"shrink must be a power of 2, not {shrink}")
        window = Window(i, j, width + -width % shrink, height + -height % shrink)
        self._check_window(window, window.width * window.height // shrink**2)
        self._check_count(shrink)
        return self._density(window, shrink) if width and height else b""

    def _check_count(self, shrink: int) -> None:
        # Past this a pixel's count would not fit in 32 bits. Only repeats of a board come near.
        repeats = self._repeats(shrink, shrink)
        if shrink**2 * self.layout.slots >= 2**32 and self.population * repeats >= 2**32:
            raise LimitError(f"a pixel {shrink:,} cells wide holds too many tiles to count")

    def _repeats(self, width: int, height: int) -> int:
        """How many copies of a board that wraps it takes to cover so many cells."""
        across, up = self.layout.across.period, self.layout.up.period
        return (-(-width // across) if across else 1) * (-(-height // up) if up else 1)

    def _check_window(self, window: Window, result_bytes: int) -> None:
        _, _, width, height = window
        if width < 0 or height < 0:
            raise PatternError(f"a window cannot measure {width} by {height} cells")
        too_far = max(map(abs, window)) > 1024 * self.furthest
        if result_bytes > MAX_WINDOW or self._repeats(width, height) > MAX_COPIES or too_far:
            raise LimitError(f"a window of {width:,} by {height:,} cells is too large to read out")


def cells_of(layout: BlockLayout, blocks: Iterable[tuple[Key, bytes]]) -> dict[Tile, int]:
    cells = {}
    for (column, row), block in sorted(blocks):
        left = layout.across.start(column) - layout.margin[0]
        bottom = layout.up.start(row) - layout.margin[1]
        states = unpack(block, layout.layers)
        for index in _places_not_zero(states):
            line, x = divmod(index, 8 * layout.stride)
            slot, y = divmod(line, layout.rows)
            cells[left + x, bottom + y, slot] = states[index]
    return cells


def no_room(capacity: int) -> LimitError:
    return LimitError(
        f"that pattern is spread too widely: it needs more than the {capacity:,} blocks "
        "that fit in the board's memory"
    )


def _pasted(
    layout: BlockLayout,
    capacity: int,
    pieces: Iterable[tuple[int, int, int, Bitmap]],
    drafts: dict[Key, bytearray] | None = None,
) -> dict[Key, bytearray]:
    """The blocks that hold some bitmaps, each laid over the last at its (i, j, plane)."""
    drafts = {} if drafts is None else drafts
    stride, (left, bottom), block_bytes = layout.stride, layout.margin, layout.block_bytes
    for i, j, plane, bitmap in pieces:
        bands = list(layout.up.cut(j, bitmap.height))
        for column, x, from_x, width in layout.across.cut(i, bitmap.width):
            strip = bitmap.columns(from_x, width, stride, left + x)
            keep = ~stripe(left + x, width, stride, layout.rows)
            for row, y, from_y, height in bands:
                new = to_int(strip[from_y * stride : (from_y + height) * stride])
                if not (block := drafts.get((column, row))):
                    if not new:
                        continue
                    if len(drafts) >= capacity:
                        raise no_room(capacity)
                    block = drafts[column, row] = bytearray(block_bytes)
                start = (plane * layout.rows + bottom + y) * stride
                rows = slice(start, start + height * stride)
                block[rows] = (to_int(block[rows]) & keep | new).to_bytes(height * stride, "little")
    return drafts


def _places_not_zero(states: bytes) -> Iterator[int]:
    """Most of a block is often empty, and `find` crosses that far faster than a loop."""
    flags, place = states.translate(b"\0" + b"\1" * 255), -1
    while (place := flags.find(1, place + 1)) >= 0:
        yield place


def _end_bits(bits: int) -> tuple[int, int]:
    return (bits & -bits).bit_length() - 1, bits.bit_length() - 1


def with_states(block: Bytes, layout: BlockLayout, states: int) -> bytes:
    """A block for a rule with another number of states. Tiles in a state it lacks are cleared."""
    layers = split(block, layout.layers)
    layers += [0] * (states.bit_length() - len(layers))
    below = 0
    for weight, layer in enumerate(layers):
        below = below | ~layer if states >> weight & 1 else below & ~layer
    kept = layers[: layout._replace(states=states).layers]
    return join([layer & below for layer in kept], layout.slots * layout.plane_bytes)


def _bitmaps(
    layout: BlockLayout, blocks: Mapping[Key, Bytes]
) -> Iterator[tuple[int, int, int, Bitmap]]:
    across, up, stride = layout.across, layout.up, layout.stride
    for (column, row), block in blocks.items():
        for plane in range(layout.planes):
            start = (plane * layout.rows + layout.margin[1]) * stride
            rows = block[start : start + up.size(row) * stride]
            if any(rows):
                bitmap = Bitmap(rows, stride, across.size(column), layout.margin[0])
                yield across.start(column), up.start(row), plane, bitmap

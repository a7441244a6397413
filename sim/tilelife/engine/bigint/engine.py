"""The big-integer back end: few, large blocks, and several generations to each border exchange."""

from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import accumulate
from operator import or_, xor
from sys import getsizeof

from tilelife.engine.bigint.kernel import BigIntKernel
from tilelife.engine.interface import Window
from tilelife.engine.lattice.bitmap import Bytes, join, split, stripe, unpack
from tilelife.engine.lattice.blocks import BlockEngine
from tilelife.engine.lattice.circuit import Circuit, Periods
from tilelife.engine.lattice.layout import Axis, BlockLayout, Key, Storage
from tilelife.engine.lattice.soup import Glide
from tilelife.engine.limits import LONGEST_BLOCK, MAX_COORDINATE

Planes = list[int]

_MARGIN = 8


def _laid_out(circuit: Circuit, periods: Periods, block: int | None) -> tuple[BlockLayout, int]:
    """The layout, and how many generations its margins last."""
    furthest = max(*circuit.reach, 1)
    open_span = 128 if circuit.slots <= 4 else 64
    across, up = (
        Axis.of(period, max(block or (LONGEST_BLOCK if period else open_span), 2 * furthest))
        for period in periods
    )
    leap = max(1, _MARGIN // furthest)
    for axis, reach in zip((across, up), circuit.reach, strict=True):
        # On a small board, wide margins would be most of the work.
        leap = min(leap, max(1, axis.shortest // (8 * reach or 1)))
    left, bottom = (leap * reach for reach in circuit.reach)
    stride, rows = (across.longest + 2 * left + 7) // 8, up.longest + 2 * bottom
    return BlockLayout(
        across, up, circuit.slots, circuit.states, (left, bottom), stride, rows
    ), leap


class BigIntEngine(BlockEngine):
    name = "bigint"

    def __init__(
        self, circuit: Circuit, periods: Periods, glide: Glide | None, storage: Storage
    ) -> None:
        layout, self._leap = _laid_out(circuit, periods, storage.block)
        # A step holds a block's last, present and next generations, and its widened rows.
        super().__init__(layout, max(1, storage.memory // (4 * layout.block_bytes)), glide)
        self._kernel = BigIntKernel(circuit, 8 * layout.stride, layout.rows)
        self._spontaneous = circuit.spontaneous
        self._empty = [0] * layout.planes

        left, bottom = layout.margin
        stride, rows = layout.stride, layout.rows
        widths = {layout.across.shortest, layout.across.longest}
        heights = {layout.up.shortest, layout.up.longest}
        self._west = stripe(left, left, stride, rows)
        self._east = {width: stripe(width, left, stride, rows) for width in widths}
        self._south = (1 << 2 * bottom * 8 * stride) - 1
        self._inside = {
            (width, height): stripe(left, width, stride, height) << bottom * 8 * stride
            for width in widths
            for height in heights
        }
        self.clear()

    @property
    def memory(self) -> int:
        held = (*self._blocks.values(), *self._previous.values())
        return sum(getsizeof(plane) for planes in held for plane in planes)

    def clear(self) -> None:
        self._blocks: dict[Key, Planes] = {}
        self._previous: dict[Key, Planes] = {}
        # A block sleeps while the last leap changed nothing within its reach.
        self._awake: set[Key] = set()
        self._last_leap = 0

    def step(self, generations: int) -> int:
        done = 0
        while done < generations:
            leap = min(self._leap, generations - done)
            if leap != self._last_leap:
                self._wake_all()
                self._last_leap = leap
            if not self._awake:
                done += (generations - done) // leap * leap
            elif self._advance(leap):
                done += leap
            else:
                break
        return done

    def _wake_all(self) -> None:
        self._awake = set(self.layout.every_key() if self._spontaneous else self._previous)
        for key, planes in self._blocks.items():
            self._awake.update(self._within_reach(key, reduce(or_, planes)))

    def _within_reach(self, key: Key, cells: int) -> list[Key]:
        """The blocks that these cells of one block can affect within a leap."""
        across, up = self.layout.across, self.layout.up
        column, row = key
        columns, rows = [column], [row]
        if cells & self._west:
            columns.append(across.wrap(column - 1))
        if cells & self._east[across.size(column)]:
            columns.append(across.wrap(column + 1))
        if cells & self._south:
            rows.append(up.wrap(row - 1))
        if cells.bit_length() > up.size(row) * 8 * self.layout.stride:
            rows.append(up.wrap(row + 1))
        return [(i, j) for i in columns for j in rows]

    def _advance(self, leap: int) -> bool:
        """Run the blocks that are awake, unless they would not fit."""
        across, up = self.layout.across, self.layout.up
        if len(self._blocks) + len(self._awake.difference(self._blocks)) > self.capacity:
            return False
        widened: dict[Key, Planes] = {}
        results = []
        for key in self._awake:
            column, row = key
            if max(abs(across.start(column)), abs(up.start(row))) > MAX_COORDINATE + LONGEST_BLOCK:
                return False
            planes = before = self._with_margins(key, widened)
            if self._spontaneous or any(planes):
                for _ in range(leap):
                    before, planes = planes, self._kernel(planes)
            inside = self._inside[across.size(column), up.size(row)]
            results.append((key, [it & inside for it in before], [it & inside for it in planes]))

        self._awake = set()
        for key, before, planes in results:
            if changed := reduce(or_, map(xor, planes, self._blocks.get(key, self._empty))):
                self._awake.update(self._within_reach(key, changed))
            _keep(self._previous, key, before)
            _keep(self._blocks, key, planes)
        return True

    def _with_margins(self, key: Key, widened: dict[Key, Planes]) -> Planes:
        """A block with the edges of its eight neighbours around it."""
        up, row_bits = self.layout.up, 8 * self.layout.stride
        column, row = key
        keys = (column, up.wrap(row - 1)), key, (column, up.wrap(row + 1))
        for near in keys:
            if near not in widened:
                widened[near] = self._widen(near)
        down_by, up_by = up.size(row - 1) * row_bits, up.size(row) * row_bits
        return [
            below >> down_by | middle | (above & self._south) << up_by
            for below, middle, above in zip(*(widened[near] for near in keys), strict=True)
        ]

    def _widen(self, key: Key) -> Planes:
        across = self.layout.across
        column, row = key
        planes = self._blocks.get(key, self._empty)
        if left := self._blocks.get((across.wrap(column - 1), row)):
            width = across.size(column - 1)
            planes = [
                a | (b & self._east[width]) >> width for a, b in zip(planes, left, strict=True)
            ]
        if right := self._blocks.get((across.wrap(column + 1), row)):
            width = across.size(column)
            planes = [a | (b & self._west) << width for a, b in zip(planes, right, strict=True)]
        return planes

    def _occupied(self, planes: Planes) -> Planes:
        slots = self.layout.slots
        return [reduce(or_, planes[slot::slots]) for slot in range(slots)]

    @property
    def population(self) -> int:
        blocks = self._blocks.values()
        return sum(plane.bit_count() for planes in blocks for plane in self._occupied(planes))

    def changes(self) -> tuple[int, int]:
        births = deaths = 0
        for key in self._blocks.keys() | self._previous.keys():
            before = self._occupied(self._previous.get(key, self._empty))
            after = self._occupied(self._blocks.get(key, self._empty))
            for old, new in zip(before, after, strict=True):
                births += (new & ~old).bit_count()
                deaths += (old & ~new).bit_count()
        return births, deaths

    def _activity(self) -> dict[Key, bool]:
        return {key: key in self._awake or not self._last_leap for key in self._blocks}

    def _read(self, key: Key) -> bytes | None:
        planes = self._blocks.get(key)
        return None if planes is None else join(planes, self.layout.plane_bytes)

    def _filled(self) -> Iterator[tuple[Key, bytes]]:
        for key, planes in self._blocks.items():
            yield key, join(planes, self.layout.plane_bytes)

    def _write(self, blocks: Mapping[Key, Bytes]) -> None:
        filled = sum(any(data) - (key in self._blocks) for key, data in blocks.items())
        if len(self._blocks) + filled > self.capacity:
            raise self._no_room()
        for key, data in blocks.items():
            _keep(self._blocks, key, split(data, self.layout.planes))
        self._last_leap = 0

    def _lines(self, window: Window, occupancy: bool) -> Iterator[tuple[int, int, list[bytes]]]:
        """Pieces of the window's rows: x, y, and for each slot a byte per cell."""
        layout = self.layout
        row_bits, (left, bottom) = 8 * layout.stride, layout.margin
        for (column, row), planes in self._blocks.items():
            xs = layout.across.copies(column, window.i, window.width)
            ys = layout.up.copies(row, window.j, window.height)
            if not (xs and ys):
                continue
            shown = self._occupied(planes) if occupancy else planes
            states = unpack(join(shown, layout.plane_bytes), len(shown) // layout.slots)
            width, height = layout.across.size(column), layout.up.size(row)
            for x in xs:
                first, last = left + max(0, -x), left + min(width, window.width - x)
                for y in ys:
                    for line in range(max(0, -y), min(height, window.height - y)):
                        starts = range(
                            (bottom + line) * row_bits, len(states), layout.rows * row_bits
                        )
                        yield max(0, x), y + line, [states[at + first : at + last] for at in starts]

    def _view(self, window: Window) -> bytes:
        area = window.width * window.height
        states = bytearray(area * self.layout.slots)
        for x, y, lines in self._lines(window, occupancy=False):
            for slot, line in enumerate(lines):
                start = slot * area + y * window.width + x
                states[start : start + len(line)] = line
        return bytes(states)

    def _density(self, window: Window, shrink: int) -> bytes:
        width = window.width // shrink
        counts = [0] * (width * (window.height // shrink))
        for x, y, lines in self._lines(window, occupancy=True):
            totals = [0, *accumulate(map(sum, zip(*lines, strict=True)))]
            end = len(totals) - 1
            pixel = y // shrink * width + x // shrink
            for start in range(-(x % shrink), end, shrink):
                counts[pixel] += totals[min(end, start + shrink)] - totals[max(0, start)]
                pixel += 1
        tiles = shrink * shrink * self.layout.slots
        return bytes(-(-255 * count // tiles) for count in counts)


def _keep(blocks: dict[Key, Planes], key: Key, planes: Planes) -> None:
    if any(planes):
        blocks[key] = planes
    else:
        blocks.pop(key, None)

"""One leap of the blocks that are awake.

A block sleeps while the last leap changed nothing in it or in its margins. Its two sides are then
equal, so it can be skipped while SIDE flips.
"""

from functools import reduce
from operator import add, or_
from struct import pack

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, I64, V128
from tilelife.engine.emitter.values import VECTOR, Value, stored, typed
from tilelife.engine.soups.memory_map import (
    FIRST_AWAKE,
    FREE,
    FULL,
    LAST_AWAKE,
    MARGIN,
    NOW,
    PLANE,
    POPULATION,
    ROW,
    SIDE,
    SIDE_OF_GRID,
    SPAN,
    SoupBlock,
    SoupMap,
    block_of,
)

_IN_BOTH_ROWS = 2**32 + 1
_EDGE = 2**MARGIN - 1
_CELLS = (2**SPAN - 1 << MARGIN) * _IN_BOTH_ROWS
_BY_COLUMN = {-1: (_EDGE << MARGIN) * _IN_BOTH_ROWS, 0: _CELLS, 1: (_EDGE << SPAN) * _IN_BOTH_ROWS}
AROUND = [(di, dj) for dj in (-1, 0, 1) for di in (-1, 0, 1)]
_VECTORS = range(0, PLANE, VECTOR)


class Sweeps:
    """`plain` makes a leap, and `tracing` also adds each of its generations to the trails."""

    def __init__(self, module: Module, memory: SoupMap, generation: Function) -> None:
        self._memory, self._generation = memory, generation
        steps = (4 * (di + dj * SIDE_OF_GRID) for di, dj in AROUND)
        module.data.append(memory.table(pack("<9i", *steps)))
        self._steps = module.data[-1][0]
        self._make = self._maker(module)
        self.plain, self.tracing = self._sweep(module, False), self._sweep(module, True)

    def wake(self, f: Function, place: Value) -> Value:
        """Lists the block at a place of the grid for the next leap. It is made if need be."""
        block = f.let(stored(place))
        with f.when(block.equals(0)):
            f.set(block, self._make(place))
        f.set(stored(LAST_AWAKE), block)
        f.set(LAST_AWAKE, LAST_AWAKE + (SoupBlock.woken_for(block).differs(NOW) << 2))
        f.set(SoupBlock.woken_for(block), NOW)
        return block

    def wake_around(self, f: Function, place: Value, directions: Value) -> None:
        left = f.let(directions, I64)
        with f.repeat(left.differs(0)):
            step = stored(typed(left.lowest_bit(), I32) << 2, self._steps)
            self.wake(f, f.let(place + step))
            f.set(left, left & left - 1)

    def put(self, f: Function, x: Value, y: Value, plane: Value) -> Value:
        """Sets a cell in the plane at that offset, and gives its block, which is woken."""
        column, row = f.let(block_of(x)), f.let(block_of(y))
        home = self.wake(f, f.let(self._memory.place_of(column, row)))
        cells = stored(f.let(home + SIDE + plane + (y - row * SPAN) * ROW))
        f.set(cells, cells | typed(1, I32) << x - column * SPAN + MARGIN)
        return home

    def _maker(self, module: Module) -> Function:
        """With no room, it sets FULL and gives a block that is already in use."""
        f, memory = module.function(I32, gives=I32), self._memory
        (place,) = f.parameters
        index = f.let(place - memory.grid >> 2)
        on_rim = ((it + 1) % SIDE_OF_GRID < 2 for it in (index, index // SIDE_OF_GRID))
        with f.when(reduce(or_, on_rim) | (memory.pool_end <= FREE)):
            f.set(FULL, 1)
            f.give(memory.pool)
        block = f.let(FREE)
        f.set(FREE, block + memory.block_bytes)
        f.zero(block, memory.block_bytes)
        f.set(SoupBlock.place(block), place)
        f.set(SoupBlock.woken_for(block), -1)
        f.set(stored(place), block)
        f.give(block)
        return f

    def _sweep(self, module: Module, tracing: bool) -> Function:
        f, memory = module.function(), self._memory
        first, last = f.let(FIRST_AWAKE), f.let(LAST_AWAKE)
        side, other = f.let(SIDE), f.let(memory.other_side())
        f.set(FIRST_AWAKE, first ^ (memory.lists[0] ^ memory.lists[1]))
        f.set(LAST_AWAKE, FIRST_AWAKE)
        f.set(NOW, NOW + 1)
        with f.count(first, last, 4) as entry:
            block = f.let(stored(entry))
            place = f.let(SoupBlock.place(block))
            self._gather(f, place, side)
            for done in range(1, memory.leap + 1):
                source, result = memory.buffers[1 - done % 2], memory.buffers[done % 2]
                spoilt = done * memory.reach[1]
                f.do(self._generation(source, result, (SPAN + 2 * (MARGIN - spoilt)) * ROW))
                result += (MARGIN - spoilt) * ROW
                if tracing:
                    self._add_to_trail(f, block, result)
            self.wake_around(f, place, self._put_back(f, block, result, side, other))
        f.set(SIDE, other)
        f.set(memory.sample(NOW), POPULATION)
        return f

    def _gather(self, f: Function, place: Value, side: Value) -> None:
        """Fills the first buffer with a block and its margins."""
        memory = self._memory
        corner = f.let(place - 4 * (SIDE_OF_GRID + 1))
        to = memory.buffers[0]
        for row, vectors in enumerate((_VECTORS[-1:], _VECTORS, _VECTORS[:1])):
            three = [f.let(stored(corner, 4 * (row * SIDE_OF_GRID + n)) + side) for n in range(3)]
            for vector in vectors:
                for plane in range(memory.layout.planes):
                    west, own, east = (stored(it, plane * PLANE + vector, V128) for it in three)
                    margins = (west & _BY_COLUMN[1]) >> SPAN | (east & _BY_COLUMN[-1]) << SPAN
                    f.set(stored(0, to + plane * memory.buffer_plane, V128), own | margins)
                to += VECTOR

    def _result(self, result: int, plane: int, vector: int) -> Value:
        rows: Value = stored(0, result + plane * self._memory.buffer_plane + vector, V128) & _CELLS
        return rows

    def _add_to_trail(self, f: Function, block: Value, result: int) -> None:
        slots, _, planes = self._memory.layout
        for plane in range(planes):
            for vector in _VECTORS:
                trail = stored(block, self._memory.trail + plane % slots * PLANE + vector, V128)
                f.set(trail, trail | self._result(result, plane, vector))

    def _put_back(self, f: Function, block: Value, result: int, side: Value, other: Value) -> Value:
        """Keeps the result, and gives a bit for each block that its changes reach."""
        old, new, count = f.let(block + side), f.let(block + other), f.let(0, I64)
        changes = [f.let(0, V128) for _ in range(3)]
        for plane in range(self._memory.layout.planes):
            for vector in _VECTORS:
                rows, at = f.let(self._result(result, plane, vector)), plane * PLANE + vector
                changed = changes[(vector > 0) + (vector == _VECTORS[-1])]
                f.set(changed, changed | rows ^ stored(old, at, V128))
                f.set(stored(new, at, V128), rows)
            words = (stored(new, plane * PLANE + at, I64).ones() for at in range(0, PLANE, 8))
            f.set(count, count + reduce(add, words))
        f.set(POPULATION, POPULATION + count - SoupBlock.population(block))
        f.set(SoupBlock.population(block), count)
        south, middle, north = changes
        by_row = [f.let(it.either_lane()) for it in (south, south | middle | north, north)]
        reached = ((by_row[dj + 1] & _BY_COLUMN[di]).differs(0) for di, dj in AROUND)
        directions: Value = reduce(or_, (bit << n for n, bit in enumerate(reached)))
        return directions

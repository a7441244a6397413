"""Lifting lone ships off the board, and putting them back before anything can reach them.

A ship here is whatever one leap moves without changing it. Its tiles still count in the
population, so nothing but the time taken shows that it was away.
"""

from functools import reduce
from operator import or_

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, I64, V128
from tilelife.engine.emitter.values import VECTOR, Value, byte, short, stored, typed
from tilelife.engine.soups.memory_map import (
    COASTER_BYTES,
    FIRST_AWAKE,
    LARGEST_COASTER,
    LAST_AWAKE,
    LAST_COASTER,
    MARGIN,
    MOST_COASTERS,
    NOW,
    PLANE,
    ROW,
    SIDE,
    SIDE_OF_GRID,
    SPAN,
    Coaster,
    SoupBlock,
    SoupMap,
    block_of,
)
from tilelife.engine.soups.stepping import AROUND, Sweeps

# Nothing spreads by more than MARGIN in a leap, so two things SPAN apart are safe for so many.
_LEAPS_UNWATCHED = SPAN // (2 * MARGIN)
_WIDTH = (SIDE_OF_GRID - 1) * SPAN


class Coasting:
    def __init__(self, module: Module, memory: SoupMap, sweeps: Sweeps) -> None:
        self._memory, self._sweeps = memory, sweeps
        self._company, self._list = self._counter(module), self._lister(module)
        self._lift, self._land = self._lifter(module), self._lander(module)

    def after_leap(self, f: Function) -> None:
        with f.when((NOW % _LEAPS_UNWATCHED).equals(0)):
            with f.count(FIRST_AWAKE, LAST_AWAKE, 4) as entry:
                tiles = f.let(SoupBlock.population(stored(entry)), I32)
                with f.when((tiles > 0) & (tiles < LARGEST_COASTER)):
                    f.do(self._lift(stored(entry), tiles))
            ship = f.let(LAST_COASTER)
            with f.repeat(ship > self._memory.coasters):
                f.set(ship, ship - COASTER_BYTES)
                with f.when(self._company(*_corner(ship), SPAN) > 1):
                    f.do(self._land(ship))

    def land_all(self, f: Function) -> None:
        with f.repeat(self._memory.coasters < LAST_COASTER):
            f.do(self._land(LAST_COASTER - COASTER_BYTES))

    def _counter(self, module: Module) -> Function:
        """The tiles and coasters that may be within a gap of a block's square at (x, y)."""
        f, memory = module.function(I32, I32, I32, gives=I32), self._memory
        x, y, gap = f.parameters
        reach, total = f.let(gap + SPAN), f.let(0)
        with f.when(reduce(or_, ((it < reach) | (it + reach >= _WIDTH) for it in (x, y)))):
            f.give(LARGEST_COASTER)
        west, east = f.let(block_of(x - gap)), f.let(block_of(x + reach - 1) + 1)
        with (
            f.count(block_of(y - gap), f.let(block_of(y + reach - 1) + 1)) as row,
            f.count(memory.place_of(west, row), f.let(memory.place_of(east, row)), 4) as place,
        ):
            f.set(total, total + SoupBlock.population(stored(place)))
        with f.count(memory.coasters, LAST_COASTER, COASTER_BYTES) as other:
            across, up = (f.let(a - b) for a, b in zip(_corner(other), (x, y), strict=True))
            is_near = (across < reach) & (across + reach > 0) & (up < reach) & (up + reach > 0)
            f.set(total, total + is_near)
        f.give(total)
        return f

    def _lister(self, module: Module) -> Function:
        """Writes out the tiles of one side of a block in order, and gives how many bytes."""
        f = module.function(I32, I32, gives=I32)
        planes, to = f.parameters
        size = f.let(0)
        with f.count(0, self._memory.state_bytes, 2 * ROW) as at:
            bits = f.let(stored(planes + at, 0, I64))
            with f.repeat(bits.differs(0) & (size < 4 * LARGEST_COASTER)):
                bit = f.let(bits.lowest_bit(), I32)
                x, y = (bit & 31) - MARGIN, at % PLANE // ROW + (bit >> 5)
                f.set(stored(to + size), x | y << 8 | at // PLANE << 16)
                f.set(size, size + 4)
                f.set(bits, bits & bits - 1)
        f.give(size)
        return f

    def _lifter(self, module: Module) -> Function:
        """The gap is wider than for landing, so that a ship does not bob up and down."""
        f, memory = module.function(I32, I32), self._memory
        block, tiles = f.parameters
        place, other, ship = (
            f.let(it) for it in (SoupBlock.place(block), memory.other_side(), LAST_COASTER)
        )
        near = [stored(place + 4 * (di + dj * SIDE_OF_GRID)) for di, dj in AROUND if di or dj]
        is_full = ship >= memory.coasters + MOST_COASTERS * COASTER_BYTES
        with f.when(reduce(or_, map(SoupBlock.population, near)).differs(0) | is_full):
            f.give()
        index = f.let(place - memory.grid >> 2)
        x, y = f.let(index % SIDE_OF_GRID * SPAN), f.let(index // SIDE_OF_GRID * SPAN)
        with f.when(self._company(x, y, 2 * SPAN).differs(tiles)):
            f.give()

        now, before = f.let(ship + Coaster.size), f.let(ship + COASTER_BYTES + Coaster.size)
        size, others = f.let(self._list(block + SIDE, now)), f.let(0, V128)
        faults = f.let(self._list(block + other, before) ^ size)
        step = f.let(stored(now) - stored(before))
        with f.count(0, size, 4) as at:
            f.set(faults, faults | stored(now + at) - stored(before + at) ^ step)
        with f.count(other, other + memory.state_bytes, VECTOR) as at:
            f.set(others, reduce(or_, (stored(it + at, 0, V128) for it in near), others))
        is_same_plane = short(now, 2).equals(short(before, 2))
        is_ship = faults.equals(0) & step.differs(0) & is_same_plane
        with f.when(is_ship & others.either_lane().equals(0)):
            ways = (Coaster.x, Coaster.dx, x), (Coaster.y, Coaster.dy, y)
            for n, (start, pace, corner) in enumerate(ways):
                f.set(pace(ship), byte(now, n) - byte(before, n))
                f.set(start(ship), corner - pace(ship) * NOW)
            f.set(Coaster.tile_bytes(ship), size)
            f.set(LAST_COASTER, ship + COASTER_BYTES)
            f.set(SoupBlock.population(block), 0)
            f.zero(block + memory.sides[0], 2 * memory.state_bytes)
        return f

    def _lander(self, module: Module) -> Function:
        """The last coaster takes its place in the list."""
        f, sweeps = module.function(I32), self._sweeps
        (ship,) = f.parameters
        left, bottom = map(f.let, _corner(ship))
        first = f.let(ship + Coaster.size)
        with f.count(first, first + Coaster.tile_bytes(ship), 4) as tile:
            x, y = f.let(left + byte(tile)), f.let(bottom + byte(tile, 1))
            home = sweeps.put(f, x, y, short(tile, 2) * PLANE)
            f.set(SoupBlock.population(home), SoupBlock.population(home) + 1)
            sweeps.wake_around(f, f.let(SoupBlock.place(home)), typed(2**9 - 1, I64))
        f.set(LAST_COASTER, LAST_COASTER - COASTER_BYTES)
        f.copy(ship, LAST_COASTER, COASTER_BYTES)
        return f


def _corner(ship: Value) -> tuple[Value, Value]:
    return Coaster.x(ship) + Coaster.dx(ship) * NOW, Coaster.y(ship) + Coaster.dy(ship) * NOW

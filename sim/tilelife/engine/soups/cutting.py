"""Tracing where the tiles go, and cutting that trail into pieces that do not touch."""

from itertools import accumulate
from struct import Struct, pack

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, I64, V128
from tilelife.engine.emitter.values import VECTOR, Value, byte, least, short, stored, typed
from tilelife.engine.soups.memory_map import (
    FREE,
    FULL,
    MARGIN,
    MOST_MARKS,
    MOST_PIECES,
    ORIGIN,
    PLANE,
    ROW,
    SIDE,
    SIDE_OF_GRID,
    SPAN,
    SoupBlock,
    SoupMap,
    block_of,
)
from tilelife.engine.soups.stepping import Sweeps
from tilelife.tilings import Tile

MARK = Struct("<3H2B")
"""A tile of a trail: x and y from its piece's corner, its slot, and its first and last states."""
PIECE = Struct("<q2hI")
"""The hash of a piece's marks, its corner, and the address at which its marks end."""

Links = tuple[frozenset[Tile], ...]
"""For each slot, the tiles that touch it."""

# Those of SplitMix64, as signed numbers.
_MIXERS = (30, 0xBF58476D1CE4E5B9 - 2**64), (27, 0x94D049BB133111EB - 2**64)


def tracing(module: Module, memory: SoupMap, sweeps: Sweeps, links: Links) -> Function:
    """A function of the leaps to trace, which gives the number of pieces, or -1 for no room."""
    flood, describe = _flooding(module, memory, links), _describing(module, memory)
    f = module.function(I32, gives=I32)
    with f.count(memory.pool, FREE, memory.block_bytes) as block:
        sweeps.wake(f, SoupBlock.place(block))
        with f.count(0, memory.state_bytes, VECTOR) as at:
            rows = f.let(stored(block + SIDE + at, 0, V128))
            trail = stored(block + at % (memory.layout.slots * PLANE), memory.trail, V128)
            f.set(stored(block + at, memory.start, V128), rows)
            f.set(trail, trail | rows)
    with f.count(0, f.parameters[0] * FULL.equals(0)):
        f.do(sweeps.tracing())
    pieces, end = f.let(0), f.let(memory.marks)
    with (
        f.count(memory.pool, FREE, memory.block_bytes) as block,
        f.count(0, memory.layout.slots * PLANE, 2 * ROW) as at,
    ):
        two_rows = stored(block + at, memory.trail, I64)
        with f.repeat(two_rows.differs(0)):
            with f.when(FULL | (pieces >= MOST_PIECES)):
                f.give(-1)
            index = f.let(SoupBlock.place(block) - memory.grid >> 2)
            bit, first = f.let(two_rows.lowest_bit(), I32), f.let(end)
            f.set(two_rows, two_rows & two_rows - 1)
            f.set(short(first), index % SIDE_OF_GRID * SPAN + (bit & 31) - MARGIN)
            f.set(short(first, 2), index // SIDE_OF_GRID * SPAN + at % PLANE // ROW + (bit >> 5))
            f.set(stored(first, 4), at // PLANE)
            f.set(end, flood(first))
            f.do(describe(first, end, pieces * PIECE.size + memory.pieces))
            f.set(pieces, pieces + 1)
    f.give(pieces | FULL * -1)
    return f


def _locate(f: Function, memory: SoupMap, x: Value, y: Value, slot: Value) -> tuple[Value, Value]:
    """The address of a tile's row, but for the offset of the planes in a block, and its bit."""
    column, row = f.let(block_of(x)), f.let(block_of(y))
    block = stored(memory.place_of(column, row))
    return f.let(block + slot * PLANE + (y - row * SPAN) * ROW), f.let(x - column * SPAN + MARGIN)


def _flooding(module: Module, memory: SoupMap, links: Links) -> Function:
    """Moves all that is joined to one mark from the trail to the marks, and gives their end."""
    steps, data = memory.table(b"".join(pack("<3i", *it) for row in links for it in sorted(row)))
    ends = accumulate((12 * len(row) for row in links), initial=steps)
    module.data += [(steps, data), memory.table(pack(f"<{len(links) + 1}i", *ends))]
    starts = module.data[-1][0]
    f = module.function(I32, gives=I32)
    (first,) = f.parameters
    end = f.let(first + MARK.size)
    with f.count(first, end, MARK.size) as mark:
        with f.when(end > memory.marks + MARK.size * (MOST_MARKS - 1 - max(map(len, links)))):
            f.set(FULL, 1)
            f.give(end)
        own = f.let(short(mark, 4) << 2)
        with f.count(stored(own, starts), f.let(stored(own, starts + 4)), 12) as step:
            x, y = f.let(short(mark) + stored(step)), f.let(short(mark, 2) + stored(step, 4))
            rows, bit = _locate(f, memory, x, y, stored(step, 8))
            trail = stored(rows, memory.trail)
            is_in = f.let(trail >> bit & 1)
            # A branch here could not be predicted, so the mark is written even if it is not kept.
            f.set(trail, trail ^ is_in << bit)
            f.set(stored(end), x | y << 16)
            f.set(stored(end, 4), stored(step, 8))
            f.set(end, end + is_in * MARK.size)
    f.give(end)
    return f


def _describing(module: Module, memory: SoupMap) -> Function:
    f = module.function(I32, I32, I32)
    first, end, piece = f.parameters
    left, bottom, total = f.let(2**16), f.let(2**16), f.let(0, I64)
    with f.count(first, end, MARK.size) as mark:
        f.set(left, least(short(mark), left))
        f.set(bottom, least(short(mark, 2), bottom))
    corner = f.let(left | bottom << 16)
    with f.count(first, end, MARK.size) as mark:
        rows, bit = _locate(f, memory, short(mark), short(mark, 2), short(mark, 4))
        for at, planes in ((6, rows + memory.start), (7, rows + SIDE)):
            state = typed(0, I32)
            for layer in range(memory.layout.layers):
                state |= (stored(planes, layer * memory.layout.slots * PLANE) >> bit & 1) << layer
            f.set(byte(mark, at), state)
        f.set(stored(mark), stored(mark) - corner)
        mixed = f.let(stored(mark, 0, I64) + 1)
        for shift, factor in _MIXERS:
            f.set(mixed, (mixed ^ mixed >> shift) * factor)
        f.set(total, total + (mixed ^ mixed >> 31))
    f.set(stored(piece, 0, I64), total)
    f.set(short(piece, 8), left - ORIGIN)
    f.set(short(piece, 10), bottom - ORIGIN)
    f.set(stored(piece, 12), end)
    return f

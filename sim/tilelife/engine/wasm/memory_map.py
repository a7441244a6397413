"""The shape of the blocks, and the map of a module's memory.

A row of a block is one 64-bit lane, so a vector is two rows. To be stepped, a block is copied to
a buffer together with the edges of its neighbours, and those margins last for a leap of several
generations. Memory holds, in order: a few variables, two buffers, the hash table, an empty
block that stands for every missing one, a rule table's workspace, the blocks, and whatever is on
its way to or from Python.
"""

from typing import NamedTuple

from tilelife.engine.emitter.opcodes import I64
from tilelife.engine.emitter.records import Member, Record, members, variables
from tilelife.engine.emitter.values import VECTOR, Assignable, Value
from tilelife.engine.lattice.circuit import Circuit, Periods
from tilelife.engine.lattice.layout import Axis, BlockLayout
from tilelife.engine.wasm.walk import workspace_bytes

ROW = 8
_LEAP = 4
_DEAR_LEAP, _DEAR_ROWS = 2, 16
_MOST_BUCKETS = 2**16

# The variables. SIDE is the offset in a block of whichever of its two copies is current.
FIRST, LAST, CAPACITY, HELD, TOP, FREE, SIDE, LAST_LEAP, WAS_VACANT = variables(4, 9)
ANSWERS = variables(64, 4, I64)
BUFFER = 128


class Header(Record):
    """A block's. `near` is the addresses of the 3 by 3 blocks about it, from the south-west."""

    near = Member(length=9)
    column, row, left, bottom, width, height, west_width, south_height = members(8)
    flags, next_listed, next_in_bucket, population, births, deaths = members(6)


class Packed(Record):
    """A block on its way to or from Python. Its planes follow."""

    column, row = members(2)


HEADER = Header.size + -Header.size % VECTOR
UNCOUNTED = -1

DIRECTIONS = [(di, dj) for dj in (-1, 0, 1) for di in (-1, 0, 1)]
HERE = DIRECTIONS.index((0, 0))
# Flags. Each of the first nine bits says that a change has reached the block in that direction.
AWAKE = 1 << HERE
EDGES = (1 << len(DIRECTIONS)) - 1 - AWAKE
IN_USE, LISTED, VACANT = 1 << 9, 1 << 10, 1 << 11


def near(block: Value, direction: Value | int) -> Assignable:
    if isinstance(direction, int):
        return Header.near(block, direction)
    return Header.near(block + direction * Header.near.width)


class MemoryMap(NamedTuple):
    """The layout has no margins: only a buffer does."""

    layout: BlockLayout
    reach: tuple[int, int]
    leap: int
    margin: tuple[int, int]
    spontaneous: bool
    workspace: int = 0
    row: int = ROW
    """The bytes in a row of a buffer."""

    @classmethod
    def of(cls, circuit: Circuit, periods: Periods, block: int | None) -> "MemoryMap":
        furthest = max(*circuit.reach, 1)
        # Tall blocks waste less on margins, and short ones less on empty space.
        span = max(block or (128 if periods[1] and circuit.slots <= 8 else 64), 2 * furthest + 2)
        # A margin must come from one block, and the shortest may be half of the span.
        leap = max(1, min(_LEAP, span // 2) // furthest)
        tall = span
        if circuit.is_dear and not (block or periods[1]):
            # Gates outweigh the borders, so low blocks, which sleep sooner, pay.
            leap, tall = min(leap, _DEAR_LEAP), min(span, max(_DEAR_ROWS, 4 * furthest))
        for period, reach in zip(periods, circuit.reach, strict=True):
            if period and reach:
                leap = min(leap, period // reach)
        left, bottom = (leap * reach for reach in circuit.reach)
        across, up = Axis.of(periods[0], min(span, 64 - 2 * left)), Axis.of(periods[1], tall)
        # Rows are copied in pairs.
        bottom = min(bottom + bottom % 2, up.shortest)
        rows = up.longest + up.longest % 2
        layout = BlockLayout(across, up, circuit.slots, circuit.states, (0, 0), ROW, rows)
        memory = cls(layout, circuit.reach, leap, (left, bottom), circuit.spontaneous)
        return memory._replace(workspace=workspace_bytes(circuit, memory.buffer_plane))

    @property
    def buffer_plane(self) -> int:
        return (self.layout.rows + 2 * self.margin[1] + 2) * self.row

    @property
    def buffer_bytes(self) -> int:
        """Under Generations, a buffer has one more plane for each slot: the tiles in state 1."""
        layout = self.layout
        return (layout.planes + layout.slots * (layout.layers > 1)) * self.buffer_plane

    @property
    def table(self) -> int:
        return BUFFER + 2 * self.buffer_bytes

    @property
    def hash_bits(self) -> int:
        across, up = self.layout.across, self.layout.up
        blocks = across.blocks * up.blocks if across.wraps and up.wraps else _MOST_BUCKETS
        return max(2, (min(blocks, _MOST_BUCKETS) - 1).bit_length())

    @property
    def empty(self) -> int:
        return self.table + (4 << self.hash_bits)

    @property
    def block_size(self) -> int:
        return HEADER + 2 * self.layout.block_bytes

    @property
    def heap(self) -> int:
        return self.empty + self.block_size + self.workspace

    @property
    def packed_size(self) -> int:
        return Packed.size + self.layout.block_bytes

    def other_side(self) -> Value:
        return SIDE ^ (HEADER ^ HEADER + self.layout.block_bytes)

"""Where the soup kernel keeps things.

The plane is a grid of addresses of small blocks, and address 0 is a block that is always empty.
A row of a block is 32 bits, so that a vector holds four. Blocks are freed only between soups.
"""

from typing import NamedTuple

from tilelife.circuits.wiring import layers_for
from tilelife.engine.emitter.records import Member, Record, members, variables
from tilelife.engine.emitter.values import Assignable, Value, stored
from tilelife.engine.lattice.circuit import Circuit

SPAN, MARGIN, ROW = 24, 4, 4  # cells across a block; cells about it in a buffer; bytes
PLANE = SPAN * ROW
SIDE_OF_GRID = 2040  # blocks
ORIGIN = SIDE_OF_GRID // 2 * SPAN
SAMPLES = 2**14  # of the population, in a ring
MOST_MARKS, MOST_PIECES, INPUT_BYTES = 2**20, 2**16, 2**20
MOST_COASTERS, LARGEST_COASTER = 64, 32
_MOST_BLOCKS, _POOL_BYTES = 2**15, 2**25

SIDE, NOW, POPULATION, FULL, FREE, FIRST_AWAKE, LAST_AWAKE, DUE, LAST_COASTER = variables(0, 9)
"""SIDE is the offset of the present planes in a block, and NOW counts leaps."""


class SoupBlock(Record, start=48):
    """Its planes follow. The variables lie in the unused start of the empty block."""

    place = Member()
    """Its entry in the grid."""
    woken_for = Member()
    population = Member(length=2)


class Coaster(Record):
    """A ship that is off the board. Its corner is (x, y) + NOW * (dx, dy).

    Its tiles follow: a byte for x and one for y, from the corner, and two for the plane.
    """

    x, y, dx, dy, tile_bytes = members(5)


COASTER_BYTES = Coaster.size + 4 * LARGEST_COASTER


class Request(Record):
    """It starts the input. Passing numbers in memory halves the cost of a call on the desktop."""

    is_new, deaf_until, limit, crowd, window = members(5)
    left, bottom, width, height, stride = members(5)
    """Of a new soup, whose bitmaps follow, one for each plane."""


class Reply(Record):
    """The pieces follow. Times are in leaps, and `pieces` is -1 if nothing was traced."""

    stop, now, lag, held, pieces = members(5)


class Planes(NamedTuple):
    slots: int
    layers: int
    planes: int


class SoupMap:
    row, buffer_plane = ROW, (SPAN + 4 * MARGIN) * ROW

    def __init__(self, circuit: Circuit, leaps: bool) -> None:
        slots, layers = circuit.slots, layers_for(circuit.states)
        self.layout, self.reach = Planes(slots, layers, slots * layers), circuit.reach
        self.leap = MARGIN // max(1, *circuit.reach) if leaps else 1
        self.state_bytes = self.layout.planes * PLANE
        self.sides = SoupBlock.size, SoupBlock.size + self.state_bytes
        self.start = self.sides[1] + self.state_bytes
        self.trail = self.start + self.state_bytes
        self.block_bytes = self.size = self.trail + slots * PLANE
        blocks = min(_MOST_BLOCKS, _POOL_BYTES // self.block_bytes)
        self.buffers = [self._room((layers + 1) * slots * self.buffer_plane) for _ in range(2)]
        self.lists = [self._room(4 * blocks + 4) for _ in range(2)]
        self.coasters = self._room((MOST_COASTERS + 1) * COASTER_BYTES)
        self.samples = self._room(4 * SAMPLES)
        self.input = self._room(INPUT_BYTES)
        self.reply = self._room(Reply.size + 16 * MOST_PIECES)
        self.pieces = self.reply + Reply.size
        self.marks = self._room(8 * MOST_MARKS)
        self.grid = self._room(4 * SIDE_OF_GRID**2)
        self.pool = self._room(blocks * self.block_bytes)
        self.pool_end = self.pool + blocks * self.block_bytes

    def _room(self, size: int) -> int:
        start = -(-self.size // 64) * 64
        self.size = start + size
        return start

    def table(self, data: bytes) -> tuple[int, bytes]:
        """Room for constants, as a module's `data` lists them."""
        return self._room(len(data)), data

    def other_side(self) -> Value:
        return SIDE ^ (self.sides[0] ^ self.sides[1])

    def sample(self, leap: Value) -> Assignable:
        return stored((leap & SAMPLES - 1) << 2, self.samples)

    def place_of(self, column: Value, row: Value) -> Value:
        return (row * SIDE_OF_GRID + column << 2) + self.grid


def block_of(cell: Value) -> Value:
    """Division by SPAN, for any cell of the grid."""
    return cell * -(-(2**20) // SPAN) >> 20

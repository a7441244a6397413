"""The shape of the tree's squares, and the map of its module's memory.

A square is a leaf or a node, and is named by its address. Address 0 is the empty square of every
level. Memory holds, in order: that square, variables, pins, the collector's stack, two leaves, the
buffers, a rule table's workspace, and then whatever heap.py hands out.
"""

from typing import NamedTuple

from tilelife.engine.emitter.opcodes import F64
from tilelife.engine.emitter.records import Member, Record, members, variables
from tilelife.engine.emitter.values import Assignable, Value, byte
from tilelife.engine.lattice.circuit import Circuit
from tilelife.engine.lattice.layout import BlockLayout
from tilelife.engine.lattice.quadtree import LEAF, leaf_layout
from tilelife.engine.limits import MAX_TREE_LEVEL
from tilelife.engine.wasm.memory_map import MemoryMap
from tilelife.engine.wasm.walk import workspace_bytes


class Square(Record):
    """A node. A leaf has its planes in place of the quarters."""

    result = Member()
    """Its middle some generations on, or the next in a list of free squares."""
    marks = Member()
    """The low byte is the tag. The rest is 0, except while the collector is marking."""
    population = Member(F64)
    """0 until it is counted."""
    quarters = Member(length=4)


class HashEntry(Record):
    hash, square = members(2)


class FreeList(NamedTuple):
    """A leap stops while `spare` are still free, so that no single allocation has to be checked."""

    first: Assignable
    left: Assignable
    spare: int


quarter = Square.quarters
BODY = quarter.offset
TAG_BITS = 8
IS_LEAF = 255
STOPPED = -1

# The variables follow the empty square.
_VARIABLES = variables(Square.size, 20)
FREE_NODES = FreeList(_VARIABLES[0], _VARIABLES[1], 8 * (MAX_TREE_LEVEL + 8))
FREE_LEAVES = FreeList(_VARIABLES[2], _VARIABLES[3], 64)
TABLE, SLOTS, FUEL, POWER, LEVEL, PENDING = _VARIABLES[4:10]
NODE_LIST, LEAF_LIST, NODES_LISTED, LEAVES_LISTED, PAIRS, PAIR_MASK = _VARIABLES[10:16]
CANVAS, CANVAS_WIDTH, CANVAS_HEIGHT, SHRINK = _VARIABLES[16:]

# For each level, the squares that the leap in hand is working on.
PINS, PIN_BYTES = 128, 64
STACK = PINS + PIN_BYTES * (MAX_TREE_LEVEL + 8)
# Each pin puts five squares on the stack, and so does each level of the walk from it.
_STACK_END = STACK + 6 * (STACK - PINS)


def tag_of(square: Value) -> Value:
    """1 more than the power of 2 that its result lies ahead, or 0, or IS_LEAF."""
    return byte(square, Square.marks.offset)


def is_leaf(square: Value) -> Value:
    return tag_of(square).equals(IS_LEAF)


class TreeMemory(NamedTuple):
    """A node of level `base` is stepped whole, in a buffer with `side` rows of as many bits."""

    circuit: Circuit

    @property
    def layout(self) -> BlockLayout:
        return leaf_layout(self.circuit.slots, self.circuit.states)

    @property
    def base(self) -> int:
        return 1 if max(self.circuit.reach) <= LEAF // 2 else 2

    @property
    def side(self) -> int:
        return LEAF << self.base

    @property
    def lag(self) -> int:
        """A node of level n can leap 2**(n - lag) generations: less, the further a tile sees."""
        return self.base - (self.side // 4 // max(*self.circuit.reach, 1)).bit_length() + 1

    @property
    def row(self) -> int:
        return self.side // 8

    @property
    def buffer_plane(self) -> int:
        """Rows are stepped a vector at a time, so a few past the last are read."""
        return (self.side + 4) * self.row

    @property
    def leaf_bytes(self) -> int:
        return BODY + self.layout.block_bytes

    @property
    def empty_leaf(self) -> int:
        return _STACK_END

    @property
    def draft(self) -> int:
        """The planes of a leaf that is about to be looked up."""
        return self.empty_leaf + self.leaf_bytes

    @property
    def buffer(self) -> int:
        return self.draft + self.layout.block_bytes

    @property
    def buffers(self) -> MemoryMap:
        """What the blocks' kernel needs to know of the two buffers."""
        layout = self.layout._replace(rows=self.buffer_plane // self.row - 2)
        return MemoryMap(layout, self.circuit.reach, 0, (0, 0), False, row=self.row)

    @property
    def workspace(self) -> int:
        """A rule table's."""
        return self.buffer + 2 * self.buffers.buffer_bytes

    @property
    def heap(self) -> int:
        end = self.workspace + workspace_bytes(self.circuit, self.buffer_plane)
        return end + -end % 64

    @property
    def effort(self) -> int:
        """About how long a buffer takes to step, in the time of a few looks in the hash table."""
        return 1 + (30 * self.circuit.slots if self.circuit.walk else len(self.circuit.gates) // 16)

"""The shape of the tree's squares, and the map of its module's memory.

A square is a leaf or a node, and is named by its address. Address 0 is the empty square of every
level. Memory holds, in order: that square, variables, pins, the collector's stack, two leaves, the
benches, a rule table's workspace, and then whatever heap.py hands out.
"""

from typing import NamedTuple

from tilelife.engine.emitter.values import Assignable, Value, memory
from tilelife.engine.lattice.circuit import Circuit
from tilelife.engine.lattice.layout import BlockLayout
from tilelife.engine.lattice.quadtree import LEAF, leaf_layout
from tilelife.engine.limits import MAX_TREE_LEVEL
from tilelife.engine.wasm.memory_map import MemoryMap
from tilelife.engine.wasm.walk import workspace_bytes

# A square. RESULT is its middle some generations on, or the next in a list of free squares.
# The low byte of MARKS is the tag: 1 more than the power of 2 that RESULT lies ahead, or 0.
# The rest of MARKS is 0, except while the collector is marking the squares that it reaches.
# POPULATION is a float, and 0 until it is counted. BODY is four quarters, or a leaf's planes.
RESULT, MARKS, POPULATION, BODY = 0, 4, 8, 16
NODE_BYTES = 32
TAG_BITS = 8
IS_LEAF = 255

# The addresses of the variables.
FREE_NODE, NODES_LEFT, FREE_LEAF, LEAVES_LEFT, TABLE, SLOTS, FUEL, POWER, LEVEL, PENDING = range(
    32, 72, 4
)
NODE_LIST, LEAF_LIST, NODES_LISTED, LEAVES_LISTED, PAIRS, PAIR_MASK = range(72, 96, 4)
CANVAS, CANVAS_WIDTH, CANVAS_HEIGHT, SHRINK = range(96, 112, 4)

# For each level, the squares that the leap in hand is working on.
PINS, PIN_BYTES = 128, 64
STACK = PINS + PIN_BYTES * (MAX_TREE_LEVEL + 8)
# Each pin puts five squares on the stack, and so does each level of the walk from it.
_STACK_END = STACK + 6 * (STACK - PINS)

ENTRY = 8
"""In the hash table: a square's hash, and its address."""
# A leap stops while these are still free, so that no single allocation has to be checked.
SPARE_NODES, SPARE_LEAVES = 8 * (MAX_TREE_LEVEL + 8), 64
STOPPED = -1


def variable(address: int) -> Assignable:
    return memory(0, address)


def quarter(node: Value, which: int) -> Assignable:
    return memory(node, BODY + 4 * which)


class TreeMemory(NamedTuple):
    """A node of level `base` is stepped whole, on a bench with `side` rows of as many bits."""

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
    def bench_plane(self) -> int:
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
    def bench(self) -> int:
        return self.draft + self.layout.block_bytes

    @property
    def benches(self) -> MemoryMap:
        """What the blocks' kernel needs to know of the two benches."""
        layout = self.layout._replace(rows=self.bench_plane // self.row - 2)
        return MemoryMap(layout, self.circuit.reach, 0, (0, 0), False, row=self.row)

    @property
    def workspace(self) -> int:
        """A rule table's."""
        return self.bench + 2 * self.benches.bench_bytes

    @property
    def heap(self) -> int:
        end = self.workspace + workspace_bytes(self.circuit, self.bench_plane)
        return end + -end % 64

    @property
    def effort(self) -> int:
        """About how long a bench takes to step, in the time of a few looks in the hash table."""
        return 1 + (30 * self.circuit.slots if self.circuit.walk else len(self.circuit.gates) // 16)

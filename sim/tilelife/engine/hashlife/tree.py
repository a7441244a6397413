"""The module that holds a tree, and what Python can ask of its squares."""

from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from tilelife.engine.emitter.assembler import Module
from tilelife.engine.emitter.hosts import Host, Program
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.heap import Heap
from tilelife.engine.hashlife.leaping import add_leap
from tilelife.engine.hashlife.memory_map import BODY, TreeMemory
from tilelife.engine.hashlife.readout import Overlap, add_readout
from tilelife.engine.hashlife.squares import Squares
from tilelife.engine.hashlife.tree_io import add_tree_io
from tilelife.engine.interface import Window
from tilelife.engine.lattice.bitmap import split
from tilelife.engine.lattice.quadtree import CORNERS, LEAF, LEAF_POWER, QUARTERS, Quadtree, Quarters
from tilelife.errors import LimitError

_EXACT = 2**53


class Root(NamedTuple):
    """A node whose middle is the origin."""

    square: int
    level: int


EMPTY = Root(0, 1)


def emit(memory: TreeMemory) -> bytes:
    """The module, in WebAssembly's binary format."""
    module = Module(memory.heap)
    squares = Squares(module, memory)
    add_leap(module, memory, squares)
    add_readout(module, memory)
    add_tree_io(module, memory, squares)
    return module.encode()


@lru_cache(maxsize=8)
def _program(host: Host, memory: TreeMemory) -> Program:
    return host(emit(memory))


class Tree:
    """Levels and coordinates stay in Python, where they can be of any size."""

    def __init__(self, memory: TreeMemory, cap: int, host: Host) -> None:
        self.layout, self.instance = memory.layout, _program(host, memory)()
        self.heap, self._call = Heap(self.instance, memory, cap), self.instance.call

    def quarters(self, node: int) -> Quarters:
        return QUARTERS.unpack(self.instance.read(node + BODY, QUARTERS.size))

    def planes(self, leaf: int) -> bytes:
        return self.instance.read(leaf + BODY, self.layout.block_bytes)

    def rooted(self, square: int) -> Root:
        """What `leap` or `trim` has just given."""
        return Root(square, self.heap.get(at.LEVEL))

    def overlap(self, one: Root, other: Root) -> int:
        """How many tiles are alive in both. The module's floats add up all but the highest."""
        if one != other:
            pairs = 1 << min(18, self.heap.nodes.capacity.bit_length() - 2)
            self.heap.put((at.PAIRS, self._zeros(pairs * Overlap.size)), (at.PAIR_MASK, pairs - 1))

        @cache
        def both(a: int, b: int) -> int:
            count = self._call("overlap", a, b)
            return count if count < _EXACT else sum(map(both, self.quarters(a), self.quarters(b)))

        level = min(one.level, other.level)
        return sum(map(both, self._middle(one, level), self._middle(other, level)))

    def bounds(self, root: Root) -> Window | None:
        if not root.square:
            return None
        quarters = cache(self.quarters)

        def gap(axis: int, far: bool) -> int:
            """The cells between one side of the root and the pattern."""
            outer = [n for n, corner in enumerate(CORNERS) if corner[axis] == far]
            front, cells = {root.square}, 0
            for level in reversed(range(root.level)):
                parts = [quarters(node) for node in front]
                front = {it[n] for it in parts for n in outer} - {0}
                if not front:
                    front, cells = (
                        {part for it in parts for part in it} - {0},
                        cells + (LEAF << level),
                    )
            planes = (it for leaf in front for it in split(self.planes(leaf), self.layout.planes))
            rows = split(reduce(or_, planes).to_bytes(LEAF * LEAF // 8, "little"), LEAF)
            used = sum(bool(row) << y for y, row in enumerate(rows)) if axis else reduce(or_, rows)
            return cells + (LEAF - used.bit_length() if far else (used & -used).bit_length() - 1)

        half = LEAF << root.level - 1
        west, south = (gap(axis, False) - half for axis in (0, 1))
        east, north = (half - gap(axis, True) for axis in (0, 1))
        return Window(west, south, east - west, north - south)

    def covering(self, root: Root, window: Window, power: int) -> Iterator[tuple[int, ...]]:
        """Each square in a window, at most 2**power cells wide, its power, and where it lies."""
        half = LEAF << root.level - 1
        pending = [(root.square, root.level + LEAF_POWER, -half - window.i, -half - window.j)]
        for square, size, x, y in pending:
            if square and -(1 << size) < x < window.width and -(1 << size) < y < window.height:
                if size <= max(power, LEAF_POWER):
                    yield square, size, x, y
                    continue
                size -= 1
                for part, (east, north) in zip(self.quarters(square), CORNERS, strict=True):
                    pending.append((part, size, x + (east << size), y + (north << size)))

    def view(self, root: Root, window: Window) -> bytes:
        size = window.width * window.height * self.layout.slots
        canvas = self._canvas(size + LEAF, window.width, window.height)
        for piece in self.covering(root, window, max(window[2:]).bit_length()):
            self._call("view", *piece)
        return self.instance.read(canvas, size)

    def density(self, root: Root, window: Window, shrink: int) -> bytes:
        """A square that lies within one pixel is never looked into."""
        edges = window.i | window.j | shrink
        unit = (edges & -edges).bit_length() - 1
        unit *= unit >= LEAF_POWER
        is_ragged = shrink >> unit > 2**10 and self.overlap(root, root) > 2**28
        if is_ragged or max(window[2:]) >> unit > 2**50:
            raise LimitError("a window with pixels so wide must start on a multiple of their width")
        width, height = window.width // shrink, window.height // shrink
        canvas = self._canvas(8 * width * height, width, height)
        self.heap.put((at.SHRINK, shrink.bit_length() - 1 - unit))
        # The origin may be a corner of four pixels, however small the root.
        widest = min(max(window[2:]).bit_length(), root.level + LEAF_POWER - 1)
        for square, power, x, y in self.covering(root, window, widest):
            self._call("tally", square, max(0, power - unit), float(x >> unit), float(y >> unit))
        self._call("shade", float(shrink**2 * self.layout.slots))
        return self.instance.read(canvas, width * height)

    def pack(self, root: Root) -> Quadtree:
        heap, layout = self.heap, self.layout
        listed = 4 * (heap.nodes.capacity + heap.leaves.capacity)
        lists = heap.scratch(listed)
        starts = (at.NODE_LIST, lists), (at.LEAF_LIST, lists + 4 * heap.nodes.capacity)
        heap.put(*starts, (at.NODES_LISTED, 0), (at.LEAVES_LISTED, 0))
        self._call("number", root.square)
        try:
            leaves = heap.get(at.LEAVES_LISTED) * layout.block_bytes
            nodes = heap.get(at.NODES_LISTED) * QUARTERS.size
            self._call("pack", start := heap.scratch(listed + leaves + nodes) + listed)
        finally:
            self._call("unnumber")
        parts = self.instance.read(start, leaves), self.instance.read(start + leaves, nodes)
        return Quadtree(layout.slots, layout.states, root.level, *parts)

    def unpack(self, tree: Quadtree) -> Root | None:
        """None if it does not fit beside what is here."""
        leaves, nodes = len(tree.leaves) // self.layout.block_bytes, tree.root // 2
        self.heap.reserve(nodes + 1, leaves + 1)
        packed = tree.leaves + tree.nodes
        start = self.heap.scratch(len(packed) + 8 * max(leaves, nodes) + 8)
        self.instance.write(start, packed)
        square = self._call("unpack", start, start + len(tree.leaves), start + len(packed))
        return None if square == at.STOPPED else self.rooted(self._call("trim", square, tree.level))

    def _middle(self, root: Root, level: int) -> list[int]:
        """The quarters of the node of a level that lies about the origin."""
        parts = list(self.quarters(root.square))
        for _ in range(level, root.level):
            parts = [self.quarters(part)[3 - n] for n, part in enumerate(parts)]
        return parts

    def _zeros(self, size: int) -> int:
        self._call("zero", address := self.heap.scratch(size), size)
        return address

    def _canvas(self, size: int, width: int, height: int) -> int:
        canvas = self._zeros(size)
        self.heap.put((at.CANVAS, canvas), (at.CANVAS_WIDTH, width), (at.CANVAS_HEIGHT, height))
        return canvas

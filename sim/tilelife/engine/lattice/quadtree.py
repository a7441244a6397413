"""A pattern on the plane as a tree of squares, each written once however often it occurs."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from struct import Struct

from tilelife.circuits.wiring import layers_for
from tilelife.engine.interface import Contents
from tilelife.engine.lattice.bitmap import Bytes, to_int
from tilelife.engine.lattice.blocks import BlockContents, no_room, with_states
from tilelife.engine.lattice.layout import Axis, BlockLayout, Key
from tilelife.engine.limits import MAX_COORDINATE, MAX_LISTED_LEAVES
from tilelife.errors import LimitError

LEAF_POWER = 4
LEAF = 1 << LEAF_POWER
"""Cells along the side of a leaf. A square of level n is 2**n leaves wide."""
LEAF_PLANE = LEAF * LEAF // 8

Quarters = tuple[int, int, int, int]
"""South-west, south-east, north-west and north-east."""
QUARTERS = Struct("<4i")
CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))


def leaf_layout(slots: int, states: int) -> BlockLayout:
    """Leaves are blocks like any back end's, so they are edited and converted by the same code."""
    axis = Axis.of(None, LEAF)
    return BlockLayout(axis, axis, slots, states, (0, 0), LEAF // 8, LEAF)


@dataclass(frozen=True, eq=False)
class Quadtree:
    """Its middle is the origin, and its root is the last node, of `level` 1 or more.

    A node is four references to earlier squares: 0 is empty, and the rest count leaves by odd
    numbers and nodes by even ones. An engine gives equal bytes for equal tiles.
    """

    slots: int
    states: int
    level: int
    leaves: bytes = field(repr=False)
    nodes: bytes = field(repr=False)
    home: BlockLayout | None = field(default=None, repr=False)
    """The blocks that its board uses at other times, with whose snapshots it must agree."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Quadtree):
            return self._essence == other._essence
        return isinstance(other, BlockContents) and self._at_home == other

    def __hash__(self) -> int:
        return hash(self._at_home or self._essence)

    @property
    def layout(self) -> BlockLayout:
        return leaf_layout(self.slots, self.states)

    @property
    def weight(self) -> int:
        return 200 + len(self.leaves) + len(self.nodes)

    @property
    def root(self) -> int:
        return 2 * len(self.nodes) // QUARTERS.size

    @property
    def distinct_squares(self) -> int:
        return len(self.leaves) // self._leaf_bytes + len(self.nodes) // QUARTERS.size

    def leaf(self, reference: int) -> bytes:
        start = reference // 2 * self._leaf_bytes
        return self.leaves[start : start + self._leaf_bytes]

    def quarters(self, reference: int) -> Quarters:
        return QUARTERS.unpack_from(self.nodes, (reference // 2 - 1) * QUARTERS.size)

    @cached_property
    def population(self) -> int:
        size, counts = self.slots * LEAF_PLANE, []
        for start in range(0, len(self.leaves), self._leaf_bytes):
            alive = 0
            for layer in range(start, start + self._leaf_bytes, size):
                alive |= to_int(self.leaves[layer : layer + size])
            counts.append(alive.bit_count())
        return self._total(counts)

    @cached_property
    def leaf_count(self) -> int:
        """With each leaf counted as often as it occurs."""
        return self._total([1] * (len(self.leaves) // self._leaf_bytes))

    def placed(self) -> Iterator[tuple[Key, bytes]]:
        """Each leaf, wherever it occurs."""
        half = 1 << self.level - 1
        pending = [(self.root, self.level, -half, -half)] if self.root else []
        while pending:
            square, level, column, row = pending.pop()
            if not level:
                yield (column, row), self.leaf(square)
                continue
            for part, (x, y) in zip(self.quarters(square), CORNERS, strict=True):
                if part:
                    pending.append(
                        (part, level - 1, column + (x << level - 1), row + (y << level - 1))
                    )

    def recut(self, layout: BlockLayout, capacity: int) -> Mapping[Key, Bytes]:
        return self.in_leaves(layout, capacity).recut(layout, capacity)

    def in_leaves(self, layout: BlockLayout, capacity: int) -> BlockContents:
        """Refused at once if they could not fit in so many blocks of a layout."""
        leaves_in_a_block = (layout.across.longest // LEAF + 2) * (layout.up.longest // LEAF + 2)
        if self.leaf_count > min(capacity * leaves_in_a_block, MAX_LISTED_LEAVES):
            raise no_room(capacity)
        leaves = tuple(self.placed())
        if any(max(map(abs, key)) > MAX_COORDINATE // LEAF for key, _ in leaves):
            raise LimitError(
                f"that pattern reaches more than {MAX_COORDINATE:,} cells from the origin, "
                "where only the engine 'hashlife' goes"
            )
        return BlockContents(self.layout, leaves)

    def with_states(self, states: int) -> "Quadtree":
        """For a rule with another number of states. Tiles in a state that it lacks are cleared."""
        if states >= self.states and layers_for(states) == layers_for(self.states):
            return self
        layout, references = self.layout, range(1, 2 * len(self.leaves) // self._leaf_bytes, 2)
        leaves = b"".join(with_states(self.leaf(it), layout, states) for it in references)
        return replace(self, states=states, leaves=leaves)

    @cached_property
    def _leaf_bytes(self) -> int:
        return self.layout.block_bytes

    @property
    def _essence(self) -> tuple[int, bytes, bytes]:
        return self.level, self.leaves, self.nodes

    @cached_property
    def _at_home(self) -> BlockContents | None:
        if self.home:
            with suppress(LimitError):
                blocks = sorted(self.recut(self.home, 2**16).items())
                return BlockContents(self.home, tuple((key, bytes(it)) for key, it in blocks))
        return None

    def _total(self, of_leaves: list[int]) -> int:
        totals = [0] * (2 * len(of_leaves) + self.root + 1)
        totals[1 : 2 * len(of_leaves) : 2] = of_leaves
        for node, (a, b, c, d) in enumerate(QUARTERS.iter_unpack(self.nodes), 1):
            totals[2 * node] = totals[a] + totals[b] + totals[c] + totals[d]
        return totals[self.root]


class TreeBuilder:
    """Makes a Quadtree from the leaves up. Each method gives a reference."""

    def __init__(self, slots: int, states: int) -> None:
        self._slots, self._states = slots, states
        self._leaves: dict[bytes, int] = {}
        self._nodes = array("i")

    def leaf(self, planes: bytes) -> int:
        return self._leaves.setdefault(planes, 2 * len(self._leaves) + 1) if any(planes) else 0

    def node(self, *quarters: int) -> int:
        if not any(quarters):
            return 0
        self._nodes.extend(quarters)
        return len(self._nodes) // 2

    def tree(self, root: int, level: int) -> Quadtree:
        nodes = self._nodes[: 2 * root].tobytes()
        return Quadtree(self._slots, self._states, level, b"".join(self._leaves), nodes)


def tree_of(layout: BlockLayout, leaves: Mapping[Key, Bytes]) -> Quadtree:
    builder, level = TreeBuilder(layout.slots, layout.states), 1
    squares = {key: builder.leaf(bytes(planes)) for key, planes in leaves.items()}
    while not all(-1 <= column <= 0 and -1 <= row <= 0 for column, row in squares):
        parents: defaultdict[Key, list[int]] = defaultdict(lambda: [0] * 4)
        for (column, row), square in squares.items():
            parents[column >> 1, row >> 1][(column & 1) + 2 * (row & 1)] = square
        squares, level = {key: builder.node(*parts) for key, parts in parents.items()}, level + 1
    return builder.tree(builder.node(*(squares.get((x - 1, y - 1), 0) for x, y in CORNERS)), level)


def as_tree(contents: Contents) -> Quadtree:
    """From any engine's snapshot of the plane."""
    if isinstance(contents, Quadtree):
        return contents
    assert isinstance(contents, BlockContents)
    layout = leaf_layout(contents.layout.slots, contents.layout.states)
    return tree_of(layout, contents.recut(layout, MAX_LISTED_LEAVES))

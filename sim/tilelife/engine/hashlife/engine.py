"""The engine whose pattern is a tree. Each leap is a power of two generations."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from math import inf
from time import perf_counter

from tilelife.engine.emitter.hosts import Host
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.memory_map import TreeMemory
from tilelife.engine.hashlife.tree import EMPTY, Root, Tree
from tilelife.engine.interface import Contents, Progress, Window
from tilelife.engine.interrupts import is_interrupted
from tilelife.engine.lattice.bitmap import Bytes
from tilelife.engine.lattice.blocks import BlockEngine
from tilelife.engine.lattice.circuit import Circuit
from tilelife.engine.lattice.layout import Key
from tilelife.engine.lattice.quadtree import LEAF, LEAF_POWER, Quadtree, TreeBuilder, tree_of
from tilelife.engine.limits import (
    MAX_LISTED_LEAVES,
    MAX_LISTED_TILES,
    MAX_MEMORY,
    MAX_TREE_COORDINATE,
    MAX_TREE_LEVEL,
)
from tilelife.errors import LimitError, PatternError
from tilelife.tilings import Tile

# About 5 ms of work, after which the module returns so that the clock can be read.
_FUEL = 30_000
# Against a deadline, leaps lengthen while they take less than this. Nothing shows until one ends,
# but long ones do less work in all, and a board that has far to go is not being watched.
_QUICK_SECONDS, _QUICK_SECONDS_IF_FAR, _FAR = 0.1, 1.0, 2**16
_FIRST_POWER = 3


class HashLife(BlockEngine):
    name = "hashlife"
    # A deadline would shorten its leaps, so it looks for itself.
    slice_seconds = inf
    furthest = MAX_TREE_COORDINATE

    def __init__(self, circuit: Circuit, memory: int, host: Host) -> None:
        self._map = TreeMemory(circuit)
        self._tree = Tree(self._map, min(memory, MAX_MEMORY), host)
        self._heap = self._tree.heap
        super().__init__(self._map.layout, self._heap.cap // self._map.leaf_bytes, None)
        self._root = self._before = self._repacked = EMPTY
        self._last_power = 0
        self._collection: Iterator[None] | None = None
        self._longest, self._leap_seconds = _FIRST_POWER, 0.0

    @property
    def memory(self) -> int:
        return self._tree.instance.size()

    @property
    def population(self) -> int:
        return self._tree.overlap(self._root, self._root)

    @property
    def knows_changes(self) -> bool:
        return not self._last_power

    def step(self, generations: int) -> int:
        return self.step_until(generations, inf).done

    def step_until(self, generations: int, deadline: float) -> Progress:
        """A leap that is left off is not lost: asked for again, it goes on from where it was."""
        left, most = generations, MAX_TREE_LEVEL - 2 - self._map.lag
        while left and (started := perf_counter()) < deadline and not is_interrupted():
            # The short leaps come first, while the pattern is at its smallest.
            longest = most if deadline == inf else min(most, self._longest)
            power = min((left & -left).bit_length() - 1, longest)
            try:
                root = self._leap(self._root, power, deadline)
            except LimitError:
                if not power and not self._repack():
                    return Progress(generations - left, is_stuck=True)
                most = self._longest = power // 2
                continue
            self._leap_seconds += perf_counter() - started
            if root and root.level > MAX_TREE_LEVEL:
                if not power:
                    return Progress(generations - left, is_stuck=True)
                most = power - 1
            elif root:
                is_periodic = root == self._root
                self._before, self._root, self._last_power = self._root, root, power
                left = 0 if is_periodic else left - (1 << power)
                self._pace(power, _QUICK_SECONDS_IF_FAR if left > _FAR else _QUICK_SECONDS)
        return Progress(generations - left, is_stuck=False)

    def _pace(self, power: int, quick: float) -> None:
        if self._leap_seconds > 5 * quick:
            self._longest = max(0, power - 1)
        elif self._leap_seconds < quick:
            self._longest = max(self._longest, power + 1)
        self._leap_seconds = 0.0

    def restart_pace(self) -> None:
        self._longest, self._leap_seconds = _FIRST_POWER, 0.0

    def _leap(self, root: Root, power: int, deadline: float) -> Root | None:
        """None at the deadline. LimitError if what it is working on does not fit in memory."""
        heap = self._heap
        while self._collect_until(deadline):
            heap.put((at.FUEL, _FUEL), (at.POWER, power))
            square = self._tree.instance.call("leap", *root)
            if square != at.STOPPED:
                heap.unpin()
                return self._tree.rooted(square)
            if heap.left(heap.nodes) < 0 or heap.left(heap.leaves) < 0:
                self._collection = self._making_room(root)
            elif perf_counter() >= deadline or is_interrupted():
                break
        return None

    def _repack(self) -> bool:
        """Share the memory out afresh between leaves and nodes, if either has much to spare."""
        pools = self._heap.nodes, self._heap.leaves
        if sum(self._heap.left(it) * it.size for it in pools) < self._heap.cap // 2:
            return False
        if self._repacked == self._root:
            return False
        trees = [self._tree.pack(it) for it in (self._root, self._before)]
        self._heap.reset()
        root, before = map(self._tree.unpack, trees)
        assert root and before, "they took up less than half of it"
        self._root, self._before, self._repacked = root, before, root
        return True

    def _making_room(self, root: Root) -> Iterator[None]:
        if not (yield from self._heap.growing()):
            yield from self._collecting(root)

    def _collecting(self, root: Root) -> Iterator[None]:
        yield from self._heap.make_room(it.square for it in (root, self._root, self._before))
        if not self._heap.has_room(16):
            self._heap.unpin()
            raise self._no_room()

    def _collect_until(self, deadline: float) -> bool:
        """Go on with any collection, and say whether it is over."""
        for _ in self._collection or ():
            if perf_counter() >= deadline:
                return False
        self._collection = None
        return True

    def _settle(self) -> None:
        """Squares can be read in the middle of a collection, but not made."""
        with suppress(LimitError):
            self._collect_until(inf)

    def changes(self) -> tuple[int, int]:
        """After a long leap, this has first to find the generation before the last."""
        while self._last_power:
            self._before = self._leap(self._before, self._last_power - 1, inf) or EMPTY
            self._last_power -= 1
        overlap, before = self._tree.overlap, self._before
        stayed = overlap(before, self._root)
        return self.population - stayed, overlap(before, before) - stayed

    def clear(self) -> None:
        self._show(EMPTY)

    def bounds(self) -> Window | None:
        return self._tree.bounds(self._root)

    def snapshot(self) -> Quadtree:
        return self._tree.pack(self._root)

    def restore(self, snapshot: Contents) -> None:
        if not isinstance(snapshot, Quadtree):
            super().restore(snapshot)
        elif snapshot.slots != self.layout.slots:
            raise PatternError("that snapshot was taken of a different board")
        else:
            self._load(snapshot.with_states(self.layout.states))

    def _show(self, root: Root) -> None:
        self._root, self._before, self._last_power = root, root, 0

    def _load(self, tree: Quadtree) -> None:
        """Pools never change hands, so a tree that fits nowhere else is tried in a fresh heap."""
        self._settle()
        root = self._tree.unpack(tree)
        if not root:
            old = self.snapshot()
            self._heap.reset()
            if not (root := self._tree.unpack(tree)):
                self._heap.reset()
                self._show(self._tree.unpack(old) or EMPTY)
                raise self._no_room()
        self._show(root)

    def _replace(self, blocks: Mapping[Key, Bytes]) -> None:
        self._load(tree_of(self.layout, blocks))

    def _write(self, blocks: Mapping[Key, Bytes]) -> None:
        self._settle()
        edit = self._edited(self._root, blocks)
        if not (root := self._tree.unpack(edit)):
            self._heap.unpin()
            self._collection = self._collecting(self._root)
            self._settle()
            if not (root := self._tree.unpack(edit)):
                raise self._no_room()
        self._show(root)

    def _edited(self, root: Root, blocks: Mapping[Key, Bytes]) -> Quadtree:
        """A root with some leaves replaced. Squares that stay are named by negated addresses."""
        builder = TreeBuilder(self.layout.slots, self.layout.states)
        level = max([root.level, *(max(n, ~n).bit_length() + 1 for key in blocks for n in key)])

        def edit(old: int, height: int, wraps: int, keys: list[Key], which: int) -> int:
            """`old` lies `wraps` levels down, in the corner that is nearest to the origin."""
            if not (keys or wraps):
                return -old
            if not height:
                return builder.leaf(bytes(blocks[keys[0]]))
            olds = [old * (n == 3 - which) for n in range(4)] if wraps else quarters(old)
            groups: list[list[Key]] = [[], [], [], []]
            for key in keys:
                groups[(key[0] >> height - 1 & 1) + 2 * (key[1] >> height - 1 & 1)].append(key)
            return builder.node(
                *(
                    edit(part, height - 1, wraps - 1 if wraps and part else 0, group, which)
                    for part, group in zip(olds, groups, strict=True)
                )
            )

        def quarters(node: int) -> Iterable[int]:
            return self._tree.quarters(node) if node else (0, 0, 0, 0)

        parts = [
            edit(
                old,
                level - 1,
                level - root.level,
                [key for key in blocks if (key[0] >= 0) + 2 * (key[1] >= 0) == which],
                which,
            )
            for which, old in enumerate(quarters(root.square))
        ]
        return builder.tree(builder.node(*parts), level)

    def _no_room(self) -> LimitError:
        return LimitError(
            f"that pattern needs more than the board's {self._heap.cap / 2**20:,.4g} MB of memory"
        )

    def _read(self, key: Key) -> bytes | None:
        window = Window(key[0] * LEAF, key[1] * LEAF, LEAF, LEAF)
        for leaf, *_ in self._tree.covering(self._root, window, LEAF_POWER):
            return self._tree.planes(leaf)
        return None

    def cells(self) -> dict[Tile, int]:
        if self.population > MAX_LISTED_TILES:
            raise self._too_many()
        return super().cells()

    def _too_many(self) -> LimitError:
        return LimitError(
            f"the board has {self.population:,} tiles, which are too many to list. "
            "Read a window of it, or write it as a macrocell"
        )

    def _filled(self) -> Iterable[tuple[Key, bytes]]:
        tree = self.snapshot()
        if tree.leaf_count > MAX_LISTED_LEAVES:
            raise self._too_many()
        return tree.placed()

    def _activity(self) -> dict[Key, bool]:
        return {key: True for key, _ in self._filled()}

    def _view(self, window: Window) -> bytes:
        return self._tree.view(self._root, window)

    def _density(self, window: Window, shrink: int) -> bytes:
        return self._tree.density(self._root, window, shrink)

    def _check_count(self, shrink: int) -> None:
        """Floats do not overflow."""

"""The tree's memory: it grows to a cap, and then what is no longer needed is collected."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from struct import pack, unpack

from tilelife.engine.emitter.assembler import PAGE
from tilelife.engine.emitter.hosts import Instance
from tilelife.engine.emitter.values import Assignable
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.memory_map import FreeList, HashEntry, Square, TreeMemory
from tilelife.errors import LimitError

# Each of these takes a few milliseconds, so that a collection can be left off between them.
_LARGEST_ARENA = 4 * 2**20
_MARKS_AT_ONCE = 100_000
_FULLEST_TABLE = 0.6


@dataclass
class Pool:
    """The arenas that hold one size of square."""

    size: int
    free: FreeList
    sweep: str
    arenas: list[range] = field(default_factory=list)
    capacity: int = 0


def _pieces(span: range) -> Iterator[range]:
    return (span[start : start + _LARGEST_ARENA] for start in range(0, len(span), _LARGEST_ARENA))


class Heap:
    def __init__(self, instance: Instance, memory: TreeMemory, cap: int) -> None:
        self._instance, self._call, self._map = instance, instance.call, memory
        self.cap = max(cap, memory.heap + 2**19 + 8 * at.FREE_LEAVES.spare * memory.leaf_bytes)
        self.reset()

    def reset(self) -> None:
        """Forget every square."""
        self.nodes = Pool(Square.size, at.FREE_NODES, "sweep_nodes")
        self.leaves = Pool(self._map.leaf_bytes, at.FREE_LEAVES, "sweep_leaves")
        self._top, self._table = self._map.heap, range(0)
        self._unused: list[range] = []
        self._call("zero", 0, at.STACK)
        if not self.reserve(at.FREE_NODES.spare, 3 * at.FREE_LEAVES.spare):
            raise LimitError("there is no memory left for another board")

    def get(self, variable: Assignable) -> int:
        return int.from_bytes(self._instance.read(variable.offset, 4), "little", signed=True)

    def put(self, *settings: tuple[Assignable, int]) -> None:
        """Set some variables that lie side by side, in one call to the host."""
        places, values = zip(*settings, strict=True)
        assert all(a.offset + 4 == b.offset for a, b in pairwise(places))
        self._instance.write(places[0].offset, pack(f"<{len(values)}i", *values))

    def left(self, pool: Pool) -> int:
        return self.get(pool.free.left) - pool.free.spare

    def scratch(self, size: int) -> int:
        """The address of so many bytes, which last until the heap next grows."""
        if not self._reach(self._top + size):
            raise LimitError("there is not enough memory left to read the pattern out")
        return self._top

    def reserve(self, nodes: int = 0, leaves: int = 0) -> bool:
        """Grow, if the cap allows, until so many more squares fit."""
        for _ in self.growing(nodes, leaves):
            pass
        return self.left(self.nodes) >= nodes and self.left(self.leaves) >= leaves

    def growing(self, nodes: int = 0, leaves: int = 0) -> Generator[None, None, bool]:
        """The same, in short pieces."""
        for pool, wanted in ((self.nodes, nodes), (self.leaves, leaves)):
            while (short := wanted - self.left(pool)) > 0:
                if not (yield from self._grow(pool, max(short, pool.capacity // 2))):
                    return False
        return True

    def unpin(self) -> None:
        self._call("zero", at.PINS, at.STACK - at.PINS)

    def make_room(self, roots: Iterable[int]) -> Iterator[None]:
        """Collect, in short pieces. Remembered results are kept if that leaves room to work."""
        roots = tuple(roots)
        yield from self._collect(roots, remembers=True)
        if not self.has_room(4):
            yield from self._collect(roots, remembers=False)

    def has_room(self, share: int) -> bool:
        """Whether one in so many of each pool's squares is free."""
        return all(self.left(it) >= it.capacity // share for it in (self.nodes, self.leaves))

    def _collect(self, roots: Iterable[int], remembers: bool) -> Iterator[None]:
        pins = self._instance.read(at.PINS, at.STACK - at.PINS)
        self.put((at.PENDING, at.STACK))
        # The leap in hand keeps the results of its parts, or it might never end.
        for square in {*unpack(f"<{len(pins) // 4}i", pins)}:
            self._call("keep", square, 1)
        for root in roots:
            self._call("keep", root, int(remembers))
        while self._call("mark", int(remembers), _MARKS_AT_ONCE):
            yield
        yield from self._clear_table()
        for pool in (self.nodes, self.leaves):
            self.put((pool.free.first, 0), (pool.free.left, 0))
            for arena in reversed(pool.arenas):
                yield
                self._call(pool.sweep, arena.start, arena.stop)

    def _grow(self, pool: Pool, squares: int) -> Generator[None, None, bool]:
        squares = max(1, min(squares, min(_LARGEST_ARENA, self.cap // 8) // pool.size))
        if not (yield from self._index(self.nodes.capacity + self.leaves.capacity + squares)):
            return False
        self._unused = [span for span in self._unused if len(span) >= pool.size]
        # Neither pool takes the last of the memory at one go, since the other may need it more.
        room = len(self._unused[-1]) if self._unused else (self.cap - self._top) // 2
        size = min(squares, room // pool.size) * pool.size
        if self._unused:
            arena, self._unused[-1] = self._unused[-1][:size], self._unused[-1][size:]
        elif size < min(squares * pool.size, self.cap // 128) or not (arena := self._take(size)):
            return False
        self._call("zero", arena.start, size)
        self._call(pool.sweep, arena.start, arena.stop)
        pool.arenas.append(arena)
        pool.capacity += size // pool.size
        return True

    def _index(self, squares: int) -> Generator[None, None, bool]:
        """See that the hash table can hold so many. Its old place is used for squares."""
        each = HashEntry.size / _FULLEST_TABLE
        most = self.cap / (Square.size + each)
        old = self._table
        if min(squares, most) * each > len(old):
            wanted = most if 6 * squares > most else 3 * squares
            if table := self._take(-(-int(wanted * each + 1) // 64) * 64):
                self._table = table
                self.put((at.TABLE, table.start), (at.SLOTS, len(table) // HashEntry.size))
                yield from self._clear_table()
                for piece in _pieces(old):
                    self._call("rehash", piece.start, piece.stop)
                    yield
                self._unused.append(old)
        return squares * HashEntry.size < 0.9 * len(self._table)

    def _clear_table(self) -> Iterator[None]:
        for piece in _pieces(self._table):
            self._call("zero", piece.start, len(piece))
            yield

    def _take(self, size: int) -> range:
        start = self._top + -self._top % 64
        if start + size > self.cap or not self._reach(start + size):
            return range(0)
        self._top = start + size
        return range(start, self._top)

    def _reach(self, end: int) -> bool:
        short = end - self._instance.size()
        return short <= 0 or (end < 2**31 and self._call("grow", -(-short // PAGE)) >= 0)

"""The tree's memory: it grows to a cap, and then what is no longer needed is collected."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from struct import pack, unpack

from tilelife.engine.emitter.assembler import PAGE
from tilelife.engine.emitter.hosts import Instance
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.memory_map import ENTRY, TreeMemory
from tilelife.errors import LimitError

# Each of these takes a few milliseconds, so that a collection can be left off between them.
_LARGEST_ARENA = 4 * 2**20
_MARKS_AT_ONCE = 100_000
_FULLEST_TABLE = 0.6


@dataclass
class Pool:
    """The arenas that hold one size of square. `free` is the variable that lists those unused."""

    size: int
    free: int
    spare: int
    sweep: str
    arenas: list[range] = field(default_factory=list)
    capacity: int = 0


def _pieces(span: range) -> Iterator[range]:
    return (span[start : start + _LARGEST_ARENA] for start in range(0, len(span), _LARGEST_ARENA))


class Heap:
    def __init__(self, instance: Instance, plan: TreeMemory, cap: int) -> None:
        self._instance, self._call, self._plan = instance, instance.call, plan
        self.cap = max(cap, plan.heap + 2**19 + 8 * at.SPARE_LEAVES * plan.leaf_bytes)
        self.reset()

    def reset(self) -> None:
        """Forget every square."""
        self.nodes = Pool(at.NODE_BYTES, at.FREE_NODE, at.SPARE_NODES, "sweep_nodes")
        self.leaves = Pool(self._plan.leaf_bytes, at.FREE_LEAF, at.SPARE_LEAVES, "sweep_leaves")
        self._top, self._table = self._plan.heap, range(0)
        self._unused: list[range] = []
        self._call("zero", 0, at.STACK)
        if not self.reserve(at.SPARE_NODES, 3 * at.SPARE_LEAVES):
            raise LimitError("there is no memory left for another board")

    def get(self, variable: int) -> int:
        return int.from_bytes(self._instance.read(variable, 4), "little", signed=True)

    def put(self, variable: int, *values: int) -> None:
        """Set a variable, and those after it."""
        self._instance.write(variable, pack(f"<{len(values)}i", *values))

    def left(self, pool: Pool) -> int:
        return self.get(pool.free + 4) - pool.spare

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
        self.put(at.PENDING, at.STACK)
        # The leap in hand keeps the results of its parts, or it might never end.
        for square in {*unpack(f"<{len(pins) // 4}i", pins)}:
            self._call("keep", square, 1)
        for root in roots:
            self._call("keep", root, int(remembers))
        while self._call("mark", int(remembers), _MARKS_AT_ONCE):
            yield
        yield from self._clear_table()
        for pool in (self.nodes, self.leaves):
            self.put(pool.free, 0, 0)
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
        each = ENTRY / _FULLEST_TABLE
        most = self.cap / (at.NODE_BYTES + each)
        old = self._table
        if min(squares, most) * each > len(old):
            wanted = most if 6 * squares > most else 3 * squares
            if table := self._take(-(-int(wanted * each + 1) // 64) * 64):
                self._table = table
                self.put(at.TABLE, table.start, len(table) // ENTRY)
                yield from self._clear_table()
                for piece in _pieces(old):
                    self._call("rehash", piece.start, piece.stop)
                    yield
                self._unused.append(old)
        return squares * ENTRY < 0.9 * len(self._table)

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

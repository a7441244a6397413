"""The hash table, which keeps one copy of each square, and the collector that frees them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, I64
from tilelife.engine.emitter.records import Record, members
from tilelife.engine.emitter.values import Assignable, Value, choose, grow, stored, typed
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.memory_map import (
    BODY,
    FreeList,
    HashEntry,
    Square,
    TreeMemory,
    quarter,
    tag_of,
)

_MIXERS = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85
_MARKED = 1 << at.TAG_BITS
_HASH_BITS = 31


class _Halves(Record, start=BODY):
    """A node's quarters, two at a time."""

    south, north = members(2, I64)


class Squares:
    """`node(four quarters)` and `leaf(address of planes)` give the one square that holds them."""

    def __init__(self, module: Module, memory: TreeMemory) -> None:
        self._map = memory
        self.node = self._node(module)
        self.leaf = self._leaf(module)
        _mark(module)
        _rehash(module)
        self._sweep(module, "sweep_nodes", Square.size, at.FREE_NODES, _hash_of_node)
        self._sweep(module, "sweep_leaves", memory.leaf_bytes, at.FREE_LEAVES, _hash_of_leaf)

    def _node(self, module: Module) -> Function:
        f = module.function(I32, I32, I32, I32, gives=I32)
        sw, se, nw, ne = (typed(it, I64) for it in f.parameters)
        south, north = f.let(sw | se << 32), f.let(nw | ne << 32)
        with f.when((south | north).equals(0)):
            f.give(0)
        hash = _node_hash(f, south, north)
        with _probing(f, hash) as (entry, node), f.when(HashEntry.hash(entry).equals(hash)):
            same = _Halves.south(node).equals(south) & _Halves.north(node).equals(north)
            with f.when(same):
                f.give(node)
        _allocate(f, node, at.FREE_NODES, entry, hash)
        f.set(Square.marks(node), 0)
        f.set(_Halves.south(node), south)
        f.set(_Halves.north(node), north)
        f.give(node)
        return f

    def _leaf(self, module: Module) -> Function:
        f, size = module.function(I32, gives=I32), self._map.layout.block_bytes
        (planes,) = f.parameters
        mixed, bits = f.let(0, I64), f.let(0, I64)
        with _words(f, size) as offsets:
            for offset in offsets:
                word = f.let(stored(planes + offset, 0, I64))
                f.set(bits, bits | word)
                f.set(mixed, (mixed ^ mixed >> 32 ^ word) * _MIXERS[0])
        with f.when(bits.equals(0)):
            f.give(0)
        # An odd hash is a leaf's, so a leaf is never compared with a node.
        hash = f.let(_finished(mixed) | 1)
        with _probing(f, hash) as (entry, leaf), f.when(HashEntry.hash(entry).equals(hash)):
            f.set(bits, 0)
            with _words(f, size) as offsets:
                for offset in offsets:
                    theirs = stored(leaf + offset, BODY, I64)
                    f.set(bits, bits | theirs ^ stored(planes + offset, 0, I64))
            with f.when(bits.equals(0)):
                f.give(leaf)
        _allocate(f, leaf, at.FREE_LEAVES, entry, hash)
        # A leaf has no result, and keeps its hash there.
        f.set(Square.result(leaf), hash)
        f.set(Square.marks(leaf), at.IS_LEAF)
        with _words(f, size) as offsets:
            for offset in offsets:
                f.set(stored(leaf + offset, BODY, I64), stored(planes + offset, 0, I64))
        f.give(leaf)
        return f

    @staticmethod
    def _sweep(
        module: Module,
        name: str,
        size: int,
        free: FreeList,
        hash_of: Callable[[Function, Value], Value],
    ) -> None:
        """Between two addresses, enter the marked squares in the table and free the others."""
        f = module.function(I32, I32, name=name)
        start, square = f.parameters
        first, left = f.let(free.first), f.let(free.left)
        # Backwards, so that squares are handed out in the order of their addresses.
        with f.repeat(square > start):
            f.set(square, square - size)
            with f.when(Square.marks(square) & _MARKED):
                f.set(Square.marks(square), tag_of(square))
                _enter(f, hash_of(f, square), square)
            with f.otherwise():
                f.set(Square.result(square), first)
                f.set(first, square)
                f.set(left, left + 1)
        f.set(free.first, first)
        f.set(free.left, left)


@contextmanager
def _words(f: Function, size: int) -> Iterator[Sequence[Value | int]]:
    """The offsets of a leaf's 64-bit words, a plane at a time."""
    if size == 32:
        yield range(0, size, 8)
    else:
        with f.count(0, size, 32) as plane:
            yield [plane + offset for offset in range(0, 32, 8)]


def _finished(mixed: Value) -> Value:
    return typed((mixed ^ mixed >> 32) * _MIXERS[2] >> 64 - _HASH_BITS, I32)


def _node_hash(f: Function, south: Value, north: Value) -> Value:
    mixed = f.let(south * _MIXERS[0] + north * _MIXERS[1])
    return f.let(_finished(mixed) & -2)


def _hash_of_node(f: Function, node: Value) -> Value:
    return _node_hash(f, _Halves.south(node), _Halves.north(node))


def _hash_of_leaf(f: Function, leaf: Value) -> Value:
    return f.let(Square.result(leaf))


@contextmanager
def _probing(f: Function, hash: Value) -> Iterator[tuple[Value, Assignable]]:
    """Each entry that might have this hash, and its square. Afterwards the entry is a vacant one.

    Entries lie in the order of their hashes, so growing the table is one pass along both.
    """
    table, slots = at.TABLE, at.SLOTS
    entry = f.let(table + typed(typed(hash, I64) * slots >> _HASH_BITS, I32) * HashEntry.size)
    square = f.let(HashEntry.square(entry))
    with f.repeat(square):
        yield entry, square
        f.set(entry, entry + HashEntry.size)
        f.set(entry, choose(entry.equals(table + slots * HashEntry.size), table, entry))
        f.set(square, HashEntry.square(entry))


def _allocate(f: Function, square: Assignable, free: FreeList, entry: Value, hash: Value) -> None:
    f.set(square, free.first)
    f.set(free.first, Square.result(square))
    f.set(free.left, free.left - 1)
    f.set(Square.population(square), 0)
    f.set(HashEntry.hash(entry), hash)
    f.set(HashEntry.square(entry), square)


def _enter(f: Function, hash: Value, square: Value) -> None:
    with _probing(f, hash) as (entry, _):
        pass
    f.set(HashEntry.hash(entry), hash)
    f.set(HashEntry.square(entry), square)


def _rehash(module: Module) -> None:
    f = module.function(I32, I32, name="rehash")
    start, end = f.parameters
    with f.count(start, end, HashEntry.size) as old, f.when(HashEntry.square(old)):
        _enter(f, f.let(HashEntry.hash(old)), HashEntry.square(old))

    f = module.function(I32, I32, name="zero")
    f.zero(*f.parameters)

    f = module.function(I32, gives=I32, name="grow")
    f.give(grow(f.parameters[0]))


def _mark(module: Module) -> None:
    """`keep(square, with its result)` marks one; `mark(with results, fuel)` what they lead to.

    `mark` gives whether there is more to do.
    """
    keep = f = module.function(I32, I32, name="keep")
    square, remembers = f.parameters
    marks, top = Square.marks(square), at.PENDING
    with f.when(square.differs(0) & (marks & _MARKED).equals(0)):
        tag = f.let(marks)
        f.set(marks, tag | _MARKED)
        with f.when(tag.differs(at.IS_LEAF)):
            f.set(remembers, remembers & tag.differs(0))
            f.set(marks, tag * remembers | _MARKED)
            parts = [quarter(square, n) for n in range(4)] + [Square.result(square) * remembers]
            for index, part in enumerate(parts):
                f.set(stored(top, 4 * index), part)
            f.set(top, top + 4 * len(parts))

    f = module.function(I32, I32, gives=I32, name="mark")
    remembers, fuel = f.parameters
    with f.repeat((top > at.STACK) & (fuel > 0)):
        f.set(top, top - 4)
        f.do(keep(stored(top), remembers))
        f.set(fuel, fuel - 1)
    f.give(top > at.STACK)

"""The hash table, which keeps one copy of each square, and the collector that frees them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.values import (
    I32,
    I64,
    Assignable,
    Value,
    byte,
    choose,
    grow,
    memory,
    typed,
)
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.instructions import NONE, real
from tilelife.engine.hashlife.memory_map import (
    BODY,
    ENTRY,
    MARKS,
    RESULT,
    TreeMemory,
    quarter,
    variable,
)

_MIXERS = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85
_MARKED = 1 << at.TAG_BITS
_HASH_BITS = 31


class Squares:
    """`node(four quarters)` and `leaf(address of planes)` give the one square that holds them."""

    def __init__(self, module: Module, plan: TreeMemory) -> None:
        self._plan = plan
        self.node = self._node(module)
        self.leaf = self._leaf(module)
        _mark(module)
        _rehash(module)
        self._sweep(module, "sweep_nodes", at.NODE_BYTES, at.FREE_NODE, _hash_of_node)
        self._sweep(module, "sweep_leaves", plan.leaf_bytes, at.FREE_LEAF, _hash_of_leaf)

    def _node(self, module: Module) -> Function:
        f = module.function(I32, I32, I32, I32, gives=I32)
        sw, se, nw, ne = (typed(it, I64) for it in f.parameters)
        south, north = f.let(sw | se << 32), f.let(nw | ne << 32)
        with f.when((south | north).equals(0)):
            f.give(0)
        hash = _node_hash(f, south, north)
        with _probing(f, hash) as (entry, node), f.when(memory(entry).equals(hash)):
            same = memory(node, BODY, I64).equals(south) & memory(node, BODY + 8, I64).equals(north)
            with f.when(same):
                f.give(node)
        _allocate(f, node, at.FREE_NODE, entry, hash)
        f.set(memory(node, MARKS), 0)
        f.set(memory(node, BODY, I64), south)
        f.set(memory(node, BODY + 8, I64), north)
        f.give(node)
        return f

    def _leaf(self, module: Module) -> Function:
        f, size = module.function(I32, gives=I32), self._plan.layout.block_bytes
        (planes,) = f.parameters
        mixed, bits = f.let(0, I64), f.let(0, I64)
        with _words(f, size) as offsets:
            for offset in offsets:
                word = f.let(memory(planes + offset, 0, I64))
                f.set(bits, bits | word)
                f.set(mixed, (mixed ^ mixed >> 32 ^ word) * _MIXERS[0])
        with f.when(bits.equals(0)):
            f.give(0)
        # An odd hash is a leaf's, so a leaf is never compared with a node.
        hash = f.let(_finished(mixed) | 1)
        with _probing(f, hash) as (entry, leaf), f.when(memory(entry).equals(hash)):
            f.set(bits, 0)
            with _words(f, size) as offsets:
                for offset in offsets:
                    theirs = memory(leaf + offset, BODY, I64)
                    f.set(bits, bits | theirs ^ memory(planes + offset, 0, I64))
            with f.when(bits.equals(0)):
                f.give(leaf)
        _allocate(f, leaf, at.FREE_LEAF, entry, hash)
        # A leaf has no result, and keeps its hash there.
        f.set(memory(leaf, RESULT), hash)
        f.set(memory(leaf, MARKS), at.IS_LEAF)
        with _words(f, size) as offsets:
            for offset in offsets:
                f.set(memory(leaf + offset, BODY, I64), memory(planes + offset, 0, I64))
        f.give(leaf)
        return f

    @staticmethod
    def _sweep(
        module: Module, name: str, size: int, free: int, hash_of: Callable[[Function, Value], Value]
    ) -> None:
        """Between two addresses, enter the marked squares in the table and free the others."""
        f = module.function(I32, I32, name=name)
        start, square = f.parameters
        first, left = f.let(variable(free)), f.let(variable(free + 4))
        # Backwards, so that squares are handed out in the order of their addresses.
        with f.repeat(square > start):
            f.set(square, square - size)
            with f.when(memory(square, MARKS) & _MARKED):
                f.set(memory(square, MARKS), byte(square, MARKS))
                _enter(f, hash_of(f, square), square)
                f.otherwise()
                f.set(memory(square, RESULT), first)
                f.set(first, square)
                f.set(left, left + 1)
        f.set(variable(free), first)
        f.set(variable(free + 4), left)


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
    return _node_hash(f, memory(node, BODY, I64), memory(node, BODY + 8, I64))


def _hash_of_leaf(f: Function, leaf: Value) -> Value:
    return f.let(memory(leaf, RESULT))


@contextmanager
def _probing(f: Function, hash: Value) -> Iterator[tuple[Value, Assignable]]:
    """Each entry that might have this hash, and its square. Afterwards the entry is a vacant one.

    Entries lie in the order of their hashes, so growing the table is one pass along both.
    """
    table, slots = variable(at.TABLE), variable(at.SLOTS)
    entry = f.let(table + typed(typed(hash, I64) * slots >> _HASH_BITS, I32) * ENTRY)
    square = f.let(memory(entry, 4))
    with f.repeat(square):
        yield entry, square
        f.set(entry, entry + ENTRY)
        f.set(entry, choose(entry.equals(table + slots * ENTRY), table, entry))
        f.set(square, memory(entry, 4))


def _allocate(f: Function, square: Assignable, free: int, entry: Value, hash: Value) -> None:
    f.set(square, variable(free))
    f.set(variable(free), memory(square, RESULT))
    f.set(variable(free + 4), variable(free + 4) - 1)
    f.set(real(square, at.POPULATION), NONE)
    f.set(memory(entry), hash)
    f.set(memory(entry, 4), square)


def _enter(f: Function, hash: Value, square: Value) -> None:
    with _probing(f, hash) as (entry, _):
        pass
    f.set(memory(entry), hash)
    f.set(memory(entry, 4), square)


def _rehash(module: Module) -> None:
    f = module.function(I32, I32, name="rehash")
    start, end = f.parameters
    with f.count(start, end, ENTRY) as old, f.when(memory(old, 4)):
        _enter(f, f.let(memory(old)), memory(old, 4))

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
    marks, top = memory(square, MARKS), variable(at.PENDING)
    with f.when(square.differs(0) & (marks & _MARKED).equals(0)):
        tag = f.let(marks)
        f.set(marks, tag | _MARKED)
        with f.when(tag.differs(at.IS_LEAF)):
            f.set(remembers, remembers & tag.differs(0))
            f.set(marks, tag * remembers | _MARKED)
            parts = [quarter(square, n) for n in range(4)] + [memory(square, RESULT) * remembers]
            for index, part in enumerate(parts):
                f.set(memory(top, 4 * index), part)
            f.set(top, top + 4 * len(parts))

    f = module.function(I32, I32, gives=I32, name="mark")
    remembers, fuel = f.parameters
    with f.repeat((top > at.STACK) & (fuel > 0)):
        f.set(top, top - 4)
        f.do(keep(memory(top), remembers))
        f.set(fuel, fuel - 1)
    f.give(top > at.STACK)

"""Whole trees to and from Python, in the form of a Quadtree."""

from tilelife.engine.emitter.assembler import Module
from tilelife.engine.emitter.opcodes import I32
from tilelife.engine.emitter.records import Record, members
from tilelife.engine.emitter.values import Assignable, Value, choose, stored, typed
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.memory_map import BODY, FreeList, Square, TreeMemory, is_leaf, quarter
from tilelife.engine.hashlife.squares import Squares
from tilelife.engine.lattice.quadtree import QUARTERS

_NUMBERED = -1
_LISTS = (at.LEAF_LIST, at.LEAVES_LISTED), (at.NODE_LIST, at.NODES_LISTED)


class _Numbered(Record, start=Square.population.offset):
    """A square's number takes the place of its population: a collection may be using its marks."""

    number, sign = members(2)


def add_tree_io(module: Module, memory: TreeMemory, squares: Squares) -> None:
    _number(module)
    _pack(module, memory)
    _unpack(module, memory, squares)


def _number(module: Module) -> None:
    """`number(root)` lists and numbers its squares, parts first. `unnumber()` must follow."""
    f = module.function(I32, name="number")
    (square,) = f.parameters

    def append(items: Value, count: Assignable) -> None:
        f.set(stored(items + count * 4), square)
        f.set(count, count + 1)
        f.set(_Numbered.number(square), count)
        f.set(_Numbered.sign(square), _NUMBERED)

    is_new = square.differs(0) & _Numbered.sign(square).differs(_NUMBERED)
    with f.when(is_new):
        with f.when(is_leaf(square)):
            append(*_LISTS[0])
        with f.otherwise():
            for which in range(4):
                f.do(f(quarter(square, which)))
            append(*_LISTS[1])

    f = module.function(name="unnumber")
    for items, count in _LISTS:
        with f.count(items, items + count * 4, 4) as item:
            f.set(Square.population(stored(item)), 0)


def _pack(module: Module, memory: TreeMemory) -> None:
    """Write the numbered leaves from an address, and then the nodes."""
    f, size = module.function(I32, name="pack"), memory.layout.block_bytes
    (packed,) = f.parameters
    with f.count(0, at.LEAVES_LISTED) as index:
        f.copy(packed, stored(at.LEAF_LIST + index * 4) + BODY, size)
        f.set(packed, packed + size)
    with f.count(0, at.NODES_LISTED) as index:
        node = f.let(stored(at.NODE_LIST + index * 4))
        for which in range(4):
            part = f.let(quarter(node, which))
            reference = _Numbered.number(part) * 2
            f.set(stored(packed, 4 * which), reference - is_leaf(part))
        f.set(packed, packed + QUARTERS.size)


def _unpack(module: Module, memory: TreeMemory, squares: Squares) -> None:
    """Take in leaves, then nodes, up to an end, and give the last node or STOPPED.

    Each reference's square is noted after the end. One below 0 is the address of a known square.
    """
    f = module.function(I32, I32, I32, gives=I32, name="unpack")
    leaves, nodes, end = f.parameters
    last, note = f.let(0), f.let(end + 4)
    f.set(stored(end), 0)

    def square(reference: Value) -> Value:
        negated = f.let(typed(0, I32) - reference)
        return choose(negated > 0, negated, stored(end - negated * (negated < 0) * 4))

    def store(made: Value, free: FreeList) -> None:
        with f.when(free.left < free.spare):
            f.give(at.STOPPED)
        f.set(last, made)
        f.set(stored(note), last)
        f.set(note, note + 8)

    with f.count(leaves, nodes, memory.layout.block_bytes) as planes:
        store(squares.leaf(planes), at.FREE_LEAVES)
    f.set(note, end + 8)
    f.set(last, 0)
    with f.count(nodes, end, QUARTERS.size) as node:
        parts = [square(stored(node, 4 * which)) for which in range(4)]
        store(squares.node(*parts), at.FREE_NODES)
    f.give(last)

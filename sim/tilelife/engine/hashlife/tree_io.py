"""Whole trees to and from Python, in the form of a Quadtree."""

from tilelife.engine.emitter.assembler import Module
from tilelife.engine.emitter.values import I32, Value, byte, choose, memory, typed
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.instructions import NONE, real
from tilelife.engine.hashlife.memory_map import BODY, MARKS, TreeMemory, quarter, variable
from tilelife.engine.hashlife.squares import Squares
from tilelife.engine.lattice.quadtree import QUARTERS

# A square's number takes the place of its population, since a collection may be using its marks.
_NUMBERED = -1
_LISTS = (at.LEAF_LIST, at.LEAVES_LISTED), (at.NODE_LIST, at.NODES_LISTED)


def add_parcels(module: Module, plan: TreeMemory, squares: Squares) -> None:
    _number(module)
    _pack(module, plan)
    _unpack(module, plan, squares)


def _number(module: Module) -> None:
    """`number(root)` lists and numbers its squares, parts first. `unnumber()` must follow."""
    f = module.function(I32, name="number")
    (square,) = f.parameters

    def append(items: int, count: int) -> None:
        f.set(memory(variable(items) + variable(count) * 4), square)
        f.set(variable(count), variable(count) + 1)
        f.set(memory(square, at.POPULATION), variable(count))
        f.set(memory(square, at.POPULATION + 4), _NUMBERED)

    is_new = square.differs(0) & memory(square, at.POPULATION + 4).differs(_NUMBERED)
    with f.when(is_new), f.when(byte(square, MARKS).equals(at.IS_LEAF)):
        append(*_LISTS[0])
        f.otherwise()
        for which in range(4):
            f.do(f(quarter(square, which)))
        append(*_LISTS[1])

    f = module.function(name="unnumber")
    for items, count in _LISTS:
        with f.count(variable(items), variable(items) + variable(count) * 4, 4) as item:
            f.set(real(memory(item), at.POPULATION), NONE)


def _pack(module: Module, plan: TreeMemory) -> None:
    """Write the numbered leaves from an address, and then the nodes."""
    f, size = module.function(I32, name="pack"), plan.layout.block_bytes
    (parcel,) = f.parameters
    with f.count(0, variable(at.LEAVES_LISTED)) as index:
        f.copy(parcel, memory(variable(at.LEAF_LIST) + index * 4) + BODY, size)
        f.set(parcel, parcel + size)
    with f.count(0, variable(at.NODES_LISTED)) as index:
        node = f.let(memory(variable(at.NODE_LIST) + index * 4))
        for which in range(4):
            part = f.let(quarter(node, which))
            reference = memory(part, at.POPULATION) * 2
            f.set(memory(parcel, 4 * which), reference - byte(part, MARKS).equals(at.IS_LEAF))
        f.set(parcel, parcel + QUARTERS.size)


def _unpack(module: Module, plan: TreeMemory, squares: Squares) -> None:
    """Take in leaves, then nodes, up to an end, and give the last node or STOPPED.

    Each reference's square is noted after the end. One below 0 is the address of a known square.
    """
    f = module.function(I32, I32, I32, gives=I32, name="unpack")
    leaves, nodes, end = f.parameters
    last, note = f.let(0), f.let(end + 4)
    f.set(memory(end), 0)

    def square(reference: Value) -> Value:
        negated = f.let(typed(0, I32) - reference)
        return choose(negated > 0, negated, memory(end - negated * (negated < 0) * 4))

    def store(made: Value, left: int, spare: int) -> None:
        with f.when(variable(left) < spare):
            f.give(at.STOPPED)
        f.set(last, made)
        f.set(memory(note), last)
        f.set(note, note + 8)

    with f.count(leaves, nodes, plan.layout.block_bytes) as planes:
        store(squares.leaf(planes), at.LEAVES_LEFT, at.SPARE_LEAVES)
    f.set(note, end + 8)
    f.set(last, 0)
    with f.count(nodes, end, QUARTERS.size) as node:
        parts = [square(memory(node, 4 * which)) for which in range(4)]
        store(squares.node(*parts), at.NODES_LEFT, at.SPARE_NODES)
    f.give(last)

"""Gosper's recursion: the middle of a node, some generations on, from those of smaller nodes.

A leap gives up when its fuel or the free squares run out. What it had worked out is remembered,
so calling it again goes straight back to where it was.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32
from tilelife.engine.emitter.values import Value, greatest, least, stored, typed
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.base_case import stepped_flat
from tilelife.engine.hashlife.memory_map import STOPPED, Square, TreeMemory, quarter, tag_of
from tilelife.engine.hashlife.squares import Squares


def add_leap(module: Module, memory: TreeMemory, squares: Squares) -> None:
    """`leap(root, level)` gives the root 2**POWER generations on, or STOPPED.

    It and `trim(root, level)` give the least root that holds the pattern, and set LEVEL.
    """
    future, trim = _future(module, memory, squares), _trim(module, squares)
    f = module.function(I32, I32, gives=I32, name="leap")
    root, level = f.parameters
    with f.when(_is_spent()):
        f.give(STOPPED)
    # The pattern lies in the middle quarter, and cannot cross the eighth that is then left.
    wide = f.let(greatest(at.POWER + (memory.lag + 1), level + 2))
    with f.repeat(level < wide):
        sw, se, nw, ne = (f.let(quarter(root, n)) for n in range(4))
        node = squares.node
        f.set(
            root, node(node(0, 0, 0, sw), node(0, 0, se, 0), node(0, nw, 0, 0), node(ne, 0, 0, 0))
        )
        f.set(level, level + 1)
    f.set(stored(level * at.PIN_BYTES, at.PINS + at.PIN_BYTES), root)
    f.give(trim(_result(f, future, root, level, _tag(memory, level)), level - 1))


def _is_spent() -> Value:
    nodes, leaves = (it.left - it.spare for it in (at.FREE_NODES, at.FREE_LEAVES))
    return (at.FUEL | nodes | leaves) < 0


def _tag(memory: TreeMemory, level: Value) -> Value:
    return least(level - memory.lag, at.POWER) + 1


def _result(f: Function, future: Function, node: Value, level: Value, tag: Value) -> Value:
    """Remembered, or else worked out. The caller stops if that does."""
    result = f.let(Square.result(node))
    with f.when(tag_of(node).differs(tag) & node.differs(0)):
        f.set(result, future(node, level))
        with f.when(result < 0):
            f.give(STOPPED)
    return result


def _fours(grid: Sequence[Value], side: int) -> list[list[Value]]:
    """Each two by two of a square grid."""
    return [
        [grid[(y + dy) * side + x + dx] for dy in (0, 1) for dx in (0, 1)]
        for y in range(side - 1)
        for x in range(side - 1)
    ]


def _sixteenths(f: Function, quarters: Sequence[Value]) -> list[Value]:
    """Row by row, from the south-west."""
    return [
        f.let(quarter(quarters[y // 2 * 2 + x // 2], y % 2 * 2 + x % 2))
        for y in range(4)
        for x in range(4)
    ]


def _future(module: Module, memory: TreeMemory, squares: Squares) -> Function:
    flat = stepped_flat(module, memory, squares)
    future, small, large = (module.function(I32, I32, gives=I32) for _ in range(3))

    f = future
    node, level = f.parameters
    with f.when(_is_spent()):
        f.give(STOPPED)
    with f.when(level.equals(memory.base)):
        f.give(small(node, level))
    f.give(large(node, level))

    f = small
    node, level = f.parameters
    f.set(at.FUEL, at.FUEL - memory.effort)
    tag = f.let(_tag(memory, level))
    result = f.let(flat(*(quarter(node, n) for n in range(4)), typed(1, I32) << tag - 1))
    _remember(f, node, result, tag)

    f = large
    node, level = f.parameters
    f.set(at.FUEL, at.FUEL - 4)
    below = f.let(level - 1)
    tag, pins = f.let(_tag(memory, below)), f.let(level * at.PIN_BYTES)
    quarters = [f.let(quarter(node, n)) for n in range(4)]
    fours = _fours(_sixteenths(f, quarters), 4)
    nine = [f.let(0) for _ in fours]

    def pinned(index: int, square: Value) -> Value:
        f.set(stored(pins, at.PINS + 4 * index), kept := f.let(square))
        return kept

    with f.when(level - memory.lag <= at.POWER):
        corners = dict(zip((0, 2, 6, 8), quarters, strict=True))
        parts = [
            pinned(n, corners[n] if n in corners else squares.node(*it))
            for n, it in enumerate(fours)
        ]
        for middle, part in zip(nine, parts, strict=True):
            f.set(middle, _result(f, future, part, below, tag))
    with f.otherwise():
        # A shorter leap than this node could make spends all of its time in the second half.
        with f.when(below.equals(memory.base)):
            for middle, four in zip(nine, fours, strict=True):
                f.set(middle, flat(*four, 0))
        with f.otherwise():
            for middle, four in zip(nine, fours, strict=True):
                f.set(middle, squares.node(*(quarter(it, 3 - n) for n, it in enumerate(four))))
    parts = [pinned(9 + n, squares.node(*four)) for n, four in enumerate(_fours(nine, 3))]
    result = f.let(squares.node(*(_result(f, future, part, below, tag) for part in parts)))
    _remember(f, node, result, _tag(memory, level))
    return future


def _remember(f: Function, node: Value, result: Value, tag: Value) -> None:
    f.set(Square.result(node), result)
    f.set(Square.marks(node), tag)
    f.give(result)


def _trim(module: Module, squares: Squares) -> Function:
    f = module.function(I32, I32, gives=I32, name="trim")
    root, level = f.parameters
    is_roomy = f.let(1)
    with f.repeat(is_roomy & (level > 1)):
        parts = _sixteenths(f, [quarter(root, n) for n in range(4)])
        inner = [parts.pop(n) for n in (10, 9, 6, 5)]
        f.set(is_roomy, reduce(or_, parts).equals(0))
        with f.when(is_roomy):
            f.set(root, squares.node(*reversed(inner)))
            f.set(level, level - 1)
    f.set(at.LEVEL, level)
    f.give(root)
    return f

"""Gosper's recursion: the middle of a node, some generations on, from those of smaller nodes.

A leap gives up when its fuel or the free squares run out. What it had worked out is remembered,
so calling it again goes straight back to where it was.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.values import I32, Value, byte, greatest, least, memory, typed
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.base_case import stepped_flat
from tilelife.engine.hashlife.memory_map import (
    MARKS,
    RESULT,
    STOPPED,
    TreeMemory,
    quarter,
    variable,
)
from tilelife.engine.hashlife.squares import Squares


def add_leap(module: Module, plan: TreeMemory, squares: Squares) -> None:
    """`leap(root, level)` gives the root 2**POWER generations on, or STOPPED.

    It and `trim(root, level)` give the least root that holds the pattern, and set LEVEL.
    """
    future, trim = _future(module, plan, squares), _trim(module, squares)
    f = module.function(I32, I32, gives=I32, name="leap")
    root, level = f.parameters
    with f.when(_is_spent()):
        f.give(STOPPED)
    # The pattern lies in the middle quarter, and cannot cross the eighth that is then left.
    wide = f.let(greatest(variable(at.POWER) + (plan.lag + 1), level + 2))
    with f.repeat(level < wide):
        sw, se, nw, ne = (f.let(quarter(root, n)) for n in range(4))
        node = squares.node
        f.set(
            root, node(node(0, 0, 0, sw), node(0, 0, se, 0), node(0, nw, 0, 0), node(ne, 0, 0, 0))
        )
        f.set(level, level + 1)
    f.set(memory(level * at.PIN_BYTES, at.PINS + at.PIN_BYTES), root)
    f.give(trim(_result(f, future, root, level, _tag(plan, level)), level - 1))


def _is_spent() -> Value:
    nodes, leaves = variable(at.NODES_LEFT), variable(at.LEAVES_LEFT)
    return (variable(at.FUEL) | nodes - at.SPARE_NODES | leaves - at.SPARE_LEAVES) < 0


def _tag(plan: TreeMemory, level: Value) -> Value:
    return least(level - plan.lag, variable(at.POWER)) + 1


def _result(f: Function, future: Function, node: Value, level: Value, tag: Value) -> Value:
    """Remembered, or else worked out. The caller stops if that does."""
    result = f.let(memory(node, RESULT))
    with f.when(byte(node, MARKS).differs(tag) & node.differs(0)):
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


def _future(module: Module, plan: TreeMemory, squares: Squares) -> Function:
    flat = stepped_flat(module, plan, squares)
    future, small, large = (module.function(I32, I32, gives=I32) for _ in range(3))
    fuel = variable(at.FUEL)

    f = future
    node, level = f.parameters
    with f.when(_is_spent()):
        f.give(STOPPED)
    with f.when(level.equals(plan.base)):
        f.give(small(node, level))
    f.give(large(node, level))

    f = small
    node, level = f.parameters
    f.set(fuel, fuel - plan.effort)
    tag = f.let(_tag(plan, level))
    result = f.let(flat(*(quarter(node, n) for n in range(4)), typed(1, I32) << tag - 1))
    _remember(f, node, result, tag)

    f = large
    node, level = f.parameters
    f.set(fuel, fuel - 4)
    below = f.let(level - 1)
    tag, pins = f.let(_tag(plan, below)), f.let(level * at.PIN_BYTES)
    quarters = [f.let(quarter(node, n)) for n in range(4)]
    fours = _fours(_sixteenths(f, quarters), 4)
    nine = [f.let(0) for _ in fours]

    def pinned(index: int, square: Value) -> Value:
        f.set(memory(pins, at.PINS + 4 * index), kept := f.let(square))
        return kept

    with f.when(variable(at.POWER) >= level - plan.lag):
        corners = dict(zip((0, 2, 6, 8), quarters, strict=True))
        parts = [pinned(n, corners.get(n) or squares.node(*it)) for n, it in enumerate(fours)]
        for middle, part in zip(nine, parts, strict=True):
            f.set(middle, _result(f, future, part, below, tag))
        # A shorter leap than this node could make spends all of its time in the second half.
        f.otherwise()
        with f.when(below.equals(plan.base)):
            for middle, four in zip(nine, fours, strict=True):
                f.set(middle, flat(*four, 0))
            f.otherwise()
            for middle, four in zip(nine, fours, strict=True):
                f.set(middle, squares.node(*(quarter(it, 3 - n) for n, it in enumerate(four))))
    parts = [pinned(9 + n, squares.node(*four)) for n, four in enumerate(_fours(nine, 3))]
    result = f.let(squares.node(*(_result(f, future, part, below, tag) for part in parts)))
    _remember(f, node, result, _tag(plan, level))
    return future


def _remember(f: Function, node: Value, result: Value, tag: Value) -> None:
    f.set(memory(node, RESULT), result)
    f.set(memory(node, MARKS), tag)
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
    f.set(variable(at.LEVEL), level)
    f.give(root)
    return f

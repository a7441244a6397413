"""Counting the tree's tiles, and painting windows from it."""

from functools import reduce
from operator import or_

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.values import (
    F64,
    I32,
    I64,
    V128,
    Value,
    byte,
    greatest,
    least,
    memory,
    typed,
)
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.instructions import (
    NONE,
    RETURN,
    is_some,
    over,
    plus,
    real,
    rounded_up,
    short,
    times,
    to_real,
)
from tilelife.engine.hashlife.memory_map import BODY, MARKS, TreeMemory, quarter, variable
from tilelife.engine.lattice.quadtree import CORNERS, LEAF, LEAF_PLANE, LEAF_POWER

PAIR = 16
"""In the table of `overlap`: two squares, and their count."""
_IN_EVERY_BYTE = 0x0101010101010101


def add_readout(module: Module, plan: TreeMemory) -> None:
    population = _population(module, plan)
    _overlap(module, plan, population)
    _view(module, plan)
    _density(module, plan, population)


def _is_leaf(square: Value) -> Value:
    return byte(square, MARKS).equals(at.IS_LEAF)


def _layers(plan: TreeMemory) -> range:
    """The offset in a leaf of each layer of planes."""
    return range(BODY, plan.leaf_bytes, plan.layout.slots * LEAF_PLANE)


def _live_in_all(f: Function, plan: TreeMemory, *leaves: Value) -> Value:
    count = f.let(0, I64)
    with f.count(0, plan.layout.slots * LEAF_PLANE, 8) as word:
        bits = typed(-1, I64)
        for leaf in leaves:
            bits &= reduce(or_, (memory(leaf + word, layer, I64) for layer in _layers(plan)))
        f.set(count, count + bits.ones())
    return to_real(count)


def _population(module: Module, plan: TreeMemory) -> Function:
    """Exact below 2**53, and near enough above for a pixel's shade."""
    f = module.function(I32, gives=F64, name="population")
    (square,) = f.parameters
    known = real(square, at.POPULATION)
    with f.when(square.differs(0) & is_some(known).equals(0)), f.when(_is_leaf(square)):
        f.set(known, _live_in_all(f, plan, square))
        f.otherwise()
        f.set(known, plus(*(f(quarter(square, n)) for n in range(4))))
    f.give(known)
    return f


def _overlap(module: Module, plan: TreeMemory, population: Function) -> None:
    """How many tiles are alive in both of two squares. Answers are kept in the table at PAIRS."""
    f = module.function(I32, I32, gives=F64, name="overlap")
    a, b = f.parameters
    with f.when(a.equals(0) | b.equals(0)):
        f.give(NONE)
    with f.when(a.equals(b)):
        f.give(population(a))
    with f.when(_is_leaf(a)):
        f.give(_live_in_all(f, plan, a, b))
    both = f.let(typed(a, I64) << 32 | b)
    index = typed(both * 0x2545F4914F6CDD1D >> 40, I32) & variable(at.PAIR_MASK)
    pair = f.let(variable(at.PAIRS) + index * PAIR)
    with f.when(memory(pair, 0, I64).differs(both)):
        f.set(real(pair, 8), plus(*(f(quarter(a, n), quarter(b, n)) for n in range(4))))
        f.set(memory(pair, 0, I64), both)
    f.give(real(pair, 8))


def _descend(f: Function, square: Value, power: Value, x: Value, y: Value) -> None:
    half = f.let(typed(1, x.type) << power - 1)
    for which, (east, north) in enumerate(CORNERS):
        f.do(f(quarter(square, which), power - 1, x + half * east, y + half * north))


def _shows(square: Value, side: Value, x: Value, y: Value, width: Value, height: Value) -> Value:
    return square.differs(0) & (x < width) & (y < height) & (x + side > 0) & (y + side > 0)


def _view(module: Module, plan: TreeMemory) -> None:
    """`view(square, power, x, y)` paints a square 2**power cells wide on the canvas."""
    f, layout = module.function(I32, I32, I32, I32, name="view"), plan.layout
    square, power, x, y = f.parameters
    width, height = f.let(variable(at.CANVAS_WIDTH)), f.let(variable(at.CANVAS_HEIGHT))
    side = typed(1, I32) << power
    with f.when(_shows(square, side, x, y, width, height)), f.when(power > LEAF_POWER):
        _descend(f, square, power, x, y)
        f.otherwise()
        left, bottom = f.let(greatest(x, 0)), f.let(greatest(y, 0))
        shown = f.let((typed(1, I32) << least(width - left, LEAF)) - 1)
        top = f.let(least(y + LEAF, height))
        with f.count(0, layout.planes) as plane:
            weight = f.let(typed(_IN_EVERY_BYTE, I64) << plane // layout.slots, V128)
            sheet = f.let(variable(at.CANVAS) + plane % layout.slots * width * height + left)
            with f.count(bottom, top) as line:
                row = short(square + plane * LEAF_PLANE + (line - y) * 2, BODY)
                cells = f.let(row >> left - x & shown)
                with f.when(cells):
                    states = memory(sheet + line * width, 0, V128)
                    f.set(states, states | cells.spread() & weight)


def _density(module: Module, plan: TreeMemory, population: Function) -> None:
    """`tally(square, power, x, y)` adds a square to the counts on the canvas; `shade` ends that.

    Lengths are in units on which pixels' edges fall, and a pixel is 2**SHRINK of them wide.
    They are cells, or else so large that no leaf is ever cut.
    """
    f = descend = module.function(I32, I32, I64, I64)
    square, power, x, y = f.parameters
    shrink, across = f.let(variable(at.SHRINK), I64), variable(at.CANVAS_WIDTH)
    width, height = (f.let(typed(it, I64) << shrink) for it in (across, variable(at.CANVAS_HEIGHT)))
    side = f.let(typed(1, I64) << power)

    def add(column: Value, row: Value, count: Value) -> None:
        pixel = f.let(variable(at.CANVAS) + (across * (row >> shrink) + (column >> shrink)) * 8)
        f.set(real(pixel), plus(real(pixel), count))

    with f.when(_shows(square, side, x, y, width, height)):
        with f.when(((x ^ x + side - 1 | y ^ y + side - 1) >> shrink).equals(0)):
            add(x, y, population(square))
            f.code += RETURN
        with f.when(_is_leaf(square).equals(0)):
            _descend(f, square, power, x, y)
            f.code += RETURN
        left, top = f.let(greatest(x, 0)), f.let(least(y + LEAF, height))
        shown = f.let((typed(1, I64) << least(width - left, LEAF)) - 1)
        span = f.let(typed(1, I64) << shrink)
        with f.count(greatest(y, 0), top) as line:
            first = f.let(square + (line - y) * 2)
            with f.count(first, first + plan.layout.slots * LEAF_PLANE, LEAF_PLANE) as part:
                layers: list[Value] = [short(part, layer) for layer in _layers(plan)]
                alive = f.let(reduce(or_, layers), I64)
                cells, column = f.let(alive >> left - x & shown), f.let(left)
                with f.repeat(cells.differs(0)):
                    share = f.let(least(span - (column & span - 1), LEAF))
                    add(column, line, to_real((cells & (typed(1, I64) << share) - 1).ones()))
                    f.set(cells, cells >> share)
                    f.set(column, column + share)

    f = module.function(I32, I32, F64, F64, name="tally")
    f.do(descend(*f.parameters))

    f = module.function(F64, name="shade")
    (tiles,) = f.parameters
    canvas = f.let(variable(at.CANVAS))
    with f.count(0, f.let(across * variable(at.CANVAS_HEIGHT))) as pixel:
        shade = over(times(real(canvas + pixel * 8), to_real(255)), tiles)
        f.set_byte(canvas + pixel, least(f.let(rounded_up(shade)), 255))

"""Counting the tree's tiles, and painting windows from it."""

from functools import reduce
from operator import add, or_

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import F64, I32, I64, V128
from tilelife.engine.emitter.records import Member, Record
from tilelife.engine.emitter.values import (
    IN_EVERY_BYTE,
    Value,
    byte,
    greatest,
    least,
    short,
    stored,
    typed,
)
from tilelife.engine.hashlife import memory_map as at
from tilelife.engine.hashlife.memory_map import BODY, Square, TreeMemory, is_leaf, quarter
from tilelife.engine.lattice.layout import BlockLayout
from tilelife.engine.lattice.quadtree import CORNERS, LEAF, LEAF_PLANE, LEAF_POWER


class Overlap(Record):
    """In the table at PAIRS: two squares, and how many tiles are alive in both."""

    squares, count = Member(I64), Member(F64)


def add_readout(module: Module, memory: TreeMemory) -> None:
    population = _population(module, memory)
    _overlap(module, memory, population)
    _view(module, memory)
    _density(module, memory, population)


def _layers(memory: TreeMemory) -> range:
    """The offset in a leaf of each layer of planes."""
    return range(BODY, memory.leaf_bytes, memory.layout.slots * LEAF_PLANE)


def _live_in_all(f: Function, memory: TreeMemory, *leaves: Value) -> Value:
    count = f.let(0, I64)
    with f.count(0, memory.layout.slots * LEAF_PLANE, 8) as word:
        bits = typed(-1, I64)
        for leaf in leaves:
            bits &= reduce(or_, (stored(leaf + word, layer, I64) for layer in _layers(memory)))
        f.set(count, count + bits.ones())
    return typed(count, F64)


def _population(module: Module, memory: TreeMemory) -> Function:
    """Exact below 2**53, and near enough above for a pixel's shade."""
    f = module.function(I32, gives=F64, name="population")
    (square,) = f.parameters
    known = Square.population(square)
    with f.when(square.differs(0) & known.differs(0).equals(0)):
        with f.when(is_leaf(square)):
            f.set(known, _live_in_all(f, memory, square))
        with f.otherwise():
            f.set(known, reduce(add, (f(quarter(square, n)) for n in range(4))))
    f.give(known)
    return f


def _overlap(module: Module, memory: TreeMemory, population: Function) -> None:
    """How many tiles are alive in both of two squares. Answers are kept in the table at PAIRS."""
    f = module.function(I32, I32, gives=F64, name="overlap")
    a, b = f.parameters
    with f.when(a.equals(0) | b.equals(0)):
        f.give(0)
    with f.when(a.equals(b)):
        f.give(population(a))
    with f.when(is_leaf(a)):
        f.give(_live_in_all(f, memory, a, b))
    both = f.let(typed(a, I64) << 32 | b)
    index = typed(both * 0x2545F4914F6CDD1D >> 40, I32) & at.PAIR_MASK
    pair = f.let(at.PAIRS + index * Overlap.size)
    with f.when(Overlap.squares(pair).differs(both)):
        parts = (f(quarter(a, n), quarter(b, n)) for n in range(4))
        f.set(Overlap.count(pair), reduce(add, parts))
        f.set(Overlap.squares(pair), both)
    f.give(Overlap.count(pair))


def _descend(f: Function, square: Value, power: Value, x: Value, y: Value) -> None:
    half = f.let(typed(1, x.type) << power - 1)
    for which, (east, north) in enumerate(CORNERS):
        f.do(f(quarter(square, which), power - 1, x + half * east, y + half * north))


def _shows(square: Value, side: Value, x: Value, y: Value, width: Value, height: Value) -> Value:
    return square.differs(0) & (x < width) & (y < height) & (x + side > 0) & (y + side > 0)


def _view(module: Module, memory: TreeMemory) -> None:
    """`view(square, power, x, y)` paints a square 2**power cells wide on the canvas."""
    f, layout = module.function(I32, I32, I32, I32, name="view"), memory.layout
    square, power, x, y = f.parameters
    width, height = f.let(at.CANVAS_WIDTH), f.let(at.CANVAS_HEIGHT)
    side = typed(1, I32) << power
    with f.when(_shows(square, side, x, y, width, height)):
        with f.when(power > LEAF_POWER):
            _descend(f, square, power, x, y)
        with f.otherwise():
            _paint_leaf(f, layout, square, x, y, width, height)


def _paint_leaf(
    f: Function, layout: BlockLayout, square: Value, x: Value, y: Value, width: Value, height: Value
) -> None:
    left, bottom = f.let(greatest(x, 0)), f.let(greatest(y, 0))
    shown = f.let((typed(1, I32) << least(width - left, LEAF)) - 1)
    top = f.let(least(y + LEAF, height))
    with f.count(0, layout.planes) as plane:
        weight = f.let(typed(IN_EVERY_BYTE, I64) << plane // layout.slots, V128)
        sheet = f.let(at.CANVAS + plane % layout.slots * width * height + left)
        with f.count(bottom, top) as line:
            row = short(square + plane * LEAF_PLANE + (line - y) * 2, BODY)
            cells = f.let(row >> left - x & shown)
            with f.when(cells):
                states = stored(sheet + line * width, 0, V128)
                f.set(states, states | cells.spread() & weight)


def _density(module: Module, memory: TreeMemory, population: Function) -> None:
    """`tally(square, power, x, y)` adds a square to the counts on the canvas; `shade` ends that.

    Lengths are in units on which pixels' edges fall, and a pixel is 2**SHRINK of them wide.
    They are cells, or else so large that no leaf is ever cut.
    """
    f = descend = module.function(I32, I32, I64, I64)
    square, power, x, y = f.parameters
    shrink, across = f.let(at.SHRINK, I64), at.CANVAS_WIDTH
    width, height = (f.let(typed(it, I64) << shrink) for it in (across, at.CANVAS_HEIGHT))
    side = f.let(typed(1, I64) << power)

    def tally(column: Value, row: Value, count: Value) -> None:
        pixel = f.let(at.CANVAS + (across * (row >> shrink) + (column >> shrink)) * 8)
        f.set(stored(pixel, 0, F64), stored(pixel, 0, F64) + count)

    with f.when(_shows(square, side, x, y, width, height)):
        with f.when(((x ^ x + side - 1 | y ^ y + side - 1) >> shrink).equals(0)):
            tally(x, y, population(square))
            f.give()
        with f.when(is_leaf(square).equals(0)):
            _descend(f, square, power, x, y)
            f.give()
        left, top = f.let(greatest(x, 0)), f.let(least(y + LEAF, height))
        shown = f.let((typed(1, I64) << least(width - left, LEAF)) - 1)
        span = f.let(typed(1, I64) << shrink)
        with f.count(greatest(y, 0), top) as line:
            first = f.let(square + (line - y) * 2)
            with f.count(first, first + memory.layout.slots * LEAF_PLANE, LEAF_PLANE) as part:
                layers: list[Value] = [short(part, layer) for layer in _layers(memory)]
                alive = f.let(reduce(or_, layers), I64)
                cells, column = f.let(alive >> left - x & shown), f.let(left)
                with f.repeat(cells.differs(0)):
                    share = f.let(least(span - (column & span - 1), LEAF))
                    tally(column, line, (cells & (typed(1, I64) << share) - 1).ones())
                    f.set(cells, cells >> share)
                    f.set(column, column + share)

    f = module.function(I32, I32, F64, F64, name="tally")
    f.do(descend(*f.parameters))

    f = module.function(F64, name="shade")
    (tiles,) = f.parameters
    canvas = f.let(at.CANVAS)
    with f.count(0, f.let(across * at.CANVAS_HEIGHT)) as pixel:
        shade = stored(canvas + pixel * 8, 0, F64) * typed(255, I64) / tiles
        f.set(byte(canvas + pixel), least(f.let(shade.rounded_up(), I64), 255))

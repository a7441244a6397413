"""Border exchange: a block and its neighbours' edges go to a bench, and the result comes back."""

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.values import (
    I32,
    I64,
    V128,
    Assignable,
    Value,
    low_bits,
    memory,
    typed,
)
from tilelife.engine.lattice.layout import Axis
from tilelife.engine.wasm import memory_map as at
from tilelife.engine.wasm.memory_map import BENCH, ROW, VECTOR, WAS_VACANT, MemoryMap, near


def _length(f: Function, axis: Axis, block: Value, field: int) -> Value:
    """A constant, where it can be: shifts by one are cheaper."""
    if axis.shortest == axis.longest:
        return typed(axis.longest, I32)
    return f.let(memory(block, field))


def evolve(module: Module, plan: MemoryMap, kernel: Function) -> Function:
    """A function of a block, a side of it and a number of generations.

    It gives the address on a bench of the block's first row after those generations, and sets
    WAS_VACANT if the block and its margins were empty.
    """
    f = module.function(I32, I32, I32, gives=I32)
    block, side, generations = f.parameters
    height = _length(f, plan.layout.up, block, at.HEIGHT) * ROW
    seen = _gather(f, plan, block, side, height)
    first_row = typed(BENCH + plan.margin[1] * ROW, I32)
    if not plan.spontaneous:
        f.set(WAS_VACANT, seen.equals(0))
        with f.when(WAS_VACANT):
            f.give(first_row)

    spoilt = plan.reach[1] * ROW
    source, destination = f.let(first_row - generations * spoilt), f.let(BENCH + plan.bench_bytes)
    if plan.workspace:
        # A walk takes the whole leap at once, since it follows the changes from one to the next.
        f.do(kernel(source, destination, height, generations))
        f.give(destination)
        return f
    with f.repeat(generations):
        f.set(generations, generations - 1)
        f.do(kernel(source, destination, height + generations * (2 * spoilt)))
        f.set(source, destination)
        f.set(destination, destination ^ (BENCH ^ BENCH + plan.bench_bytes))
    f.give(source)
    return f


def _gather(f: Function, plan: MemoryMap, block: Value, side: Value, height: Value) -> Value:
    """Lay a block and its margins on the first bench, and give all of their rows overlaid."""
    layout, (left, bottom) = plan.layout, plan.margin
    width = _length(f, layout.across, block, at.WIDTH)
    west_shift = _length(f, layout.across, block, at.WEST_WIDTH) - left
    south_start = (_length(f, layout.up, block, at.SOUTH_HEIGHT) - bottom) * ROW
    seen = f.let(0, V128)

    def copy(sources: list[Assignable], row: Value, to: Value, offset: int) -> None:
        west, middle, east = (memory(source + row, offset, V128) for source in sources)
        rows = f.let(west >> west_shift | middle << left | east << width + left)
        f.set(memory(to, offset, V128), rows)
        f.set(seen, seen | rows)

    # Rows go in pairs, so a band may overrun by one, which the next band then writes over.
    starts = side + south_start, side, side
    places = typed(0, I32), typed(bottom * ROW, I32), height + bottom * ROW
    for band, (start, place) in enumerate(zip(starts, places, strict=True)):
        sources = [f.let(near(block, 3 * band + column) + start) for column in range(3)]
        bench = f.let(place + BENCH)
        with f.count(0, layout.block_bytes, layout.plane_bytes) as plane:
            if band == 1:
                shift = f.let(bench - plane)
                with f.count(plane, f.let(plane + height), VECTOR) as row:
                    copy(sources, row, shift + row, 0)
            else:
                for offset in range(0, bottom * ROW, VECTOR):
                    copy(sources, plane, bench, offset)
            f.set(bench, bench + plan.bench_plane)
    return seen.either_lane() & low_bits(width + 2 * left)


def put_back(module: Module, plan: MemoryMap, plane_bytes: int, margin: int) -> Function:
    """A function of a block, some planes, where to put them and what to compare them with.

    It gives a flag for each of the 3 by 3 blocks that the differences can reach in a leap.
    """
    f = module.function(I32, I32, I32, I32, gives=I32)
    block, source, new, old = f.parameters
    layout, (left, bottom) = plan.layout, plan.margin
    width = _length(f, layout.across, block, at.WIDTH)
    height = f.let(memory(block, at.HEIGHT) * ROW)
    inside = f.let(low_bits(width))
    both_inside = f.let(inside, V128)
    changed, south, middle, north = f.let(0, V128), *(f.let(0, I64) for _ in range(3))

    with f.count(0, layout.planes):
        with f.count(0, height - ROW, VECTOR) as row:
            rows = f.let(memory(source + row, 0, V128) >> margin & both_inside)
            f.set(changed, changed | rows ^ memory(old + row, 0, V128))
            f.set(memory(new + row, 0, V128), rows)
        with f.when(row < height):
            last = f.let(memory(source + row, 0, I64) >> margin & inside)
            f.set(middle, middle | last ^ memory(old + row, 0, I64))
            f.set(memory(new + row, 0, I64), last)
        for edge, start in ((south, typed(0, I32)), (north, height - bottom * ROW)):
            a, b = f.let(new + start), f.let(old + start)
            for offset in range(0, bottom * ROW, ROW):
                f.set(edge, edge | memory(a, offset, I64) ^ memory(b, offset, I64))
        f.set(source, source + plane_bytes)
        f.set(new, new + layout.plane_bytes)
        f.set(old, old + layout.plane_bytes)

    f.set(middle, middle | changed.either_lane())
    flags = typed(0, I32)
    for band, cells in enumerate((south, middle, north)):
        for column, reached in enumerate((cells & (1 << left) - 1, cells, cells >> width - left)):
            flags |= reached.differs(0) << 3 * band + column
    f.give(flags)
    return f

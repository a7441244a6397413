"""Border exchange: a block and its neighbours' edges go to a buffer, and the result comes back."""

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, I64, V128
from tilelife.engine.emitter.records import Member
from tilelife.engine.emitter.values import VECTOR, Assignable, Value, low_bits, stored, typed
from tilelife.engine.lattice.layout import Axis
from tilelife.engine.wasm.memory_map import BUFFER, ROW, WAS_VACANT, Header, MemoryMap, near


def _length(f: Function, axis: Axis, block: Value, length: Member) -> Value:
    """A constant, where it can be: shifts by one are cheaper."""
    if axis.shortest == axis.longest:
        return typed(axis.longest, I32)
    return f.let(length(block))


def evolve(module: Module, memory: MemoryMap, kernel: Function) -> Function:
    """A function of a block, a side of it and a number of generations.

    It gives the address in a buffer of the block's first row after those generations, and sets
    WAS_VACANT if the block and its margins were empty.
    """
    f = module.function(I32, I32, I32, gives=I32)
    block, side, generations = f.parameters
    height = _length(f, memory.layout.up, block, Header.height) * ROW
    seen = _gather(f, memory, block, side, height)
    first_row = typed(BUFFER + memory.margin[1] * ROW, I32)
    if not memory.spontaneous:
        f.set(WAS_VACANT, seen.equals(0))
        with f.when(WAS_VACANT):
            f.give(first_row)

    spoilt = memory.reach[1] * ROW
    source, destination = (
        f.let(first_row - generations * spoilt),
        f.let(BUFFER + memory.buffer_bytes),
    )
    if memory.workspace:
        # A walk takes the whole leap at once, since it follows the changes from one to the next.
        f.do(kernel(source, destination, height, generations))
        f.give(destination)
        return f
    with f.repeat(generations):
        f.set(generations, generations - 1)
        f.do(kernel(source, destination, height + generations * (2 * spoilt)))
        f.set(source, destination)
        f.set(destination, destination ^ (BUFFER ^ BUFFER + memory.buffer_bytes))
    f.give(source)
    return f


def _gather(f: Function, memory: MemoryMap, block: Value, side: Value, height: Value) -> Value:
    """Lay a block and its margins in the first buffer, and give all of their rows overlaid."""
    layout, (left, bottom) = memory.layout, memory.margin
    width = _length(f, layout.across, block, Header.width)
    west_shift = _length(f, layout.across, block, Header.west_width) - left
    south_start = (_length(f, layout.up, block, Header.south_height) - bottom) * ROW
    seen = f.let(0, V128)

    def copy(sources: list[Assignable], row: Value, to: Value, offset: int) -> None:
        west, middle, east = (stored(source + row, offset, V128) for source in sources)
        rows = f.let(west >> west_shift | middle << left | east << width + left)
        f.set(stored(to, offset, V128), rows)
        f.set(seen, seen | rows)

    # Rows go in pairs, so a band may overrun by one, which the next band then writes over.
    starts = side + south_start, side, side
    places = typed(0, I32), typed(bottom * ROW, I32), height + bottom * ROW
    for band, (start, place) in enumerate(zip(starts, places, strict=True)):
        sources = [f.let(near(block, 3 * band + column) + start) for column in range(3)]
        buffer = f.let(place + BUFFER)
        with f.count(0, layout.block_bytes, layout.plane_bytes) as plane:
            if band == 1:
                shift = f.let(buffer - plane)
                with f.count(plane, f.let(plane + height), VECTOR) as row:
                    copy(sources, row, shift + row, 0)
            else:
                for offset in range(0, bottom * ROW, VECTOR):
                    copy(sources, plane, buffer, offset)
            f.set(buffer, buffer + memory.buffer_plane)
    return seen.either_lane() & low_bits(width + 2 * left)


def put_back(module: Module, memory: MemoryMap, plane_bytes: int, margin: int) -> Function:
    """A function of a block, some planes, where to put them and what to compare them with.

    It gives a flag for each of the 3 by 3 blocks that the differences can reach in a leap.
    """
    f = module.function(I32, I32, I32, I32, gives=I32)
    block, source, new, old = f.parameters
    layout, (left, bottom) = memory.layout, memory.margin
    width = _length(f, layout.across, block, Header.width)
    height = f.let(Header.height(block) * ROW)
    inside = f.let(low_bits(width))
    both_inside = f.let(inside, V128)
    changed, south, middle, north = f.let(0, V128), *(f.let(0, I64) for _ in range(3))

    with f.count(0, layout.planes):
        with f.count(0, height - ROW, VECTOR) as row:
            rows = f.let(stored(source + row, 0, V128) >> margin & both_inside)
            f.set(changed, changed | rows ^ stored(old + row, 0, V128))
            f.set(stored(new + row, 0, V128), rows)
        with f.when(row < height):
            last = f.let(stored(source + row, 0, I64) >> margin & inside)
            f.set(middle, middle | last ^ stored(old + row, 0, I64))
            f.set(stored(new + row, 0, I64), last)
        for edge, start in ((south, typed(0, I32)), (north, height - bottom * ROW)):
            a, b = f.let(new + start), f.let(old + start)
            for offset in range(0, bottom * ROW, ROW):
                f.set(edge, edge | stored(a, offset, I64) ^ stored(b, offset, I64))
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

"""The foot of the recursion: a small node is laid out flat, stepped, and its middle looked up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, V128
from tilelife.engine.emitter.values import VECTOR, Value, choose, shuffled, stored, typed
from tilelife.engine.hashlife.memory_map import BODY, TreeMemory, quarter
from tilelife.engine.hashlife.squares import Squares
from tilelife.engine.lattice.quadtree import CORNERS, LEAF, LEAF_PLANE
from tilelife.engine.wasm.kernel import kernel
from tilelife.engine.wasm.walk import walker


def _evolve(module: Module, memory: TreeMemory) -> Function:
    """Steps the buffer by so many generations, and gives the first row of its middle half.

    Rows of 32 bits share a lane, and shift into one another only where they are spoilt anyway.
    """
    circuit, other = memory.circuit, memory.buffer + memory.buffers.buffer_bytes
    lost, kept = circuit.reach[1] * memory.row, memory.side // 2 * memory.row
    f = module.function(I32, gives=I32)
    (generations,) = f.parameters
    # Only the rows on which the middle depends are stepped.
    source, target = f.let(typed(memory.buffer + kept // 2, I32) - generations * lost), f.let(other)
    if circuit.walk:
        walk = walker(module, circuit, memory.buffer_plane, memory.workspace, memory.row)
        with f.when(generations):
            f.do(walk(source, target, kept, generations))
            f.give(target)
    else:
        generation = kernel(module, circuit, memory.buffers)
        with f.repeat(generations):
            f.set(generations, generations - 1)
            f.do(generation(source, target, generations * (2 * lost) + kept))
            f.set(source, target)
            f.set(target, target ^ (memory.buffer ^ other))
    f.give(source)
    return f


def stepped_flat(module: Module, memory: TreeMemory, squares: Squares) -> Function:
    """A function of a base node's four quarters and a number of generations: its middle then."""
    evolve = _evolve(module, memory)
    f = module.function(I32, I32, I32, I32, I32, gives=I32)
    *quarters, generations = f.parameters
    grid: dict[tuple[int, int], Value] = dict(zip(CORNERS, quarters, strict=True))
    if memory.base == 2:
        grid = {
            (2 * x + dx, 2 * y + dy): f.let(quarter(node, which))
            for (x, y), node in grid.items()
            for which, (dx, dy) in enumerate(CORNERS)
        }
    _lay_out(f, memory, {key: f.let(choose(it, it, memory.empty_leaf)) for key, it in grid.items()})
    middle = f.let(evolve(generations))
    leaves = [_cut_out(f, memory, squares, middle, *it) for it in CORNERS[: memory.base**2]]
    f.give(squares.node(*leaves) if memory.base == 2 else leaves[0])
    return f


@contextmanager
def _planes(f: Function, memory: TreeMemory) -> Iterator[tuple[Value, Value]]:
    """Each plane's offset in a leaf, and in a buffer."""
    if memory.layout.planes == 1:
        yield typed(0, I32), typed(0, I32)
    else:
        with f.count(0, memory.layout.planes) as plane:
            yield f.let(plane * LEAF_PLANE), f.let(plane * memory.buffer_plane)


def _lay_out(f: Function, memory: TreeMemory, leaves: dict[tuple[int, int], Value]) -> None:
    across = 1 << memory.base
    with _planes(f, memory) as (in_leaf, in_buffer):
        for band in range(2 * across):
            y, half = divmod(band, 2)
            rows = [
                f.let(stored(leaves[x, y] + in_leaf, BODY + half * VECTOR, V128))
                for x in range(across)
            ]
            for index, vector in enumerate(_side_by_side(rows)):
                offset = memory.buffer + (band * across + index) * VECTOR
                f.set(stored(in_buffer, offset, V128), vector)


def _side_by_side(rows: Sequence[Value]) -> list[Value]:
    """From eight rows of each of two or four leaves, those rows of the buffer."""
    if len(rows) == 2:
        return _zipped(rows[0], rows[1], 2)
    halves = zip(_side_by_side(rows[:2]), _side_by_side(rows[2:]), strict=True)
    return [vector for west, east in halves for vector in _zipped(west, east, 4)]


def _zipped(a: Value, b: Value, lane: int) -> list[Value]:
    """Two vectors that hold the lanes of `a` and `b` in turn. A lane is so many bytes."""
    starts = (source + start for start in range(0, VECTOR, lane) for source in (0, VECTOR))
    places = [start + at for start in starts for at in range(lane)]
    return [shuffled(a, b, places[:VECTOR]), shuffled(a, b, places[VECTOR:])]


def _cut_out(
    f: Function, memory: TreeMemory, squares: Squares, middle: Value, x: int, y: int
) -> Value:
    """The leaf at a column and row of the buffer's middle half."""
    row, first = memory.row, memory.row // 4 + 2 * x
    places = [start + first + at for start in range(0, 2 * VECTOR, row) for at in (0, 1)]
    with _planes(f, memory) as (in_leaf, in_buffer):
        for half in range(2):
            top = (y * LEAF + half * LEAF // 2) * row
            loads = [stored(middle + in_buffer, top + n * VECTOR, V128) for n in range(row // 2)]
            if memory.base == 1:
                rows = shuffled(loads[0], loads[1], places)
            else:
                low, high = (shuffled(loads[n], loads[n + 1], places * 2) for n in (0, 2))
                rows = shuffled(low, high, [*range(8), *range(16, 24)])
            f.set(stored(in_leaf, memory.draft + half * VECTOR, V128), rows)
    return f.let(squares.leaf(memory.draft))

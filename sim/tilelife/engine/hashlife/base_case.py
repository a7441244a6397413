"""The foot of the recursion: a small node is laid out flat, stepped, and its middle looked up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.values import I32, V128, Value, choose, memory, typed
from tilelife.engine.hashlife.instructions import shuffled, zipped
from tilelife.engine.hashlife.memory_map import BODY, TreeMemory, quarter
from tilelife.engine.hashlife.squares import Squares
from tilelife.engine.lattice.quadtree import CORNERS, LEAF, LEAF_PLANE
from tilelife.engine.wasm.kernel import kernel
from tilelife.engine.wasm.memory_map import VECTOR
from tilelife.engine.wasm.walk import walker


def _evolve(module: Module, plan: TreeMemory) -> Function:
    """Steps the bench by so many generations, and gives the first row of its middle half.

    Rows of 32 bits share a lane, and shift into one another only where they are spoilt anyway.
    """
    circuit, other = plan.circuit, plan.bench + plan.benches.bench_bytes
    lost, kept = circuit.reach[1] * plan.row, plan.side // 2 * plan.row
    f = module.function(I32, gives=I32)
    (generations,) = f.parameters
    # Only the rows on which the middle depends are stepped.
    source, target = f.let(typed(plan.bench + kept // 2, I32) - generations * lost), f.let(other)
    if circuit.walk:
        walk = walker(module, circuit, plan.bench_plane, plan.workspace, plan.row)
        with f.when(generations):
            f.do(walk(source, target, kept, generations))
            f.give(target)
    else:
        generation = kernel(module, circuit, plan.benches)
        with f.repeat(generations):
            f.set(generations, generations - 1)
            f.do(generation(source, target, generations * (2 * lost) + kept))
            f.set(source, target)
            f.set(target, target ^ (plan.bench ^ other))
    f.give(source)
    return f


def stepped_flat(module: Module, plan: TreeMemory, squares: Squares) -> Function:
    """A function of a base node's four quarters and a number of generations: its middle then."""
    evolve = _evolve(module, plan)
    f = module.function(I32, I32, I32, I32, I32, gives=I32)
    *quarters, generations = f.parameters
    grid: dict[tuple[int, int], Value] = dict(zip(CORNERS, quarters, strict=True))
    if plan.base == 2:
        grid = {
            (2 * x + dx, 2 * y + dy): f.let(quarter(node, which))
            for (x, y), node in grid.items()
            for which, (dx, dy) in enumerate(CORNERS)
        }
    _lay_out(f, plan, {key: f.let(choose(it, it, plan.empty_leaf)) for key, it in grid.items()})
    middle = f.let(evolve(generations))
    leaves = [_cut_out(f, plan, squares, middle, *it) for it in CORNERS[: plan.base**2]]
    f.give(squares.node(*leaves) if plan.base == 2 else leaves[0])
    return f


@contextmanager
def _planes(f: Function, plan: TreeMemory) -> Iterator[tuple[Value, Value]]:
    """Each plane's offset in a leaf, and on a bench."""
    if plan.layout.planes == 1:
        yield typed(0, I32), typed(0, I32)
    else:
        with f.count(0, plan.layout.planes) as plane:
            yield f.let(plane * LEAF_PLANE), f.let(plane * plan.bench_plane)


def _lay_out(f: Function, plan: TreeMemory, leaves: dict[tuple[int, int], Value]) -> None:
    across = 1 << plan.base
    with _planes(f, plan) as (in_leaf, on_bench):
        for band in range(2 * across):
            y, half = divmod(band, 2)
            rows = [
                f.let(memory(leaves[x, y] + in_leaf, BODY + half * VECTOR, V128))
                for x in range(across)
            ]
            for index, vector in enumerate(_side_by_side(rows)):
                offset = plan.bench + (band * across + index) * VECTOR
                f.set(memory(on_bench, offset, V128), vector)


def _side_by_side(rows: Sequence[Value]) -> list[Value]:
    """From eight rows of each of two or four leaves, those rows of the bench."""
    if len(rows) == 2:
        return zipped(rows[0], rows[1], 2)
    halves = zip(_side_by_side(rows[:2]), _side_by_side(rows[2:]), strict=True)
    return [vector for west, east in halves for vector in zipped(west, east, 4)]


def _cut_out(
    f: Function, plan: TreeMemory, squares: Squares, middle: Value, x: int, y: int
) -> Value:
    """The leaf at a column and row of the bench's middle half."""
    row, first = plan.row, plan.row // 4 + 2 * x
    places = [start + first + at for start in range(0, 2 * VECTOR, row) for at in (0, 1)]
    with _planes(f, plan) as (in_leaf, on_bench):
        for half in range(2):
            top = (y * LEAF + half * LEAF // 2) * row
            loads = [memory(middle + on_bench, top + n * VECTOR, V128) for n in range(row // 2)]
            if plan.base == 1:
                rows = shuffled(loads[0], loads[1], places)
            else:
                low, high = (shuffled(loads[n], loads[n + 1], places * 2) for n in (0, 2))
                rows = shuffled(low, high, [*range(8), *range(16, 24)])
            f.set(memory(in_leaf, plan.draft + half * VECTOR, V128), rows)
    return f.let(squares.leaf(plan.draft))

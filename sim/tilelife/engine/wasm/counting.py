"""Counting inside the module. Each block remembers its counts until it is next stepped."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from operator import or_

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.values import F64, I32, I64, Value, greatest, least, low_bits, memory
from tilelife.engine.wasm import memory_map as at
from tilelife.engine.wasm.memory_map import LAST_LEAP, ROW, SIDE, UNCOUNTED, MemoryMap
from tilelife.engine.wasm.table import each_block


def occupied(plan: MemoryMap, row: Value, plane_bytes: int) -> Value:
    """The tiles of one row of one slot that are not in state 0."""
    layer_bytes = plan.layout.slots * plane_bytes
    layers: list[Value] = [memory(row, n * layer_bytes, I64) for n in range(plan.layout.layers)]
    return reduce(or_, layers)


def add_census(module: Module, plan: MemoryMap, evolve: Function) -> Function:
    """Adds `population`, `changes` and `bounds`, and gives the function for one block's tiles."""
    tiles_in = _tiles_in(module, plan)
    f = module.function(gives=F64, name="population")
    total = f.let(0, I64)
    with each_block(f, plan) as block:
        f.set(total, total + tiles_in(block))
    f.give(total)

    _changes(module, plan, evolve)
    _bounds(module, plan, tiles_in)
    return tiles_in


def _tiles_in(module: Module, plan: MemoryMap) -> Function:
    f, layout = module.function(I32, gives=I32), plan.layout
    (block,) = f.parameters
    known = memory(block, at.POPULATION)
    with f.when(known.equals(UNCOUNTED)):
        total, start = f.let(0, I64), f.let(block + SIDE)
        with f.count(start, start + layout.slots * layout.plane_bytes, ROW) as row:
            f.set(total, total + occupied(plan, row, layout.plane_bytes).ones())
        f.set(known, total)
    f.give(known)
    return f


@contextmanager
def _each_row(f: Function, plan: MemoryMap, block: Value) -> Iterator[tuple[Value, Value, Value]]:
    """The slot, the row, and its occupied tiles."""
    plane_bytes = plan.layout.plane_bytes
    height, start = f.let(memory(block, at.HEIGHT)), f.let(block + SIDE)
    with f.count(0, plan.layout.slots) as slot, f.count(0, height) as y:
        row = f.let(start + slot * plane_bytes + y * ROW)
        yield slot, y, f.let(occupied(plan, row, plane_bytes))


def _changes(module: Module, plan: MemoryMap, evolve: Function) -> None:
    """Leaves births and deaths at ANSWER.

    A leap keeps none of the generations that it passes, so the last but one is made again.
    """
    f = module.function(name="changes")
    totals = [memory(0, at.ANSWER + 8 * n, I64) for n in range(2)]
    f.zero(at.ANSWER, 16)
    with each_block(f, plan) as block:
        known = memory(block, at.BIRTHS), memory(block, at.DEATHS)
        with f.when(known[0].equals(UNCOUNTED)):
            bench = f.let(evolve(block, plan.other_side(), LAST_LEAP - 1))
            inside = f.let(low_bits(memory(block, at.WIDTH)))
            births, deaths = f.let(0, I64), f.let(0, I64)
            with _each_row(f, plan, block) as (slot, y, now):
                row = f.let(bench + slot * plan.bench_plane + y * ROW)
                before = f.let(occupied(plan, row, plan.bench_plane) >> plan.margin[0] & inside)
                f.set(births, births + (now & ~before).ones())
                f.set(deaths, deaths + (before & ~now).ones())
            f.set(known[0], births)
            f.set(known[1], deaths)
        for total, count in zip(totals, known, strict=True):
            f.set(total, total + count)


def _bounds(module: Module, plan: MemoryMap, tiles_in: Function) -> None:
    """Leaves at ANSWER the least i and j of the pattern, and one more than the greatest."""
    f = module.function(name="bounds")
    west, south, east, north = edges = [f.let(sign * 2**40, I64) for sign in (1, 1, -1, -1)]
    with each_block(f, plan) as block, f.when(tiles_in(block)):
        left, bottom = (f.let(memory(block, field), I64) for field in (at.LEFT, at.BOTTOM))
        columns = f.let(0, I64)
        with _each_row(f, plan, block) as (_, y, cells), f.when(cells.differs(0)):
            f.set(columns, columns | cells)
            f.set(south, least(south, bottom + y))
            f.set(north, greatest(north, bottom + y + 1))
        f.set(west, least(west, left + columns.lowest_bit()))
        f.set(east, greatest(east, left + columns.bit_length()))
    for n, edge in enumerate(edges):
        f.set(memory(0, at.ANSWER + 8 * n, I64), edge)

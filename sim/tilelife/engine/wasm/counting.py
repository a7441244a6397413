"""Counting inside the module. Each block remembers its counts until it is next stepped."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from operator import or_

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import F64, I32, I64
from tilelife.engine.emitter.values import Value, greatest, least, low_bits, stored
from tilelife.engine.wasm import memory_map as at
from tilelife.engine.wasm.memory_map import LAST_LEAP, ROW, SIDE, UNCOUNTED, Header, MemoryMap
from tilelife.engine.wasm.table import each_block


def occupied(memory: MemoryMap, row: Value, plane_bytes: int) -> Value:
    """The tiles of one row of one slot that are not in state 0."""
    layer_bytes = memory.layout.slots * plane_bytes
    layers: list[Value] = [stored(row, n * layer_bytes, I64) for n in range(memory.layout.layers)]
    return reduce(or_, layers)


def add_census(module: Module, memory: MemoryMap, evolve: Function) -> Function:
    """Adds `population`, `changes` and `bounds`, and gives the function for one block's tiles."""
    tiles_in = _tiles_in(module, memory)
    f = module.function(gives=F64, name="population")
    total = f.let(0, I64)
    with each_block(f, memory) as block:
        f.set(total, total + tiles_in(block))
    f.give(total)

    _changes(module, memory, evolve)
    _bounds(module, memory, tiles_in)
    return tiles_in


def _tiles_in(module: Module, memory: MemoryMap) -> Function:
    f, layout = module.function(I32, gives=I32), memory.layout
    (block,) = f.parameters
    known = Header.population(block)
    with f.when(known.equals(UNCOUNTED)):
        total, start = f.let(0, I64), f.let(block + SIDE)
        with f.count(start, start + layout.slots * layout.plane_bytes, ROW) as row:
            f.set(total, total + occupied(memory, row, layout.plane_bytes).ones())
        f.set(known, total)
    f.give(known)
    return f


@contextmanager
def _each_row(f: Function, memory: MemoryMap, block: Value) -> Iterator[tuple[Value, Value, Value]]:
    """The slot, the row, and its occupied tiles."""
    plane_bytes = memory.layout.plane_bytes
    height, start = f.let(Header.height(block)), f.let(block + SIDE)
    with f.count(0, memory.layout.slots) as slot, f.count(0, height) as y:
        row = f.let(start + slot * plane_bytes + y * ROW)
        yield slot, y, f.let(occupied(memory, row, plane_bytes))


def _changes(module: Module, memory: MemoryMap, evolve: Function) -> None:
    """Leaves births and deaths in ANSWERS.

    A leap keeps none of the generations that it passes, so the last but one is made again.
    """
    f = module.function(name="changes")
    totals = at.ANSWERS[:2]
    f.zero(totals[0].offset, 8 * len(totals))
    with each_block(f, memory) as block:
        known = Header.births(block), Header.deaths(block)
        with f.when(known[0].equals(UNCOUNTED)):
            buffer = f.let(evolve(block, memory.other_side(), LAST_LEAP - 1))
            inside = f.let(low_bits(Header.width(block)))
            births, deaths = f.let(0, I64), f.let(0, I64)
            with _each_row(f, memory, block) as (slot, y, now):
                row = f.let(buffer + slot * memory.buffer_plane + y * ROW)
                before = f.let(
                    occupied(memory, row, memory.buffer_plane) >> memory.margin[0] & inside
                )
                f.set(births, births + (now & ~before).ones())
                f.set(deaths, deaths + (before & ~now).ones())
            f.set(known[0], births)
            f.set(known[1], deaths)
        for total, count in zip(totals, known, strict=True):
            f.set(total, total + count)


def _bounds(module: Module, memory: MemoryMap, tiles_in: Function) -> None:
    """Leaves in ANSWERS the least i and j of the pattern, and one more than the greatest."""
    f = module.function(name="bounds")
    west, south, east, north = edges = [f.let(sign * 2**40, I64) for sign in (1, 1, -1, -1)]
    with each_block(f, memory) as block, f.when(tiles_in(block)):
        left, bottom = (f.let(edge(block), I64) for edge in (Header.left, Header.bottom))
        columns = f.let(0, I64)
        with _each_row(f, memory, block) as (_, y, cells), f.when(cells.differs(0)):
            f.set(columns, columns | cells)
            f.set(south, least(south, bottom + y))
            f.set(north, greatest(north, bottom + y + 1))
        f.set(west, least(west, left + columns.lowest_bit()))
        f.set(east, greatest(east, left + columns.bit_length()))
    for answer, edge in zip(at.ANSWERS, edges, strict=True):
        f.set(answer, edge)

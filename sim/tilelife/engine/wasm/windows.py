"""Reading out a window inside the module. Each function gives its result's address, or 0.

A window's corner and size arrive as floats, which hosts pass more readily than 64-bit integers.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import F64, I32, I64, V128
from tilelife.engine.emitter.values import (
    IN_EVERY_BYTE,
    VECTOR,
    Value,
    byte,
    greatest,
    least,
    low_bits,
    stored,
    typed,
)
from tilelife.engine.lattice.layout import Axis
from tilelife.engine.wasm.counting import occupied
from tilelife.engine.wasm.memory_map import ROW, SIDE, Header, MemoryMap
from tilelife.engine.wasm.table import BlockTable, each_block

_NEVER_AGAIN = 2**60


class Span(NamedTuple):
    """`length` cells, which are `skip` cells into a block and `offset` cells into the window."""

    offset: Value
    skip: Value
    length: Value


@contextmanager
def _spans(f: Function, axis: Axis, offset: Value, size: Value, length: Value) -> Iterator[Span]:
    """Each overlap of a block with the window. On an axis that wraps there may be many."""
    if axis.wraps:
        offset = (offset + size + (axis.length - 1)) % axis.length - size + 1
    with f.count(offset, length, axis.period or _NEVER_AGAIN) as start, f.when(start + size > 0):
        first = f.let(greatest(start, 0))
        yield Span(
            first, f.let(first - start, I32), f.let(least(start + size, length) - first, I32)
        )


@contextmanager
def _pieces(
    f: Function, memory: MemoryMap, window: Sequence[Value]
) -> Iterator[tuple[Value, Span, Span]]:
    """Each rectangle that a block shares with the window, and the address of its first row."""
    i, j, width, height = window
    with each_block(f, memory) as block, f.when(Header.population(block)):
        left, bottom = (typed(edge(block), I64) for edge in (Header.left, Header.bottom))
        with (
            _spans(f, memory.layout.across, left - i, Header.width(block), width) as x,
            _spans(f, memory.layout.up, bottom - j, Header.height(block), height) as y,
        ):
            yield f.let(block + SIDE + y.skip * ROW), x, y


def _cleared(f: Function, table: BlockTable, size: Value) -> Value:
    result = f.let(table.reserve(size))
    with f.when(result.equals(0)):
        f.give(0)
    f.zero(result, size)
    return result


def add_view(module: Module, memory: MemoryMap, table: BlockTable) -> None:
    f, layout = module.function(F64, F64, F64, F64, gives=I32, name="view"), memory.layout
    window = [f.let(it, I64) for it in f.parameters]
    width, area = f.let(window[2], I32), f.let(window[2] * window[3], I32)
    result = _cleared(f, table, area * layout.slots + VECTOR)
    with _pieces(f, memory, window) as (start, x, y), f.count(0, layout.planes) as plane:
        shown = f.let(low_bits(x.length))
        weight = f.let(typed(IN_EVERY_BYTE, I64) << plane // layout.slots, V128)
        line = f.let(result + plane % layout.slots * area + width * y.offset + x.offset)
        first = f.let(start + plane * layout.plane_bytes)
        with f.count(first, f.let(first + y.length * ROW), ROW) as row:
            cells, to = f.let(stored(row, 0, I64) >> x.skip & shown), f.let(line)
            with f.repeat(cells.differs(0)):
                states = stored(to, 0, V128)
                f.set(states, states | cells.spread() & weight)
                f.set(cells, cells >> VECTOR)
                f.set(to, to + VECTOR)
            f.set(line, line + width)
    f.give(result)


def add_density(module: Module, memory: MemoryMap, table: BlockTable) -> None:
    """The last parameter is the power of 2 that the window shrinks by."""
    f, layout = module.function(F64, F64, F64, F64, I32, gives=I32, name="density"), memory.layout
    *window, power = (f.let(it, I64) for it in f.parameters)
    shrink = f.let(typed(1, I64) << power)
    width = f.let(window[2] >> power, I32)
    pixels = f.let(width * (window[3] >> power))
    counts = _cleared(f, table, pixels * 4)
    # No block is 63 cells wide, so that many take the rest of a row.
    share = f.let(least(shrink, 63))
    mask = f.let(low_bits(typed(share, I32)))
    with _pieces(f, memory, window) as (start, x, y), f.count(0, y.length) as line:
        shown = f.let(low_bits(x.length))
        first_share = f.let(least(shrink - (x.offset & shrink - 1), 63))
        first_pixel = f.let(counts + (width * (y.offset + line >> power) + (x.offset >> power)) * 4)
        first = f.let(start + line * ROW)
        with f.count(first, first + layout.slots * layout.plane_bytes, layout.plane_bytes) as row:
            cells = f.let(occupied(memory, row, layout.plane_bytes) >> x.skip & shown)
            pixel = f.let(first_pixel)
            count = stored(pixel)
            f.set(count, count + (cells & low_bits(typed(first_share, I32))).ones())
            f.set(cells, cells >> first_share)
            with f.repeat(cells.differs(0)):
                f.set(pixel, pixel + 4)
                f.set(count, count + (cells & mask).ones())
                f.set(cells, cells >> share)

    # This is 255 * count / (shrink ** 2 * slots), rounded up, in two stages that cannot overflow.
    with f.count(0, pixels) as pixel:
        scaled = f.let(typed(stored(counts + pixel * 4), I64) * 255)
        f.set(scaled, scaled + (shrink * shrink - 1) >> power * 2)
        f.set(byte(counts + pixel), (scaled + (layout.slots - 1)) // layout.slots)
    f.give(counts)

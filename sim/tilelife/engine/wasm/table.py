"""The module's dictionary of blocks: a hash table, and links from each block to its neighbours."""

from collections.abc import Iterator
from contextlib import contextmanager

from tilelife.engine.emitter.assembler import PAGE, Function, Module
from tilelife.engine.emitter.opcodes import I32, I64
from tilelife.engine.emitter.values import PAGES, Assignable, Value, grow, stored, typed
from tilelife.engine.lattice.layout import Axis
from tilelife.engine.limits import MAX_COORDINATE
from tilelife.engine.wasm import memory_map as at
from tilelife.engine.wasm.memory_map import (
    CAPACITY,
    DIRECTIONS,
    FREE,
    HELD,
    SIDE,
    TOP,
    Header,
    MemoryMap,
    near,
)


@contextmanager
def each_block(f: Function, memory: MemoryMap) -> Iterator[Assignable]:
    with (
        f.count(memory.heap, TOP, memory.block_size) as block,
        f.when(Header.flags(block) & at.IN_USE),
    ):
        yield block


class BlockTable:
    """Writes the functions that find, make and drop blocks. Address 0 stands for failure."""

    def __init__(self, module: Module, memory: MemoryMap) -> None:
        self.module, self.memory = module, memory
        self._clear()
        self.reserve = self._reserve()
        self.find = self._find()
        self.make = self._make()
        self.drop = self._drop()

    def _clear(self) -> None:
        f, memory = self.module.function(I32, name="clear"), self.memory
        f.zero(0, memory.empty)
        f.set(CAPACITY, f.parameters[0])
        f.set(TOP, memory.heap)
        f.set(SIDE, at.HEADER)

    def _reserve(self) -> Function:
        """Make sure of so many bytes above the blocks, and give their address."""
        f = self.module.function(I32, gives=I32, name="reserve")
        short = f.let((TOP + f.parameters[0]) // PAGE + 1 - PAGES)
        # Growing is slow, so it goes by an eighth at least, while the host has that to give.
        with f.when(short > 0), f.when(grow(short + PAGES // 8) < 0), f.when(grow(short) < 0):
            f.give(0)
        f.give(TOP)
        return f

    def _bucket(self, column: Value, row: Value) -> Value:
        mixed = column * 0x2545F491 + row * 0x61C88647
        return (mixed >> 32 - self.memory.hash_bits) * 4 + self.memory.table

    def _find(self) -> Function:
        f = self.module.function(I32, I32, gives=I32)
        column, row = f.parameters
        block = f.let(stored(self._bucket(column, row)))
        with f.repeat(block):
            same = Header.column(block).equals(column) & Header.row(block).equals(row)
            with f.when(same):
                f.give(block)
            f.set(block, Header.next_in_bucket(block))
        f.give(0)
        return f

    def key_towards(self, block: Value, direction: Value) -> tuple[Value, Value]:
        layout = self.memory.layout
        return (
            _wrap(layout.across, Header.column(block) + direction % 3 - 1),
            _wrap(layout.up, Header.row(block) + direction // 3 - 1),
        )

    def _make(self) -> Function:
        f, memory = self.module.function(I32, I32, gives=I32), self.memory
        column, row = f.parameters
        block = f.let(FREE)
        with f.when(HELD >= CAPACITY):
            f.give(0)
        for axis, index in ((memory.layout.across, column), (memory.layout.up, row)):
            furthest = MAX_COORDINATE // axis.length + 2
            if not axis.wraps:
                with f.when((index > furthest) | (index < -furthest)):
                    f.give(0)
        with f.when(block):
            f.set(FREE, Header.next_in_bucket(block))
        with f.otherwise():
            f.set(block, self.reserve(memory.block_size))
            with f.when(block.equals(0)):
                f.give(0)
            f.set(TOP, block + memory.block_size)
        f.set(HELD, HELD + 1)

        f.zero(block, memory.block_size)
        for axis, index, places in (
            (
                memory.layout.across,
                column,
                (Header.column, Header.left, Header.width, Header.west_width),
            ),
            (
                memory.layout.up,
                row,
                (Header.row, Header.bottom, Header.height, Header.south_height),
            ),
        ):
            before = f.let(_wrap(axis, index - 1))
            values = index, _start(axis, index), _size(axis, index), _size(axis, before)
            for place, value in zip(places, values, strict=True):
                f.set(place(block), value)
        f.set(Header.flags(block), at.IN_USE)
        bucket = stored(f.let(self._bucket(column, row)))
        f.set(Header.next_in_bucket(block), bucket)
        f.set(bucket, block)

        with f.count(0, len(DIRECTIONS)) as direction:
            other = f.let(self.find(*self.key_towards(block, direction)))
            with f.when(other):
                f.set(near(block, direction), other)
                f.set(near(other, _opposite(direction)), block)
            with f.otherwise():
                f.set(near(block, direction), memory.empty)
        f.give(block)
        return f

    def _drop(self) -> Function:
        f = self.module.function(I32)
        (block,) = f.parameters
        with f.count(0, len(DIRECTIONS)) as direction:
            f.set(near(near(block, direction), _opposite(direction)), self.memory.empty)
        link = f.let(self._bucket(Header.column(block), Header.row(block)))
        with f.repeat(stored(link).differs(block)):
            f.set(link, stored(link) + Header.next_in_bucket.offset)
        f.set(stored(link), Header.next_in_bucket(block))
        f.set(Header.next_in_bucket(block), FREE)
        f.set(Header.flags(block), 0)
        f.set(FREE, block)
        f.set(HELD, HELD - 1)
        return f


def _opposite(direction: Value) -> Value:
    return typed(len(DIRECTIONS) - 1, I32) - direction


def _wrap(axis: Axis, index: Value) -> Value:
    return (index + axis.blocks) % axis.blocks if axis.wraps else index


def _start(axis: Axis, index: Value) -> Value:
    return typed(index, I64) * axis.length // axis.blocks


def _size(axis: Axis, index: Value) -> Value:
    return _start(axis, index + 1) - _start(axis, index)

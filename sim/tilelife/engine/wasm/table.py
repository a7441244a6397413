"""The module's dictionary of blocks: a hash table, and links from each block to its neighbours."""

from collections.abc import Iterator
from contextlib import contextmanager

from tilelife.engine.emitter.assembler import PAGE, Function, Module
from tilelife.engine.emitter.values import I32, I64, PAGES, Assignable, Value, grow, memory, typed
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
    MemoryMap,
    near,
)


@contextmanager
def each_block(f: Function, plan: MemoryMap) -> Iterator[Assignable]:
    with (
        f.count(plan.heap, TOP, plan.block_size) as block,
        f.when(memory(block, at.FLAGS) & at.IN_USE),
    ):
        yield block


class BlockTable:
    """Writes the functions that find, make and drop blocks. Address 0 stands for failure."""

    def __init__(self, module: Module, plan: MemoryMap) -> None:
        self.module, self.plan = module, plan
        self._clear()
        self.reserve = self._reserve()
        self.find = self._find()
        self.make = self._make()
        self.drop = self._drop()

    def _clear(self) -> None:
        f, plan = self.module.function(I32, name="clear"), self.plan
        f.zero(0, plan.empty)
        f.set(CAPACITY, f.parameters[0])
        f.set(TOP, plan.heap)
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
        return (mixed >> 32 - self.plan.hash_bits) * 4 + self.plan.table

    def _find(self) -> Function:
        f = self.module.function(I32, I32, gives=I32)
        column, row = f.parameters
        block = f.let(memory(self._bucket(column, row)))
        with f.repeat(block):
            same = memory(block, at.COLUMN).equals(column) & memory(block, at.BLOCK_ROW).equals(row)
            with f.when(same):
                f.give(block)
            f.set(block, memory(block, at.NEXT_IN_BUCKET))
        f.give(0)
        return f

    def key_towards(self, block: Value, direction: Value) -> tuple[Value, Value]:
        layout = self.plan.layout
        return (
            _wrap(layout.across, memory(block, at.COLUMN) + direction % 3 - 1),
            _wrap(layout.up, memory(block, at.BLOCK_ROW) + direction // 3 - 1),
        )

    def _make(self) -> Function:
        f, plan = self.module.function(I32, I32, gives=I32), self.plan
        column, row = f.parameters
        block = f.let(FREE)
        with f.when(HELD >= CAPACITY):
            f.give(0)
        for axis, index in ((plan.layout.across, column), (plan.layout.up, row)):
            furthest = MAX_COORDINATE // axis.length + 2
            if not axis.wraps:
                with f.when((index > furthest) | (index < -furthest)):
                    f.give(0)
        with f.when(block):
            f.set(FREE, memory(block, at.NEXT_IN_BUCKET))
            f.otherwise()
            f.set(block, self.reserve(plan.block_size))
            with f.when(block.equals(0)):
                f.give(0)
            f.set(TOP, block + plan.block_size)
        f.set(HELD, HELD + 1)

        f.zero(block, plan.block_size)
        for axis, index, fields in (
            (plan.layout.across, column, (at.COLUMN, at.LEFT, at.WIDTH, at.WEST_WIDTH)),
            (plan.layout.up, row, (at.BLOCK_ROW, at.BOTTOM, at.HEIGHT, at.SOUTH_HEIGHT)),
        ):
            before = f.let(_wrap(axis, index - 1))
            values = index, _start(axis, index), _size(axis, index), _size(axis, before)
            for field, value in zip(fields, values, strict=True):
                f.set(memory(block, field), value)
        f.set(memory(block, at.FLAGS), at.IN_USE)
        bucket = memory(f.let(self._bucket(column, row)))
        f.set(memory(block, at.NEXT_IN_BUCKET), bucket)
        f.set(bucket, block)

        with f.count(0, len(DIRECTIONS)) as direction:
            other = f.let(self.find(*self.key_towards(block, direction)))
            with f.when(other):
                f.set(near(block, direction), other)
                f.set(near(other, _opposite(direction)), block)
                f.otherwise()
                f.set(near(block, direction), plan.empty)
        f.give(block)
        return f

    def _drop(self) -> Function:
        f = self.module.function(I32)
        (block,) = f.parameters
        with f.count(0, len(DIRECTIONS)) as direction:
            f.set(near(near(block, direction), _opposite(direction)), self.plan.empty)
        link = f.let(self._bucket(memory(block, at.COLUMN), memory(block, at.BLOCK_ROW)))
        with f.repeat(memory(link).differs(block)):
            f.set(link, memory(link) + at.NEXT_IN_BUCKET)
        f.set(memory(link), memory(block, at.NEXT_IN_BUCKET))
        f.set(memory(block, at.NEXT_IN_BUCKET), FREE)
        f.set(memory(block, at.FLAGS), 0)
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

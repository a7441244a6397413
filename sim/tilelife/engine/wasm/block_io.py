"""Whole blocks, to and from Python: for edits, soups and snapshots."""

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32
from tilelife.engine.emitter.records import Member, Record
from tilelife.engine.emitter.values import choose
from tilelife.engine.wasm import memory_map as at
from tilelife.engine.wasm.halo import put_back
from tilelife.engine.wasm.memory_map import (
    CAPACITY,
    HELD,
    LAST_LEAP,
    SIDE,
    Header,
    MemoryMap,
    Packed,
)
from tilelife.engine.wasm.table import BlockTable, each_block


class _Activity(Record, start=Packed.size):
    awake = Member()


def add_block_io(module: Module, memory: MemoryMap, table: BlockTable, tiles_in: Function) -> None:
    _locate(module, table)
    _pack(module, memory, tiles_in)
    _unpack(module, memory, table)
    _roll(module, memory)
    module.function(gives=I32, name="held").give(HELD)


def _locate(module: Module, table: BlockTable) -> None:
    """The address of the planes of the block at a column and row, or 0."""
    f = module.function(I32, I32, gives=I32, name="locate")
    block = f.let(table.find(*f.parameters))
    f.give(choose(block, block + SIDE, 0))


def _pack(module: Module, memory: MemoryMap, tiles_in: Function) -> None:
    """Pack each block that is not empty, from an address, and give their end."""
    f = module.function(I32, gives=I32, name="pack")
    (packed,) = f.parameters
    with each_block(f, memory) as block, f.when(tiles_in(block)):
        f.copy(packed, block + Header.column.offset, Packed.size)
        f.copy(packed + Packed.size, block + SIDE, memory.layout.block_bytes)
        f.set(packed, packed + memory.packed_size)
    f.give(packed)


def _unpack(module: Module, memory: MemoryMap, table: BlockTable) -> None:
    """Store the packed blocks between two addresses, or give 0 and store none.

    The caller has reserved room below them for as many new blocks.
    """
    keep = put_back(module, memory, memory.layout.plane_bytes, 0)
    f = module.function(I32, I32, gives=I32, name="unpack")
    start, end = f.parameters
    needed = f.let(HELD)
    with f.count(start, end, memory.packed_size) as packed:
        f.set(needed, needed + table.find(Packed.column(packed), Packed.row(packed)).equals(0))
    with f.when(needed > CAPACITY):
        f.give(0)
    with f.count(start, end, memory.packed_size) as packed:
        key = Packed.column(packed), Packed.row(packed)
        block = f.let(table.find(*key))
        with f.when(block.equals(0)):
            f.set(block, table.make(*key))
        reached = keep(block, packed + Packed.size, block + SIDE, SIDE + memory.empty)
        flags = Header.flags(block)
        f.set(flags, flags & ~at.VACANT | reached)
        f.set(Header.population(block), at.UNCOUNTED)
    # No leap is of length 0, so the next step wakes every block.
    f.set(LAST_LEAP, 0)
    f.give(1)


def _roll(module: Module, memory: MemoryMap) -> None:
    """Write each block's column, row and whether it is awake, from an address; give their end."""
    f = module.function(I32, gives=I32, name="roll")
    (entry,) = f.parameters
    with each_block(f, memory) as block:
        f.copy(entry, block + Header.column.offset, Packed.size)
        f.set(_Activity.awake(entry), Header.flags(block) & at.AWAKE | LAST_LEAP.equals(0))
        f.set(entry, entry + _Activity.size)
    f.give(entry)

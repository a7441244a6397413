"""Whole blocks, to and from Python: for edits, soups and snapshots."""

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.values import I32, choose, memory
from tilelife.engine.wasm import memory_map as at
from tilelife.engine.wasm.halo import put_back
from tilelife.engine.wasm.memory_map import CAPACITY, HELD, LAST_LEAP, SIDE, MemoryMap
from tilelife.engine.wasm.table import BlockTable, each_block


def add_parcels(module: Module, plan: MemoryMap, table: BlockTable, tiles_in: Function) -> None:
    _locate(module, table)
    _pack(module, plan, tiles_in)
    _unpack(module, plan, table)
    _roll(module, plan)
    module.function(gives=I32, name="held").give(HELD)


def _locate(module: Module, table: BlockTable) -> None:
    """The address of the planes of the block at a column and row, or 0."""
    f = module.function(I32, I32, gives=I32, name="locate")
    block = f.let(table.find(*f.parameters))
    f.give(choose(block, block + SIDE, 0))


def _pack(module: Module, plan: MemoryMap, tiles_in: Function) -> None:
    """Write a parcel for each block that is not empty, from an address, and give their end."""
    f = module.function(I32, gives=I32, name="pack")
    (parcel,) = f.parameters
    with each_block(f, plan) as block, f.when(tiles_in(block)):
        f.copy(parcel, block + at.COLUMN, 8)
        f.copy(parcel + 8, block + SIDE, plan.layout.block_bytes)
        f.set(parcel, parcel + plan.parcel)
    f.give(parcel)


def _unpack(module: Module, plan: MemoryMap, table: BlockTable) -> None:
    """Store the parcels between two addresses, or give 0 and store none.

    The caller has reserved room below them for as many new blocks.
    """
    keep = put_back(module, plan, plan.layout.plane_bytes, 0)
    f = module.function(I32, I32, gives=I32, name="unpack")
    start, end = f.parameters
    needed = f.let(HELD)
    with f.count(start, end, plan.parcel) as parcel:
        f.set(needed, needed + table.find(memory(parcel), memory(parcel, 4)).equals(0))
    with f.when(needed > CAPACITY):
        f.give(0)
    with f.count(start, end, plan.parcel) as parcel:
        key = memory(parcel), memory(parcel, 4)
        block = f.let(table.find(*key))
        with f.when(block.equals(0)):
            f.set(block, table.make(*key))
        reached = keep(block, parcel + 8, block + SIDE, SIDE + plan.empty)
        flags = memory(block, at.FLAGS)
        f.set(flags, flags & ~at.VACANT | reached)
        f.set(memory(block, at.POPULATION), at.UNCOUNTED)
    # No leap is of length 0, so the next step wakes every block.
    f.set(LAST_LEAP, 0)
    f.give(1)


def _roll(module: Module, plan: MemoryMap) -> None:
    """Write each block's column, row and whether it is awake, from an address; give their end."""
    f = module.function(I32, gives=I32, name="roll")
    (entry,) = f.parameters
    with each_block(f, plan) as block:
        f.copy(entry, block + at.COLUMN, 8)
        f.set(memory(entry, 8), memory(block, at.FLAGS) & at.AWAKE | LAST_LEAP.equals(0))
        f.set(entry, entry + 12)
    f.give(entry)

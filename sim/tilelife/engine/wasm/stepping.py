"""The loop over the blocks that are awake.

A block sleeps while the last leap changed nothing in it or its margins. Its two sides are then
equal, so it can be skipped while SIDE flips. It is dropped once it and its margins are empty.
"""

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, I64
from tilelife.engine.emitter.values import Value, stored, typed
from tilelife.engine.wasm import memory_map as at
from tilelife.engine.wasm.halo import put_back
from tilelife.engine.wasm.memory_map import (
    AWAKE,
    EDGES,
    FIRST,
    IN_USE,
    LAST,
    LAST_LEAP,
    LISTED,
    SIDE,
    VACANT,
    WAS_VACANT,
    Header,
    MemoryMap,
    near,
)
from tilelife.engine.wasm.table import BlockTable, each_block

SETTLED = -1
# `run` returns after about this many planes of blocks, so that Python can be interrupted.
_WORK = 2**17


def add_stepping(module: Module, memory: MemoryMap, table: BlockTable, evolve: Function) -> None:
    """`run(leap, times)` gives the leaps done: 0 if there is no room, or SETTLED if all sleep."""
    spread, sweep = _spread(module, memory, table), _sweep(module, memory, table, evolve)
    f = module.function(I32, I32, gives=I32, name="run")
    leap, times = f.parameters
    # What stands still over one length of leap may not over another.
    with f.when(leap.differs(LAST_LEAP)):
        _start_list(f)
        with each_block(f, memory) as block:
            flags = Header.flags(block)
            f.set(flags, flags | LISTED | (flags & VACANT).equals(0) * AWAKE)
            _append(f, block)
        f.set(stored(LAST), 0)
    done, work = f.let(0), f.let(0)
    with f.repeat((done < times) & (work < _WORK)):
        with f.when(FIRST.equals(0)):
            f.give(SETTLED)
        with f.when(spread().equals(0)):
            f.give(done)
        f.set(work, work + sweep(leap) * memory.layout.planes)
        f.set(SIDE, memory.other_side())
        f.set(LAST_LEAP, leap)
        f.set(done, done + 1)
    f.give(done)


def _start_list(f: Function) -> None:
    """LAST is the address of the link at the end of the list."""
    f.set(LAST, FIRST.offset)


def _append(f: Function, block: Value) -> None:
    f.set(stored(LAST), block)
    f.set(LAST, block + Header.next_listed.offset)


def _spread(module: Module, memory: MemoryMap, table: BlockTable) -> Function:
    """Wake or make every block that a change has reached. If it fails, it can be tried again."""
    f = module.function(gives=I32)
    block = f.let(FIRST)
    with f.repeat(block):
        edges = f.let(Header.flags(block) & EDGES)
        with f.repeat(edges):
            direction = f.let(typed(edges, I64).lowest_bit(), I32)
            other = f.let(near(block, direction))
            with f.when(other.equals(memory.empty)):
                f.set(other, table.make(*table.key_towards(block, direction)))
                with f.when(other.equals(0)):
                    f.give(0)
            flags = Header.flags(other)
            with f.when((flags & LISTED).equals(0)):
                _append(f, other)
                f.set(stored(LAST), 0)
            f.set(flags, flags | (LISTED | AWAKE))
            f.set(edges, edges & edges - 1)
        f.set(block, Header.next_listed(block))
    f.give(1)
    return f


def _sweep(module: Module, memory: MemoryMap, table: BlockTable, evolve: Function) -> Function:
    """Step the listed blocks that are awake, take the rest off the list, and count the first."""
    keep = put_back(module, memory, memory.buffer_plane, memory.margin[0])
    f = module.function(I32, gives=I32)
    (leap,) = f.parameters
    block, stepped = f.let(FIRST), f.let(0)
    _start_list(f)
    with f.repeat(block):
        following, flags = f.let(Header.next_listed(block)), Header.flags(block)
        with f.when(flags & AWAKE):
            result = f.let(evolve(block, SIDE, leap))
            reached = keep(block, result, block + memory.other_side(), block + SIDE)
            f.set(flags, reached | WAS_VACANT * VACANT | (IN_USE | LISTED))
            f.set(Header.population(block), at.UNCOUNTED)
            f.set(Header.births(block), at.UNCOUNTED)
            _append(f, block)
            f.set(stepped, stepped + 1)
        with f.otherwise():
            f.set(flags, flags & ~LISTED)
            with f.when(flags & VACANT):
                f.do(table.drop(block))
        f.set(block, following)
    f.set(stored(LAST), 0)
    f.give(stepped)
    return f

"""Laying a soup, and running it until its population falls into a rhythm."""

from enum import IntEnum

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, I64
from tilelife.engine.emitter.values import Value, byte, choose, greatest, least, stored, typed
from tilelife.engine.soups.memory_map import (
    DUE,
    FIRST_AWAKE,
    FREE,
    FULL,
    LAST_AWAKE,
    MARGIN,
    NOW,
    PLANE,
    POPULATION,
    ROW,
    SAMPLES,
    SIDE,
    SPAN,
    SoupBlock,
    SoupMap,
    block_of,
)
from tilelife.engine.soups.stepping import Sweeps

_LONGEST_LAG = SAMPLES // 8
# `watch` returns after about this many planes of blocks, so that Python can be interrupted.
_WORK = 2**17
STOP_BITS, NOW_BITS, LAG_BITS = 3, 30, 12


class Stop(IntEnum):
    PAUSED, REPEATS, RISES, CROWDED, FULL = range(5)


def add_watching(module: Module, memory: SoupMap, sweeps: Sweeps) -> None:
    """`watch(is_new, deaf_until, limit, crowd)` counts in leaps, and lays a new soup first.

    From the lowest bits, it gives a Stop, NOW, the rhythm's lag, and for how long that has held.
    """
    lay, rhythm = _laying(module, memory, sweeps), _rhythm(module, memory)
    f = module.function(I32, I32, I32, I32, gives=I64, name="watch")
    is_new, deaf_until, limit, crowd = f.parameters
    with f.when(is_new):
        f.do(lay())
    f.set(DUE, greatest(DUE, deaf_until))
    work, stop = f.let(0), f.let(0, I64)
    with f.repeat((limit > NOW) & (work < _WORK // memory.layout.planes * 4) & stop.equals(0)):
        f.set(work, work + (LAST_AWAKE - FIRST_AWAKE) + 1)
        f.do(sweeps.plain())
        with f.when((NOW >= DUE) | LAST_AWAKE.equals(FIRST_AWAKE) & (deaf_until <= NOW)):
            f.set(DUE, NOW + (NOW >> 5) + 4)
            f.set(stop, rhythm())
        with f.when(crowd < POPULATION):
            f.set(stop, Stop.CROWDED)
        with f.when(FULL):
            f.set(stop, Stop.FULL)
    f.give(stop | typed(NOW, I64) << STOP_BITS)


def _rhythm(module: Module, memory: SoupMap) -> Function:
    """The least lag over which the latest populations have all risen alike."""
    f = module.function(gives=I64)
    now = f.let(NOW)

    def answer(stop: Value | int, lag: Value | int, held: Value) -> None:
        rhythm = typed(held, I64) << LAG_BITS | lag
        f.give(rhythm << STOP_BITS + NOW_BITS | stop)

    with f.when(LAST_AWAKE.equals(FIRST_AWAKE)):
        answer(Stop.REPEATS, 1, least(now, SAMPLES // 2))
    with f.count(1, f.let(least(f.let(now // 3), _LONGEST_LAG))) as lag:
        gain, held = f.let(memory.sample(now) - memory.sample(now - lag)), f.let(1)
        rise = memory.sample(now - held) - memory.sample(now - held - lag)
        with f.when(rise.equals(gain)):
            with f.repeat(rise.equals(gain) & (held + lag < least(now, SAMPLES - 1))):
                f.set(held, held + 1)
            proof = choose(gain, greatest(lag * 3, 16), greatest(lag * 2, 6))
            with f.when((gain >= 0) & (held >= proof)):
                answer(choose(gain, typed(Stop.RISES, I32), Stop.REPEATS), lag, held)
    f.give(0)
    return f


def _laying(module: Module, memory: SoupMap, sweeps: Sweeps) -> Function:
    """The input is x, y, width, height and stride, and then a bitmap for each plane."""
    f = module.function()
    with f.count(memory.pool, FREE, memory.block_bytes) as block:
        f.set(stored(SoupBlock.place(block)), 0)
    f.zero(0, SoupBlock.size)
    f.set(SIDE, memory.sides[0])
    f.set(FREE, memory.pool)
    f.set(FIRST_AWAKE, memory.lists[0])
    f.set(LAST_AWAKE, FIRST_AWAKE)
    left, bottom, width, height, stride = (f.let(stored(memory.input, 4 * n)) for n in range(5))
    source = f.let(memory.input + 20)
    with f.count(0, memory.state_bytes, PLANE) as plane, f.count(bottom, bottom + height) as y:
        with f.count(0, width) as across:
            x = f.let(left + across)
            column, row = f.let(block_of(x)), f.let(block_of(y))
            place = f.let(memory.place_of(column, row))
            rows = f.let(sweeps.wake(f, place) + plane + (y - row * SPAN) * ROW)
            bit = byte(source + (across >> 3)) >> (across & 7) & 1
            cells = stored(rows, memory.sides[0])
            f.set(cells, cells | bit << x - column * SPAN + MARGIN)
        f.set(source, source + stride)
    with f.count(memory.pool, f.let(FREE), memory.block_bytes) as block:
        sweeps.wake_around(f, f.let(SoupBlock.place(block)), typed(2**9 - 1, I64))
    return f

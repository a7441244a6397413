"""Laying a soup, and running it until its population falls into a rhythm."""

from enum import IntEnum

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, I64
from tilelife.engine.emitter.values import Value, choose, greatest, least, low_bits, stored, typed
from tilelife.engine.soups.coasting import Coasting
from tilelife.engine.soups.memory_map import (
    DUE,
    FIRST_AWAKE,
    FREE,
    FULL,
    LAST_AWAKE,
    LAST_COASTER,
    NOW,
    PLANE,
    POPULATION,
    SAMPLES,
    SIDE,
    Reply,
    Request,
    SoupBlock,
    SoupMap,
)
from tilelife.engine.soups.stepping import Sweeps

_LONGEST_LAG = SAMPLES // 8
# `watch` returns after about this many planes of blocks, so that Python can be interrupted.
_WORK = 2**17
_THRONGS_IN_A_CROWD = 5


class Halt(IntEnum):
    PAUSED, REPEATS, RISES, CROWDED, FULL = range(5)


def add_watching(module: Module, memory: SoupMap, sweeps: Sweeps, trace: Function) -> None:
    """`run()` answers a Request.

    It runs until there is a rhythm, or up to the limit. It then traces the window if the limit
    is 0, or if the population repeats with a lag that fits the window.
    """
    lay, rhythm = _laying(module, memory, sweeps), _rhythm(module, memory)
    coasting = Coasting(module, memory, sweeps)
    f, reply = module.function(name="run"), memory.reply
    asked = Request.is_new, Request.deaf_until, Request.limit, Request.crowd, Request.window
    is_new, deaf_until, limit, crowd, window = (f.let(it(memory.input)) for it in asked)
    f.zero(reply, Reply.size)
    is_late = limit.equals(0)
    with f.when(is_new):
        f.do(lay())
    f.set(DUE, choose(is_late, DUE, deaf_until))
    work, stop, throng = f.let(0), f.let(0), f.let(crowd // _THRONGS_IN_A_CROWD)
    with f.repeat((limit > NOW) & (work < _WORK // memory.layout.planes * 4) & stop.equals(0)):
        f.set(work, work + (LAST_AWAKE - FIRST_AWAKE) + 1)
        f.do(sweeps.plain())
        coasting.after_leap(f)
        with f.when((NOW >= DUE) | _is_still(memory) & (deaf_until <= NOW)):
            f.set(DUE, NOW + (NOW >> 5) + 4)
            f.set(stop, rhythm())
        with f.when((crowd < POPULATION) | _explodes(memory, throng)):
            f.set(stop, Halt.CROWDED)
        with f.when(FULL):
            f.set(stop, Halt.FULL)
    f.set(Reply.pieces(reply), -1)
    with f.when(is_late | stop.equals(Halt.REPEATS) & (window >= Reply.lag(reply))):
        coasting.land_all(f)
        f.set(Reply.pieces(reply), trace(window))
        f.set(stop, choose(Reply.pieces(reply) < 0, typed(Halt.FULL, I32), stop))
    f.set(Reply.stop(reply), stop)
    f.set(Reply.now(reply), NOW)


def _is_still(memory: SoupMap) -> Value:
    return LAST_AWAKE.equals(FIRST_AWAKE) & LAST_COASTER.equals(memory.coasters)


def _explodes(memory: SoupMap, throng: Value) -> Value:
    """It has outgrown a throng by a tile a generation, and is growing faster than in proportion.

    Growers that will settle add steadily, and so only double in twice the time.
    """
    is_large = throng + NOW * memory.leap < POPULATION
    is_quickening = memory.sample(NOW >> 1) * 5 < POPULATION * 2
    explodes: Value = is_large & is_quickening & (NOW < 2 * SAMPLES)
    return explodes


def _rhythm(module: Module, memory: SoupMap) -> Function:
    """The least lag over which the latest populations have all risen alike."""
    f = module.function(gives=I32)
    now = f.let(NOW)

    def answer(stop: Value | int, lag: Value | int, held: Value) -> None:
        f.set(Reply.lag(memory.reply), lag)
        f.set(Reply.held(memory.reply), held)
        f.give(stop)

    with f.when(_is_still(memory)):
        answer(Halt.REPEATS, 1, least(now, SAMPLES // 2))
    with f.count(1, f.let(least(f.let(now // 3), _LONGEST_LAG))) as lag:
        gain, held = f.let(memory.sample(now) - memory.sample(now - lag)), f.let(1)
        rise = memory.sample(now - held) - memory.sample(now - held - lag)
        with f.when(rise.equals(gain)):
            with f.repeat(rise.equals(gain) & (held + lag < least(now, SAMPLES - 1))):
                f.set(held, held + 1)
            proof = choose(gain, greatest(lag * 3, 16), greatest(lag * 2, 6))
            with f.when((gain >= 0) & (held >= proof)):
                answer(choose(gain, typed(Halt.RISES, I32), Halt.REPEATS), lag, held)
    f.give(0)
    return f


def _laying(module: Module, memory: SoupMap, sweeps: Sweeps) -> Function:
    f = module.function()
    with f.count(memory.pool, FREE, memory.block_bytes) as block:
        f.set(stored(SoupBlock.place(block)), 0)
    f.zero(0, SoupBlock.size)
    f.set(SIDE, memory.sides[0])
    f.set(FREE, memory.pool)
    f.set(LAST_COASTER, memory.coasters)
    f.set(FIRST_AWAKE, memory.lists[0])
    f.set(LAST_AWAKE, FIRST_AWAKE)
    asked = Request.left, Request.bottom, Request.width, Request.height, Request.stride
    left, bottom, width, height, stride = (f.let(it(memory.input)) for it in asked)
    source = f.let(memory.input + Request.size)
    with f.count(0, memory.state_bytes, PLANE) as plane, f.count(bottom, bottom + height) as y:
        with f.count(0, width, 64) as across:
            bits = f.let(
                stored(source + (across >> 3), 0, I64) & low_bits(least(width - across, 64))
            )
            with f.repeat(bits.differs(0)):
                sweeps.put(f, f.let(left + across + bits.lowest_bit()), y, plane)
                f.set(bits, bits & bits - 1)
        f.set(source, source + stride)
    with f.count(memory.pool, f.let(FREE), memory.block_bytes) as block:
        sweeps.wake_around(f, f.let(SoupBlock.place(block)), typed(2**9 - 1, I64))
    return f

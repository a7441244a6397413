"""The module's loop over generations, and Python's calls to it."""

from contextlib import suppress
from functools import lru_cache
from struct import Struct
from typing import NamedTuple

from tilelife.engine.emitter.assembler import PAGE, Function, Module
from tilelife.engine.emitter.hosts import Host, Program
from tilelife.engine.emitter.opcodes import I32, I64, V128
from tilelife.engine.emitter.values import VECTOR, Value, bytes_equal, stored, top_bits, typed
from tilelife.engine.graph.by_table import by_table
from tilelife.engine.graph.memory_map import INDEX, GraphMemory, TileGroup
from tilelife.errors import LimitError

# About a fifth of a second, since Ctrl-C is not heard within a call.
_MOST_BYTES_IN_A_CALL = 2**30


class StepCounts(NamedTuple):
    """Of the last generation, but for `was_on_rim`, which is of any before it."""

    population: int
    births: int
    deaths: int
    changed: int
    live_on_rim: int
    was_on_rim: int


_TALLY = Struct(f"<{len(StepCounts._fields)}i")


class GraphKernel:
    def __init__(self, program: Program, memory: GraphMemory, rim: bytes) -> None:
        self._instance, self._tiles = program(), len(rim)
        for address, data in [*memory.contents, (memory.rim, rim)]:
            self._instance.write(address, data)
        memory.contents.clear()
        self._map = memory

    def run(self, states: bytearray, generations: int, few: int) -> tuple[int, StepCounts]:
        """Steps `states`, leaving off early if only a `few` tiles change. Gives the steps done."""
        instance, memory = self._instance, self._map
        instance.write(memory.now, bytes(states))
        longest = max(1, _MOST_BYTES_IN_A_CALL // memory.size)
        done = instance.call("run", min(generations, longest), few)
        states[:] = instance.read(memory.now, self._tiles)
        return done, StepCounts(*_TALLY.unpack(instance.read(memory.tally, _TALLY.size)))

    def difference(self) -> bytes:
        """Not 0 where a tile changed in the last generation."""
        return self._instance.read(self._map.difference, self._tiles)


def kernel_for(host: Host, groups: list[TileGroup], states: int, rim: bytes) -> GraphKernel | None:
    """A tile in no group stays empty. None leaves the work to Python."""
    module, memory = Module(0), GraphMemory(len(rim))
    # A rule that was written for graphs alone has no circuit, and a browser may have no memory.
    with suppress(NotImplementedError, LimitError):
        generation = by_table(module, memory, groups, states)
        if not generation:
            from tilelife.engine.graph.by_circuit import by_circuit

            generation = by_circuit(module, memory, groups, states)
        if generation:
            _add_run(module, memory, generation)
            module.pages = -(-memory.size // PAGE)
            return GraphKernel(_program(host, module.encode()), memory, rim)
    return None


@lru_cache(maxsize=8)
def _program(host: Host, code: bytes) -> Program:
    return host(code)


def _add_run(module: Module, memory: GraphMemory, generation: Function) -> None:
    f = module.function(I32, I32, gives=I32, name="run")
    generations, few = f.parameters
    *counts, was_on_rim = tally = [f.let(0) for _ in StepCounts._fields]
    *_, changed, live_on_rim = counts

    def not_zero(vector: Value) -> Value:
        return top_bits(bytes_equal(vector, 0)) ^ 0xFFFF

    done = f.let(0)
    f.set(changed, few + 1)
    with f.repeat((done < generations) & (changed > few)):
        f.set(was_on_rim, was_on_rim | live_on_rim)
        f.do(generation())
        for count in counts:
            f.set(count, 0)
        with f.count(0, memory.span, VECTOR) as at:
            before, after = (f.let(stored(at, start, V128)) for start in (memory.now, memory.next))
            f.set(stored(at, memory.now, V128), after)
            f.set(stored(at, memory.difference, V128), before ^ after)
            was, live = f.let(not_zero(before)), f.let(not_zero(after))
            on_rim = live & not_zero(stored(at, memory.rim, V128))
            masks = live, live & ~was, was & ~live, not_zero(before ^ after), on_rim
            for count, mask in zip(counts, masks, strict=True):
                f.set(count, count + typed(mask, I64).ones())
        f.set(done, done + 1)
    for place, count in enumerate(tally):
        f.set(stored(memory.tally + INDEX * place), count)
    f.give(done)

"""A rule that counts one state: add up a tile's neighbours, and look its fate up."""

from functools import cache

from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, V128
from tilelife.engine.emitter.values import IN_EVERY_BYTE, VECTOR, Value, byte, bytes_equal, stored
from tilelife.engine.graph.count_table import count_table
from tilelife.engine.graph.memory_map import INDEX, GraphMemory, TileGroup

# Each is one call of `next_state`.
_MOST_FATES = 200_000
_UNROLLED = 24


def by_table(
    module: Module, memory: GraphMemory, groups: list[TileGroup], states: int
) -> Function | None:
    """A function that makes `next` from `now`, or None if the rule has no such table."""
    law = count_table([group.transition for group in groups], range(len(groups)), states)
    if not law or len(law.counted) != 1:
        return None
    ((counted, ceiling),) = law.counted.items()
    if states * sum(min(group.degree, ceiling) + 1 for group in groups) > _MOST_FATES:
        return None

    generation = module.function()
    marks = memory.now if (states, counted) == (2, 1) else _mark(generation, memory, counted)
    loop = cache(lambda rest, is_long: _loop(module, memory, marks, states, rest, is_long))
    for variant, group in zip(law.variants, groups, strict=True):
        degree = group.degree
        counts = range(min(degree, ceiling) + 1)
        fates = bytes(law.fate(variant, own, count) for count in counts for own in range(states))
        table = memory.put(fates + fates[-states:] * (degree - ceiling))
        step = loop(degree % _UNROLLED, degree >= _UNROLLED)
        generation.do(step(*memory.put_lists(group), table, degree // _UNROLLED))
    return generation


def _mark(f: Function, memory: GraphMemory, state: int) -> int:
    with f.count(0, memory.span, VECTOR) as at:
        is_counted = bytes_equal(stored(at, memory.now, V128), state * IN_EVERY_BYTE)
        f.set(stored(at, memory.marks, V128), is_counted & IN_EVERY_BYTE)
    return memory.marks


def _loop(
    module: Module, memory: GraphMemory, marks: int, states: int, rest: int, is_long: bool
) -> Function:
    """For tiles that have `rounds` × `_UNROLLED` + `rest` neighbours."""
    f = module.function(I32, I32, I32, I32, I32)
    first, end, around, table, rounds = f.parameters

    def add(count: Value, neighbours: int) -> Value:
        for place in range(neighbours):
            count += byte(stored(around, INDEX * place), marks)
        return count

    with f.count(first, end, INDEX) as entry:
        tile, count = f.let(stored(entry)), f.let(0)
        if is_long:
            with f.count(0, rounds):
                f.set(count, add(count, _UNROLLED))
                f.set(around, around + INDEX * _UNROLLED)
        fate = byte(table + add(count, rest) * states + byte(tile, memory.now))
        f.set(byte(tile, memory.next), fate)
        f.set(around, around + INDEX * rest)
    return f

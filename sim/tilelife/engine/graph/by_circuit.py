"""Any other rule: gather the neighbours of 64 tiles, and run its circuit on a bit for each."""

from collections.abc import Callable
from functools import cache, reduce
from operator import and_, or_, xor

from tilelife.circuits.gates import ALIVE, CONSTANT, SHIFT
from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, I64, V128
from tilelife.engine.emitter.values import (
    IN_EVERY_BYTE,
    VECTOR,
    Value,
    byte,
    bytes_equal,
    stored,
    top_bits,
    typed,
)
from tilelife.engine.graph.memory_map import INDEX, GraphMemory, TileGroup
from tilelife.engine.lattice.circuit import lone_circuit

BATCH = 64
# The degrees of all the groups, added up.
MAX_INPUTS = 20_000
# A function may have 50,000 variables, and each gate is one.
_MOST_GATES = 45_000

# In the order of gates.AND, OR, XOR and AND_NOT.
_OPERATIONS: list[Callable[[Value, Value], Value]] = [and_, or_, xor, lambda a, b: a & ~b]


def by_circuit(
    module: Module, memory: GraphMemory, groups: list[TileGroup], states: int
) -> Function | None:
    """A function that makes `next` from `now`, or None if the circuits would be too large."""
    if sum(group.degree for group in groups) > MAX_INPUTS:
        return None
    # A row of `BATCH` states for the tiles themselves, and one for each of their neighbours.
    buffer = memory.put(bytes(BATCH * (1 + max(group.degree for group in groups))))
    gather = cache(lambda degree: _gather(module, memory, buffer, degree))
    slicer = cache(lambda layer: _slicer(module, layer))
    scatter = _scatter(module, memory, buffer, states)
    generation = module.function()
    for group in groups:
        degree = group.degree
        gates, outputs = lone_circuit(group.transition, degree, states)
        if len(gates) > _MOST_GATES:
            return None
        f = module.function(I32, I32, I32)
        first, end, around = f.parameters
        with f.count(first, end, INDEX * BATCH) as entries:
            f.do(gather(degree)(entries, around))
            f.set(around, around + INDEX * BATCH * degree)
            wires: list[Value] = []
            for operation, a, b in gates:
                if operation < SHIFT:
                    value = _OPERATIONS[operation](wires[a], wires[b])
                elif operation == CONSTANT:
                    value = typed(-a, I64)
                else:
                    layer, row = divmod(a, degree + 1)
                    value = slicer(None if operation == ALIVE else layer)(buffer + BATCH * row)
                wires.append(f.let(value))
            f.do(scatter(entries, *(wires[wire] for wire in outputs)))
        generation.do(f(*memory.put_lists(group, BATCH)))
    return generation


def _gather(module: Module, memory: GraphMemory, buffer: int, degree: int) -> Function:
    f = module.function(I32, I32)
    entries, around = f.parameters
    with f.count(buffer, buffer + BATCH) as column:
        sources = [stored(entries), *(stored(around, INDEX * place) for place in range(degree))]
        for row, tile in enumerate(sources):
            f.set(byte(column, BATCH * row), byte(tile, memory.now))
        f.set(entries, entries + INDEX)
        f.set(around, around + INDEX * degree)
    return f


def _slicer(module: Module, layer: int | None) -> Function:
    """From a row of the buffer to one bit of each state or, for None, whether it is 1."""
    f = module.function(I32, gives=I64)

    def bits(start: int) -> Value:
        vector = stored(f.parameters[0], start, V128)
        chosen = bytes_equal(vector, IN_EVERY_BYTE) if layer is None else vector << 7 - layer
        return typed(top_bits(chosen), I64) << start

    f.give(reduce(or_, map(bits, range(0, BATCH, VECTOR))))
    return f


def _scatter(module: Module, memory: GraphMemory, buffer: int, states: int) -> Function:
    f = module.function(I32, *[I64] * (states - 1).bit_length())
    entries, *layers = f.parameters
    for start in range(0, BATCH, VECTOR):
        parts = ((bits >> start).spread() & IN_EVERY_BYTE << n for n, bits in enumerate(layers))
        f.set(stored(buffer + start, 0, V128), reduce(or_, parts))
    for column in range(BATCH):
        f.set(byte(stored(entries, INDEX * column), memory.next), byte(buffer + column))
    return f

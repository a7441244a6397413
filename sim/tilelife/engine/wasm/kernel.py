"""A circuit as vector instructions: one generation of a buffer, two rows at a time.

Row r of the result is the next generation of row r + reach of the source. So a buffer loses its
spoilt rows as it goes, and every store is aligned.
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from typing import Protocol

from tilelife.circuits.gates import ALIVE, CONSTANT, SHIFT, Gate, Wire
from tilelife.engine.emitter import opcodes as op
from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, V128
from tilelife.engine.emitter.values import VECTOR, Value, stored, typed, unsigned
from tilelife.engine.lattice.circuit import Circuit

# In the order of gates.AND, OR, XOR and AND_NOT.
_OPERATIONS = [opcodes[V128] for opcodes in (op.AND, op.OR, op.XOR, op.ANDNOT)]
# Slots in one loop share their adders, but compete for registers and the instruction cache.
_GATES_IN_A_LOOP = 200


class PlaneCounts(Protocol):
    @property
    def slots(self) -> int: ...
    @property
    def layers(self) -> int: ...
    @property
    def planes(self) -> int: ...


class Buffers(Protocol):
    """`row` and `buffer_plane` are in bytes. A vector may hold more than two rows."""

    @property
    def layout(self) -> PlaneCounts: ...
    @property
    def reach(self) -> tuple[int, int]: ...
    @property
    def row(self) -> int: ...
    @property
    def buffer_plane(self) -> int: ...


def kernel(module: Module, circuit: Circuit, memory: Buffers) -> Function:
    """A function of the source, the destination, and how many bytes of each plane to make."""
    loops = [_loop(module, circuit, memory, *group) for group in _groups(circuit)]
    if len(loops) == 1 and circuit.states == 2:
        return loops[0]
    f = module.function(I32, I32, I32)
    source, _, size = f.parameters
    if circuit.states > 2:
        _mark_alive(f, memory, source, size + 2 * memory.reach[1] * memory.row)
    for loop in loops:
        f.do(loop(*f.parameters))
    return f


def _mark_alive(f: Function, memory: Buffers, source: Value, size: Value) -> None:
    layers, layer_bytes = memory.layout.layers, memory.layout.slots * memory.buffer_plane
    with (
        f.count(source, source + layer_bytes, memory.buffer_plane) as plane,
        f.count(plane, f.let(plane + size), VECTOR) as rows,
    ):
        low, *higher, alive = (stored(rows, n * layer_bytes, V128) for n in range(layers + 1))
        f.set(alive, low & ~reduce(or_, map(f.let, higher)))


def _groups(circuit: Circuit) -> Iterator[tuple[list[int], list[Wire]]]:
    """Some planes, and in order the gates that they need."""
    gates, slots = circuit.gates, circuit.slots
    planes: list[int] = []
    needed: set[Wire] = set()
    for slot in range(slots):
        planes += range(slot, len(circuit.outputs), slots)
        waiting = list(circuit.outputs[slot::slots])
        for wire in waiting:
            if wire not in needed:
                needed.add(wire)
                operation, a, b = gates[wire]
                if operation <= SHIFT:
                    waiting += (a, b) if operation < SHIFT else (a,)
        if len(needed) >= _GATES_IN_A_LOOP or slot == slots - 1:
            yield planes, sorted(needed)
            planes, needed = [], set()


def _loop(
    module: Module, circuit: Circuit, memory: Buffers, planes: list[int], wires: list[Wire]
) -> Function:
    f = module.function(I32, I32, I32)
    source, destination, end = f.parameters
    f.locals.append((len(wires), V128))
    results: dict[Wire, list[int]] = {}
    for plane in planes:
        results.setdefault(circuit.outputs[plane], []).append(plane)
    first_alive = memory.layout.planes if circuit.states > 2 else 0

    def read(gate: Gate) -> bytes:
        operation, a, b = gate
        if operation == CONSTANT:
            return typed(-a, V128).code
        plane = first_alive + a if operation == ALIVE else a
        return stored(
            source, plane * memory.buffer_plane + (memory.reach[1] + b) * memory.row, V128
        ).code

    # This runs for every gate of every new rule, so it joins bytes and makes no Values.
    code: list[bytes] = []
    fetch: dict[Wire, bytes] = {}
    unread: dict[Wire, bytes] = {}
    for variable, wire in enumerate(wires, len(f.parameters)):
        operation, a, b = gate = circuit.gates[wire]
        fetch[wire], put, keep = _variable(variable)
        if operation > SHIFT:
            # A load waits for its first use, to leave a register free until then.
            unread[wire] = read(gate) + keep
        else:
            code.append(unread.pop(a, b"") or fetch[a])
            if operation == SHIFT:
                code += (_shift(b), put)
            else:
                code += (unread.pop(b, b"") or fetch[b], _OPERATIONS[operation], put)
        if wire in results:
            for plane in results[wire]:
                place = stored(destination, plane * memory.buffer_plane, V128)
                code += (place.before, unread.pop(wire, b"") or fetch[wire], place.after)

    f.set(end, source + end)
    with f.repeat(source < end):
        f.code += b"".join(code)
        f.set(source, source + VECTOR)
        f.set(destination, destination + VECTOR)
    return f


@cache
def _variable(index: int) -> tuple[bytes, bytes, bytes]:
    number = unsigned(index)
    return op.LOCAL_GET + number, op.LOCAL_SET + number, op.LOCAL_TEE + number


@cache
def _shift(di: int) -> bytes:
    on_stack = Value(b"", V128)
    return (on_stack >> di if di > 0 else on_stack << -di).code

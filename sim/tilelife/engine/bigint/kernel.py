"""Runs a circuit on Python's integers, each of which holds a whole plane of a block."""

from collections.abc import Callable
from functools import reduce
from operator import and_, lshift, or_, rshift, xor

from tilelife.circuits.gates import ALIVE, AND_NOT, CONSTANT, SHIFT, STATE
from tilelife.engine.lattice.circuit import Circuit

Instruction = tuple[Callable[[int, int], int], int, int, int]
"""An operator, the register for its result and those of its operands."""


def _and_not(a: int, b: int) -> int:
    # `a & ~b` would go through negative numbers, which cost two more passes.
    return a ^ (a & b)


class BigIntKernel:
    """One generation of a block whose rows are `row_bits` apart. It spoils the outermost cells."""

    def __init__(self, circuit: Circuit, row_bits: int, rows: int) -> None:
        self.slots = circuit.slots
        planes = len(circuit.outputs)
        # The registers start with the planes, then state 1 of each slot.
        self.registers = [0] * (planes + self.slots)
        self.program: list[Instruction] = []

        last_use = {}
        for wire, (operation, a, b) in enumerate(circuit.gates):
            if operation <= SHIFT:
                last_use[a] = wire
            if operation < SHIFT:
                last_use[b] = wire
        for wire in circuit.outputs:
            last_use[wire] = len(circuit.gates)

        # Registers are used again as soon as they can be, which keeps the integers in the cache.
        held: list[int] = []
        temporary: set[int] = set()
        free: list[int] = []
        for wire, (operation, a, b) in enumerate(circuit.gates):
            if operation == CONSTANT:
                held.append(self._constant((a << row_bits * rows) - a))
            elif operation > SHIFT and b == 0:
                held.append(a if operation == STATE else planes + a)
            else:
                if operation > SHIFT:
                    operator, x, y = self._shift(a + planes * (operation == ALIVE), b * row_bits)
                elif operation == SHIFT:
                    operator, x, y = self._shift(held[a], b)
                else:
                    operator = _and_not if operation == AND_NOT else (and_, or_, xor)[operation]
                    x, y = held[a], held[b]
                read = {a, b} if operation < SHIFT else {a} if operation == SHIFT else set()
                free += (held[it] for it in read & temporary if last_use[it] == wire)
                held.append(free.pop() if free else self._constant(0))
                temporary.add(wire)
                self.program.append((operator, held[wire], x, y))
        self.outputs = [held[wire] for wire in circuit.outputs]

    def _constant(self, value: int) -> int:
        self.registers.append(value)
        return len(self.registers) - 1

    def _shift(self, register: int, bits: int) -> tuple[Callable[[int, int], int], int, int]:
        return rshift if bits > 0 else lshift, register, self._constant(abs(bits))

    def __call__(self, planes: list[int]) -> list[int]:
        alive = planes
        if len(planes) > self.slots:
            layers = (planes[slot :: self.slots] for slot in range(self.slots))
            alive = [_and_not(low, reduce(or_, higher)) for low, *higher in layers]
        registers = planes + alive + self.registers[len(planes) + self.slots :]
        for operator, result, a, b in self.program:
            registers[result] = operator(registers[a], registers[b])
        return [registers[output] for output in self.outputs]

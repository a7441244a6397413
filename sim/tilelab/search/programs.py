"""A two-state transition as a list of gates, for kernels that cannot look a count up."""

from collections.abc import Callable
from operator import and_, or_, xor

import numpy as np
from numpy.typing import NDArray

from tilelife.circuits.gates import AND_NOT, CONSTANT, OR
from tilelife.engine.lattice.circuit import lone_circuit
from tilelife.rules.any_rule import Transition

Bytes = NDArray[np.uint8]
# In the order of gates.AND, OR, XOR and AND_NOT.
_OPERATIONS: list[Callable[[Bytes, Bytes], Bytes]] = [and_, or_, xor, lambda a, b: a & ~b]


def program(transition: Transition, degree: int) -> NDArray[np.int64]:
    """A row for each gate, of which the last is the answer. Input 0 is the tile itself."""
    gates, (answer,) = lone_circuit(transition, degree, 2)
    return np.array([*gates, (OR, answer, answer)], np.int64)


def truth_table(transition: Transition, degree: int) -> Bytes:
    """Whether a tile lives, by whether it is alive plus twice a bit for each live neighbour."""
    rows = np.arange(2 << degree)
    inputs = [np.packbits(rows >> place & 1) for place in range(degree + 1)]
    wires: list[Bytes] = []
    for operation, a, b in program(transition, degree).tolist():
        if operation <= AND_NOT:
            wires.append(_OPERATIONS[operation](wires[a], wires[b]))
        else:
            wires.append(np.full_like(inputs[0], 255 * a) if operation == CONSTANT else inputs[a])
    return np.unpackbits(wires[-1])[: len(rows)]

"""Logic as clauses for a SAT solver. A literal is a variable's number, or minus that for not."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby, product

from tilelife.circuits.gates import ALIVE, AND, AND_NOT, CONSTANT, OR, STATE, XOR
from tilelife.engine.lattice.circuit import lone_circuit
from tilelife.rules.any_rule import Transition

TRUE, FALSE = 1, -1
# Counting in unary lets a solver deduce far more, but takes the square of the count in clauses.
_MOST_IN_UNARY = 24

State = tuple[int, ...]
"""A literal for each bit, the lowest first."""


class Clauses:
    """Constants are folded away, and a gate that is asked for twice is made once."""

    def __init__(self) -> None:
        self.listed: list[list[int]] = [[TRUE]]
        self._last = TRUE
        self.both, self.differ = cache(self._both), cache(self._differ)
        self._at_least = cache(self._counter)

    def variable(self) -> int:
        self._last += 1
        return self._last

    def one_of(self, *literals: int) -> None:
        if TRUE not in literals:
            self.listed.append([each for each in literals if each != FALSE] or [FALSE])

    def is_in(self, state: State, number: int) -> int:
        result = TRUE
        for weight, bit in enumerate(state):
            result = self.both(result, bit if number >> weight & 1 else -bit)
        return result

    def obey(
        self, law: Transition, states: int, own: State, around: Sequence[State], after: State
    ) -> None:
        """`after` is what the law makes of a tile and its neighbours."""
        if states == 2 and law.counted is not None and len(around) <= _MOST_IN_UNARY:
            self._obey_counts(law, own[0], [bit for (bit,) in around], after[0])
            return
        gates, outputs = lone_circuit(law, len(around), states)
        tiles = [own, *around]
        wires: list[int] = []
        for operation, a, b in gates:
            if operation == CONSTANT:
                wires.append(TRUE if a else FALSE)
            elif operation == ALIVE:
                wires.append(self.is_in(tiles[a], 1))
            elif operation == STATE:
                wires.append(tiles[a % len(tiles)][a // len(tiles)])
            elif operation == XOR:
                wires.append(self.differ(wires[a], wires[b]))
            else:
                x, y, z = {AND: (1, 1, 1), AND_NOT: (1, -1, 1), OR: (-1, -1, -1)}[operation]
                wires.append(z * self.both(x * wires[a], y * wires[b]))
        for output, bit in zip(outputs, after, strict=True):
            self.one_of(-wires[output], bit)
            self.one_of(wires[output], -bit)

    def _obey_counts(self, law: Transition, own: int, around: list[int], after: int) -> None:
        runs = _runs(law, len(around))
        most = max(least for _, least, _, _ in runs)
        live = tuple(sorted(bit for bit in around if bit != FALSE))
        at_least = [TRUE, *self._at_least(live, most), *[FALSE] * (len(around) + 1)]
        for state, least, beyond, lives in runs:
            other = FALSE if state is None else -own if state else own
            self.one_of(other, -at_least[least], at_least[beyond], after if lives else -after)

    def _counter(self, bits: tuple[int, ...], most: int) -> tuple[int, ...]:
        """Whether at least 1 of the bits is true, at least 2, and so on up to `most`."""
        if len(bits) <= 1 or not most:
            return bits[:most]
        halves = bits[: len(bits) // 2], bits[len(bits) // 2 :]
        left, right = ([TRUE, *self._at_least(half, most), FALSE] for half in halves)
        total = [TRUE, *(self.variable() for _ in bits[:most])]
        for a, b in product(range(len(left) - 1), range(len(right) - 1)):
            if 0 < a + b < len(total):
                self.one_of(-left[a], -right[b], total[a + b])
            if a + b + 1 < len(total):
                self.one_of(left[a + 1], right[b + 1], -total[a + b + 1])
        return tuple(total[1:])

    def _both(self, a: int, b: int) -> int:
        if FALSE in (a, b) or a == -b:
            return FALSE
        if TRUE in (a, b) or a == b:
            return b if a == TRUE else a
        out = self.variable()
        self.listed += [[-out, a], [-out, b], [out, -a, -b]]
        return out

    def _differ(self, a: int, b: int) -> int:
        if TRUE in (abs(a), abs(b)):
            return -a * b
        out = self.variable()
        self.listed += [[-out, a, b], [-out, -a, -b], [out, -a, b], [out, a, -b]]
        return out


@cache
def _runs(law: Transition, degree: int) -> list[tuple[int | None, int, int, int]]:
    """A tile's state (None for either), a range of counts, and the state that follows from them."""
    dead, live = (
        [law.next_state(own, [1] * n + [0] * (degree - n)) for n in range(degree + 1)]
        for own in (0, 1)
    )
    either = [a if a == b else -1 for a, b in zip(dead, live, strict=True)]
    runs = []
    for state, results in ((0, dead), (1, live), (None, either)):
        for result, group in groupby(range(degree + 1), results.__getitem__):
            counts = list(group)
            if result >= 0:
                runs.append((state, counts[0], counts[-1] + 1, result))
    return runs

"""A truth table as a short formula.

A table is an integer with one bit for each combination of the inputs. It is given as `ones` and
`zeros`; a row in neither can never occur, and the formula may make of it what it likes.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tilelife.circuits.gates import AND, AND_NOT, ONE, OR, XOR, ZERO, Gates, Wire

# With more inputs than this, trying every order of them takes longer than it saves.
_SEARCHED_INPUTS = 5
_INPUT, _CONSTANT = -1, -2


class Expression(NamedTuple):
    gates: int
    table: int
    operation: int
    which: int = 0
    parts: tuple["Expression", ...] = ()


def wire_up(gates: Gates, formula: Expression, inputs: Sequence[Wire]) -> Wire:
    """Build a formula from gates."""
    if formula.operation == _INPUT:
        return inputs[formula.which]
    if formula.operation == _CONSTANT:
        return formula.which
    a, b = formula.parts
    join = (gates.both, gates.either, gates.differ, gates.unless)[formula.operation]
    return join(wire_up(gates, a, inputs), wire_up(gates, b, inputs))


@lru_cache(maxsize=256)
def formula_for(ones: int, zeros: int, inputs: int) -> Expression:
    """A formula that is true on the rows in `ones` and false on those in `zeros`."""
    return _Search(inputs).best(ones, zeros, tuple(reversed(range(inputs))))


def _join(operation: int, a: Expression, b: Expression) -> Expression:
    x, y = a.table, b.table
    table = (x & y, x | y, x ^ y, x & ~y)[operation]
    return Expression(a.gates + b.gates + 1, table, operation, 0, (a, b))


class _Search:
    """Splits a table on one input at a time, and joins the halves by the cheapest gate."""

    def __init__(self, inputs: int) -> None:
        rows = range(1 << inputs)
        self.false = Expression(0, 0, _CONSTANT, ZERO)
        self.true = Expression(0, (1 << len(rows)) - 1, _CONSTANT, ONE)
        self.inputs = [
            Expression(0, sum(1 << row for row in rows if row >> index & 1), _INPUT, index)
            for index in range(inputs)
        ]
        self.thorough = inputs <= _SEARCHED_INPUTS
        self.known: dict[tuple[int, int], Expression] = {}

    def best(self, ones: int, zeros: int, free: tuple[int, ...]) -> Expression:
        if not ones:
            return self.false
        if not zeros:
            return self.true
        if (ones, zeros) not in self.known:
            choices = free if self.thorough else free[:1]
            self.known[ones, zeros] = min(
                (self.split(ones, zeros, index, free) for index in choices),
                key=lambda formula: formula.gates,
            )
        return self.known[ones, zeros]

    def halves(self, table: int, index: int) -> tuple[int, int]:
        """The table with an input held at 0, and at 1."""
        high = table & self.inputs[index].table
        low = table ^ high
        return low | low << (1 << index), high | high >> (1 << index)

    def split(self, ones: int, zeros: int, index: int, free: tuple[int, ...]) -> Expression:
        x = self.inputs[index]
        rest = tuple(other for other in free if other != index)
        ones0, ones1 = self.halves(ones, index)
        zeros0, zeros1 = self.halves(zeros, index)

        if not (ones0 | ones1) & (zeros0 | zeros1):
            return self.best(ones0 | ones1, zeros0 | zeros1, rest)
        if not ones0:
            return self.restrict(x, ones1, zeros1, rest)
        if not ones1:
            return _join(AND_NOT, self.best(ones0, zeros0, rest), x)
        if not zeros1:
            return _join(OR, x, self.best(ones0, zeros0, rest))
        if not (ones0 | zeros1) & (zeros0 | ones1):
            return _join(XOR, x, self.best(ones0 | zeros1, zeros0 | ones1, rest))

        # Take the formula for x = 0, and put right the rows that it gets wrong when x = 1.
        if not ones0 & zeros1:
            low = self.best(ones0, zeros0 | zeros1, rest)
            return _join(OR, low, self.restrict(x, ones1 & ~low.table, zeros1, rest))
        if not ones1 & zeros0:
            low = self.best(ones0 | ones1, zeros0, rest)
            return _join(AND_NOT, low, self.restrict(x, zeros1 & low.table, ones1, rest))
        low = self.best(ones0, zeros0, rest)
        wrong = ones1 & ~low.table | zeros1 & low.table
        return _join(XOR, low, self.restrict(x, wrong, (ones1 | zeros1) ^ wrong, rest))

    def restrict(self, x: Expression, ones: int, zeros: int, free: tuple[int, ...]) -> Expression:
        """A formula that is false unless x, and then follows the table."""
        if not zeros:
            return x
        plain = _join(AND, x, self.best(ones, zeros, free))
        if not self.thorough:
            return plain
        negated = _join(AND_NOT, x, self.best(zeros, ones, free))
        return negated if negated.gates < plain.gates else plain

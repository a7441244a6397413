"""Expressions as AND and XOR gates, with whatever they have in common worked out once.

A signal is known by its truth table: an integer whose bit r is its value when input k is bit k of
r. So tautologies vanish, and two spellings of one function share a gate.
"""

from collections import deque
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from tilelab.logic.expressions import BINDING, CONSTANTS, ExpressionError, postfix
from tilelife.errors import LimitError

MAX_INPUTS = 16
MAX_GATES = 200
MAX_OUTPUTS = 200

Truth = int


class LogicGate(NamedTuple):
    """Either operand may be the negation of an input or of an earlier gate."""

    is_xor: bool
    left: Truth
    right: Truth

    @property
    def truth(self) -> Truth:
        return self.left ^ self.right if self.is_xor else self.left & self.right


class LogicCircuit:
    """`inputs` are in order of appearance, and `gates` has just those that the outputs need."""

    def __init__(self, expressions: Sequence[str]) -> None:
        if not expressions:
            raise ExpressionError("Give at least one expression, such as 'a & ~b'.")
        if len(expressions) > MAX_OUTPUTS:
            raise LimitError(
                f"There are {len(expressions):,} expressions, and the limit is {MAX_OUTPUTS}."
            )
        programs = [
            postfix(text, f"Expression {number}" if len(expressions) > 1 else "The expression")
            for number, text in enumerate(expressions, 1)
        ]
        tokens = dict.fromkeys(token for program in programs for token in program)
        names = [token for token in tokens if token not in BINDING and token not in CONSTANTS]
        if len(names) > MAX_INPUTS:
            raise LimitError(f"There are {len(names):,} inputs, and the limit is {MAX_INPUTS}.")
        self.true: Truth = (1 << (1 << len(names))) - 1
        self.inputs: dict[str, Truth] = {
            name: self.true // ((1 << (1 << k)) + 1) << (1 << k) for k, name in enumerate(names)
        }
        self._makers: dict[Truth, LogicGate | None] = dict.fromkeys((0, *self.inputs.values()))
        self._written: dict[tuple[str, frozenset[int]], int] = {}
        self._halves = deque[LogicGate](maxlen=12)  # of the last three XORs
        self._values = [0, *self.inputs.values()]
        self.outputs = [self._read(program) for program in programs]
        self.gates: list[LogicGate] = []
        for output in self.outputs:
            self.gates += self.needed_for(output, self.gates)

    def negated(self, truth: Truth) -> Truth:
        return truth ^ self.true

    def plain(self, truth: Truth) -> Truth:
        """Of a signal and its negation, the one that is false when every input is."""
        return self.negated(truth) if truth & 1 else truth

    def needed_for(self, truth: Truth, made: Sequence[LogicGate] = ()) -> list[LogicGate]:
        """The gates behind a signal that are not yet made, each after its operands."""
        gate = self._makers[self.plain(truth)]
        if not gate or gate in made:
            return []
        left = self.needed_for(gate.left, made)
        return [*left, *self.needed_for(gate.right, [*made, *left]), gate]

    def _read(self, program: list[str]) -> Truth:
        """The stack holds twice an index into `_values`, plus 1 if that is negated."""
        places = {name: 2 * k for k, name in enumerate(self.inputs, 1)} | CONSTANTS
        stack: list[int] = []
        for token in program:
            if token == "~":
                stack[-1] ^= 1
            elif token in BINDING:
                right, left = stack.pop(), stack.pop()
                key = token, frozenset((left, right))
                if key not in self._written:
                    self._written[key] = 2 * len(self._values)
                    self._values.append(self._join(token, self._value(left), self._value(right)))
                stack.append(self._written[key])
            else:
                stack.append(places[token])
        return self._value(stack[0])

    def _value(self, place: int) -> Truth:
        return self._values[place // 2] ^ self.true * (place % 2)

    def _join(self, operator: str, left: Truth, right: Truth) -> Truth:
        if len(self._written) > MAX_GATES:
            raise LimitError(
                f"The expressions have more gates than the limit of {MAX_GATES}. Each & ^ or | is "
                "a gate, and a part that is written out again counts once."
            )
        flip = self.true * (operator == "|")
        gate = LogicGate(operator == "^", left ^ flip, right ^ flip)
        if self.plain(gate.truth) not in self._makers:
            for part in self._from_halves(gate):
                self._makers.setdefault(self.plain(part.truth), part)
            if gate.is_xor:
                ways = product((left, self.negated(left)), (right, self.negated(right)))
                self._halves.extend(LogicGate(False, *way) for way in ways)
        return gate.truth ^ flip

    def _from_halves(self, gate: LogicGate) -> list[LogicGate]:
        """An XOR makes an AND of its operands on the way, and a carry is the OR of two of those."""
        halves = {half.truth: half for half in self._halves}
        if not (gate.is_xor or {self.negated(gate.left), self.negated(gate.right)} <= set(halves)):
            wanted = gate.truth, self.negated(gate.truth)
            for one, other in combinations(halves, 2):
                if one | other in wanted:
                    nor = LogicGate(False, self.negated(one), self.negated(other))
                    return [halves[one], halves[other], nor]
        return [gate]

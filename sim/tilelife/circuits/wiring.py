"""What a rule builds a slot's circuit from: wires for its state and its neighbours' counts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from tilelife.circuits.gates import ALIVE, ONE, STATE, ZERO, Gates, Wire

Neighbours = tuple[tuple[int, int, int], ...]
Heap = defaultdict[int, list[Wire]]
"""Bits waiting to be added up, by the power of two that each stands for."""


def layers_for(states: int) -> int:
    return (states - 1).bit_length()


class Wiring:
    """Numbers are in binary, with the lowest bit first."""

    def __init__(
        self, gates: Gates, slot: int, slots: int, states: int, neighbours: Neighbours
    ) -> None:
        self.gates, self.neighbours = gates, neighbours
        self.layers = layers_for(states)
        self._slot, self._slots = slot, slots
        self.count = cache(self._count)

    def state(self) -> list[Wire]:
        return self._bits(self._slot, 0)

    def layer(self, layer: int, inverted: int = 0) -> "Wiring":
        """The tiles as if they had two states, read from one bit of theirs, perhaps inverted."""
        return _Layer(self, layer, ONE if inverted else ZERO)

    def state_of(self, neighbour: tuple[int, int, int]) -> list[Wire]:
        di, dj, slot = neighbour
        return [self.gates.shift(bit, di) for bit in self._bits(slot, dj)]

    def is_in(self, state: int) -> Wire:
        return self._is_in(state, self._slot, 0)

    def neighbour_is_in(self, state: int, place: int) -> Wire:
        di, dj, slot = self.neighbours[place]
        return self.gates.shift(self._is_in(state, slot, dj), di)

    def at_least(self, number: Sequence[Wire], least: int) -> Wire:
        result = ZERO if least >> len(number) else ONE
        for weight, bit in enumerate(number if result else ()):
            result = (self.gates.both if least >> weight & 1 else self.gates.either)(bit, result)
        return result

    def _bits(self, slot: int, dj: int) -> list[Wire]:
        if self.layers == 1:
            return [self.gates.gate(ALIVE, slot, dj)]
        return [self.gates.gate(STATE, n * self._slots + slot, dj) for n in range(self.layers)]

    def _is_in(self, state: int, slot: int, dj: int) -> Wire:
        gates, result = self.gates, ONE
        if state == 1 and self.layers > 1:
            return gates.gate(ALIVE, slot, dj)
        for weight, bit in enumerate(self._bits(slot, dj)):
            result = (gates.both if state >> weight & 1 else gates.unless)(result, bit)
        return result

    def _count(self, state: int) -> list[Wire]:
        return self.count_among(state, range(len(self.neighbours)))

    def count_among(self, state: int, places: Iterable[int]) -> list[Wire]:
        """How many of the neighbours at these places are in a state.

        Each column of cells is added before it is shifted, so equal columns share their adders.
        """
        gates, neighbours = self.gates, [self.neighbours[place] for place in places]
        columns: defaultdict[int, list[Wire]] = defaultdict(list)
        for di, dj, slot in sorted(neighbours):
            columns[di].append(self._is_in(state, slot, dj))

        total: Heap = defaultdict(list)
        for di, wires in columns.items():
            column: Heap = defaultdict(list)
            for wire in wires:
                _add(gates, column, 0, wire)
            for weight, bits in column.items():
                for wire in bits:
                    _add(gates, total, weight, gates.shift(wire, di))

        count = []
        for weight in range(len(neighbours).bit_length()):
            bits = total[weight]
            if len(bits) == 2:
                bit, carry = gates.half_adder(*bits)
                _add(gates, total, weight + 1, carry)
                count.append(bit)
            else:
                count.append(bits[0] if bits else ZERO)
        return count


class _Layer(Wiring):
    def __init__(self, whole: Wiring, layer: int, flip: Wire) -> None:
        super().__init__(whole.gates, whole._slot, whole._slots, 2, whole.neighbours)
        self._whole, self._layer, self._flip = whole, layer, flip

    def _bits(self, slot: int, dj: int) -> list[Wire]:
        return [self.gates.differ(self._whole._bits(slot, dj)[self._layer], self._flip)]


def _add(gates: Gates, heap: Heap, weight: int, wire: Wire) -> None:
    """Put a bit on the heap. Three bits of one weight become one, and a carry."""
    bits = heap[weight]
    if len(bits) < 2:
        bits.append(wire)
    else:
        total, carry = gates.full_adder(bits[0], bits[1], wire)
        bits[:] = [total]
        _add(gates, heap, weight + 1, carry)

"""Exact points: sums of roots of unity, each held in one Python integer.

A point is a + bζ + cζ² + dζ³ with whole coefficients. Writing a large number in place of ζ turns it
into an integer, and ζ's minimal polynomial into a modulus. Sums, turns and scalings are then
integer arithmetic, and two corners coincide exactly when their integers are equal.
"""

import cmath
from collections.abc import Sequence
from typing import NamedTuple

# Coefficients stay below half of this in every patch within the size limit. It is not a power
# of two, because points whose low bits agree would collide in dictionaries.
_BASE = 30_011
# The same for the largest supertile of an endless tiling.
_WIDE_BASE = 10**15 + 37


class CyclotomicRing:
    """The points reached by unit steps in `directions` evenly spaced directions."""

    def __init__(self, directions: int, polynomial: Sequence[int], base: int = _BASE) -> None:
        self.directions, self._polynomial, self._base = directions, polynomial, base
        self._modulus = sum(c * base**power for power, c in enumerate(polynomial))
        self._steps = [self.times(base**turn, 1) for turn in range(directions)]
        self._roots = [cmath.rect(1, cmath.tau * power / directions) for power in range(4)]

    def times(self, a: int, b: int) -> int:
        # The residue nearest zero, so that plain + and - need no reducing.
        half = self._modulus >> 1
        return (a * b + half) % self._modulus - half

    def step(self, turn: int) -> int:
        return self._steps[turn % self.directions]

    def turned(self, point: int, turn: int) -> int:
        return self.times(point, self.step(turn))

    def coefficients(self, point: int) -> list[int]:
        """Its a, b, c and d."""
        found, half = [], self._base // 2
        for _ in range(4):
            point, digit = divmod(point + half, self._base)
            found.append(digit - half)
        return found

    def locate(self, point: int) -> complex:
        place, base, half = 0j, self._base, self._base // 2
        for root in self._roots:
            point, digit = divmod(point + half, base)
            place += (digit - half) * root
        return place

    def wide(self) -> "CyclotomicRing":
        """The same points in longer integers, which reach much further."""
        return CyclotomicRing(self.directions, self._polynomial, _WIDE_BASE)

    def widened(self, point: int) -> int:
        """A point as the wide ring holds it."""
        return sum(c * _WIDE_BASE**power for power, c in enumerate(self.coefficients(point)))


TENTHS = CyclotomicRing(10, (1, -1, 1, -1, 1))
TWELFTHS = CyclotomicRing(12, (1, 0, -1, 0, 1))

# Which outline, by how many of the ring's directions it is turned, and where its origin goes.
Placement = tuple[int, int, int]


class Arrangement(NamedTuple):
    """Copies of a few anticlockwise outlines, which meet corner to corner."""

    ring: CyclotomicRing
    outlines: Sequence[Sequence[int]]
    placements: Sequence[Placement]

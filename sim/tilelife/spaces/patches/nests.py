"""Supertiles within supertiles, up to one so large that no pattern can reach its rim."""

import cmath
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from tilelife.spaces.patches.exact import CyclotomicRing, Placement
from tilelife.spaces.patches.geometry import middle_of

Part = tuple["Supertile", int, int]
"""A supertile, by how many of the ring's directions it is turned, and where its origin goes."""


class Placed(NamedTuple):
    """A part in the plane. `centre` has gathered rounding errors, so serves only for searching."""

    supertile: "Supertile"
    turn: int
    place: int
    centre: complex

    def parts(self) -> list["Placed"]:
        _, turn, place, centre = self
        return [
            Placed(part, own_turn, place + own_place, centre + own_centre)
            for part, own_turn, own_place, own_centre in self.supertile.turned(turn)
        ]


class Supertile:
    """It has `count` tiles, all within `radius` of `centre`, which is the mean of their centres."""

    shape: int | None = None
    """Set if it is one tile."""

    def __init__(self, ring: CyclotomicRing, parts: Iterable[Part]) -> None:
        self._ring = ring
        self.parts = [part for part in parts if part[0].count]
        self.count: int = sum(part.count for part, _, _ in self.parts)
        centres = [(part[0], self._centre_of(*part)) for part in self.parts]
        self.centre: complex = sum((z * part.count / self.count for part, z in centres), 0j)
        self.radius: float = max((abs(z - self.centre) + p.radius for p, z in centres), default=0)
        self._turned: dict[int, list[Placed]] = {}
        self._tiles: dict[int, list[Placement]] = {}

    def turned(self, turn: int) -> list[Placed]:
        """Its parts once it is turned, with their centres measured from its own."""
        if turn not in self._turned:
            ring, spin = self._ring, self.spin(turn)
            self._turned[turn] = [
                Placed(
                    part,
                    (own + turn) % ring.directions,
                    ring.turned(place, turn),
                    (self._centre_of(part, own, place) - self.centre) * spin,
                )
                for part, own, place in self.parts
            ]
        return self._turned[turn]

    def tiles(self, turn: int) -> list[Placement]:
        if self.shape is not None:
            return [(self.shape, turn, 0)]
        if turn not in self._tiles:
            self._tiles[turn] = [
                (shape, to, place + own)
                for part, own_turn, place, _ in self.turned(turn)
                for shape, to, own in part.tiles(own_turn)
            ]
        return self._tiles[turn]

    def spin(self, turn: int) -> complex:
        return cmath.rect(1, cmath.tau * turn / self._ring.directions)

    def _centre_of(self, part: "Supertile", turn: int, place: int) -> complex:
        return self._ring.locate(place) + part.centre * self.spin(turn)


class Nest:
    """The shapes of a tiling as supertiles of one tile each, and the root that they make up."""

    root: Supertile
    middle = 0j
    """The point of the root that is the origin of the plane."""

    def __init__(self, ring: CyclotomicRing, outlines: Sequence[Sequence[int]]) -> None:
        self.ring, self.outlines = ring, outlines
        self.levels: list[list[Supertile]] = []
        """Each sort of supertile, in one order, at each level from the lowest."""
        self.shapes = [Supertile(ring, ()) for _ in outlines]
        for shape, tile in enumerate(self.shapes):
            corners = list(map(ring.locate, outlines[shape]))
            tile.shape, tile.count, tile.centre = shape, 1, middle_of(corners)
            tile.radius = max(abs(corner - tile.centre) for corner in corners)

    def cluster(self, tiles: Iterable[Placement]) -> Supertile:
        parts = ((self.shapes[shape], turn, place) for shape, turn, place in tiles)
        return Supertile(self.ring, parts)

    def centre_on(self, chain: Sequence[Supertile]) -> None:
        """Each is a part of the next. The root is the last, laid so that the first lies unmoved."""
        ring, top = self.ring, chain[-1]
        inner = Placed(top, 0, 0, 0j)
        for _, wanted in pairwise(reversed(chain)):
            # Rounded, so that ties fall the same way on every machine.
            inner = min(
                (part for part in inner.parts() if part.supertile is wanted),
                key=lambda part: round(abs(part.centre) / part.supertile.radius, 3),
            )
        self.root = Supertile(ring, [(top, -inner.turn, ring.turned(-inner.place, -inner.turn))])
        self.middle = chain[0].centre

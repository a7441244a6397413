"""The situations of a kept certificate, and which of them a flying glider is in."""

import cmath
import json
from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files
from math import tau
from typing import NamedTuple

from tilelife.board import Board
from tilelife.errors import PatternError
from tilelife.spaces.endless.flat import EndlessPlane, Site
from tilelife.spaces.space import Cells
from tilesite.reading.options import Options

_FOLDER = files("tilelab") / "certificates"
# Far less than lies between two centres, and far more than rounding.
_NEAR = 1e-4


class ListedSituation(NamedTuple):
    """Its tiles are given by their places in the certificate's table. The live ones have states."""

    live: dict[int, int]
    empty: list[int]


class KeptCertificate(NamedTuple):
    tiling: str
    rule: str
    tiles: list[list[int]]
    situations: list[ListedSituation]


def certified_pattern(options: Options) -> str:
    """The option `pattern`, which must name a pattern of the library that has a certificate."""
    names = sorted(path.name.removesuffix(".json") for path in _FOLDER.iterdir())
    return options.choice("pattern", [name for name in names if "." not in name])


def kept_certificate(name: str) -> KeptCertificate:
    given = json.loads((_FOLDER / f"{name}.json").read_text("utf-8"))
    listed = [ListedSituation(dict(it["live"]), it["empty"]) for it in given["situations"]]
    return KeptCertificate(given["tiling"], given["rule"], given["tiles"], listed)


class Recogniser:
    """Finds a certificate's situations on the simulator's own endless tiling."""

    def __init__(self, certificate: KeptCertificate, board: Board) -> None:
        plane = board.tiling
        if not isinstance(plane, EndlessPlane):
            raise PatternError("A certificate is about an endless tiling.")
        self.plane, self._situations = plane, certificate.situations
        self._step = tau / (10 if plane.turns == 10 else 12)
        self.sites = [self._site(*tile) for tile in certificate.tiles]
        self._by_kinds: dict[object, list[int]] = defaultdict(list)
        for number, (live, _) in enumerate(self._situations):
            self._by_kinds[self._kinds((self.sites[k], n) for k, n in live.items())].append(number)

    def situation_of(self, cells: Cells) -> tuple[int, complex]:
        """The number of the first situation that fits, and where its origin lies."""
        live = [(self.plane.site(self.plane.checked(tile)), n) for tile, n in cells.items()]
        for number in self._by_kinds.get(self._kinds(live), []):
            situation = self._situations[number]
            states = situation.live | dict.fromkeys(situation.empty, 0)
            for site, _ in live:
                origin = site.centre - self.sites[min(situation.live)].centre
                if all(self._state(k, origin, cells) == n for k, n in states.items()):
                    return number, origin
        raise PatternError("The pattern is in none of its certificate's situations.")

    def _site(self, shape: int, turn: int, *place: int) -> Site:
        corner = sum(cmath.rect(n, power * self._step) for power, n in enumerate(place))
        angle = turn * self._step
        return Site(shape, angle, corner - self.plane.outlines[shape][0] * cmath.rect(1, angle))

    def _kinds(self, live: Iterable[tuple[Site, int]]) -> object:
        return tuple(sorted((site.shape, round(site.turn / self._step), n) for site, n in live))

    def _state(self, index: int, origin: complex, cells: Cells) -> int | None:
        """None if the plane has no such tile there."""
        shape, turn, centre = self.sites[index]
        if (tile := self.plane.tile_centred(origin + centre)) is None:
            return None
        found = self.plane.site(tile)
        apart = abs(found.turn - turn) + abs(found.centre - origin - centre)
        return cells.get(tile, 0) if found.shape == shape and apart < _NEAR else None

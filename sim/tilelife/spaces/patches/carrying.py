"""Carry a drawing to another level of its patch, onto tiles that lie in the same way."""

import cmath
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from tilelife.spaces.patches.geometry import carry

if TYPE_CHECKING:
    from tilelife.spaces.patches.model import Patch

NEAR_PROBES = 64
"""So many of the nearest tiles are compared one by one, and those beyond ever more sparsely."""

Motion = tuple[complex, complex]
"""The isometry z -> turn * z + shift."""


def counterparts(tiles: Collection[int], old: "Patch", new: "Patch") -> dict[int, int]:
    """Where each tile goes under one isometry. Those that have no place there are left out."""
    if not tiles:
        return {}
    return _in_disc(tiles, old, new) if old.hyperbolic else _in_plane(tiles, old, new)


def _in_disc(tiles: Collection[int], old: "Patch", new: "Patch") -> dict[int, int]:
    """A level only adds layers, so tiles keep their numbers, unless the middle has more room."""
    kept = {tile: tile for tile in tiles if tile < new.count}
    if len(kept) == len(tiles):
        return kept
    _, _, centres, turns = old.geometry
    sample = _thinned(sorted(tiles))

    def reach(hub: int) -> float:
        return max(abs(carry(centres[tile], -centres[hub])) for tile in sample)

    hub = min(sample, key=reach)
    while reach(nearer := min(old.corner[hub], key=reach)) < reach(hub):
        hub = nearer
    if hub == 0:
        return kept
    spin = cmath.rect(1, -turns[hub])
    places = {tile: carry(centres[tile], -centres[hub]) * spin for tile in tiles}
    found = {tile: new.tile_at((z.real, z.imag)) for tile, z in places.items()}
    return max(kept, {tile: to for tile, to in found.items() if to is not None}, key=len)


def _in_plane(tiles: Collection[int], old: "Patch", new: "Patch") -> dict[int, int]:
    """Of the copies of the drawing in the new patch, the one whose surroundings agree furthest."""
    centres = old.geometry.centres
    index = {_key(centre): tile for tile, centre in enumerate(new.geometry.centres)}

    def image(tile: int, motion: Motion) -> int | None:
        place = motion[0] * centres[tile] + motion[1]
        to = index.get(_key(place))
        if to is None or new.shapes[to] != old.shapes[tile]:
            return None
        return to if abs(new.geometry.centres[to] - place) < 1e-4 else None

    middle = sum(centres[tile] for tile in tiles) / len(tiles)
    anchor = min(tiles, key=lambda tile: abs(centres[tile] - middle))

    def outwards(among: Iterable[int]) -> list[int]:
        return _thinned(sorted(among, key=lambda tile: abs(centres[tile] - centres[anchor])))

    motions = _motions(anchor, old, new)
    for probe in outwards(tiles) + outwards(range(old.count)):
        motions = [motion for motion in motions if image(probe, motion) is not None] or motions
    if not motions:
        return {}
    best = min(motions, key=lambda m: (round(abs(m[0] * middle + m[1]), 6), abs(m[0] - 1)))
    return {tile: to for tile in tiles if (to := image(tile, best)) is not None}


def _motions(anchor: int, old: "Patch", new: "Patch") -> list[Motion]:
    """Every way to lay one tile on a tile of the new patch."""
    outlines, shapes, centres, turns = old.geometry
    outline = outlines[shapes[anchor]]
    # A rhomb fits both ways round.
    signs = (1, -1) if set(map(_key, outline)) == {_key(-corner) for corner in outline} else (1,)
    return [
        (spin := sign * cmath.rect(1, turn - turns[anchor]), centre - spin * centres[anchor])
        for shape, centre, turn in zip(
            new.shapes, new.geometry.centres, new.geometry.turns, strict=True
        )
        if shape == shapes[anchor]
        for sign in signs
    ]


def _thinned(tiles: list[int]) -> list[int]:
    kept, place = tiles[:NEAR_PROBES], NEAR_PROBES
    while place < len(tiles):
        kept.append(tiles[place])
        place += place // 16
    return kept


def _key(point: complex) -> tuple[int, int]:
    """No two centres share one. The offset keeps round coordinates off the boundaries."""
    return round(point.real * 16 + 0.137), round(point.imag * 16 + 0.137)

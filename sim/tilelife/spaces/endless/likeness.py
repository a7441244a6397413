"""Moves patterns on tilings that never repeat: to the nearest place where the tiles lie alike."""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tilelife.spaces.patches import carrying
from tilelife.spaces.patches.geometry import middle_of
from tilelife.spaces.patches.model import Patch
from tilelife.tilings.geometry import Cell

if TYPE_CHECKING:
    from tilelife.spaces.endless.flat import EndlessPlane

SEARCHED = 64
"""How far from where it was aimed a pattern may be put, in tiles."""

# So many of the tiles about a pattern are compared, which is plenty to tell places apart.
_MOST_SURROUNDINGS = 200
# A place where the surroundings differ too is taken if there is none better this near, in tiles.
_CHOOSY_WITHIN = 16

Corners = Sequence[complex]


class RigidMotion(NamedTuple):
    """A reflection in the x axis, perhaps; a turn about the origin; and then a shift."""

    spin: complex = 1
    flips: bool = False
    shift: complex = 0

    def __call__(self, point: complex) -> complex:
        return (point.conjugate() if self.flips else point) * self.spin + self.shift


class _Form(NamedTuple):
    """A tile, known only by where it lies."""

    centre: complex
    corners: Corners

    @classmethod
    def of(cls, corners: Corners, move: RigidMotion) -> "_Form":
        # Measured from a corner, since the area of a far polygon loses its digits.
        moved = [move(corner) for corner in corners]
        centre = middle_of([corner - moved[0] for corner in moved]) + moved[0]
        return cls(centre, [corner - centre for corner in moved])

    def is_like(self, corners: Corners, centre: complex) -> bool:
        return all(
            any(abs(theirs - centre - own) < 1e-3 for theirs in corners) for own in self.corners
        )


def settled(
    plane: "EndlessPlane", tiles: Collection[Cell], wish: RigidMotion
) -> tuple[RigidMotion, list[Cell]] | None:
    """The move like `wish`, but for the least further shift, that lays each tile on a tile."""
    some = list(tiles)[:_MOST_SURROUNDINGS]
    about = sorted({other for tile in some for other in plane.around(tile)}.difference(tiles))
    own, around = (
        [_Form.of(plane.corners(plane.site(tile)), wish) for tile in each]
        for each in (tiles, about[:_MOST_SURROUNDINGS])
    )
    found = _nearest(plane, own, around)
    return found and (wish._replace(shift=wish.shift + found[0]), found[1])


def onto_patch(plane: "EndlessPlane", tiles: Sequence[Cell], patch: Patch) -> dict[Cell, int]:
    """The tiles are compared with enough about them to tell places apart."""
    about = _square(plane, complex(*plane.centre(tiles[len(tiles) // 2])), 2 * _CHOOSY_WITHIN)
    near = list(dict.fromkeys([*tiles, *about]))
    found = carrying.counterparts(range(len(tiles)), plane.piece(near), patch)
    return {tiles[number]: to for number, to in found.items()}


def off_patch(plane: "EndlessPlane", tiles: Collection[int], patch: Patch) -> dict[int, Cell]:
    """To a copy of them near the origin."""
    near = _square(plane, 0, SEARCHED)
    found = carrying.counterparts(tiles, patch, plane.piece(near))
    return {tile: near[to] for tile, to in found.items()}


def _square(plane: "EndlessPlane", middle: complex, tiles_out: int) -> list[Cell]:
    x, y, reach = middle.real, middle.imag, tiles_out * plane.tile_size
    return plane.tiles_in((x - reach, y - reach, x + reach, y + reach))


def lies_in_middle(patch: Patch, plane: "EndlessPlane") -> bool:
    centres = patch.geometry.centres[:: patch.count // 20 + 1]
    found = map(plane.tile_centred, centres)
    return all(
        tile and abs(plane.site(tile).centre - centre) < 1e-3
        for tile, centre in zip(found, centres, strict=True)
    )


def _nearest(
    plane: "EndlessPlane", own: Sequence[_Form], around: Sequence[_Form]
) -> tuple[complex, list[Cell]] | None:
    """The least shift that fits `own`. Where `around` fits too, a pattern starts out alike."""
    fitting: dict[tuple[int, int, float], bool] = {}

    def laid(forms: Sequence[_Form], shift: complex, first: int) -> list[Cell] | None:
        tiles = []
        for number, form in enumerate(forms, first):
            if (tile := plane.tile_centred(form.centre + shift)) is None:
                return None
            site = plane.site(tile)
            if (key := (number, site.shape, site.turn)) not in fitting:
                fitting[key] = form.is_like(plane.corners(site), site.centre)
            if not fitting[key] or abs(site.centre - form.centre - shift) > 1e-3:
                return None
            tiles.append(tile)
        return tiles

    rough = None
    for shift in _shifts(plane, own[0].centre):
        if rough and abs(shift) > _CHOOSY_WITHIN * plane.tile_size:
            break
        if tiles := laid(own, shift, 0):
            if laid(around, shift, len(own)) is not None:
                return shift, tiles
            rough = rough or (shift, tiles)
    return rough


def _shifts(plane: "EndlessPlane", start: complex) -> Iterator[complex]:
    """From a point to the centres of the tiles about it, nearest first."""
    inner, outer, size = 0, 4, plane.tile_size
    while outer <= SEARCHED:
        shifts = (plane.site(tile).centre - start for tile in _square(plane, start, outer))
        yield from sorted((it for it in shifts if inner * size <= abs(it) < outer * size), key=abs)
        inner, outer = outer, 2 * outer

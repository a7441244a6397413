"""The glides of a tiling: the directions in which a board can be glued with a flip."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tilelife.errors import SurfaceError
from tilelife.messages import Message
from tilelife.sizes import TITLES, surface_name
from tilelife.spaces.surfaces.frame import BoardAxes
from tilelife.tilings import Tile, Tiling
from tilelife.tilings.geometry import Cell
from tilelife.tilings.symmetry import Isometry, allowed_surfaces, symmetries
from tilelife.user_input import plain

# In cells. Users type their own tilings to three decimals.
TOLERANCE = 0.004


@dataclass(frozen=True)
class Glide:
    """Reflect in an axis and slide along it: a symmetry, followed by a lattice step."""

    symmetry: Isometry
    step: Cell
    slide: float
    """How far it moves along the axis, in cells: 0 for a mirror, else 0.5."""
    axis: float
    """How far the axis lies from the origin, in cells across."""


@dataclass(frozen=True)
class Seam:
    """One direction in which the tiling has glides, with the rectangular lattice that fits it."""

    frame: BoardAxes
    glides: tuple[Glide, ...]

    @property
    def name(self) -> str:
        """The lattice step along the axis, such as "1,0". Links and files store this."""
        return "{},{}".format(*self.frame.along)

    @property
    def angle(self) -> float:
        """The direction of the axis in degrees, from 0 (horizontal) up to 180."""
        x, y = self.frame.vector(1, 0)
        return round(math.degrees(math.atan2(y, x)), 3) % 180

    @property
    def label(self) -> str:
        return {0: "horizontal", 90: "vertical"}.get(round(self.angle), f"at {self.angle:.0f}°")

    @property
    def whole(self) -> bool:
        """Whether a board can be a whole number of cells wide."""
        return any(glide.slide == 0 for glide in self.glides)

    @property
    def half(self) -> bool:
        """Whether a board can be a whole number and a half wide."""
        return any(glide.slide == 0.5 for glide in self.glides)

    def true_width(self, width: float) -> float:
        """The width that a board asked to be `width` cells wide will have."""
        if width % 1 and not self.half:
            raise SurfaceError(
                "the glides of {tiling!s} along seam {seam!s} move whole cells, so the width "
                "cannot be {width}; try {better}",
                self.frame.tiling.id,
                self.name,
                width,
                math.ceil(width),
            )
        return width if width % 1 or self.whole else width + 0.5

    def glide(self, width: float) -> Glide:
        return next(glide for glide in self.glides if glide.slide == width % 1)

    def carry(self, tile: Tile, width: float) -> Tile:
        """Where the glide that moves `width` cells takes a tile."""
        glide = self.glide(width)
        i, j, slot = glide.symmetry.apply(tile)
        (di, dj), (ai, aj), cells = glide.step, self.frame.along, int(width)
        return i + di + cells * ai, j + dj + cells * aj, slot


@lru_cache(maxsize=64)
def seams(tiling: Tiling) -> tuple[Seam, ...]:
    """Every direction with a glide. The first, nearest to horizontal, is the default."""
    glides: dict[BoardAxes, list[Glide]] = {}
    for frame, glide in sorted(_glides(tiling), key=lambda it: round(abs(it[1].axis), 4)):
        glides.setdefault(frame, []).append(glide)
    found = [Seam(frame, tuple(each)) for frame, each in glides.items()]
    return tuple(sorted(found, key=lambda seam: (min(seam.angle, 180 - seam.angle), seam.angle)))


def find_seam(tiling: Tiling, wanted: Seam | str | Sequence[int] | None) -> Seam:
    """The seam with this name, label or lattice step; for None, the default."""
    choices = seams(tiling)
    if not choices:
        raise SurfaceError(f"{tiling.id} is chiral, so it has no glide to cut a seam along")
    if wanted is None:
        return choices[0]
    if isinstance(wanted, Seam):
        wanted = wanted.name
    elif not isinstance(wanted, str) and isinstance(wanted, Iterable):
        wanted = list(map(plain, wanted))
    name = re.sub(r"[\s()\[\]]", "", str(wanted)).lower()
    for seam in choices:
        i, j = seam.frame.along
        if name in (seam.name, f"{-i},{-j}", seam.label):
            return seam
    offered = "; ".join(f'"{seam.name}" ({seam.label})' for seam in choices)
    raise SurfaceError(
        "{tiling!s} has no glide along {seam!r}; its seams are {seams!s}",
        tiling.id,
        wanted,
        offered,
    )


def why_impossible(tiling: Tiling, name: str) -> str | None:
    """Why the tiling cannot cover this surface, or None if it can."""
    name = surface_name(name)
    if name in allowed_surfaces(tiling):
        return None
    return Message(
        "{tiling!s} is chiral: no glide maps its tiles onto its tiles, so they would not meet "
        "across the flipped seam of a {surface}",
        tiling.id,
        TITLES[name],
    )


def _glides(tiling: Tiling) -> Iterator[tuple[BoardAxes, Glide]]:
    for symmetry in symmetries(tiling):
        if not symmetry.flips:
            continue
        frame = _axis_frame(tiling, symmetry)
        slide, height = frame.coordinates(symmetry.shift)
        # A centred lattice has a second point in each rectangle, and so a second glide.
        for centre in (0.0, 0.5)[: frame.index]:
            halves = round(2 * (slide + centre))
            if abs(2 * (slide + centre) - halves) > TOLERANCE:
                continue
            rows = -math.floor(height + centre + 0.5 - TOLERANCE)
            step = frame.step(centre - halves // 2, centre + rows)
            yield frame, Glide(symmetry, step, halves % 2 / 2, (height + centre + rows) / 2)


def _axis_frame(tiling: Tiling, symmetry: Isometry) -> BoardAxes:
    """The shortest lattice steps along a reflection's axis and at right angles to it."""
    (a, b), (c, d) = symmetry.matrix
    # A step plus its image lies along the axis; a step minus its image lies across it.
    along = _primitive((1 + a, c), (b, 1 + d))
    i, j = _primitive((1 - a, -c), (-b, 1 - d))
    right_handed = along[0] * j - along[1] * i > 0
    return BoardAxes(tiling, along, (i, j) if right_handed else (-i, -j))


def _primitive(first: Cell, second: Cell) -> Cell:
    i, j = first if any(first) else second
    divisor = math.gcd(i, j) * (1 if (i, j) > (0, 0) else -1)
    return i // divisor, j // divisor

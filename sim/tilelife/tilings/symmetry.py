"""A tiling's symmetries, found by mapping its polygons onto its polygons."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import dist, hypot
from typing import NamedTuple

from tilelife.sizes import FLIPPED, NAMES
from tilelife.tilings.geometry import (
    Basis,
    Point,
    Tile,
    cross,
    minus,
    moved,
    reduced,
    to_lattice,
    to_world,
)
from tilelife.tilings.lattice_points import LatticePoints
from tilelife.tilings.mesh import tolerance_of
from tilelife.tilings.unit_cell import UnitCell

Matrix = tuple[tuple[int, int], tuple[int, int]]

IDENTITY: Matrix = ((1, 0), (0, 1))


class Isometry(NamedTuple):
    """A symmetry, both as a map of tiles and as a map of the plane.

    `matrix` ((a, b), (c, d)) sends the lattice vector (i, j) to (a·i + b·j, c·i + d·j), and tile
    (0, 0, slot) goes to `images[slot]`. In the world, the x and y unit vectors go to `axes`, and
    the origin goes to `shift`.
    """

    matrix: Matrix
    images: tuple[Tile, ...]
    axes: Basis
    shift: Point

    @property
    def flips(self) -> bool:
        return cross(*self.matrix) < 0

    def apply(self, tile: Tile) -> Tile:
        i, j, slot = tile
        (a, b), (c, d) = self.matrix
        di, dj, image = self.images[slot]
        return a * i + b * j + di, c * i + d * j + dj, image

    def apply_point(self, point: Point) -> Point:
        x, y = to_world(self.axes, *point)
        return x + self.shift[0], y + self.shift[1]


@lru_cache(maxsize=64)
def symmetries(tiling: UnitCell) -> tuple[Isometry, ...]:
    """One symmetry from each coset of the lattice's translations, starting with the identity.

    Only those that keep the lattice are found, which is all of them when the cell is primitive.
    """
    matcher = _Matcher(tiling)
    probe = matcher.probes[0]

    def place(matrix: Matrix, target: int) -> tuple[Basis, Point]:
        axes = _in_world(matrix, tiling.basis)
        return axes, minus(tiling.centres[target], to_world(axes, *tiling.centres[probe]))

    # A coset is known by its matrix and by the slot that the probe goes to. Only generators are
    # found by geometry; the rest are their products.
    slots = tuple([(0, 0, slot) for slot in range(len(tiling.polygons))])
    found = {(IDENTITY, probe): Isometry(IDENTITY, slots, ((1.0, 0.0), (0.0, 1.0)), (0.0, 0.0))}
    generators = []
    for key in product(_lattice_symmetries(tiling.basis, matcher.tolerance), matcher.probes):
        if key in found or not (images := matcher.images(*place(*key))):
            continue
        generators.append(Isometry(key[0], images, *place(*key)))
        queue = list(found.values())
        for known in queue:
            for generator in generators:
                i, j, target = generator.apply(known.images[probe])
                matrix = _product(generator.matrix, known.matrix)
                if (matrix, target) not in found:
                    tiles = map(generator.apply, known.images)
                    images = tuple([(a - i, b - j, slot) for a, b, slot in tiles])
                    found[matrix, target] = Isometry(matrix, images, *place(matrix, target))
                    queue.append(found[matrix, target])
    return tuple(found[key] for key in sorted(found, key=lambda key: (key[0] != IDENTITY, key)))


def allowed_surfaces(tiling: UnitCell) -> tuple[str, ...]:
    """A flipped seam needs a glide, and a tiling with any flip has one."""
    flippable = any(symmetry.flips for symmetry in symmetries(tiling))
    return tuple(name for name in NAMES if flippable or name not in FLIPPED)


def primitive(tiling: UnitCell) -> UnitCell:
    """The same tiling on its smallest cell."""
    slides = [symmetry for symmetry in symmetries(tiling) if symmetry.matrix == IDENTITY]
    if len(slides) == 1:
        return tiling
    short = reduced(tiling.basis)
    vectors = [
        to_world(short, a - round(a) + i, b - round(b) + j)
        for a, b in (to_lattice(short, slide.shift) for slide in slides)
        for i, j in product((-1, 0, 1), repeat=2)
    ]
    _, first, *rest = sorted(vectors, key=lambda vector: hypot(*vector))
    cell_area = abs(cross(*short)) / len(slides)
    second = next(vector for vector in rest if cross(first, vector) > cell_area / 2)
    kept = [tiling.polygons[slot] for slot in sorted(set(least_images(slides)))]
    return UnitCell(tiling.id, (first, second), kept, name=tiling.name, k=tiling.k)


def least_images(group: Sequence[Isometry]) -> list[int]:
    """For each slot, the first slot of its orbit."""
    images = zip(*(symmetry.images for symmetry in group), strict=True)
    return [min([slot for _, _, slot in tiles]) for tiles in images]


def orbits(tiling: UnitCell) -> list[int]:
    """Each slot's kind, counted from 0. A symmetry takes a tile to any other of its kind."""
    firsts = least_images(symmetries(tiling))
    kinds = {slot: kind for kind, slot in enumerate(sorted(set(firsts)))}
    return [kinds[slot] for slot in firsts]


class _Matcher:
    def __init__(self, tiling: UnitCell) -> None:
        self.tiling = tiling
        self.tolerance = tolerance_of(tiling.polygons)
        self.centres = LatticePoints(tiling.basis, self.tolerance)
        for centre in tiling.centres:
            self.centres.add(centre)
        # A symmetry takes a tile to one of its own kind, and the rarest kind leaves fewest to try.
        kinds = list(zip(map(len, tiling.edge), map(len, tiling.corner), strict=True))
        counts = Counter(kinds)
        self.order = sorted(range(len(kinds)), key=lambda slot: counts[kinds[slot]])
        self.probes = [slot for slot in self.order if kinds[slot] == kinds[self.order[0]]]

    def images(self, axes: Basis, shift: Point) -> tuple[Tile, ...] | None:
        """Where each slot goes, if every polygon lands on a polygon."""
        images = {}
        for slot in self.order:
            x, y = to_world(axes, *self.tiling.centres[slot])
            image = self.centres.find((x + shift[0], y + shift[1]))
            if image is None:
                return None
            images[slot] = image
        if not all(self._lands(slot, axes, shift, image) for slot, image in images.items()):
            return None
        return tuple([images[slot] for slot in range(len(images))])

    def _lands(self, slot: int, axes: Basis, shift: Point, image: Tile) -> bool:
        target = self.tiling.polygon(image)
        corners = moved([to_world(axes, x, y) for x, y in self.tiling.polygons[slot]], shift)
        if len(corners) != len(target):
            return False
        if cross(*axes) < 0:
            corners = corners[::-1]
        gaps = [dist(corners[0], corner) for corner in target]
        start = gaps.index(min(gaps))
        return max(map(dist, corners, target[start:] + target[:start])) <= self.tolerance


def _lattice_symmetries(basis: Basis, tolerance: float) -> list[Matrix]:
    """The matrices that keep lengths."""
    short = reduced(basis)
    nearby = [to_world(short, i, j) for i, j in product((1, 0, -1), repeat=2)]
    firsts, seconds = ([v for v in nearby if abs(hypot(*v) - hypot(*s)) < tolerance] for s in short)
    matrices = []
    for image in product(firsts, seconds):
        if abs(dist(*image) - dist(*short)) < tolerance:
            (a, c), (b, d) = (
                to_lattice(basis, to_world((image[0], image[1]), *to_lattice(short, vector)))
                for vector in basis
            )
            matrices.append(((round(a), round(b)), (round(c), round(d))))
    return matrices


def _product(left: Matrix, right: Matrix) -> Matrix:
    (a, b), (c, d) = left
    (e, f), (g, h) = right
    return (a * e + b * g, a * f + b * h), (c * e + d * g, c * f + d * h)


def _in_world(matrix: Matrix, basis: Basis) -> Basis:
    (a, b), (c, d) = matrix
    image = to_world(basis, a, c), to_world(basis, b, d)
    return to_world(image, *to_lattice(basis, (1, 0))), to_world(image, *to_lattice(basis, (0, 1)))

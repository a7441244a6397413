"""What can be said about a tiling: its wallpaper group, its kinds of vertex, its degrees."""

from math import atan2, gcd
from typing import NamedTuple

from tilelife.tilings.geometry import Point, Tile, dot, minus, reduced, to_lattice, to_world
from tilelife.tilings.json_format import TilingFacts
from tilelife.tilings.names import least_turn
from tilelife.tilings.symmetry import Isometry, orbits, primitive, symmetries
from tilelife.tilings.unit_cell import UnitCell

# The 17 wallpaper groups: the crystallographers' name, and the orbifold's.
ORBIFOLDS = {
    "p1": "o",
    "pg": "××",
    "pm": "**",
    "cm": "*×",
    "p2": "2222",
    "pgg": "22×",
    "pmg": "22*",
    "pmm": "*2222",
    "cmm": "2*22",
    "p3": "333",
    "p31m": "3*3",
    "p3m1": "*333",
    "p4": "442",
    "p4g": "4*2",
    "p4m": "*442",
    "p6": "632",
    "p6m": "*632",
}


class WallpaperGroup(NamedTuple):
    name: str
    orbifold: str
    chiral: bool


def facts(tiling: UnitCell) -> TilingFacts:
    """The `facts` of a tiling's JSON."""
    group = wallpaper_group(tiling)
    by_edge, by_corner = degrees(tiling, "edge"), degrees(tiling, "corner")
    return {
        "group": group.name,
        "orbifold": group.orbifold,
        "chiral": group.chiral,
        "vertices": vertex_configurations(tiling),
        "shapes": [
            {"sides": n, "count": tiling.sides.count(n), "edge": by_edge[n], "corner": by_corner[n]}
            for n in by_edge
        ],
        "kinds": orbits(tiling),
        "focus": [round(coordinate, 4) + 0.0 for coordinate in focus(tiling)],
    }


def wallpaper_group(tiling: UnitCell) -> WallpaperGroup:
    tiling = primitive(tiling)
    flips = [symmetry for symmetry in symmetries(tiling) if symmetry.flips]
    turns = len({symmetry.matrix for symmetry in symmetries(tiling) if not symmetry.flips})
    mirrors = sum(map(_has_mirror, flips))
    if not flips:
        name = f"p{turns}"
    elif turns <= 2 and _spacing(flips[0]) == 1:
        name = "cm" if turns == 1 else "cmm"
    elif turns == 3:
        name = "p31m" if any(_along_shortest(tiling, flip) for flip in flips) else "p3m1"
    else:
        names = {1: {0: "pg", 1: "pm"}, 2: {0: "pgg", 1: "pmg", 2: "pmm"}, 4: {2: "p4g", 4: "p4m"}}
        name = "p6m" if turns == 6 else names[turns][mirrors]
    return WallpaperGroup(name, ORBIFOLDS[name], chiral=not flips)


def _spacing(flip: Isometry) -> int:
    """1 if mirrors and glides alternate, as on a centred lattice; 2 if all are of one sort."""
    (a, b), (c, d) = flip.matrix
    return gcd(a + 1, b, c, d + 1)


def _has_mirror(flip: Isometry) -> bool:
    """Whether some lattice translation cancels the slide that doing this flip twice amounts to."""
    i, j, _ = flip.apply(flip.apply((0, 0, 0)))
    return gcd(i, j) % _spacing(flip) == 0


def _along_shortest(tiling: UnitCell, flip: Isometry) -> bool:
    shortest = reduced(tiling.basis)[0]
    return dot(to_world(flip.axes, *shortest), shortest) > 0.99 * dot(shortest, shortest)


def vertex_configurations(tiling: UnitCell) -> list[str]:
    """The sides of the tiles round each kind of vertex. Different kinds may read the same."""
    tiling = primitive(tiling)
    figures = []
    seen: set[frozenset[Tile]] = set()
    for vertex, tiles in zip(tiling.mesh.vertices, tiling.mesh.tiles_at_vertices(), strict=True):
        if _at_origin(tiles) not in seen:
            seen.update(_at_origin(list(map(s.apply, tiles))) for s in symmetries(tiling))
            bearings = [(atan2(*minus(tiling.centre(tile), vertex)), tile[2]) for tile in tiles]
            figures.append(least_turn([tiling.sides[slot] for _, slot in sorted(bearings)]))
    return [".".join(map(str, figure)) for figure in sorted(figures)]


def _at_origin(tiles: list[Tile]) -> frozenset[Tile]:
    least_i, least_j, _ = min(tiles)
    return frozenset([(i - least_i, j - least_j, slot) for i, j, slot in tiles])


def degrees(tiling: UnitCell, neighbours: str) -> dict[int, list[int]]:
    """For each number of sides, the numbers of neighbours that such tiles have."""
    found: dict[int, set[int]] = {}
    for sides, tiles in zip(tiling.sides, tiling.adjacency(neighbours), strict=True):
        found.setdefault(sides, set()).add(len(tiles))
    return {sides: sorted(found[sides]) for sides in sorted(found)}


def focus(tiling: UnitCell) -> Point:
    """Where to centre a picture: on a rotation of the highest order, if there is one."""
    turn = max(
        (symmetry for symmetry in symmetries(tiling) if not symmetry.flips),
        key=lambda symmetry: _cosine(symmetry) if _cosine(symmetry) < 0.9 else -2,
    )
    if _cosine(turn) > 0.9:
        return tiling.centres[-1]
    (a, c), (b, d) = turn.axes
    return to_lattice(((1 - a, -c), (-b, 1 - d)), turn.shift)


def _cosine(turn: Isometry) -> float:
    return round(turn.axes[0][0], 3)

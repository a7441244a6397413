"""Puts each tile's neighbours in the order that a walk anticlockwise round the tile meets them."""

from cmath import phase, rect
from collections.abc import Sequence
from functools import cache, lru_cache
from math import dist, tau
from typing import TYPE_CHECKING, Generic, NamedTuple

from tilelife.errors import TilingError
from tilelife.rules.rings import Ring, RingKind, ring_from, turns
from tilelife.spaces.space import T
from tilelife.tilings import Point, Tile, Tiling
from tilelife.tilings.geometry import minus

if TYPE_CHECKING:
    from tilelife.spaces.endless.tiling import Endless
    from tilelife.spaces.graph import Graph
    from tilelife.spaces.patches.model import Patch

Contact = tuple[float, float, str]
"""Where a neighbour touches: the corner, how far round that corner, and e or c. They sort."""


class Rings(NamedTuple, Generic[T]):
    """For each slot of a tiling, or each tile of a graph."""

    tiles: Sequence[T]
    neighbours: Sequence[Sequence[T]]
    kinds: Sequence[RingKind]


def contact(own: Sequence[Point], other: Sequence[Point], tolerance: float = 1e-4) -> Contact:
    """For anticlockwise outlines that meet corner to corner."""
    shared = {
        here: there
        for here, corner in enumerate(own)
        for there, others in enumerate(other)
        if dist(corner, others) < tolerance
    }
    firsts = [here for here in shared if (here - 1) % len(own) not in shared]
    if len(firsts) != 1:
        raise TilingError(
            "Two of these tiles touch in more than one place, so a tile's neighbours have no "
            "order, and only rules that count them can run."
        )
    (first,) = firsts
    if len(shared) > 1:
        return first, tau, "e"
    back, out = own[first - 1], other[(shared[first] + 1) % len(other)]
    between = complex(*minus(out, own[first])) / complex(*minus(back, own[first]))
    return first, phase(between) % tau, "c"


@lru_cache(maxsize=8)
def tiling_rings(tiling: Tiling, neighbours: str) -> Rings[Tile]:
    """Of the places where a word could start, it starts at the first anticlockwise from east."""
    mesh = tiling.mesh

    @cache
    def outline(i: int, j: int, slot: int) -> list[Point]:
        return [mesh.position((a + i, b + j, vertex)) for a, b, vertex in mesh.outlines[slot]]

    ordered, kinds = [], []
    for slot, others in enumerate(tiling.adjacency(neighbours)):
        own, middle = outline(0, 0, slot), tiling.centres[slot]
        met = sorted((contact(own, outline(*it), mesh.tolerance), it) for it in others)
        ring, words = [other for _, other in met], turns("".join(where[2] for where, _ in met))
        word = max(words)
        angles = [(phase(complex(*minus(tiling.centre(it), middle))) + 1e-3) % tau for it in ring]
        _, start = min((angles[k], k) for k, turned in enumerate(words) if turned == word)
        ordered.append(tuple(ring[start:] + ring[:start]))
        kinds.append(RingKind.of(tiling.sides[slot], Ring(word)))
    return Rings([(0, 0, slot) for slot in range(len(kinds))], tuple(ordered), kinds)


@lru_cache(maxsize=2)
def graph_rings(graph: "Graph", neighbours: str) -> Rings[int]:
    """A graph's neighbours have no order, so those by edge come first."""
    ordered, kinds = [], []
    for tile, others in enumerate(graph.adjacency(neighbours)):
        by_edge = set(graph.edge[tile])
        ordered.append(sorted(others, key=by_edge.__contains__, reverse=True))
        word = "".join("e" if other in by_edge else "c" for other in ordered[-1])
        kinds.append(RingKind.of(graph.sides[tile], Ring(word, False)))
    return Rings(range(graph.count), ordered, kinds)


@lru_cache(maxsize=4)
def patch_rings(patch: "Patch", neighbours: str) -> Rings[int]:
    """Flat tiles lie against one another in few ways, so each way is worked out once.

    Regular hyperbolic tiles, and ribbons' crossings, are ordered by their centres' directions.
    """
    _, shapes, centres, angles = patch.geometry
    adjacency = patch.adjacency(neighbours)
    facing = [rect(1, angle) for angle in angles]
    is_open = set(patch.rim)
    if neighbours == "edge" and patch.touches:
        is_open = {tile for tile, _ in patch.open_sides()}
    # A way is known by where the neighbour's centre is, and a point ahead of it, from the tile.
    marks = [
        c + (0.37 + 0.11j * (1 + s)) * f for c, s, f in zip(centres, shapes, facing, strict=True)
    ]
    ways: dict[tuple[int, int, int, int, int], Contact] = {}

    def by_outline(tile: int) -> list[Contact]:
        found, centre, back, shape = [], centres[tile], 64 / facing[tile], shapes[tile]
        for other in adjacency[tile]:
            a, b = (centres[other] - centre) * back, (marks[other] - centre) * back
            way = shape, round(a.real), round(a.imag), round(b.real), round(b.imag)
            if way not in ways:
                ways[way] = contact(patch.polygon(tile), patch.polygon(other))
            found.append(ways[way])
        return found

    def by_direction(tile: int) -> list[Contact]:
        centre, by_edge = centres[tile], patch.edge[tile]
        bend, found = centre.conjugate() * patch.hyperbolic, []
        for other in adjacency[tile]:
            seen = (centres[other] - centre) / (1 - bend * centres[other]) / facing[tile]
            found.append((0.0, (phase(seen) + 1e-3) % tau, "ce"[other in by_edge]))
        return found

    contacts = by_outline if patch.touches and not patch.hyperbolic else by_direction
    ordered, kinds = [], []
    kind_of = cache(RingKind.of)
    for tile, others in enumerate(adjacency):
        met = sorted(zip(contacts(tile), others, strict=True))
        letters = "".join([where[2] for where, _ in met])
        ring, start = ring_from(letters, bool(met) and tile not in is_open)
        ordered.append(tuple([other for _, other in met[start:] + met[:start]]))
        kinds.append(kind_of(patch.sides[0], ring))
    return Rings(range(patch.count), ordered, kinds)


@lru_cache(maxsize=8)
def endless_rings(tiling: "Endless[T]", neighbours: str) -> Rings[T]:
    space = tiling.space()
    found = {space.ring_about(tile, neighbours)[0]: tile for tile in tiling.specimens(1)}
    tiles = list(found.values())
    return Rings(tiles, [space.ring_about(tile, neighbours)[1] for tile in tiles], list(found))

"""The kinds of vertex that a symbol is made of: vertex figures, divided by their symmetries."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from tilelife.tilings.names import vertex_configuration

# The octagon occurs only in 4.8.8, and other regular polygons in no tiling at all.
POLYGONS = (3, 4, 6, 12)


class VertexPiece(NamedTuple):
    """The flags at one kind of vertex, with s1 and s2 complete and s0 still to be glued."""

    sides: tuple[int, ...]
    s1: tuple[int, ...]
    s2: tuple[int, ...]


def vertex_figures() -> list[tuple[int, ...]]:
    """The ways to put the polygons round a point, up to turning and reflecting."""
    figures = {
        vertex_configuration(list(sides)): sides
        for count in range(3, 7)
        for sides in product(POLYGONS, repeat=count)
        if sum(180 - 360 // n for n in sides) == 360
    }
    return list(figures.values())


@cache
def pieces() -> list[list[VertexPiece]]:
    """Each piece, as the list of its different numberings: one for each flag to glue it by."""
    found = set()
    for figure in vertex_figures():
        whole = _undivided(figure)
        # Every subgroup of a dihedral group has two generators.
        for generators in product(_symmetries(whole), repeat=2):
            piece = _divided(whole, generators)
            flags = range(len(piece.sides))
            numberings = {VertexPiece(*renumbered_tables(piece, flag)) for flag in flags}
            found.add(tuple(sorted(numberings)))
    return [list(numberings) for numberings in sorted(found)]


def flags_from(start: int, involutions: Sequence[Sequence[int]]) -> dict[int, int]:
    """Number the flags in the order in which a breadth-first walk from `start` meets them."""
    numbers = {start: 0}
    queue = [start]
    for flag in queue:
        for involution in involutions:
            if involution[flag] not in numbers:
                numbers[involution[flag]] = len(queue)
                queue.append(involution[flag])
    return numbers


def renumbered_tables(tables: Sequence[Sequence[int]], start: int) -> list[tuple[int, ...]]:
    """Sides and involutions, in the numbering of `flags_from`."""
    sides, *involutions = tables
    numbers = flags_from(start, involutions)
    return [
        tuple([sides[flag] for flag in numbers]),
        *(tuple([numbers[involution[flag]] for flag in numbers]) for involution in involutions),
    ]


def _undivided(figure: tuple[int, ...]) -> VertexPiece:
    count = 2 * len(figure)
    return VertexPiece(
        tuple(figure[flag // 2] for flag in range(count)),
        tuple(flag ^ 1 for flag in range(count)),
        tuple((flag + (1 if flag % 2 else -1)) % count for flag in range(count)),
    )


def _symmetries(whole: VertexPiece) -> list[list[int]]:
    count = len(whole.sides)
    # Flag 0 goes to flag n by a rotation if n is even, and by a reflection if it is odd.
    maps = [[(n + (-1) ** n * flag) % count for flag in range(count)] for n in range(count)]
    return [images for images in maps if tuple(whole.sides[f] for f in images) == whole.sides]


def _divided(whole: VertexPiece, generators: Sequence[list[int]]) -> VertexPiece:
    least = [min(flags_from(flag, generators)) for flag in range(len(whole.sides))]
    kept = sorted(set(least))
    return VertexPiece(
        tuple(whole.sides[flag] for flag in kept),
        tuple(kept.index(least[whole.s1[flag]]) for flag in kept),
        tuple(kept.index(least[whole.s2[flag]]) for flag in kept),
    )

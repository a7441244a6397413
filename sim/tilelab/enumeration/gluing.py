"""The backtracking search, which glues pieces together by s0 until every polygon closes."""

from collections.abc import Iterator
from functools import cache

from tilelab.enumeration.pieces import VertexPiece, pieces
from tilelife.tilings.symbol import Symbol

UNGLUED = -1
# What two flags must have in common to be glued: the sides of the polygons on this side of the
# edge and on the other, and whether the edge lies along a mirror.
EdgeKind = tuple[int, int, bool]


class Partial:
    """A symbol with some of s0 missing.

    From each unglued flag, the walk round its polygon passes `corners[flag]` corners and stops at
    the unglued flag `ends[flag]`. A mirror turns the walk back, so it may end where it began.
    """

    __slots__ = ("corners", "ends", "first", "kinds", "s0", "s1", "s2", "sides", "spare")

    def __init__(self, first: int, spare: int) -> None:
        # Any piece of a symbol could be its first, so only later ones in the list need be added.
        self.first = first
        self.spare = spare
        self.sides: tuple[int, ...] = ()
        self.s1: tuple[int, ...] = ()
        self.s2: tuple[int, ...] = ()
        self.kinds: tuple[EdgeKind, ...] = ()
        self.s0: list[int] = []
        self.ends: list[int] = []
        self.corners: list[int] = []

    def copy(self) -> "Partial":
        twin = Partial(self.first, self.spare)
        twin.sides, twin.s1, twin.s2, twin.kinds = self.sides, self.s1, self.s2, self.kinds
        twin.s0, twin.ends, twin.corners = self.s0[:], self.ends[:], self.corners[:]
        return twin

    def add(self, piece: VertexPiece) -> None:
        s1, s2, kinds = _placed(piece, len(self.sides))
        self.spare -= 1
        self.sides += piece.sides
        self.s1 += s1
        self.s2 += s2
        self.kinds += kinds
        self.s0 += [UNGLUED] * len(s1)
        self.ends += s1
        self.corners += [1] * len(s1)

    def glue(self, a: int, b: int) -> bool:
        """Join two edges, on both their sides. False if some polygon can then never close."""
        across = self.s2[a]
        return self._join(a, b) and (across in (a, b) or self._join(across, self.s2[b]))

    def _join(self, a: int, b: int) -> bool:
        ends, corners = self.ends, self.corners
        self.s0[a], self.s0[b] = b, a
        end_a, end_b = ends[a], ends[b]
        if end_a == b:
            return self.sides[a] % corners[a] == 0
        length = corners[a] + corners[b]
        if end_a == a and end_b == b:
            return self.sides[a] % length == 0
        if end_a == a:
            end_a, length = end_b, length + corners[b]
        elif end_b == b:
            end_b, length = end_a, length + corners[a]
        ends[end_a], ends[end_b] = end_b, end_a
        corners[end_a] = corners[end_b] = length
        return length <= self.sides[a]

    def choices(self) -> Iterator["Partial"]:
        """Every way to glue the flag whose polygon is closest to closing."""
        sides, corners, kinds = self.sides, self.corners, self.kinds
        unglued = [flag for flag, partner in enumerate(self.s0) if partner == UNGLUED]
        flag = min(unglued, key=lambda flag: sides[flag] - corners[flag])
        room = sides[flag] - corners[flag]
        for other in unglued:
            if kinds[other] == kinds[flag] and (corners[other] <= room or other == self.ends[flag]):
                child = self.copy()
                if child.glue(flag, other):
                    yield child
        if self.spare and room:
            for piece in _fitting(kinds[flag], self.first):
                child = self.copy()
                child.add(piece)
                if child.glue(flag, len(sides)):
                    yield child

    @property
    def complete(self) -> bool:
        return UNGLUED not in self.s0


def beginnings(k: int, depth: int = 3) -> list[Partial]:
    """The search for symbols of at most k pieces, cut into independent parts."""
    parts = []
    for first, numberings in enumerate(pieces()):
        parts.append(Partial(first, k))
        parts[-1].add(numberings[0])
    for _ in range(depth):
        parts = [child for part in parts for child in ([part] if part.complete else part.choices())]
    return parts


def completions(part: Partial) -> Iterator[Symbol]:
    stack = [part]
    while stack:
        part = stack.pop()
        if part.complete:
            yield Symbol(part.sides, tuple(part.s0), part.s1, part.s2)
        else:
            stack += part.choices()


@cache
def _placed(
    piece: VertexPiece, offset: int
) -> tuple[tuple[int, ...], tuple[int, ...], tuple[EdgeKind, ...]]:
    return (
        tuple(flag + offset for flag in piece.s1),
        tuple(flag + offset for flag in piece.s2),
        tuple(_edge_kind(piece, flag) for flag in range(len(piece.sides))),
    )


@cache
def _fitting(kind: EdgeKind, first: int) -> list[VertexPiece]:
    later = [piece for numberings in pieces()[first:] for piece in numberings]
    return [piece for piece in later if _edge_kind(piece, 0) == kind]


def _edge_kind(piece: VertexPiece, flag: int) -> EdgeKind:
    across = piece.s2[flag]
    return piece.sides[flag], piece.sides[across], across == flag

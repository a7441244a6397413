"""A tiling with no lattice and no rim, whose tiles are made when they are asked for."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence, Sized
from typing import TYPE_CHECKING

from tilelife.errors import LimitError, PatternError, TilingError
from tilelife.in_notebook import Pictured
from tilelife.rules.rings import RingKind, ring_from
from tilelife.spaces.space import ENDLESS, Ground, Level, Space, T

if TYPE_CHECKING:
    from tilelife.spaces.patches.kinds import Kind
    from tilelife.spaces.rings import Rings

MAX_NEIGHBOURS = 2_000


class Endless(Pictured, Ground[T]):
    """All that is known of who touches whom follows from `across`."""

    level: Level = ENDLESS
    outlines: Sequence[Sequence[complex]]
    """Each shape's corners, anticlockwise about its centre. Side k leaves corner k."""
    cap: int
    """The most tiles that a board may hold at once: the live ones, and those about them."""

    def __init__(self, kind: "Kind") -> None:
        self.kind, self.id, self.name = kind, kind.id, kind.name
        self.hyperbolic = kind.q > 0
        self.sides: Sequence[int] = (kind.sides,)
        self._degrees: dict[tuple[str, int], list[int]] = {}

    def __repr__(self) -> str:
        return f"patch({self.id!r}, {ENDLESS!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.kind,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Endless) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    @abstractmethod
    def across(self, tile: T, side: int) -> tuple[T, int]:
        """The tile beyond a side, and which of its own sides that is."""

    @abstractmethod
    def checked(self, tile: object) -> T: ...

    @abstractmethod
    def middle(self, count: int) -> Sequence[T]:
        """The `count` tiles nearest the origin, nearest first."""

    @abstractmethod
    def meant(self, drawn: T) -> T:
        """The tile that a page means, which knows tiles only by where it has drawn them."""

    @abstractmethod
    def forget(self) -> None:
        """Drop the tiles made so far. They will be made again, alike, if they are asked for."""

    @abstractmethod
    def specimens(self, reach: int) -> Iterable[T]:
        """Tiles that between them have the numbers of neighbours that there are."""

    def drawn_around(self, drawn: T, neighbours: str, reach: int) -> list[T]:
        """A drawn tile's neighbours, by names that the page can draw."""
        return self.around(self.meant(drawn), neighbours, reach)

    def room(self, tiles: Collection[T]) -> int:
        """The cap, for tiles such as these."""
        return self.cap

    def contacts(self, tile: T) -> dict[T, bool]:
        """The tiles that touch this one, anticlockwise, and whether each shares an edge with it."""
        across, sides = self.across, len(self.outlines[0])
        beyond = [across(tile, side) for side in range(sides)]
        ring: dict[T, bool] = {}
        for (other, side), (following, _) in zip(beyond, beyond[1:] + beyond[:1], strict=True):
            ring[other] = True
            # On round the corner at the end of this side.
            while other != following:
                ring.setdefault(other, False)
                other, side = across(other, (side - 1) % sides)
        return ring

    def around(self, tile: T, neighbours: str = "corner", reach: int = 1) -> list[T]:
        """The tiles within `reach` steps, nearest first. Those that touch come anticlockwise."""
        if neighbours not in ("corner", "edge"):
            raise TilingError(f"Neighbours are by 'corner' or by 'edge', not {neighbours!r}.")
        if reach == 1 and neighbours == "corner":
            return list(self.contacts(tile))
        if reach == 1:
            sides = range(len(self.outlines[0]))
            return list(dict.fromkeys([self.across(tile, side)[0] for side in sides]))
        reached, frontier = {tile: None}, [tile]
        for _ in range(reach):
            known = len(reached)
            for inner in frontier:
                reached.update(dict.fromkeys(self.around(inner, neighbours)))
                if len(reached) > MAX_NEIGHBOURS + 1:
                    raise LimitError(
                        "At range {range} a tile of {tiling!s} has more than the limit of "
                        "{most:,} neighbours. Use a shorter range.",
                        reach,
                        self.id,
                        MAX_NEIGHBOURS,
                    )
            frontier = list(reached)[known:]
        return list(reached)[1:]

    def degrees(self, neighbours: str, reach: int) -> set[int]:
        """The numbers of neighbours. Past range 1 some may be missing, but never the largest."""
        return {len(self.around(tile, neighbours, reach)) for tile in self.specimens(reach)}

    def adjacency(self, neighbours: str, reach: int = 1) -> Sequence[Sized]:
        """A stand-in for each of the `degrees`."""
        if (neighbours, reach) not in self._degrees:
            self._degrees[neighbours, reach] = sorted(self.degrees(neighbours, reach))
        return list(map(range, self._degrees[neighbours, reach]))

    def space(self) -> "EndlessSpace[T]":
        return EndlessSpace(self)


class EndlessSpace(Space[T]):
    """Its cover is the tiling as a page draws it."""

    name = "plane"
    is_closed = False
    level = ENDLESS
    tiling: Endless[T]

    def __init__(self, tiling: Endless[T]) -> None:
        self.tiling = self.cover = self.endless = tiling
        self.is_curved = tiling.hyperbolic

    def checked(self, tile: object) -> T:
        return self.tiling.checked(tile)

    def tiles(self) -> list[T]:
        raise PatternError(f"{self.tiling.id} is endless, so its tiles cannot all be listed.")

    def neighbourhood(
        self, neighbours: str, reach: int, *, on_cover: bool = False
    ) -> Callable[[T], list[T]]:
        around = self.tiling.drawn_around if on_cover else self.tiling.around
        return lambda tile: around(tile, neighbours, reach)

    def sides_of(self, tile: T) -> int:
        return self.tiling.kind.sides

    def rings(self, neighbours: str) -> "Rings[T]":
        """A tile of each kind stands for all."""
        from tilelife.spaces.rings import endless_rings

        return endless_rings(self.tiling, neighbours)

    def ring_about(self, tile: T, neighbours: str) -> tuple[RingKind, list[T]]:
        touching = self.tiling.contacts(tile)
        around = [other for other, by_edge in touching.items() if by_edge or neighbours != "edge"]
        ring, start = ring_from("".join(["ce"[touching[other]] for other in around]))
        return RingKind.of(self.tiling.kind.sides, ring), around[start:] + around[:start]

    def project(self, cover_tile: T) -> T:
        return self.tiling.meant(cover_tile)

    def kinds(self, neighbours: str, reach: int = 1) -> list[tuple[int, int]]:
        sides = self.tiling.kind.sides
        return [(sides, len(each)) for each in self.tiling.adjacency(neighbours, reach)]

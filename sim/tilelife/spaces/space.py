"""What every space can say. Callers ask these questions, and never which kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence, Sized
from math import atan2, tau
from typing import TYPE_CHECKING, Final, Generic, Literal, Protocol, TypeVar, cast

from tilelife.errors import TilingError
from tilelife.sizes import Size
from tilelife.tilings.geometry import Cell, Point, Tile, minus

if TYPE_CHECKING:
    from tilelife.rules.rings import RingKind
    from tilelife.spaces.endless.flat import EndlessPlane
    from tilelife.spaces.endless.hyperbolic import HyperbolicPlane
    from tilelife.spaces.endless.tiling import Endless
    from tilelife.spaces.graph import Graph
    from tilelife.spaces.patches.model import Patch
    from tilelife.spaces.rings import Rings
    from tilelife.spaces.surfaces.gluing import Surface

ENDLESS: Final = "endless"
Level = int | Literal["endless"]

TileName = Tile | int | Cell | str
"""(i, j, slot) on a periodic tiling; an index on a patch or a graph; on an endless tiling, (x, y)
in the plane and a path in the hyperbolic plane."""
Cells = dict[TileName, int]
"""The state of each tile that is not in state 0."""

T = TypeVar("T", bound=TileName)


def means_endless(level: object) -> bool:
    return isinstance(level, str) and level.strip().lower() == ENDLESS


class Ground(Protocol[T]):
    """Tiles, before any gluing: a periodic tiling, a patch, or a graph, which has no geometry."""

    id: str
    name: str
    sides: Sequence[int]
    """For each slot of a periodic tiling, and otherwise for each tile."""

    @property
    def tile_size(self) -> float: ...
    def adjacency(self, neighbours: str, reach: int = 1) -> Sequence[Sized]: ...
    def polygon(self, tile: T) -> Sequence[Point]: ...
    def centre(self, tile: T) -> Point: ...
    def tile_at(self, point: Point) -> T | None: ...


class Space(ABC, Generic[T]):
    """The tiles of a board, and which are neighbours.

    Engines and pictures work on the `cover`, where a tile of a glued space lies many times over.
    """

    name: str
    tiling: Ground[T]
    cover: Ground[T]
    size: Size | None = None
    sheets = 1
    """How many tiles of the cover, within its periods, lie over each tile."""
    is_closed = True
    is_curved = False
    level: Level | None = None
    endless_plane: "EndlessPlane | None" = None
    """Its chunks, if it is an endless tiling of the flat plane."""
    endless_disc: "HyperbolicPlane | None" = None
    """Its symmetries and anchors, if it is an endless hyperbolic tiling."""

    @property
    def lattice(self) -> "Surface | None":
        """Its windows, translations and seams, if its tiles repeat."""
        return None

    @property
    def graph(self) -> "Graph | None":
        """Its lists of neighbours, if its tiles are numbered from 0."""
        return None

    @property
    def patch(self) -> "Patch | None":
        """Its shapes and its rim, if it is a finite piece of a tiling."""
        return None

    @property
    def endless(self) -> "Endless[T] | None":
        """What makes its tiles, if it has neither a lattice nor a rim."""
        return None

    def need_lattice(self, refusal: str = "That needs a periodic tiling.") -> "Surface":
        if not self.lattice:
            raise TilingError(refusal)
        return self.lattice

    @abstractmethod
    def checked(self, tile: object) -> T:
        """The tile that a user means. Raises PatternError if there is none."""

    @abstractmethod
    def tiles(self) -> list[T]:
        """Every tile of a closed space."""

    @abstractmethod
    def neighbourhood(
        self, neighbours: str, reach: int, *, on_cover: bool = False
    ) -> Callable[[T], list[T]]:
        """A function that gives a tile's neighbours."""

    @abstractmethod
    def sides_of(self, tile: T) -> int: ...

    def canonical(self, tile: T) -> T:
        """The one name of a tile: that of its copy in the fundamental domain."""
        return tile

    def lift(self, tile: T) -> tuple[T, ...]:
        """The tiles of the cover, within its periods, that lie over a tile."""
        return (self.canonical(tile),)

    def project(self, cover_tile: T) -> T:
        """The tile that lies under any tile of the cover, by its canonical name."""
        return self.canonical(cover_tile)

    def kinds(self, neighbours: str, reach: int = 1) -> list[tuple[int, int]]:
        """The sides and the number of neighbours of each of the cover's slots, or tiles."""
        degrees = map(len, self.cover.adjacency(neighbours, reach))
        return list(zip(self.cover.sides, degrees, strict=True))

    def ring(self, cover_tile: T, neighbours: str, reach: int = 1) -> list[T]:
        """A tile's neighbours on the cover, anticlockwise by their centres, ending at the top."""
        centre = self.cover.centre

        def clockwise(other: T) -> float:
            return (atan2(*minus(centre(other), centre(cover_tile))) + 1e-6) % tau

        around = self.neighbourhood(neighbours, reach, on_cover=True)(cover_tile)
        return sorted(around, key=clockwise)[::-1]

    def rings(self, neighbours: str) -> "Rings[T]":
        """For each of the cover's slots, or tiles: its neighbours in the ring's order, and kind."""
        from tilelife.spaces.rings import graph_rings, patch_rings, tiling_rings

        if self.lattice:
            return cast("Rings[T]", tiling_rings(self.lattice.cover, neighbours))
        if self.patch:
            return cast("Rings[T]", patch_rings(self.patch, neighbours))
        assert self.graph
        return cast("Rings[T]", graph_rings(self.graph, neighbours))

    def ring_about(self, tile: T, neighbours: str) -> "tuple[RingKind, list[T]]":
        """A tile's kind, and its neighbours as a walk anticlockwise round it meets them."""
        _, ordered, kinds = self.rings(neighbours)
        return kinds[cast(int, tile)], list(ordered[cast(int, tile)])

    def own(self, cells: Mapping[TileName, int]) -> Mapping[T, int]:
        """The cells of a board on this space, for code that knows how it names its tiles."""
        return cast(Mapping[T, int], cells)

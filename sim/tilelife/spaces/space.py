"""What every space can say. Callers ask these questions, and never which kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Sized
from math import atan2, tau
from typing import TYPE_CHECKING, Final, Generic, Literal, Protocol, TypeVar, cast

from tilelife.errors import TilingError
from tilelife.sizes import Size
from tilelife.tilings.geometry import Cell, Point, Tile, minus

if TYPE_CHECKING:
    from tilelife.rules.rings import RingKind
    from tilelife.spaces.endless.tiling import Endless
    from tilelife.spaces.graph import Graph
    from tilelife.spaces.patches.model import Patch
    from tilelife.spaces.rings import Rings
    from tilelife.spaces.surfaces.glides import Seam
    from tilelife.spaces.surfaces.gluing import Surface
    from tilelife.tilings import Tiling

ENDLESS: Final = "endless"
Level = int | Literal["endless"]

TileName = Tile | int | Cell | str
"""(i, j, slot) on a periodic tiling; an index on a patch or a graph; on an endless tiling, (x, y)
in the plane and a path in the hyperbolic plane."""
Cells = dict[TileName, int]
"""The state of each tile that is not in state 0."""

T = TypeVar("T", bound=TileName)
Value = TypeVar("Value")


def means_endless(level: object) -> bool:
    return isinstance(level, str) and level.strip().lower() == ENDLESS


class Ground(Protocol[T]):
    """Tiles, before any gluing: a periodic tiling, a patch, or a graph, which has no geometry."""

    id: str
    name: str
    sides: Sequence[int]
    """For each slot of a periodic tiling, and otherwise for each tile."""

    def __hash__(self) -> int: ...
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
    seam: "Seam | None" = None
    sheets = 1
    """How many tiles of the cover, within its periods, lie over each tile."""
    is_closed = True
    is_curved = False
    level: Level | None = None
    has_shapes = True
    is_periodic_plane = False
    """Whether it is all of a periodic tiling, so that a pattern can slide anywhere."""
    tiles_per_cell = 1
    own_tiling: "Tiling | None" = None
    """The user's own periodic tiling that it lies on, which an id alone would not find."""
    lattice: "Surface | None" = None
    """Its windows, translations and seams, if its tiles repeat."""
    graph: "Graph | None" = None
    """Its lists of neighbours, if its tiles are numbered from 0."""
    patch: "Patch | None" = None
    """Its shapes and its rim, if it is a finite piece of a tiling."""
    endless: "Endless[T] | None" = None
    """What makes its tiles, if it has neither a lattice nor a rim."""

    def need_lattice(self, refusal: str = "That needs a periodic tiling.") -> "Surface":
        raise TilingError(refusal)

    @property
    def tile_count(self) -> int | None:
        """How many tiles a closed board has; None if it is open."""
        return self.graph.count if self.graph else None

    @property
    def identity(self) -> object:
        """Equal for two spaces whose engines can take each other's snapshots."""
        return self.cover.id, self.name, self.size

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

    def foresees_kinds(self, reach: int) -> bool:
        """Whether `kinds` is sure to have every kind of tile at this range."""
        return True

    def ring(self, cover_tile: T, neighbours: str, reach: int = 1) -> list[T]:
        """A tile's neighbours on the cover, anticlockwise by their centres, ending at the top."""
        centre = self.cover.centre

        def clockwise(other: T) -> float:
            return (atan2(*minus(centre(other), centre(cover_tile))) + 1e-6) % tau

        around = self.neighbourhood(neighbours, reach, on_cover=True)(cover_tile)
        return sorted(around, key=clockwise)[::-1]

    @abstractmethod
    def rings(self, neighbours: str) -> "Rings[T]":
        """For each of the cover's slots, or tiles: its neighbours in the ring's order, and kind."""

    @abstractmethod
    def ring_about(self, tile: T, neighbours: str) -> "tuple[RingKind, list[T]]":
        """A tile's kind, and its neighbours as a walk anticlockwise round it meets them."""

    def columns(self, tile: T) -> Sequence[int | str]:
        """A tile as a row of a user's file has it."""
        return tile if isinstance(tile, tuple) else (tile,)

    def brought_near(self, tiles: Iterable[T], hub_of: Collection[T]) -> Mapping[T, T]:
        """Congruent tiles whose corners floats can tell apart. Those out of sight are left out."""
        return {tile: tile for tile in tiles}

    def counterparts(self, tiles: Collection[T], new: "Space[TileName]") -> Mapping[T, TileName]:
        """Where tiles go at another level. Those that have no place there are left out."""
        found = ((tile, new.tiling.tile_at(self.tiling.centre(tile))) for tile in tiles)
        return {tile: to for tile, to in found if to is not None}

    def taken_from(self, patch: "Patch", tiles: Collection[int]) -> Mapping[int, TileName]:
        """The same from the other side: where tiles of a patch of this tiling go here."""
        found = ((tile, self.tiling.tile_at(patch.centre(tile))) for tile in tiles)
        return {tile: to for tile, to in found if to is not None}

    def carried(self, drawings: Sequence[Mapping[T, int]], new: "Space[TileName]") -> list[Cells]:
        """On another space of this tiling. They move by one isometry, so a run stays one run."""
        to = self.counterparts(sorted(set().union(*drawings)), new)
        return [{to[t]: state for t, state in cells.items() if t in to} for cells in drawings]

    def own(self, cells: Mapping[TileName, Value]) -> Mapping[T, Value]:
        """The cells of a board on this space, for code that knows how it names its tiles."""
        return cast(Mapping[T, Value], cells)

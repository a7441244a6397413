"""What a board lies on: a periodic tiling, a patch or a graph. A new kind is entered here."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Protocol, TypeAlias, cast, runtime_checkable

from tilelife.errors import SurfaceError, TilingError
from tilelife.sizes import SizeLike
from tilelife.spaces.endless.tiling import Endless
from tilelife.spaces.graph import Graph
from tilelife.spaces.space import Ground, Space, TileName
from tilelife.spaces.surfaces.gluing import SeamLike, surface
from tilelife.tilings import Tiling
from tilelife.tilings.geometry import Cell
from tilelife.tilings.names import catalogue_id

AnyGround: TypeAlias = "Tiling | Graph | Endless[Cell] | Endless[str] | Ground[TileName]"


@runtime_checkable
class Network(Protocol):
    """As much of a NetworkX graph as a board needs."""

    @property
    def adj(self) -> Mapping[Hashable, Iterable[Hashable]]: ...
    @property
    def nodes(self) -> Mapping[Hashable, Mapping[str, object]]: ...
    def is_directed(self) -> bool: ...
    def __iter__(self) -> Iterator[Hashable]: ...


def names_a_patch(name: str | None) -> bool:
    # The catalogue is asked first, so that most pages never import the patches.
    if not name or catalogue_id(name):
        return False
    from tilelife.spaces.patches.kinds import is_patch_name

    return is_patch_name(name)


def space_on(
    ground: "AnyGround | Network",
    name: str | None = None,
    size: SizeLike = None,
    seam: SeamLike = None,
) -> Space[TileName]:
    """The space that a ground makes. Only a periodic tiling can be glued."""
    if isinstance(ground, Network):
        from tilelife.spaces.nodes import NodeGraph

        ground = NodeGraph(ground)
    if not isinstance(ground, Tiling | Graph | Endless):
        raise TilingError(
            f"a board lies on a tiling, a patch, its name, or a NetworkX graph, not {ground!r}"
        )
    if isinstance(ground, Tiling):
        space: object = surface(ground, name or "plane", size, seam)
    elif name in (None, "plane", "patch"):
        space = ground.space()
    else:
        raise SurfaceError(f"a patch has no lattice, so it cannot be made a {name}")
    # Each space takes only its own tiles, which `Space.checked` makes sure of.
    return cast(Space[TileName], space)

"""What a page is sent to draw a board by: its geometry once, and then frames."""

from typing import Literal, NotRequired, TypedDict

from tilelife.engine.interface import Window
from tilelife.spaces.surfaces.diagram import Diagram
from tilelife.tilings.geometry import Basis, Point, Polygon, Rect


class BoardFacts(TypedDict):
    """`colours` are a rule table's, light and dark, in place of the palette's of those names."""

    id: str
    name: str
    rule: str
    states: int
    colours: dict[str, tuple[str, str]]
    stateNames: list[str]
    tileSize: float
    tileCount: int | None


class PeriodicGeometry(BoardFacts):
    """Of the cover. `periods` is its size in cells, with None where it is open.

    `kindColours` gives each slot the polygon whose colour its kind borrows.
    """

    kind: Literal["periodic"]
    basis: Basis
    polygons: tuple[Polygon, ...]
    kindColours: list[int]
    periods: tuple[int | None, int | None]
    surface: Diagram


class PatchGeometry(BoardFacts):
    """A tile is its shape's outline, turned, and carried to its centre.

    A shape has an outline, a colour when dead, and the polygon whose colour it borrows. A tile has
    a byte in `shapes`, and 64-bit floats in `xs`, `ys` and `turns`. `openSides` is the rim, in
    32-bit integers: tile × corners + the corner that the side leaves.
    """

    kind: Literal["patch", "hyperbolic"]
    level: int
    count: int
    bounds: Rect
    outlines: list[list[Point]]
    deadColours: list[str]
    shapeColours: tuple[int, ...]
    shapes: bytes
    xs: bytes
    ys: bytes
    turns: bytes
    openSides: bytes


class EndlessGeometry(BoardFacts):
    """Shapes are as on a patch. Each of `chunks` is records of tiles.

    A flat tile's name is its centre times `perEdge`. A curved tiling has one chunk, which lies
    about any anchor, and its tiles are named anchor/name by `names`.
    """

    kind: Literal["endless"]
    curved: bool
    outlines: list[list[Point]]
    deadColours: list[str]
    shapeColours: tuple[int, ...]
    chunks: list[bytes]
    names: list[str]
    perEdge: int


Geometry = PeriodicGeometry | PatchGeometry | EndlessGeometry


class VisibleTiles(TypedDict):
    """Records: of the tile for each byte of `states`, of chunks, and of marked tiles.

    In the hyperbolic plane they are seen from `anchor`, which `shift` lays as the window's anchor
    saw it, if it did. `focus` is the middle of a pattern that is being chased.
    """

    live: bytes
    ground: NotRequired[bytes]
    anchor: NotRequired[str]
    shift: NotRequired[bytes]
    focus: NotRequired[Point]
    selected: NotRequired[bytes]
    held: NotRequired[bytes]


class CellWindow(TypedDict):
    """Cells of the cover. With `shrink` above 1 it asks for densities, not states.

    On an endless plane a cell is a unit square, and `shrink` leaves out the dead tiles. An endless
    disc is seen from `anchor`, or with `chase` from the live tile nearest to that.
    """

    i: int
    j: int
    width: int
    height: int
    shrink: int
    anchor: NotRequired[str]
    chase: NotRequired[bool]


class Digits(TypedDict):
    """A frame's counts, where either is too large for a page's numbers to hold exactly."""

    generation: str
    population: str


class Frame(TypedDict):
    """`states` is as `Board.view` or `density` gives it. `rim` is None where there is no rim."""

    generation: int
    population: int
    window: CellWindow | None
    states: bytes
    rim: bool | None
    visible: NotRequired[VisibleTiles]
    digits: NotRequired[Digits]


def cells_in(window: CellWindow) -> Window:
    return Window(window["i"], window["j"], window["width"], window["height"])

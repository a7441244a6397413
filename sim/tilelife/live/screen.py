"""What a page is sent to draw a board by: its geometry once, and then frames."""

from array import array
from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from tilelife.board import Board
from tilelife.engine.interface import Window
from tilelife.spaces.surfaces.diagram import Diagram
from tilelife.tilings.geometry import Basis, Point, Polygon, Rect

if TYPE_CHECKING:
    from tilelife.spaces.patches.model import Patch

Colouring = Literal["state", "shape", "age"]


class BoardFacts(TypedDict):
    """`colours` are a rule table's, light and dark, in place of the palette's of those names."""

    id: str
    name: str
    rule: str
    states: int
    colours: dict[str, tuple[str, str]]
    stateNames: list[str]
    tileSize: float


class PeriodicGeometry(BoardFacts):
    """Of the cover. `periods` is its size in cells, with None where it is open."""

    kind: Literal["periodic"]
    basis: Basis
    polygons: tuple[Polygon, ...]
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


class Answer(TypedDict):
    """`epoch` counts changes of geometry, so that a window is never read on the wrong one."""

    epoch: int
    frame: Frame
    geometry: Geometry | None


class Screen:
    def __init__(self, board: Board, *, cover: bool = False) -> None:
        self._epoch, self._known, self._cover = 0, (board.space, board.rule), cover

    def news(self, board: Board, epoch: int) -> tuple[int, Geometry | None]:
        """The present epoch, and its geometry for a page that is still at another."""
        if self._known != (board.space, board.rule):
            self._epoch, self._known = self._epoch + 1, (board.space, board.rule)
        return self._epoch, None if epoch == self._epoch else geometry_of(board, self._cover)


def cells_in(window: CellWindow) -> Window:
    return Window(window["i"], window["j"], window["width"], window["height"])


def meant(number: float) -> int:
    """JSON has only as many of a large number's digits as tell it from the next float."""
    return int(float(number))


def frame_of(board: Board, window: CellWindow | None) -> Frame:
    if board.space.endless:
        from tilelife.live import visible_tiles

        return visible_tiles.frame_of(board, window, board.cells())
    if window is None:
        states = b"" if board.space.lattice else board.view()
    else:
        cells, shrink = cells_in(window), window["shrink"]
        states = board.view(*cells) if shrink == 1 else board.density(*cells, shrink)
    frame: Frame = {
        "generation": board.generation,
        "population": board.population,
        "window": window,
        "states": states,
        "rim": board.field.rim_reached,
    }
    if max(board.generation, frame["population"]) >= 2**53:
        frame["digits"] = {"generation": str(board.generation), "population": str(board.population)}
    return frame


def geometry_of(board: Board, cover: bool = False) -> Geometry:
    """With `cover`, a flipped board shows as the one of twice the width on which it runs."""
    facts: BoardFacts = {
        "id": board.tiling.id,
        "name": board.tiling.name,
        "rule": str(board.rule),
        "states": board.rule.states,
        "colours": _colours(board),
        "stateNames": board.rule.state_names,
        "tileSize": board.tiling.tile_size,
    }
    if patch := board.space.patch:
        return _of_patch(patch, facts)
    if board.space.endless:
        from tilelife.live import visible_tiles

        return visible_tiles.geometry_of(board, facts)
    lattice = board.space.need_lattice()
    return {
        **facts,
        "kind": "periodic",
        "basis": lattice.cover.basis,
        "polygons": lattice.cover.polygons,
        "periods": lattice.periods,
        "surface": lattice.describe(cover=cover),
    }


def _of_patch(patch: "Patch", facts: BoardFacts) -> PatchGeometry:
    from tilelife.drawing.patches import SHAPE_COLOURS, dead_colours
    from tilelife.spaces.patches.geometry import points

    outlines, shapes, centres, turns = patch.geometry
    return {
        **facts,
        "kind": "hyperbolic" if patch.hyperbolic else "patch",
        "level": patch.level,
        "count": patch.count,
        "bounds": patch.bounds,
        "outlines": list(map(points, outlines)),
        "deadColours": dead_colours(patch.kind),
        "shapeColours": SHAPE_COLOURS,
        "shapes": shapes,
        "xs": bytes(array("d", [centre.real for centre in centres])),
        "ys": bytes(array("d", [centre.imag for centre in centres])),
        "turns": bytes(array("d", turns)),
        "openSides": bytes(array("i", patch.contacts.open_sides)),
    }


def _colours(board: Board) -> dict[str, tuple[str, str]]:
    if not (board.rule.table or board.rule.state_colours):
        return {}
    from tilelife.drawing.table_colours import table_colours

    return dict(table_colours(board.rule))

"""A `<life-board>` in a figure: its poster, and the settings that its script reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tilelife.board import Board
from tilelife.drawing.rects import middle_of
from tilelife.drawing.svg import Picture
from tilelife.drawing.views import view_of
from tilelife.live.blocks import outlines
from tilelife.live.neighbourhood import Neighbourhood, neighbourhood
from tilelife.live.session import Session, Showing
from tilelife.messages import Wording
from tilelife.scene import Fields, fragment_of
from tilelife.tilings.geometry import Rect
from tilesite.computing.context import Figure, Opening
from tilesite.computing.knobs import KNOBS, read_knobs
from tilesite.computing.recordings import Study, record
from tilesite.computing.scenes import SCENE_OPTIONS, need_ground, read_scene
from tilesite.computing.stepping import populations
from tilesite.computing.views import VIEW_OPTIONS, read_look, read_view
from tilesite.reading.options import Options

CONTROLS = ("play", "step", "reset", "soup", "clear", "tap", "explorer", "count")
MAX_BOARDS = 4
MAX_CURVE = 10_000

BOARD_OPTIONS = (
    *SCENE_OPTIONS,
    *VIEW_OPTIONS,
    "crop",
    "label",
    "controls",
    "tilings",
    "speed",
    "autoplay",
    "stop",
    "loop",
    "follow",
    "point",
    "show",
)
# For a figure that chooses its own view.
PLAYING_OPTIONS = *SCENE_OPTIONS, "colour", "controls", "speed", "autoplay", "stop", "loop"


@dataclass
class StagedBoard:
    """What the `life_board` macro of templates/board.html prints."""

    board: Board
    # The `Settings` of web/article/figure-board.ts.
    settings: dict[str, object]
    poster: str
    aspect: float
    label: str
    description: str
    controls: list[str]
    explorer: str | None
    fields: Fields
    view: Rect
    knobs: object
    summary: Wording | None
    curve: list[int]
    # What its counts are shown as shares of, if they are.
    tile_count: int | None


def stage_board(
    figure: Figure,
    options: Options | None = None,
    *,
    decorate: Callable[[Picture, Board], None] | None = None,
    showing: Showing = "surface",
    movable: bool = False,
    poster_width: float = 720,
    studies: Sequence[Study] = (),
    poster: Picture | None = None,
    records: bool = True,
) -> StagedBoard:
    """`decorate` adds to the poster, and `poster` takes its place and gives the view.

    The recording holds the answers to `studies`. Unless it `records`, it has only the start.
    """
    studies = list(studies)
    options = figure.options if options is None else options
    board, fields = read_scene(figure, options)
    need_ground(figure, board)
    figure.uses("board")
    look = read_look(options, board)
    view = poster.rect if poster else read_view(options, board, look["copies"])
    picture = poster or view_of(board).draw(Picture(view, poster_width), **look)

    point = options.choice("point", ("neighbours", "offsets")) if "point" in options else None
    focus = board.tiling.tile_at(middle_of(view)) if point else None
    summary = None
    if focus is not None:
        focus = board.space.lift(focus)[0] if board.space.sheets > 1 else focus
        around = neighbourhood(board, focus, point == "offsets")
        _draw_neighbourhood(picture, board, around, small=point == "offsets")
        summary = around["summary"]
        asked = {"tile": focus, "offsets": point == "offsets"}
        studies.append(Study("neighbourhood.neighbourhood", neighbourhood, asked))
    show = options.some_of("show", ("blocks", "curve", "density"), "")
    tiles = _tile_count(board, options) if "density" in show else None
    show += ["curve"] * bool(tiles and "stop" in options)
    if "blocks" in show:
        if not board.space.lattice:
            raise options.error("show", "Only a periodic tiling is kept in blocks.")
        showing = "blocks"
        blocks = [it["outline"] for it in outlines(Session(fields, showing, figure.resolver).board)]
        picture.polygons(blocks, "neighbour", "neighbour", line=1.5, opacity=0.16)
        studies.append(Study("blocks.outlines", outlines))
    if decorate:
        decorate(picture, board)

    usual = [name for name in CONTROLS if name != "clear" and (name != "soup" or "soup" in fields)]
    controls = options.some_of("controls", (*CONTROLS, *KNOBS, "none"), " ".join(usual))
    controls += ["count"] * bool(tiles)
    figure.openings.append(Opening(dict(options), fields, view, movable))
    stop = options.integer("stop", low=1) if "stop" in options or options.flag("loop") else None
    is_max = options.get("speed", "").lower() == "max"
    explorer = figure.page_url("explorer") if "explorer" in controls else None
    speed = None if is_max else options.decimal("speed", 10, 0.1, 10_000)
    follow, autoplay = options.flag("follow"), options.flag("autoplay")
    steps = stop - board.generation if stop and stop > board.generation else None
    recording = record(
        Session(fields, showing, figure.resolver),
        speed=speed,
        steps=steps if records and (autoplay or {"play", "step"} & set(controls)) else 0,
        view=view,
        follows=follow,
        studies=studies,
    )
    return StagedBoard(
        board,
        settings={
            **look,
            "fields": fields,
            "showing": showing,
            "view": [round(side, 4) for side in view],
            "recording": recording and figure.asset(f"{figure.name}-recording.json", recording),
            "speed": speed,
            "autoplay": autoplay,
            "stop": stop,
            "loop": options.flag("loop"),
            "follow": follow,
            "tap": "tap" in controls,
            "crop": options.decimal("crop", 1, 0.2, picture.width / picture.height)
            if "crop" in options
            else None,
            "point": point,
            "focus": focus,
            "show": show,
            **({"tileCount": tiles} if tiles else {}),
        },
        poster=figure.asset(f"{figure.name}.svg", picture.svg()),
        aspect=round(picture.width / picture.height, 4),
        label=options.get("label", ""),
        description=figure.description,
        controls=controls,
        explorer=explorer and f"{explorer}#{fragment_of(fields)}",
        fields=fields,
        view=view,
        knobs=read_knobs(figure, options, board, controls),
        summary=summary,
        curve=_curve(figure, board, options) if "curve" in show else [],
        tile_count=tiles,
    )


def side_by_side(options: Options, most: int = MAX_BOARDS) -> list[Options]:
    """The options of each board, where a value such as `plane | torus` gives one to each."""
    split = {name: value.split("|") for name, value in options.items() if "|" in value}
    split.pop("alt", None)
    count = max(map(len, split.values()), default=1)
    for name, values in split.items():
        if len(values) > most:
            raise options.error(name, f"A figure holds at most {most} boards.")
        if len(values) != count:
            message = f"{name} has {len(values)} values for {count} boards. Give one, or {count}."
            raise options.error(name, message)
    return [
        options.with_values({name: values[index].strip() for name, values in split.items()})
        for index in range(count)
    ]


def width_of_each(boards: int) -> float:
    """In pixels, for each of so many boards side by side."""
    return 720 if boards == 1 else 1040 / boards


def _draw_neighbourhood(picture: Picture, board: Board, around: Neighbourhood, small: bool) -> None:
    """Mark a tile and its neighbours."""
    ground = board.space.cover
    for other in around["neighbours"]:
        opacity = 0.2 if other["by_corner"] else 0.55
        polygon = ground.polygon(other["tile"])
        picture.polygons([polygon], "neighbour", "neighbour", line=1.5, opacity=opacity)
    picture.polygons([ground.polygon(around["tile"])], "focus", "focus", line=1.5, opacity=0.85)
    size = min(18, picture.scale * (0.16 if small else 0.34))
    for other in around["neighbours"]:
        picture.text(ground.centre(other["tile"]), other["label"], size=size)


def _tile_count(board: Board, options: Options) -> int:
    if not (count := board.space.tile_count):
        message = "Only a closed board has a density. Give it surface: torus, or use a patch."
        raise options.error("show", message)
    return count


def _curve(figure: Figure, board: Board, options: Options) -> list[int]:
    stop = options.integer("stop", low=1, high=MAX_CURVE)
    start = board.snapshot()
    with options.at("stop"):
        curve = [board.population, *populations(board, stop - board.generation, figure.subject)]
    board.restore(start)
    return curve

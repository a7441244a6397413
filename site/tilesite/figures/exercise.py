"""A board on which the reader makes something, and the simulator says whether they have."""

import math
import re

from tilelife.board import Board
from tilelife.drawing.rects import middle_of, rect_about
from tilelife.drawing.svg import Picture
from tilelife.drawing.views import view_of
from tilelife.live.lesson import Goal, Trial, Verdict
from tilelife.scene import Fields
from tilelife.tilings.geometry import Rect
from tilesite.computing.boards import StagedBoard, stage_board
from tilesite.computing.context import Figure
from tilesite.computing.scenes import read_scene
from tilesite.computing.views import COLOURS
from tilesite.reading.options import Options
from tilesite.toolchain import cache
from tilesite.toolchain.language import english, phrase

SHARED = "tiling level rule surface size seam neighbours reading pattern rle"
SHARED += " aspect crop span centre colour speed"
OPTIONS = *SHARED.split(), "goal", "period", "generations", "tiles", "solution", "reveal"
MAX_PERIOD = 1_000
MAX_GENERATIONS = 5_000
TILES_ACROSS = 16


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    goal = _read_goal(options)
    opening, _ = read_scene(figure)
    usual = {"aspect": "1.8", "controls": "play step reset clear tap count", "speed": "6"}
    if not opening.population and opening.space.is_periodic_plane:
        usual["span"] = str(TILES_ACROSS * opening.tiling.tile_size)
    if "aspect" not in options and not opening.size:
        usual["crop"] = "1.1"
    staged = stage_board(figure, options.with_values(usual | dict(options)))
    fields = staged.fields
    if _verdict(figure, fields, goal)["solved"]:
        raise options.error("goal", "The board meets this goal before the reader has touched it.")
    figure.needs.entries.add("styles/details")
    solution, rect = _prove(figure, staged, goal)
    picture = _picture(figure, staged, solution, rect)
    if isinstance(crop := staged.settings["crop"], int | float) and crop:
        staged.settings["crop"] = max(crop, _least_crop(staged, rect))
    return {
        "staged": staged,
        "goal": goal,
        "wanted": _wanted(goal),
        # A success is forgotten when the task changes.
        "key": f"{figure.name} {cache.digest(goal, fields)[:8]}",
        "solution": options.flag("reveal", True) and figure.asset("solution.svg", picture.svg()),
        "picture": picture,
        "spelled": _spelled(solution),
    }


def _read_goal(options: Options) -> Goal:
    kind = options.choice("goal", ("still-life", "oscillator", "ship", "spaceship", "lasts"))
    goal: Goal = {"kind": "still life", "period": None, "generations": 0, "fewest": 1, "most": None}
    if kind == "lasts":
        goal["kind"] = "lasts"
        goal["generations"] = options.integer("generations", low=1, high=MAX_GENERATIONS)
    elif "generations" in options:
        raise options.error("generations", "generations goes with goal: lasts.")
    if kind in ("oscillator", "ship", "spaceship"):
        goal["kind"] = "oscillator" if kind == "oscillator" else "spaceship"
        goal["period"] = options.integer("period", 0, low=1, high=MAX_PERIOD) or None
    elif "period" in options:
        raise options.error("period", "Only an oscillator or a ship has a period.")
    if "tiles" in options:
        found = re.fullmatch(r"(?:(\d{1,6})\s*(?:to|[-–])\s*)?(\d{1,6})", options["tiles"])
        if not found or not 1 <= int(found[1] or 1) <= int(found[2]):
            raise options.error("tiles", "tiles is the most allowed, as 6, or a range, as 5 to 6.")
        goal["fewest"], goal["most"] = int(found[1] or 1), int(found[2])
    return goal


def _verdict(figure: Figure, fields: Fields, goal: Goal) -> Verdict:
    trial = Trial(fields, goal, figure.resolver)
    while not (verdict := trial.advance(1)):
        pass
    return verdict


def _prove(figure: Figure, staged: StagedBoard, goal: Goal) -> tuple[Board, Rect]:
    """That the author's solution works on the reader's board, and can be drawn there."""
    options, typed = figure.options, figure.options.text("solution")
    board, fields = _solution(figure, staged, typed)
    verdict = _verdict(figure, fields, goal)
    if not verdict["solved"]:
        what = " ".join(map(english, verdict["sentences"]))
        raise options.error("solution", f"This solution does not meet the goal. {what}")
    if set(board.cells().values()) != {1}:
        raise options.error("solution", "A reader can draw only in state 1. Use no other here.")
    left, bottom, right, top = rect = view_of(board).extent() or staged.view
    width, height = staged.view[2] - staged.view[0], staged.view[3] - staged.view[1]
    if right - left > width or top - bottom > height:
        raise options.error("span", "The solution does not fit in the view. Widen the span.")
    return board, rect


def _least_crop(staged: StagedBoard, solution: Rect) -> float:
    """The narrowest aspect that shows the start, and room to make the solution on either side."""
    left, bottom, right, top = staged.view
    middle, wanted = (left + right) / 2, solution[2] - solution[0]
    half = wanted / 2
    if start := view_of(staged.board).extent():
        growth = max(0, wanted - (start[2] - start[0]))
        half = max(middle - start[0], start[2] - middle) + growth
    width = 2 * (half + staged.board.tiling.tile_size)
    return min(staged.aspect, round(width / (top - bottom), 4))


def _spelled(board: Board) -> str:
    """Its live tiles in words, as web/board/voice.ts lists them, but from its own top left."""
    centres = [board.tiling.centre(tile) for tile in board.cells()]
    left, top = min(x for x, _ in centres), max(y for _, y in centres)
    side = board.tiling.tile_size
    rows: dict[int, list[str]] = {}
    for x, y in sorted(centres):
        row, column = (math.floor(length / side + 1.5) for length in (top - y, x - left))
        rows.setdefault(row, []).append(str(column))
    lines = [
        phrase("Row {row}: {columns}.", row=row, columns=", ".join(rows[row]))
        for row in sorted(rows)
    ]
    return " ".join([phrase("The columns of the live tiles."), *lines])


def _picture(figure: Figure, staged: StagedBoard, board: Board, rect: Rect) -> Picture:
    left, bottom, right, top = rect
    options, width = figure.options, staged.view[2] - staged.view[0]
    margin = 3 * board.tiling.tile_size
    view = rect_about(middle_of(rect), right - left + margin, top - bottom + margin)
    pixels = min(560, 480 * (view[2] - view[0]) / width)
    colour = options.choice("colour", COLOURS, "state")
    return view_of(board).draw(Picture(view, pixels), colour=colour)


def _solution(figure: Figure, staged: StagedBoard, typed: str) -> tuple[Board, Fields]:
    start = {"rle" if re.search(r"[!$\n]", typed) else "pattern": typed}
    board = staged.board
    scene = {name: value for name, value in staged.fields.items() if name != "rle"}
    scene |= {"rule": str(board.rule), "neighbours": board.neighbours, "reading": board.reading}
    if board.space.lattice:
        scene["surface"] = board.surface
    # Whatever is wrong with this scene is wrong with the solution.
    place = Options(figure.options.error("solution", "").place)
    inner = figure.figure(place.with_values(scene | start), "", "")
    with inner.options.at():
        return read_scene(inner)


def _wanted(goal: Goal) -> list[str]:
    period, fewest, most = goal["period"], goal["fewest"], goal["most"]
    if goal["kind"] == "lasts":
        parts = [phrase("lasts until generation {number}", number=goal["generations"])]
    else:
        nouns = {"oscillator": phrase("an oscillator"), "spaceship": phrase("a ship")}
        parts = [nouns.get(goal["kind"]) or phrase("a still life")]
    if period:
        parts.append(phrase("period {number}", number=period))
    if most == fewest:
        parts.append(phrase("tiles: exactly {count}", count=most))
    elif most and fewest > 1:
        parts.append(phrase("tiles: {first} to {last}", first=fewest, last=most))
    elif most:
        parts.append(phrase("tiles: at most {count}", count=most))
    return parts

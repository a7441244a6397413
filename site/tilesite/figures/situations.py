"""A glider beside all the situations in its certificate, which light up as it meets them."""

import json
from dataclasses import dataclass
from math import ceil, sqrt

from tilelife.board import Board
from tilelife.drawing.palette import tile_colour_name
from tilelife.drawing.rects import bounds_of, corners_of, middle_of
from tilelife.drawing.svg import Picture
from tilelife.spaces.patches.geometry import points
from tilesite.computing.boards import StagedBoard, side_by_side, stage_board
from tilesite.computing.context import Figure
from tilesite.computing.scenes import read_scene
from tilesite.computing.situations import (
    ListedSituation,
    Recogniser,
    certified_pattern,
    kept_certificate,
)
from tilesite.reading.options import Options

OPTIONS = "pattern", "label", "span", "speed", "stop", "autoplay"
WIDTH = "wide"
# A wide page trims the board to a square, and a phone shows all of it above the cards.
FIXED = {"level": "endless", "follow": "yes", "aspect": "1.7", "crop": "1"}
DEFAULTS = {"speed": "3", "stop": "600"}
MAX_STOP = 10_000
PIXELS = 520
# The ground ahead is part of a situation, so the camera keeps close.
LAG_SECONDS = 0.45
# In widths of a card: the gap on each side of it, and the most that its tiles may span.
GAP, ROOM = 0.03, 0.86
# This share of the situations are drawn to one scale, and the widest are shrunk.
UNSHRUNK = 0.75


@dataclass
class CardedFlight:
    staged: StagedBoard
    name: str
    cards: str
    count: int
    columns: int
    rows: int


def render(figure: Figure) -> dict[str, object]:
    return {"flights": [_flight(figure, options) for options in side_by_side(figure.options)]}


def _flight(figure: Figure, options: Options) -> CardedFlight:
    certificate = kept_certificate(certified_pattern(options))
    name = options.get("label") or options["pattern"]
    options = options.with_values(DEFAULTS | dict(options) | FIXED | {"label": ""})
    stop = options.integer("stop", low=1, high=MAX_STOP)
    board, _ = read_scene(figure, options)
    recogniser, route = Recogniser(certificate, board), []
    for _ in range(stop + 1):
        route.append(recogniser.situation_of(board.cells()))
        board.step()
    outlines = [recogniser.plane.corners(site) for site in recogniser.sites]

    def mark_ground(picture: Picture, _: Board) -> None:
        number, origin = route[0]
        empty = certificate.situations[number].empty
        ground = (points(origin + corner for corner in outlines[k]) for k in empty)
        picture.polygons(ground, "neighbour", "neighbour", line=1.5, opacity=0.25)

    staged = stage_board(figure, options, decorate=mark_ground)
    # In the order in which they are met, so that the light first reads along the rows.
    order = list(dict.fromkeys([*(n for n, _ in route), *range(len(certificate.situations))]))
    cards = {number: card for card, number in enumerate(order)}
    situations = [certificate.situations[number] for number in order]
    columns = ceil(sqrt(len(order)))
    rows = ceil(len(order) / columns)
    # The `Itinerary` of web/figures/situations.ts.
    itinerary = {
        "route": [(cards[number], *_rounded(origin)) for number, origin in route],
        "empty": [situation.empty for situation in situations],
        "outlines": [list(map(_rounded, outline)) for outline in outlines],
    }
    text = json.dumps(itinerary, separators=(",", ":"))
    staged.settings |= {
        "itinerary": figure.asset(f"{figure.name}-itinerary.json", text),
        "lag": LAG_SECONDS,
    }
    picture = _cards(situations, outlines, columns, rows)
    address = figure.asset(f"{figure.name}-cards.svg", picture.svg())
    return CardedFlight(staged, name, address, len(order), columns, rows)


def _rounded(point: complex) -> tuple[float, float]:
    return round(point.real, 2), round(point.imag, 2)


def _cards(
    situations: list[ListedSituation], outlines: list[list[complex]], columns: int, rows: int
) -> Picture:
    rects = [
        bounds_of(points(corner for k in (*live, *empty) for corner in outlines[k]))
        for live, empty in situations
    ]
    spans = [max(right - left, top - bottom) for left, bottom, right, top in rects]
    usual = sorted(spans)[int(UNSHRUNK * len(spans))]
    squares, by_state = [], dict[int, list[list[complex]]]()
    for card, ((live, empty), rect, span) in enumerate(zip(situations, rects, spans, strict=True)):
        y, x = divmod(card, columns)
        squares.append(corners_of((x + GAP, -y - 1 + GAP, x + 1 - GAP, -y - GAP)))
        scale, middle = ROOM / max(span, usual), complex(*middle_of(rect))
        for k, state in (dict.fromkeys(empty, 0) | live).items():
            placed = [complex(x + 0.5, -y - 0.5) + (z - middle) * scale for z in outlines[k]]
            by_state.setdefault(state, []).append(placed)
    picture = Picture((0, -rows, columns, 0), PIXELS)
    picture.polygons(squares, "dead")
    line = min(0.7, 6 / columns)
    for state, tiles in sorted(by_state.items()):
        fill, stroke = (tile_colour_name(state), "dead") if state else ("neighbour", "neighbour")
        picture.polygons(map(points, tiles), fill, stroke, line=line, opacity=1 if state else 0.25)
    return picture

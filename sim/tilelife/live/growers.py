"""Growers as a page shows them: in the library, and on the zoo's cards."""

from dataclasses import replace

from tilelife.analysis.growers import zoo
from tilelife.analysis.growers.grower import Grower
from tilelife.analysis.growers.wording import facts
from tilelife.analysis.short_names import pattern_of
from tilelife.drawing.rects import framed, union
from tilelife.drawing.views import view_of
from tilelife.live import offered
from tilelife.live.ships import CARD_ASPECT, ZooCard, ZooCards, card_facts, fields_of_ship
from tilelife.resolver import DEFAULT, Resolver
from tilelife.scene import fragment_of
from tilelife.tilings.geometry import Rect

SPREAD = 36  # tile widths that a grower gains before its run starts again
SECONDS = 12  # that this takes
LONGEST_RUN = 1200
STRIDE = 6
SHOTS = 6


@offered
def cards(tiling: str, start: int, count: int, resolver: Resolver = DEFAULT) -> ZooCards:
    growers = growers_on(tiling, resolver)
    return {"total": len(growers), "cards": list(map(card, growers[start : start + count]))}


def card(grower: Grower) -> ZooCard:
    fields = fields_of_ship(grower)
    view, _, stop = run_of(grower, CARD_ASPECT)
    own = {"period": str(grower.source_period)}
    if grower.source_period != grower.form.period:
        own["gain"] = f"{grower.gain} in {grower.form.period // grower.source_period} periods"
    return {
        "facts": facts(grower) | card_facts(grower) | own,
        "fields": fields,
        "fragment": fragment_of(fields | {"play": "1"}),
        "view": view,
        "speed": pace_of(stop),
        "stop": stop,
    }


def run_of(grower: Grower, aspect: float) -> tuple[Rect, int, int]:
    """A view that the grower comes to fill, a generation that shows what it makes, and its last."""
    board = pattern_of(grower).board()
    width = board.tiling.tile_size
    first = rect = view_of(board).extent() or (0, 0, 0, 0)

    def size(rect: Rect) -> float:
        return max(rect[2] - rect[0], (rect[3] - rect[1]) * aspect)

    while board.generation < LONGEST_RUN and size(rect) < size(first) + SPREAD * width:
        board.step(STRIDE)
        rect = union([rect, view_of(board).extent()])
    view, full = framed(rect, aspect, 2 * width), board.generation
    if any(grower.form.shift):
        return view, full // 3, full
    # A gun stays in view, so it goes on firing.
    return view, 4 * full // 5, max(2 * full, SHOTS * grower.form.period)


def pace_of(stop: int) -> float:
    return round(min(max(stop / SECONDS, 4), 30), 1)


def growers_on(tiling: str, resolver: Resolver) -> list[Grower]:
    return [replace(grower, home=resolver.tiling(tiling)) for grower in zoo.growers_on(tiling)]

"""The recorded ships, as the site's pages need them."""

from tilelife.analysis.ships import zoo
from tilelife.analysis.ships.ship import Ship
from tilelife.live.ships import fields_of_ship, pace_of, room_for
from tilelife.resolver import Resolver
from tilelife.tilings.geometry import Rect
from tilesite.computing.boards import StagedBoard, stage_board
from tilesite.computing.context import Context, Figure
from tilesite.reading.options import Options

SHIP_OPTIONS = "tiling", "rule", "period"


def chosen_find(options: Options, resolver: Resolver) -> zoo.Find:
    with options.at():
        home = resolver.tiling(options.text("tiling"))
        rule = str(resolver.rule(options["rule"]).bare()) if "rule" in options else None
    period = options.integer("period", 0)
    for find in zoo.finds_on(home.id):
        if rule in (None, find.ship.rule) and period in (0, find.ship.form.period):
            return find
    blamed = next(name for name in ("period", "rule", "tiling") if name in options)
    message = f"The zoo has no such ship. See what it has: tilelife zoo --tiling {home.id}"
    raise options.error(blamed, message)


def serve_ships(context: Context) -> None:
    """Put the zoo's tables in the site, for `tilelife.live.ships` to fetch."""
    for table in zoo.TABLES:
        context.file(zoo.SITE_FOLDER + table, zoo.read_packaged(table))


def stage_ship(figure: Figure, options: Options, ship: Ship, width: float) -> StagedBoard:
    """A board on which the ship flies and the view follows, unless `options` say otherwise."""
    aspect = options.decimal("aspect", 4 / 3, 0.2, 10)
    usual = usual_options(room_for(ship, aspect), aspect, pace_of(ship)) | {"follow": "yes"}
    values = usual | dict(options) | fields_of_ship(ship)
    return stage_board(figure, options.with_values(values), poster_width=width)


def usual_options(view: Rect, aspect: float, speed: float) -> dict[str, str]:
    left, bottom, right, top = view
    return {
        "aspect": str(aspect),
        "span": f"{right - left:.3f}",
        "centre": f"{(left + right) / 2:.3f}, {(bottom + top) / 2:.3f}",
        "speed": str(speed),
        "autoplay": "yes",
        "controls": "play step reset explorer",
    }

"""The recorded growers, as the site's pages need them."""

from tilelife.analysis.growers.grower import Grower
from tilelife.analysis.growers.kinds import KINDS
from tilelife.analysis.growers.zoo import all_growers, as_recorded
from tilelife.live.growers import pace_of, run_of
from tilelife.live.ships import fields_of_ship
from tilelife.resolver import Resolver
from tilelife.tilings.names import usual_id
from tilesite.computing.boards import StagedBoard, stage_board
from tilesite.computing.context import Figure
from tilesite.computing.ships import usual_options
from tilesite.reading.options import Options

GROWER_OPTIONS = "tiling", "type", "rule", "period"


def fitting_growers(options: Options, resolver: Resolver) -> list[Grower]:
    with options.at():
        home = usual_id(resolver.tiling(options["tiling"]).id) if "tiling" in options else None
        rule = resolver.rule(options["rule"]).bare() if "rule" in options else None
    kind = options.choice("type", KINDS) if "type" in options else None
    period = options.integer("period", 0)
    return [
        grower
        for grower in all_growers()
        if home in (None, grower.tiling)
        and (rule is None or as_recorded(rule, grower) == grower.rule)
        and kind in (None, grower.kind)
        and period in (0, grower.form.period)
    ]


def chosen_grower(options: Options, resolver: Resolver) -> Grower:
    name = options.text("tiling")
    for grower in fitting_growers(options, resolver):
        return grower
    blamed = next(name for name in ("period", "rule", "type", "tiling") if name in options)
    message = f"The zoo has no such grower. See what it has: tilelife zoo --tiling {name}"
    raise options.error(blamed, message)


def stage_grower(figure: Figure, options: Options, grower: Grower, width: float) -> StagedBoard:
    """A board that the grower fills again and again, unless `options` say otherwise."""
    aspect = options.decimal("aspect", 4 / 3, 0.2, 10)
    view, opening, stop = run_of(grower, aspect)
    usual = usual_options(view, aspect, pace_of(stop))
    usual |= {"generation": str(opening), "stop": str(stop), "loop": "yes"}
    values = usual | dict(options) | fields_of_ship(grower)
    return stage_board(figure, options.with_values(values), poster_width=width)

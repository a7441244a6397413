"""The growers on record, and what was searched for them."""

from tilelab.grower_search import records
from tilelife.analysis.growers.wording import facts
from tilelife.tilings.names import SQUARE, usual_id
from tilesite.computing.context import Context
from tilesite.computing.growers import GROWER_OPTIONS, chosen_grower, fitting_growers
from tilesite.numbers import quantity
from tilesite.toolchain.language import translated


@quantity(*GROWER_OPTIONS)
def growers(context: Context) -> int:
    """How many growers are on record."""
    return len(fitting_growers(context.options, context.resolver))


@quantity(*GROWER_OPTIONS, "square")
def grower_tilings(context: Context) -> int:
    """On how many tilings they are."""
    ids = {grower.tiling for grower in fitting_growers(context.options, context.resolver)}
    is_left_out = "square" in context.options and not context.options.flag("square")
    return len(ids - {SQUARE} if is_left_out else ids)


@quantity(*GROWER_OPTIONS, "fact")
def grower(context: Context) -> str:
    """A fact about a grower on record."""
    known = facts(chosen_grower(context.options, context.resolver))
    return translated(known[context.options.choice("fact", known, "period")])


@quantity("count", "tiling", "rule", "starts")
def grower_starts(context: Context) -> int:
    """How many starts the campaign tried for growers."""
    options, rows = context.options, records.searches()
    if "starts" in options:
        starts = options.choice("starts", dict.fromkeys(row["starts"] for row in rows))
        rows = [row for row in rows if row["starts"] == starts]
    if "tiling" in options:
        id = usual_id(context.resolver.tiling(options["tiling"]).id)
        rows = [row for row in rows if row["tiling"] == id]
    if "rule" in options:
        rule = str(context.resolver.rule(options["rule"]).bare())
        rows = [row for row in rows if row["rule"] == rule]
    if options.choice("count", ("tried", "steady"), "tried") == "steady":
        return sum(row["steady"] for row in rows)
    return sum(row["rules"] * row["soups"] for row in rows)

"""Numbers about Conway's rule as logic on 3.6.3.6."""

from tilelab.logic import kit, rule110
from tilesite.computing.context import Context
from tilesite.numbers import quantity


@quantity("of")
def logic_kit(context: Context) -> int:
    """A stream's period; two ships' collisions, or those that leave nothing; a step of Rule 110."""
    facts = "period", "collisions", "vanishings", "step"
    match context.options.choice("of", facts):
        case "period":
            return kit.PERIOD
        case "step":
            return rule110.STEP
        case "collisions":
            return len(kit.Kit().fleet.collisions())
        case _:
            fleet = kit.Kit().fleet
            return sum(not any(fleet.outcome(it[:2], it.time)) for it in fleet.collisions())

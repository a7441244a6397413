"""What each reading makes of a rule, shape by shape."""

from typing import TypedDict

from tilelife.errors import RuleError
from tilelife.live import offered
from tilelife.live.typed_rule import typed_rule
from tilelife.resolver import DEFAULT, Resolver
from tilelife.rules.counting.rule import CountingRule
from tilelife.spaces.surfaces.gluing import surface
from tilelife.tilings.shapes import shape_name


class ShapeCounts(TypedDict):
    shape: str
    degree: int
    birth: list[int]
    survival: list[int]
    rule: str


@offered
def table(
    tiling: str, neighbours: str, rule: str, reading: str, resolver: Resolver = DEFAULT
) -> list[ShapeCounts]:
    """A row for each kind of tile, with the counts at which it really is born and survives."""
    refusal = "This table is for rules that count only the tiles that touch."
    ground, parsed = resolver.tiling(tiling), typed_rule(rule, resolver).need_counts(refusal)
    if parsed.reach > 1:
        raise RuleError(refusal)
    kinds = surface(ground).kinds(neighbours)
    rules, slots = parsed.counts(kinds, reading), {kind: slot for slot, kind in enumerate(kinds)}
    return [
        {
            "shape": shape_name(ground.polygons[slot]),
            "degree": degree,
            "birth": sorted(rules[slot][0]),
            "survival": sorted(rules[slot][1]),
            "rule": str(CountingRule(*rules[slot])),
        }
        for (_, degree), slot in sorted(slots.items())
    ]

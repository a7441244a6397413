"""Numbers from the recorded search for two-state gliders on aperiodic tilings."""

from collections import Counter

from tilelab.glider_findings import Beam, Solved, best_glider, glider_findings
from tilelife.rules import parse_rule
from tilelife.rules.arrangements.classes import classes
from tilelife.rules.rings import whole_shapes
from tilelife.spaces.named_patches import patch
from tilelife.spaces.space import ENDLESS
from tilesite.computing.context import Context
from tilesite.numbers import quantity


@quantity("tiling", "of")
def two_state_glider(context: Context) -> int:
    """A fact about the glider that was designed for a tiling, or about soups under its rule."""
    found = glider_findings()
    tiling = context.options.choice("tiling", {it["patch"]: it for it in found["under_finds"]})
    glider = best_glider(tiling)
    starts = [it for it in found["proofs"] if it["rule"] == glider["rule"]]
    design = next(it for it in found["designs"] if it["rule"] == glider["rule"])
    soups = next(it for it in found["under_finds"] if it["patch"] == tiling)
    counts = {
        "starts": len(starts),
        "flights": sum(it["verdict"] == "immortal" for it in starts),
        "generations": glider["generations"],
        "distance": glider["distance"],
        "fewest": glider["fewest"],
        "most": glider["most"],
        "surroundings": design["surroundings"],
        "classes": _cases_in(glider["rule"], tiling),
        "soups": soups["soups"],
        "travelled": soups["travelled"],
        "grew": soups["grew"],
    }
    return counts[context.options.choice("of", counts)]


def _cases_in(text: str, tiling: str) -> int:
    """The classes that give birth, and those that give survival."""
    rule = parse_rule(text).arranged
    assert rule, "a designed rule is by arrangement"
    shapes = whole_shapes(patch(tiling, ENDLESS).space().rings("corner").kinds)
    return sum(
        len(half.exceptions ^ {it for s in half.splits for w in shapes for it in classes(w, s)})
        for half in rule.halves
    )


@quantity("tiling", "of")
def arrangement_search(context: Context) -> int:
    """A count from the search among rules by arrangement, by soups and by design."""
    found = glider_findings()
    sizes = {it["tiling"]: it["classes"] for it in found["random_rules"]}
    tilings = list(sizes)
    if context.options.get("tiling"):
        tilings = [context.options.choice("tiling", sizes)]
    tried = [it for it in found["random_rules"] if it["tiling"] in tilings]
    designs: list[Solved | Beam] = [*found["designs"], *found["beams"]]
    outcomes = Counter(it["outcome"] for it in designs if it["tiling"] in tilings)
    counts = {
        "rules": sum(it["rules"] for it in tried),
        "soups": sum(it["rules"] * it["soups"] for it in tried),
        "travelled": sum(it["travelled"] for it in tried),
        "crossed": sum(len(it["crossed"]) for it in tried),
        "designs": outcomes.total(),
        "found": outcomes["found"],
        "none": outcomes["none"],
        "open": outcomes["open"],
    }
    if len(tilings) == 1:
        counts["classes"] = sizes[tilings[0]]
    return counts[context.options.choice("of", counts)]

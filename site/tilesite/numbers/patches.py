"""Numbers about patches, and the recorded measurements and searches on them."""

from math import floor, log10

from tilelab.patch_findings import CONFIDENCE, Search, findings
from tilelife.spaces.named_patches import patch
from tilelife.spaces.patches.kinds import kind_of
from tilesite.computing.context import Context
from tilesite.numbers import quantity
from tilesite.toolchain.language import listed, phrase, renumbered

TYPICAL_DENSITY = 0.4


def _recorded(context: Context, searches: list[Search]) -> Search:
    by_patch = {search["patch"]: search for search in searches}
    return by_patch[context.options.choice("tiling", by_patch)]


@quantity("tiling", "level")
def patch_tiles(context: Context) -> int:
    """How many tiles a patch has."""
    kind = kind_of(context.options.text("tiling"))
    return kind.counts[kind.level(context.options.get("level"))]


@quantity("tiling")
def patch_degrees(context: Context) -> str:
    """The fewest and the most neighbours by corner that a tile has, away from the rim."""
    ground = patch(context.options.text("tiling"))
    inside = set(range(ground.count)) - set(ground.rim)
    fewest, *others = sorted({len(ground.corner[tile]) for tile in inside} - {0})
    if others[1:]:
        return phrase("{first} to {last}", first=fewest, last=others[-1])
    return phrase("{first} or {last}", first=fewest, last=others[0]) if others else str(fewest)


@quantity("tiling", "of")
def soup_mean(context: Context) -> str:
    """The mean over Life soups that start 40% alive, with its 95% confidence interval."""
    what = context.options.choice("of", ("lifetime", "ash"))
    typical = {
        each["tiling"]: each for each in findings()["ash"] if each["density"] == TYPICAL_DENSITY
    }
    record = typical[context.options.choice("tiling", typical)]
    mean, error = record["ash"] if what == "ash" else record["lifetime"]
    scale, unit = (100, "%") if what == "ash" else (1, "")
    mean, margin = mean * scale, error * CONFIDENCE * scale
    places = max(0, -floor(log10(margin)))
    return renumbered(f"{mean:,.{places}f}\xa0±\xa0{margin:.{places}f}{unit}")


@quantity("tiling")
def oscillator_periods(context: Context) -> str:
    """The periods that turned up in the recorded search of Life soups."""
    record = _recorded(context, findings()["life"])
    return listed([each["period"] for each in record["oscillators"]])


@quantity()
def robinson_still_lifes(context: Context) -> int:
    """How many shapes a still life of four Robinson triangles can have."""
    return len(findings()["still_lifes"][-1]["shapes"])


@quantity("tiling", "in", "of")
def patch_search(context: Context) -> int:
    """A count from a recorded search."""
    if context.options.choice("in", ("life", "sweeps"), "life") == "life":
        record = _recorded(context, findings()["life"])
        own = {"longest-life": record["longest_life"]}
    else:
        record = _recorded(context, findings()["sweeps"])
        own = {"rules": record["rules"]}
    counts = {"soups": record["soups"], "travelled": record["travelled"], **own}
    return counts[context.options.choice("of", counts)]

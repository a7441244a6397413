"""Patterns worth seeing on patches. Tests hold each to its description."""

from tilelife.patterns.designed_rules import (
    HARDY_ON_HATS,
    ON_HATS,
    ON_KITES,
    ON_RHOMBS,
    ON_SPECTRES,
)
from tilelife.patterns.pattern import Pattern
from tilelife.rules.railway import CROSSING, FIXED, FLIP_FLOP, FORK_HEAD, HEAD, MEMORY, TAIL, TRACK
from tilelife.spaces.patches.kinds import kind_of
from tilelife.spaces.space import ENDLESS, Cells, Level, TileName


def _example(
    name: str, tiling: str, level: int, rule: str, cells: Cells | list[TileName], does: str
) -> Pattern:
    states = cells if isinstance(cells, dict) else dict.fromkeys(cells, 1)
    return Pattern(states, rule, tiling, level, name=name, comments=(does,))


def _oscillator(period: int, tiles: list[TileName]) -> Pattern:
    does = f"Plain Life on Penrose rhombs, repeating every {period} generations."
    return _example(f"Oscillator of period {period}", "penrose-rhomb", 6, "B3/S23", tiles, does)


def _railway(
    name: str, track: list[int], blades: list[tuple[int, int, int]], does: str, head: int = HEAD
) -> Pattern:
    """The locomotive is on the first two tiles. Blades are a kind, the open one and the closed."""
    cells: Cells = dict.fromkeys(track, TRACK)
    cells |= {track[0]: TAIL, track[1]: head}
    for kind, chosen, other in blades:
        cells |= {chosen: kind, other: kind + 1}
    return _example(name, "{7,3}", 6, "Railway", cells, does)


_TWO_LOOPS = [0, 1, 15, 20, 19, 39, 38, 37, 26, 27, 28, 12, 13, 14, 29, 30, 31]

EXAMPLES = {
    "goucher-glider": _example(
        "Goucher's glider", "penrose-rhomb", 6, "Goucher", {1452: 1, 1466: 2},
        "Follows a ribbon of rhombs, a tile every two generations.",
    ),
    "goucher-loop": _example(
        "Goucher's loop", "penrose-kite-dart", 6, "Goucher", {5: 1, 7: 2},
        "On kites and darts the same glider comes home, after 160 generations.",
    ),
    "hat-glider": _example(
        "Edmond's glider on hats", "hat", 4, "Edmond-hat", {3521: 1, 3518: 2},
        "Starts from a reflected hat and one of its neighbours.",
    ),
    "spectre-gliders": _example(
        "Edmond's gliders on spectres", "spectre", 4, "Edmond-spectre", {2675: 1, 2674: 3},
        "Two tiles launch two gliders.",
    ),
    "rhomb-glider": _example(
        "A two-state glider on rhombs", "penrose-rhomb", 6, ON_RHOMBS, [27, 30, 53, 64, 67],
        "Four or five tiles follow a ribbon, under a rule that was built for them.",
    ),
    "kite-glider": _example(
        "A two-state glider on kites and darts", "penrose-kite-dart", 6, ON_KITES,
        [758, 815, 817, 940, 942],
        "Three to six tiles keep to a straight line, under a rule that was built for them.",
    ),
    "plain-hat-glider": _example(
        "A two-state glider on hats", "hat", 4, ON_HATS, [3197, 3200, 3225],
        "Two to six tiles take the road of Edmond's glider, under a rule that was built for them.",
    ),
    "hardy-hat-glider": _example(
        "An immortal two-state glider on hats", "hat", 4, HARDY_ON_HATS,
        [3284, 3298, 3552, 3555, 3556, 3557],
        "A few tiles fly for ever, under a rule that was built for every view along their road.",
    ),
    "plain-spectre-glider": _example(
        "A two-state glider on spectres", "spectre", 4, ON_SPECTRES, [854, 875],
        "One to five tiles take a winding road, under a rule that was built for them.",
    ),
    "ribbon-glider": _example(
        "Conway's glider on rhombs", "penrose-ribbons", 6, "B3/S23", [798, 820, 1337, 1354, 1373],
        "Ordinary Life, played where two families of ribbons cross.",
    ),
    "heptagrid-glider": _example(
        "A glider on heptagons", "{7,3}", 8, "B2/S34", [71, 72, 196, 197, 200, 527, 3648, 3651],
        "Crosses the hyperbolic plane, with period 4.",
    ),
    "rhomb-oscillator-5": _oscillator(5, [38, 221, 578, 579, 585, 586, 589]),
    "rhomb-oscillator-7": _oscillator(7, [42, 223, 224, 226, 227, 586, 589]),
    "rhomb-oscillator-12": _oscillator(12, [46, 219, 224, 225, 226, 227]),
    "railway-crossing": _railway(
        "A railway crossing", [9, 10, 11, 8, 0, 20, 21, 22, 23, 24, 25, 26],
        [(CROSSING, 3, 4), (CROSSING, 7, 2)],
        "A locomotive runs a figure of eight.",
    ),
    "railway-flip-flop": _railway(
        "A flip-flop", [17, 16, 18, *_TWO_LOOPS], [(FLIP_FLOP, 6, 5), (FIXED, 10, 9)],
        "Sends the locomotive left and right by turns.",
    ),
    "railway-memory": _railway(
        "A memory switch", [17, 18, 16, *_TWO_LOOPS], [(MEMORY, 6, 5), (FIXED, 10, 9)],
        "Points to the branch by which the locomotive last came in.",
    ),
    "railway-counter": _railway(
        "A counter of three bits",
        [10, 11, 0, 8, 12, 13, 14, 16, 18, 21, 22, 24, 53, 54, 55, 61, 62, 63, 77, 78, 79, 80, 81,
         82, 100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 192, 193, 194, 195, 196,
         197, 198, 199, 200, 201, 202, 203, 204, 205, 206, 207, 208],
        [(FLIP_FLOP, 39, 15), (FLIP_FLOP, 4, 19), (FLIP_FLOP, 23, 69),
         (FIXED, 9, 34), (MEMORY, 28, 7), (FIXED, 25, 76)],
        "Three flip-flops count the locomotive's laps, from 0 to 7.", FORK_HEAD,
    ),
}  # fmt: skip

# These leave any patch. The rest keep clear of the rim of their own.
GLIDERS = frozenset(key for key in EXAMPLES if "glider" in key)


def roomiest_level(sight: Pattern) -> Level:
    """The endless tiling, if the sight's has one, and otherwise its own patch."""
    assert sight.tiling and sight.level
    return ENDLESS if kind_of(sight.tiling).can_be_endless else sight.level

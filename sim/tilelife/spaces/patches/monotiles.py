"""The hat and the spectre of Smith, Myers, Kaplan and Goodman-Strauss, by gathering clusters.

Turns are in twelfths of a circle.
"""

from collections.abc import Iterable
from itertools import accumulate

from tilelife.spaces.patches.exact import TWELFTHS, Arrangement, CyclotomicRing
from tilelife.spaces.patches.nests import Nest, Supertile

PLAIN, REFLECTED = 0, 1

# Both tiles have fourteen sides, counting the one straight corner. A side is its direction; the
# hat's odd ones are longer by √3.
_HAT_SIDES = (7, 10, 0, 0, 2, 11, 1, 4, 6, 3, 5, 8, 6, 9)
_SPECTRE_SIDES = (0, 10, 1, 3, 0, 2, 5, 7, 4, 6, 6, 8, 11, 9)

# The hats in each of the four metatiles. A place (a, b) is 2a along the x axis and 2b at 60° to it.
_METATILES = {
    "H": [(PLAIN, 8, (-4, 2)), (PLAIN, 8, (-1, 2)), (PLAIN, 4, (-3, 3)), (REFLECTED, 4, (-2, 1))],
    "T": [(PLAIN, 0, (0, -2))],
    "P": [(PLAIN, 0, (1, 1)), (PLAIN, 10, (-1, 2))],
    "F": [(PLAIN, 0, (1, 1)), (PLAIN, 10, (-1, 2))],
}

# Each metatile's parts: which, its turn, and its place at levels 1 and 2. The metatiles change
# shape as they grow, but every place is three times the last one, less the one before that.
_P_PARTS = [
    ("F", 10, (-4, 3), (-11, 8)),
    ("H", 2, (1, 5), (2, 13)),
    ("P", 2, (3, 1), (8, 3)),
    ("H", 4, (4, 5), (11, 12)),
    ("F", 4, (8, 3), (21, 8)),
]
_PARTS = {
    "H": [
        ("H", 0, (-6, 2), (-16, 6)),
        ("H", 0, (-1, 1), (-4, 3)),
        ("H", 8, (-10, 7), (-25, 18)),
        ("T", 6, (-6, 3), (-17, 10)),
        ("P", 8, (-12, 11), (-31, 28)),
        ("F", 8, (-13, 7), (-34, 19)),
        ("P", 0, (-8, 0), (-20, 0)),
        ("F", 0, (-3, -1), (-8, -3)),
        ("P", 10, (-5, 6), (-13, 15)),
        ("F", 4, (-5, 9), (-12, 23)),
    ],
    "T": [("H", 4, (0, 0), (0, 0))],
    "P": _P_PARTS,
    "F": [*_P_PARTS, ("F", 0, (6, -2), (16, -6))],
}

# A spectre cluster has four key points. The next is a chain of eight: each link's turn, and the
# key point of its own that it lays on a key point of the link before.
_CHAIN = ((2, 1, 3), (2, 0, 2), (4, 1, 3), (6, 1, 3), (6, 0, 2), (8, 1, 3), (4, 3, 3))
_NEXT_KEYS = ((6, 2), (5, 1), (3, 2), (0, 1))

# An endless tiling is one vast supertile, with the patch of a low level in its middle.
_NEST_LEVEL = 24
_MIDDLE_LEVEL = 4


def _hats(ring: CyclotomicRing, level: int) -> Nest:
    """The metatiles at each level up to this one, with H first."""

    def side(turn: int) -> int:
        return ring.step(turn - 1) + ring.step(turn + 1) if turn % 2 else ring.step(turn)

    def place(done: int, first: tuple[int, int], second: tuple[int, int] = (0, 0)) -> int:
        now, following = (2 * (a + b * ring.step(2)) for a, b in (first, second))
        for _ in range(done):
            now, following = following, 3 * following - now
        return now

    reflected = [6 - turn for turn in reversed(_HAT_SIDES)]
    nest = Nest(ring, [_walk(map(side, sides)) for sides in (_HAT_SIDES, reflected)])
    metatiles = {
        name: nest.cluster((shape, turn, place(0, at)) for shape, turn, at in hats)
        for name, hats in _METATILES.items()
    }
    nest.levels.append(list(metatiles.values()))
    for done in range(level):
        metatiles = {
            name: Supertile(
                ring, [(metatiles[part], turn, place(done, a, b)) for part, turn, a, b in parts]
            )
            for name, parts in _PARTS.items()
        }
        nest.levels.append(list(metatiles.values()))
    return nest


def _spectres(ring: CyclotomicRing, level: int) -> Nest:
    """A spectre and a mystic at each level. The second outline marks tiles turned by 30°."""
    outline = _walk(map(ring.step, _SPECTRE_SIDES))
    nest = Nest(ring, [outline, outline])
    nest.levels.append([nest.cluster([(0, 0, 0)]), nest.cluster([(0, 0, 0), (1, 1, outline[8])])])
    keys = [outline[corner] for corner in (3, 5, 7, 11)]
    for done in range(level):
        # Each level is arranged as the mirror image of the last, though no tile is reflected.
        hand = -1 if done % 2 else 1
        turns, places, laid = [0], [0], [keys]
        for turn, own_key, key_before in _CHAIN:
            turned = [ring.turned(key, hand * turn) for key in keys]
            turns.append(hand * turn)
            places.append(laid[-1][key_before] - turned[own_key])
            laid.append([key + places[-1] for key in turned])
        keys = [laid[link][key] for link, key in _NEXT_KEYS]
        spectre, mystic = nest.levels[-1]
        links = list(zip([spectre] * 7 + [mystic], turns, places, strict=True))
        nest.levels.append([Supertile(ring, links), Supertile(ring, links[:2] + links[3:])])
    return nest


KINDS = {"hat": _hats, "spectre": _spectres}


def arrangement(id: str, level: int) -> Arrangement:
    nest = KINDS[id](TWELFTHS, level)
    return Arrangement(TWELFTHS, nest.outlines, nest.levels[-1][0].tiles(0))


def endless(id: str) -> Nest:
    nest = KINDS[id](TWELFTHS.wide(), _NEST_LEVEL)
    nest.centre_on([sorts[0] for sorts in nest.levels[_MIDDLE_LEVEL:]])
    return nest


def _walk(sides: Iterable[int]) -> list[int]:
    return list(accumulate(sides, initial=0))[:-1]

"""The hat and the spectre of Smith, Myers, Kaplan and Goodman-Strauss, by gathering clusters.

Turns are in twelfths of a circle.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate, count, islice

from tilelife.spaces.patches.exact import TWELFTHS, Arrangement, CyclotomicRing, Placement
from tilelife.spaces.patches.nests import Nest, Supertile

Cluster = list[Placement]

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


def hats(level: int) -> Arrangement:
    """The metatile H after `level` substitutions."""
    clusters = _metatiles()
    for done in range(level):
        clusters = {
            name: _gather(
                (clusters[part], turn, _place_after(done, _hexagonal(*a), _hexagonal(*b)))
                for part, turn, a, b in _PARTS[name]
            )
            for name in (_PARTS if done < level - 1 else "H")
        }
    return Arrangement(TWELFTHS, _hat_outlines(), clusters["H"])


def hat_nest() -> Nest:
    nest = Nest(TWELFTHS, _hat_outlines())
    levels = [{name: nest.cluster(members) for name, members in _metatiles().items()}]

    def place(done: int, *places: tuple[int, int]) -> int:
        return _place_after(done, *(TWELFTHS.widened(_hexagonal(*each)) for each in places))

    for done in range(_NEST_LEVEL):
        below = levels[-1]
        levels.append(
            {
                name: Supertile(
                    nest.ring,
                    [(below[part], turn, place(done, a, b)) for part, turn, a, b in parts],
                )
                for name, parts in _PARTS.items()
            }
        )
    nest.centre_on([level["H"] for level in levels[_MIDDLE_LEVEL:]])
    return nest


def spectres(level: int) -> Arrangement:
    """One spectre after `level` substitutions. The second outline marks those turned by 30°."""
    outline = _spectre_outline(TWELFTHS)
    spectre: Cluster = [(0, 0, 0)]
    mystic: Cluster = [(0, 0, 0), (1, 1, outline[8])]
    for done, (turns, places) in enumerate(islice(_chains(TWELFTHS), level)):
        links = list(zip([spectre] * 7 + [mystic], turns, places, strict=True))
        spectre = _gather(links)
        if done < level - 1:
            mystic = _gather(links[:2] + links[3:])
    return Arrangement(TWELFTHS, [outline, outline], spectre)


def spectre_nest() -> Nest:
    outline = _spectre_outline(TWELFTHS)
    nest = Nest(TWELFTHS, [outline, outline])
    levels, mystic = [nest.cluster([(0, 0, 0)])], nest.cluster([(0, 0, 0), (1, 1, outline[8])])
    for turns, places in islice(_chains(nest.ring), _NEST_LEVEL):
        links = list(zip([levels[-1]] * 7 + [mystic], turns, places, strict=True))
        levels.append(Supertile(nest.ring, links))
        mystic = Supertile(nest.ring, links[:2] + links[3:])
    nest.centre_on(levels[_MIDDLE_LEVEL:])
    return nest


def _metatiles() -> dict[str, Cluster]:
    return {
        name: [(shape, turn, _hexagonal(*place)) for shape, turn, place in members]
        for name, members in _METATILES.items()
    }


def _hat_outlines() -> list[list[int]]:
    reflected = [6 - side for side in reversed(_HAT_SIDES)]
    return [_walk(map(_hat_side, sides)) for sides in (_HAT_SIDES, reflected)]


def _spectre_outline(ring: CyclotomicRing) -> list[int]:
    return _walk(map(ring.step, _SPECTRE_SIDES))


def _chains(ring: CyclotomicRing) -> Iterator[tuple[list[int], list[int]]]:
    """For each level, the turns and the places of its eight links."""
    keys = [_spectre_outline(ring)[corner] for corner in (3, 5, 7, 11)]
    for done in count():
        # Each level is arranged as the mirror image of the last, though no tile is reflected.
        hand = -1 if done % 2 else 1
        turns, places, laid = [0], [0], [keys]
        for turn, own_key, key_before in _CHAIN:
            turned = [ring.turned(key, hand * turn) for key in keys]
            turns.append(hand * turn)
            places.append(laid[-1][key_before] - turned[own_key])
            laid.append([key + places[-1] for key in turned])
        keys = [laid[link][key] for link, key in _NEXT_KEYS]
        yield turns, places


def _gather(parts: Iterable[tuple[Cluster, int, int]]) -> Cluster:
    return [
        (shape, (own_turn + turn) % 12, TWELFTHS.turned(own_place, turn) + place)
        for cluster, turn, place in parts
        for shape, own_turn, own_place in cluster
    ]


def _walk(sides: Iterable[int]) -> list[int]:
    return list(accumulate(sides, initial=0))[:-1]


def _hat_side(turn: int) -> int:
    return TWELFTHS.step(turn - 1) + TWELFTHS.step(turn + 1) if turn % 2 else TWELFTHS.step(turn)


def _hexagonal(a: int, b: int) -> int:
    return 2 * (a + b * TWELFTHS.step(2))


def _place_after(levels: int, place: int, following: int) -> int:
    for _ in range(levels):
        place, following = following, 3 * following - place
    return place

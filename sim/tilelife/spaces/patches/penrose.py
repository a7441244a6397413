"""Penrose's tilings, by cutting triangles into smaller triangles.

A half tile is (shape, a, b, c). It joins its mirror image along the side from a to c.
"""

from collections.abc import Callable, Iterable, Sequence

from tilelife.spaces.patches.exact import TENTHS, Arrangement
from tilelife.spaces.patches.nests import Nest, Part, Supertile

Half = tuple[int, int, int, int]
Cut = Callable[[int, int, int, int], list[Half]]
Outlines = Sequence[Sequence[int]]

THICK, THIN = 0, 1
KITE, DART = 0, 1

_step = TENTHS.step
_PHI = _step(1) + _step(-1)

# The star and the sun come back every four levels, so levels 2, 6 and 10 lie in the middle of this.
_NEST_LEVEL = 42


def arrangement(id: str, level: int) -> Arrangement:
    """Grown from five of the first whole tile: a star of thick rhombs, or a sun of kites."""
    wholes, cut, outlines = _KINDS[id]
    _, lower, axis, upper = wholes[0]
    # It starts large, so that the shortest sides end at length 1.
    scales = [TENTHS.turned(_PHI**level, turn) for turn in range(0, 10, 2)]
    halves = [
        (0, 0, TENTHS.times(side, scale), TENTHS.times(axis, scale))
        for scale in scales
        for side in (upper, lower)
    ]
    for _ in range(level):
        halves = [piece for half in halves for piece in cut(*half)]
    tiles = _join(halves) if outlines == wholes else (half[1:] for half in halves)
    return _arrange(outlines, tiles)


def endless(id: str) -> Nest:
    """Each supertile is a half of one of the `wholes`. A whole tile goes with its upper half."""
    wholes, cut, outlines = _KINDS[id]
    widened = TENTHS.widened
    nest = Nest(TENTHS.wide(), [list(map(widened, outline)) for outline in outlines])
    halves = [(shape, 0, whole[b], whole[2]) for shape, whole in enumerate(wholes) for b in (3, 1)]
    known = {
        (shape, TENTHS.turned(b, turn), TENTHS.turned(c, turn)): (number, turn)
        for number, (shape, _, b, c) in enumerate(halves)
        for turn in range(10)
    }
    if outlines == wholes:
        held = [[] if number % 2 else [(half[0], 0, 0)] for number, half in enumerate(halves)]
    else:
        held = [list(_arrange(outlines, [half[1:]]).placements) for half in halves]
    supertiles = [nest.cluster((n, turn, widened(at)) for n, turn, at in each) for each in held]
    scale = 1

    def parts(shape: int, *corners: int) -> Iterable[Part]:
        for piece, a, b, c in cut(shape, *(TENTHS.times(corner, _PHI) for corner in corners)):
            number, turn = known[piece, b - a, c - a]
            yield supertiles[number], turn, nest.ring.times(widened(a), scale)

    for _ in range(_NEST_LEVEL):
        nest.levels.append(supertiles)
        supertiles = [Supertile(nest.ring, parts(*half)) for half in halves]
        scale = nest.ring.times(scale, widened(_PHI))
    nest.levels.append(supertiles)
    nest.root = Supertile(
        nest.ring, [(half, turn, 0) for turn in range(0, 10, 2) for half in supertiles[:2]]
    )
    return nest


def _long(turn: int) -> int:
    return TENTHS.turned(_PHI, turn)


def _golden_section(start: int, end: int) -> int:
    return start + TENTHS.times(end - start, _PHI - 1)


def _cut_rhomb(shape: int, a: int, b: int, c: int) -> list[Half]:
    on_side = _golden_section(a, b) if shape == THICK else _golden_section(b, a)
    if shape == THIN:
        return [(THIN, on_side, c, a), (THICK, c, on_side, b)]
    on_axis = _golden_section(a, c)
    return [(THICK, on_axis, on_side, a), (THIN, on_side, on_axis, b), (THICK, c, on_axis, b)]


def _cut_kite_or_dart(shape: int, a: int, b: int, c: int) -> list[Half]:
    if shape == DART:
        on_side = _golden_section(a, b)
        return [(KITE, a, on_side, c), (DART, b, c, on_side)]
    on_side, on_axis = _golden_section(b, a), _golden_section(a, c)
    return [(DART, a, on_axis, on_side), (KITE, b, on_side, on_axis), (KITE, b, c, on_axis)]


_RHOMBS = [(0, _step(-k), _step(-k) + _step(k), _step(k)) for k in (1, 2)]
_KITE_AND_DART = [(0, _long(-1), axis, _long(1)) for axis in (_PHI, 1)]
_TRIANGLES = [(0, axis, _long(1)) for axis in (_PHI, 1)]

# The whole tiles, how their halves are cut, and the outlines that are laid: wholes or halves.
_KINDS: dict[str, tuple[Outlines, Cut, Outlines]] = {
    "penrose-rhomb": (_RHOMBS, _cut_rhomb, _RHOMBS),
    "penrose-kite-dart": (_KITE_AND_DART, _cut_kite_or_dart, _KITE_AND_DART),
    "robinson": (_KITE_AND_DART, _cut_kite_or_dart, _TRIANGLES),
}


def _join(halves: list[Half]) -> Iterable[Sequence[int]]:
    """The corners of each whole tile. Halves at the rim have no partner and are left out."""
    waiting: dict[int, int] = {}
    for _, a, b, c in halves:
        if a + c in waiting:
            yield a, b, c, waiting.pop(a + c)
        else:
            waiting[a + c] = b


def _arrange(outlines: Outlines, tiles: Iterable[Sequence[int]]) -> Arrangement:
    """Recognises each tile, given as corners in any order, as a turned outline."""

    def form(corners: Sequence[int]) -> frozenset[int]:
        least = min(corners)
        return frozenset([corner - least for corner in corners])

    known = {}
    for shape, outline in enumerate(outlines):
        for turn in range(10):
            turned = [TENTHS.turned(corner, turn) for corner in outline]
            known[form(turned)] = shape, turn, min(turned)

    placements = []
    for corners in tiles:
        shape, turn, least = known[form(corners)]
        placements.append((shape, turn, min(corners) - least))
    return Arrangement(TENTHS, outlines, placements)

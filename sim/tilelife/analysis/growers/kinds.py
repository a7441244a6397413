"""Tells a gun from a puffer from a rake, by what is left when the ships and ash are taken away."""

from collections.abc import Iterable
from fractions import Fraction
from math import dist, gcd, hypot, lcm
from typing import NamedTuple

from tilelife.analysis.cycles import return_of
from tilelife.analysis.rhythm import Rhythm
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.analysis.separation import clusters
from tilelife.analysis.work import Work
from tilelife.editing import translated
from tilelife.tilings import Point, Tile, Tiling
from tilelife.tilings.geometry import Cell, minus

KINDS = GUN, PUFFER, RAKE = "gun", "puffer", "rake"

LARGEST_PATTERN = 20_000
MOST_BEATS = 12  # of the population's rhythm, in one period of the source
LONGEST_FRONT = 60
LARGEST_OBJECT = 200
LEAST_PATIENCE = 32
# The widest comes first, since the pieces of one ship may lie well apart.
LINKS = (2, 1, 0)
MOST_PERIODS = 24  # that a source may take to leave its start behind


class Growth(NamedTuple):
    """After `period` generations the source is back, moved by `shift`, with `gain` more tiles.

    It was seen to be back after `seen`, which divides the period.
    """

    kind: str
    period: int
    gain: int
    shift: Cell
    seen: int = 0


class Remains(NamedTuple):
    """`busy` is what does not repeat when alone. `ash` is the mean population of what stays put."""

    busy: States
    ships: list[States]
    ash: Fraction


def grower_kind(shift: Cell, makes_only_ships: bool) -> str:
    return GUN if not any(shift) else RAKE if makes_only_ships else PUFFER


def classify(
    sandbox: PlaneSandbox, cells: States, rhythm: Rhythm, beat: int | None = None
) -> Work[Growth | None]:
    """`cells` are already in their rhythm. Of several sources, the one that leads is described.

    The source is looked for once a `beat`, which is by default the rhythm's whole period.
    """
    origin, beat = middle(sandbox.tiling, cells), beat or rhythm.period
    later, (busy, _, ash) = yield from ripened(sandbox, cells, beat)
    for back in range(beat, MOST_BEATS * beat + 1 if busy else 0, beat):
        period = lcm(back, rhythm.period)
        gain = rhythm.gain * period // rhythm.period
        later = yield from sandbox.after(later, beat)
        now = yield from remains_of(sandbox, later, beat)
        all_flies = (len(now.busy), now.ash) == (len(busy), ash)
        if now.busy == busy:
            if all_flies:
                return Growth(GUN, period, gain, (0, 0), back)
        elif advance := _advance(sandbox.tiling, origin, busy, now.busy):
            front, (di, dj) = advance
            last = yield from sandbox.after(later, 3 * back)
            # A ship that is just leaving a gun moves on too, but is soon busy no more.
            still = yield from remains_of(sandbox, last, beat)
            if translated(front, (4 * di, 4 * dj)).items() <= still.busy.items():
                shift = di * period // back, dj * period // back
                return Growth(grower_kind(shift, all_flies), period, gain, shift, back)
    return None


def source_period(
    sandbox: PlaneSandbox, cells: States, source: Iterable[Tile], period: int, shift: Cell
) -> Work[int]:
    """The least part of `period` after which all is the same about `source`, wherever it is."""
    beats = gcd(period, *shift)
    region = sandbox.near(source)

    def about_source(cells: States, beat: int) -> States:
        back = translated(cells, (-shift[0] * beat // beats, -shift[1] * beat // beats))
        return {tile: back[tile] for tile in region & back.keys()}

    for periods in range(MOST_PERIODS if beats > 1 else 0):
        later = yield from sandbox.after(cells, period)
        seen = about_source(cells, periods * beats)
        if periods and seen == about_source(later, (periods + 1) * beats):
            for beat in (n for n in range(1, beats) if beats % n == 0):
                sooner = yield from sandbox.after(cells, beat * period // beats)
                if seen == about_source(sooner, periods * beats + beat):
                    return beat * period // beats
            break
        cells = later
    return period


def remains_of(sandbox: PlaneSandbox, cells: States, period: int) -> Work[Remains]:
    """Takes away the ships, still lifes and oscillators, which are tried for `period`."""
    busy, ships, ash = dict(cells), list[States](), Fraction()
    for link in LINKS:
        for cluster in clusters(sandbox, busy, link=link):
            if len(cluster) > LARGEST_OBJECT:
                continue
            if found := (yield from return_of(sandbox, cluster, max(period, LEAST_PATIENCE))):
                shift, population = found
                if any(shift):
                    ships.append(cluster)
                else:
                    ash += population
                for tile in cluster:
                    del busy[tile]
    return Remains(busy, ships, ash)


def ripened(sandbox: PlaneSandbox, cells: States, period: int) -> Work[tuple[States, Remains]]:
    """The pattern once its source is clear of where it began."""
    wait = max(3 * period, 64)
    # Between two of its reactions, a source may be nothing but ships and still lifes.
    for _ in range(period):
        cells = yield from sandbox.after(cells, wait)
        if (remains := (yield from remains_of(sandbox, cells, period))).busy:
            break
        wait = 1
    return cells, remains


def middle(tiling: Tiling, cells: States) -> Point:
    xs, ys = zip(*map(tiling.centre, cells), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _advance(
    tiling: Tiling, origin: Point, before: States, after: States
) -> tuple[States, Cell] | None:
    """The leading tiles of `before`, and the shift that makes them the leading ones of `after`."""
    if not (fresh := sorted(after.keys() - before.keys())):
        return None
    x, y = minus(max(map(tiling.centre, fresh), key=lambda at: dist(at, origin)), origin)
    # Whole weights put tiles in an order that no shift can change.
    scale = 64 / (hypot(x, y) * tiling.tile_size or 1)
    a, b = (round(scale * (x * dx + y * dy)) for dx, dy in tiling.basis)

    def lead(tile: Tile) -> tuple[int, Tile]:
        return a * tile[0] + b * tile[1], tile

    old, new = (sorted(cells, key=lead, reverse=True) for cells in (before, after))
    halfway = (lead(old[0])[0] + scale * (x * origin[0] + y * origin[1])) / 2
    front = {tile: before[tile] for tile in old[:LONGEST_FRONT] if lead(tile)[0] >= halfway}
    shift = new[0][0] - old[0][0], new[0][1] - old[0][1]
    is_same = translated(front, shift) == {tile: after[tile] for tile in new[: len(front)]}
    return (front, shift) if front and is_same and any(shift) else None

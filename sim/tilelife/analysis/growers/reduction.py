"""Finds the sources in a pattern that grows, cuts each out of the ash, and makes it small.

Clusters that repeat alone are ships and ash. Ever wider discs are cut about the rest, until one
grows alone as it did in place. Then its trail is cut, and each cluster is dropped if the gain stays
exact. The result must keep its rhythm for 10 periods, and at least 400 generations.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import dist, inf

from tilelife.analysis.found import check_searchable
from tilelife.analysis.growers.grower import Grower
from tilelife.analysis.growers.kinds import LINKS, PUFFER, Growth, classify, middle, ripened
from tilelife.analysis.rhythm import Rhythm
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.analysis.separation import clusters
from tilelife.analysis.work import Work, finished
from tilelife.tilings import Point, Tile
from tilelife.tilings.geometry import to_world

PATIENCE = 4000
FIRST_LOOK = 192
RADII = (3, 5, 8, 12, 18, 27, 40, inf)  # in tile widths
MOST_SOURCES = 12
LARGEST_PIECE = 40
PHASES_TRIED = 2
LONGEST_TRIMMED = 32  # a period


def growers_in(
    world: PlaneSandbox, cells: Iterable[Tile], patience: int = PATIENCE
) -> list[Grower]:
    """Each source of steady growth in what `cells` become, alone and reduced.

    There is none if the population settles, explodes, or has no rhythm within `patience`.
    """
    return finished(Reducer(world).growers_in(cells, patience))


class Reducer:
    """`growers_in`, in slices. One that is kept is quicker with the next pattern."""

    def __init__(self, sandbox: PlaneSandbox) -> None:
        check_searchable(sandbox)
        self.sandbox = sandbox

    def growers_in(
        self, cells: Iterable[Tile], patience: int = PATIENCE, least: int = FIRST_LOOK
    ) -> Work[list[Grower]]:
        """No rhythm is believed before generation `least`."""
        start = dict.fromkeys(cells, 1)
        rhythm = yield from self.sandbox.rhythm(start, least, patience)
        if not rhythm or not rhythm.gain:
            return []
        steady = yield from self.sandbox.after(start, rhythm.since)
        growers = []
        for source, its_rhythm in (yield from self._sources(steady, rhythm)):
            if grower := (yield from self._reduced(source, its_rhythm)):
                growers.append(grower)
        return growers

    def _sources(self, steady: States, rhythm: Rhythm) -> Work[list[tuple[States, Rhythm]]]:
        """Ever wider discs are cut about whatever is busy, until one grows as it did in place."""
        sandbox, centre = self.sandbox, self.sandbox.tiling.centre
        origin = middle(sandbox.tiling, steady)
        cells, (busy, _, _) = yield from ripened(sandbox, steady, rhythm.period)
        wait = max(2 * rhythm.period, 32)
        future = yield from sandbox.after(cells, wait)
        pieces = clusters(sandbox, cells, link=0)
        groups = clusters(sandbox, busy)
        unexplained = rhythm.rate
        sources = []
        for _ in range(MOST_SOURCES):
            if not groups or not unexplained:
                break
            tiles = (tile for group in groups for tile in group)
            head = max(tiles, key=lambda tile: dist(centre(tile), origin))
            taken = {head}
            for disc in self._discs(pieces, centre(head)):
                alone = yield from sandbox.after(disc, wait)
                if 2 * len(alone.keys() & future.keys()) <= len(alone):
                    continue
                its = yield from sandbox.rhythm(disc, 96, max(300, 12 * rhythm.period))
                if its and 0 < its.rate <= unexplained:
                    unexplained -= its.rate
                    # A trail that cannot be cut is shortest at the start.
                    is_whole = len(disc) == len(cells)
                    source = steady if is_whole else (yield from sandbox.after(disc, its.since))
                    sources.append((source, its))
                    taken.update(disc)
                    break
            groups = [group for group in groups if taken.isdisjoint(group)]
        return sources

    def _discs(self, pieces: Iterable[States], at: Point) -> Iterator[States]:
        """A small piece is taken whole or not at all."""
        tiling = self.sandbox.tiling
        away: dict[Tile, float] = {}
        for piece in pieces:
            own = {tile: dist(tiling.centre(tile), at) / tiling.tile_size for tile in piece}
            away |= own if len(piece) > LARGEST_PIECE else dict.fromkeys(own, min(own.values()))
        size = 0
        for radius in RADII:
            if len(disc := {tile: 1 for tile in away if away[tile] <= radius}) > size:
                size = len(disc)
                yield disc

    def _reduced(self, source: States, rhythm: Rhythm) -> Work[Grower | None]:
        sandbox = self.sandbox
        if not (growth := (yield from classify(sandbox, source, rhythm))):
            return None
        period = growth.period
        counts = list(islice(sandbox.populations(source), 2 * period))
        gains = [counts[phase + period] - counts[phase] for phase in range(period)]
        # With the growth taken off, the leanest phases do not depend on where the run began.
        phases = sorted(range(period), key=lambda at: counts[at] * period - gains[at] * at)
        growers = []
        for phase in phases[:PHASES_TRIED]:
            cells = yield from sandbox.after(source, phase)
            cells = yield from self._stripped(cells, growth, gains[phase:] + gains[:phase])
            growers.append(Grower.of(sandbox, growth._replace(gain=gains[phase]), cells))
        growers.append(Grower.of(sandbox, growth._replace(gain=gains[0]), source))
        proof = max(400, 10 * period)
        for grower in sorted(growers, key=lambda it: (len(it.form.cells), it.form)):
            cells = grower.form.states
            its = yield from sandbox.rhythm(cells, proof, proof)
            if its and not its.since and its.gain * period == grower.gain * its.period:
                # An oscillator in the ash may have lengthened the period.
                if its.period < rhythm.period:
                    return (yield from self._reduced(cells, its))
                if period % its.period == 0:
                    return grower
        return None

    def _stripped(self, cells: States, growth: Growth, gains: list[int]) -> Work[States]:
        """Less each cluster, and as much of a trail, as it can lose and still gain the same."""
        sandbox, tiling = self.sandbox, self.sandbox.tiling
        kind, period, _, shift, _ = growth
        x, y = to_world(tiling.basis, *shift)

        def still_gains(cells: States) -> Work[bool]:
            counts: list[int] = []
            for count in islice(sandbox.populations(cells), period + max(2 * period, 40)):
                gain = gains[len(counts) % period]
                if not count or (len(counts) >= period and count != counts[-period] + gain):
                    return False
                counts.append(count)
                yield
            return True

        def lead(tile: Tile) -> float:
            at = tiling.centre(tile)
            return round(at[0] * x + at[1] * y, 6)

        if kind == PUFFER and period <= LONGEST_TRIMMED:
            ordered = sorted(sorted(cells), key=lead, reverse=True)
            for size in range(2, min(len(ordered), 2 * LARGEST_PIECE)):
                if (yield from still_gains(front := dict.fromkeys(ordered[:size], 1))):
                    cells = front
                    break
        for link in LINKS:
            for cluster in sorted(
                clusters(sandbox, cells, link=link), key=lambda it: max(map(lead, it))
            ):
                rest = {tile: 1 for tile in cells if tile not in cluster}
                if rest and (yield from still_gains(rest)):
                    cells = rest
        return cells

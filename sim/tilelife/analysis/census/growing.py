"""The census of a board that grows steadily: its sources, and the ash that they do not add to."""

from collections import Counter
from functools import cached_property
from math import hypot, lcm

from tilelife.analysis.census.separating import WINDOWS, Separator
from tilelife.analysis.census.specimens import Specimen, least_body
from tilelife.analysis.growers.course import Course, States, Work
from tilelife.analysis.growers.kinds import LARGEST_PATTERN, Growth, classify
from tilelife.analysis.growers.reduction import FIRST_LOOK, PATIENCE, Reducer
from tilelife.analysis.ships.world import World
from tilelife.board import Board
from tilelife.spaces.space import Cells
from tilelife.tilings.geometry import to_world


class Nursery:
    def __init__(self, separator: Separator) -> None:
        self._separator, self._habitat = separator, separator.habitat

    def objects(self, board: Board) -> Work[list[Specimen]]:
        """None, unless a grower is found. If one is, the board is stepped on."""
        plane = board.space.lattice
        if not plane or board.size or board.population > LARGEST_PATTERN:
            return []
        if not (growers := (yield from self._growers(plane.own(board.cells())))):
            return []
        # Traced for a whole period, a source takes in the blocks and ships that it needs.
        longest = max(WINDOWS[2], *(grower.period for grower in growers))
        window = next((each for each in WINDOWS if each >= longest), WINDOWS[-1])
        cycle = lcm(*(grower.period for grower in growers))
        later, counts = board.generation + cycle * (2 + window // cycle), []
        for generation in (board.generation, later):
            board.step(generation - board.generation)
            parts = yield from self._separator.parts(board, window)
            counts.append(Counter(each.specimen for each in parts.sightings))
        before, after = counts
        return [*growers, *(each for each in before.elements() if before[each] == after[each])]

    def _growers(self, cells: States) -> Work[list[Specimen]]:
        rule, setting, course = self._habitat.rule, self._habitat.setting, self._course
        if rule.states == 2 and (rule.is_isotropic or rule.needs_rings):
            world = World(course.tiling, rule, setting.neighbours or "", setting.reading or "")
            found = yield from Reducer(world, course).growers_in(cells)
            return [
                self._specimen(Growth(it.kind, period, it.gain, shift), dict.fromkeys(tiles, 1))
                for it in found
                for tiles, period, shift in [it.form]
            ]
        # Under other rules a grower is not cut out of its ash.
        rhythm = yield from course.rhythm(cells, FIRST_LOOK, PATIENCE)
        if not (rhythm and rhythm.gain):
            return []
        cells = yield from course.after(cells, rhythm.since)
        growth = yield from classify(course, cells, rhythm)
        return [self._specimen(growth, dict(cells.items()))] if growth else []

    def _specimen(self, growth: Growth, cells: Cells) -> Specimen:
        kind, period, gain, shift = growth
        tiling, rule = self._course.tiling, self._habitat.rule
        # However far two were reduced, they are one sort if they do the same.
        key = f"{kind} {period} {gain} {hypot(*to_world(tiling.basis, *shift)):.4f}"
        body, shift = least_body(tiling, [cells], shift, None if rule.is_isotropic else [])
        return Specimen(key, f"xg{period}_{body}", kind, period, shift, len(cells), gain)

    @cached_property
    def _course(self) -> Course:
        return Course(self._habitat.setting.board())

"""The census of a board that grows steadily: its sources, and the ash that they do not add to."""

from collections import Counter
from math import lcm
from typing import cast

from tilelife.analysis.census.separating import WINDOWS, Separator
from tilelife.analysis.growers.kinds import LARGEST_PATTERN
from tilelife.analysis.growers.reduction import grower_types
from tilelife.analysis.objects import ObjectType
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.analysis.work import Work
from tilelife.board import Board


class Nursery:
    def __init__(self, separator: Separator) -> None:
        self._separator, self._plane = separator, cast(PlaneSandbox, separator.sandbox)

    def objects(self, board: Board) -> Work[list[ObjectType]]:
        """None, unless a grower is found. If one is, the board is stepped on."""
        plane = board.space.lattice
        if not plane or board.size or board.population > LARGEST_PATTERN:
            return []
        if not (growers := (yield from grower_types(self._plane, plane.own(board.cells())))):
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

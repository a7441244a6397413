"""A cell of circuitry that, repeated along a row, plays Rule 110.

A cell's state is one ship, or the lack of it. Its negation flies up to the right and up to the
left, and meets the like from each neighbour. Of two neighbours, what flies on is that the state
*rises* from the first to the second, or that it *falls*. Rule 110 makes a cell 1 just when the
state rises into it, or rises or falls after it. Each of those destroys one gun's ship, and the lack
of that ship comes back down as the new state.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product

from tilelab.logic.kit import RULE, TILING, Kit
from tilelab.logic.parts import TAP, Assembly, Fitting, running
from tilelab.logic.waves import Background, Bits, CircuitStage
from tilelab.reactions import Voyage
from tilelife.board import Board
from tilelife.errors import LimitError, PatternError
from tilelife.patterns import Pattern
from tilelife.tilings import Tile

WIDTH = 50  # lattice cells
STEP = 780  # generations
MAX_CELLS = 1000
STATE = Voyage(1)


def states_in(text: str) -> list[int]:
    """A row as people write it: 0110, 0 1 1 0 or [0, 1, 1, 0]."""
    digits = re.sub(r"[\s,]", "", text).removeprefix("[").removesuffix("]")
    if not digits or digits.strip("01"):
        fault = f"has `{digits.lstrip('01')[0]}`" if digits else "is empty"
        raise PatternError(f"The row {fault}. Write it in 0 and 1, as 0000000001.")
    if len(digits) > MAX_CELLS:
        raise LimitError(f"The row has {len(digits):,} cells, and the limit is {MAX_CELLS:,}.")
    return list(map(int, digits))


class Rule110Cell(Assembly):
    """The lengths are those of a search for streams that pass one another wherever they cross."""

    def __init__(self) -> None:
        super().__init__(Kit())
        on = self.onward
        fork = on(STATE, 8)
        left = self.reflect(on(self.fire(fork, -1, TAP), 23), -2)
        self._to_left = self.fittings.copy()
        right = self.fire(on(fork, 24), 2, 14)
        # Past their meeting, the stream to the right is a rise, and that to the left is a fall.
        self.eat(on(right, 88))
        self._to_right = self.fittings[len(self._to_left) :]
        self.reflect(on(left.moved(WIDTH), 30), -2)
        dead = self.fire(on(right, 33), 1, TAP)
        self.fire(on(self.reflect(on(dead, 60), 2), 32), 1, 1)

        forked, compared = on(right, 19).time, on(dead, 40).time
        self.stages = (
            CircuitStage([STATE], 0, [left, right], forked),
            CircuitStage([right, left.moved(WIDTH)], forked, [right, dead], compared),
            CircuitStage([right.moved(-WIDTH), dead], compared, [STATE.moved(time=STEP)], STEP),
        )

    def row(self, states: Sequence[int]) -> Pattern:
        """The cells beyond its ends are held at 0."""
        board = Board(TILING, RULE)
        board.set_cells(running(self.kit, self._fittings_for(len(states))))
        board.set_cells(tile for n, state in enumerate(states) if state for tile in self.probe(n))
        comments = (
            f"Rule 110, played by {RULE} on {TILING}, with a step in every {STEP} generations.",
            f"At each step, cell n of the row is 1 if a ship is at lattice cell ({WIDTH}n, 0).",
        )
        return replace(Pattern.from_board(board), name="Rule 110", comments=comments)

    def read(self, board: Board, cells: int) -> list[int]:
        """The row, in a generation that is a multiple of `STEP`."""
        return [int(all(map(board.state, self.probe(n)))) for n in range(cells)]

    def probe(self, n: int) -> set[Tile]:
        """The tiles that are alive, once in every step, if cell n is 1."""
        return set(self.kit.fleet.cells([STATE.moved(n * WIDTH)]))

    def prove(self) -> dict[Bits, int]:
        """What an endless row makes of each three cells in one step, whatever the others hold."""
        middle = (it for it in running(self.kit, self._fittings_for(5)) if it[0] // WIDTH == 1)
        background = Background(self.kit.fleet, middle, WIDTH)
        fork, compare, merge = map(background.table, self.stages)
        rule = {}
        for states in product((0, 1), repeat=3):
            sent = [fork[state,] for state in states]
            (rise, _), (_, change) = (compare[a[1], b[0]] for a, b in pairwise(sent))
            rule[states] = merge[rise, change][0]
        return rule

    def _fittings_for(self, cells: int) -> list[Fitting]:
        ends = [(-1, self._to_right), (cells, self._to_left)]
        places = [*ends, *((n, self.fittings) for n in range(cells))]
        return [it.moved(n * WIDTH) for n, fittings in places for it in fittings]

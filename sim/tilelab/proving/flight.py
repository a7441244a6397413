"""What one start really does, as far as it is watched."""

from tilelab.proving.situations import joined
from tilelab.proving.verdict import FlightOutcome, FlightVerdict
from tilelife.board import Board
from tilelife.spaces.endless.flat import EndlessPlane
from tilelife.tilings.geometry import Cell

MAX_POPULATION = 500
# In tiles. Groups further apart than this are separate things.
_GAP = 8


class Flight:
    """It steps the board, and keeps every generation."""

    def __init__(self, board: Board, plane: EndlessPlane) -> None:
        self._board, self._plane = board, plane
        self.generations: list[dict[Cell, int]] = []
        self._seen: dict[frozenset[tuple[Cell, int]], int] = {}

    def watch(self, until: int) -> FlightVerdict | None:
        """A verdict, if by then it has died, repeated or grown too large."""
        while (now := len(self.generations)) <= until:
            if now:
                self._board.step()
            if self._board.population > MAX_POPULATION:
                reason = (
                    f"Not proved: at generation {now:,} it has {self._board.population:,} live "
                    f"tiles, and the limit for a glider is {MAX_POPULATION}."
                )
                return FlightVerdict(FlightOutcome.UNPROVED, reason, now)
            cells = {self._plane.checked(t): state for t, state in self._board.cells().items()}
            if not cells:
                reason = f"This start dies at generation {now:,}." if now else "No tile is alive."
                return FlightVerdict(FlightOutcome.DIES, reason, now)
            if (first := self._seen.setdefault(frozenset(cells.items()), now)) < now:
                period = now - first
                does = "is a still life" if period == 1 else f"loops, with period {period:,}"
                reason = f"It never gets away: from generation {first:,} it {does}."
                return FlightVerdict(FlightOutcome.REPEATS, reason, first, period)
            self.generations.append(dict(sorted(cells.items())))
        return None

    def middle(self, generation: int) -> complex:
        cells = self.generations[generation]
        return sum(self._plane.site(cell).centre for cell in cells) / len(cells)

    def parts(self, generation: int) -> list[dict[Cell, int]]:
        """The groups of live tiles that are far from one another, from left to right."""
        cells, gap = self.generations[generation], _GAP * self._plane.tile_size
        left = {cell: self._plane.site(cell).centre for cell in cells}
        found = []
        while left:
            part = joined(left, lambda cell: [c for c in left if abs(left[c] - left[cell]) < gap])
            found.append({cell: cells[cell] for cell in sorted(part)})
            for cell in part:
                del left[cell]
        return found

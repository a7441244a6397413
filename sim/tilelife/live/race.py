"""One soup on a torus, run by each engine in turn against the clock."""

from time import perf_counter
from typing import TypedDict

from tilelife.board import Board
from tilelife.engine import reference
from tilelife.engine.emitter.hosts import current_host
from tilelife.engine.limits import MAX_WASM_REACH
from tilelife.live import offered
from tilelife.resolver import DEFAULT, Resolver
from tilelife.tilings import Tile
from tilelife.tilings.mesh import Adjacency

# A soup that settles costs nothing to step, so its strides would double for ever.
_LONGEST_STRIDE = 2**16
REFUSAL = "The reference engine runs only two-state rules without B0."


class Course(TypedDict):
    """For each slot: its neighbours' offsets, and the next state at index 2 × count + state."""

    width: int
    height: int
    reach: int
    neighbours: Adjacency
    fates: list[list[int]]
    states: bytes
    simd: bool


class Lap(TypedDict):
    generation: int
    seconds: float


class _Sets:
    """The reference engine, with as much of a Board's manner as a race needs."""

    def __init__(self, race: "Race") -> None:
        self.race = race
        self.live: set[Tile] = set(race.space.own(race.board("auto").cells()))
        self.generation = 0

    def step(self, generations: int) -> None:
        (width, height), adjacency, rules = self.race.size, self.race.adjacency, self.race.rules

        def neighbours_of(tile: Tile) -> list[Tile]:
            i, j, slot = tile
            return [((i + di) % width, (j + dj) % height, to) for di, dj, to in adjacency[slot]]

        for _ in range(generations):
            self.live = reference.step(self.live, neighbours_of, lambda tile: rules[tile[2]])
        self.generation += generations

    def view(self, i: int, j: int, width: int, height: int) -> bytes:
        board = self.race.board("auto")
        board.clear()
        board.set_cells(self.live)
        return board.view(i, j, width, height)


@offered
class Race:
    """The lanes are "reference", "bigint" and "wasm". The page runs JavaScript's itself."""

    def __init__(
        self,
        tiling: str,
        rule: str,
        size: tuple[int, int],
        soup: float,
        seed: int,
        resolver: Resolver = DEFAULT,
    ) -> None:
        self.size = size[0], size[1]
        self._setting, self._soup = (resolver.ground(tiling), resolver.rule(rule)), (soup, seed)
        board = self.board("auto")
        self.space, counts = board.space.need_lattice(), board.rule.need_counts(REFUSAL, 2)
        self.adjacency = self.space.tiling.adjacency(board.neighbours, board.rule.reach)
        self.rules = counts.counts(board.automaton.kinds, board.reading)
        self._lanes: dict[str, Board | _Sets] = {}
        self._stride = 1

    def board(self, engine: str) -> Board:
        board = Board(*self._setting, "torus", self.size, engine=engine)
        board.fill_soup(*self._soup)
        return board

    @offered
    def course(self) -> Course:
        reach = max(max(abs(di), abs(dj)) for tiles in self.adjacency for di, dj, _ in tiles)
        return {
            "width": self.size[0],
            "height": self.size[1],
            "reach": reach,
            "neighbours": self.adjacency,
            "fates": [
                [int(count in half) for count in range(len(tiles) + 1) for half in rule]
                for tiles, rule in zip(self.adjacency, self.rules, strict=True)
            ],
            "states": self.board("auto").view(0, 0, *self.size),
            "simd": current_host() is not None and reach <= MAX_WASM_REACH,
        }

    @offered
    def run(self, lane: str, seconds: float) -> Lap:
        """Carry a lane on for at least so long. Gives its generation, and the time really taken."""
        if lane not in self._lanes:
            self._lanes[lane] = _Sets(self) if lane == "reference" else self.board(lane)
            self._stride = 1
        runner = self._lanes[lane]
        began = now = perf_counter()
        while now - began < seconds:
            runner.step(self._stride)
            before, now = now, perf_counter()
            if now - before < seconds / 4:
                self._stride = min(2 * self._stride, _LONGEST_STRIDE)
        return {"generation": runner.generation, "seconds": now - began}

    @offered
    def agree(self, generation: int, states: bytes) -> bool:
        """Whether the fastest engine, run again, passes through the board where each other ended.

        JavaScript's lane ended at `generation`, with `states`.
        """
        *others, fastest = self._lanes
        finishes = [(generation, states)] + [
            (self._lanes[lane].generation, self._lanes[lane].view(0, 0, *self.size))
            for lane in others
        ]
        judge = self.board(fastest)
        for reached, tiles in sorted(finishes):
            judge.step(reached - judge.generation)
            if judge.view(0, 0, *self.size) != tiles:
                return False
        return True

"""What a rule really does to soup, for comparison with `mean_field`."""

import random
from math import ceil, hypot, sqrt

from tilelife.board import Board
from tilelife.tilings.geometry import cross

TILES = 6000


class Sample:
    """A torus of about `TILES` tiles, or the whole patch, under the rule of `like`."""

    def __init__(self, like: Board) -> None:
        self._window: tuple[int, ...] = ()
        surface, size = None, None
        if lattice := like.space.lattice:
            ground = lattice.tiling
            # As near to equally far round each way as whole cells allow.
            area = abs(cross(*ground.basis))
            across = sqrt(TILES * area / len(ground.polygons))
            height, width = (max(3, ceil(across * hypot(*v) / area)) for v in ground.basis)
            surface, size, self._window = "torus", (width, height), (0, 0, width, height)
        rule = like.rule.bare()
        self._board = Board(like.tiling, rule, surface, size, like.neighbours, like.reading)
        self._tiles = sorted(self._board.tiles())
        self._random = random.Random(1)

    def densities(self, start: float, generations: int) -> list[float]:
        """The share of tiles alive in each generation of a soup, from the first."""
        self._board.fill_soup(start, self._random.getrandbits(32))
        shares = [self._board.population / len(self._tiles)]
        for _ in range(generations):
            self._board.step()
            shares.append(self._board.population / len(self._tiles))
        return shares

    def share_that_differ(self, flipped: float) -> float:
        """One generation after that share of a half-full soup is flipped."""
        count = round(flipped * len(self._tiles))
        return self.spread(count, generations=1, trials=1)[1] / len(self._tiles)

    def spread(self, flips: int, generations: int, trials: int) -> list[float]:
        """How many tiles differ in each generation, on average, after flips in a half-full soup."""
        board = self._board
        board.fill_soup(0.5, self._random.getrandbits(32))
        start = board.snapshot()
        undisturbed = self._history(generations)
        totals = [0] * (generations + 1)
        for _ in range(trials):
            board.restore(start)
            flipped = self._random.sample(self._tiles, flips)
            board.set_cells({tile: 1 - board.state(tile) for tile in flipped})
            for generation, states in enumerate(self._history(generations)):
                totals[generation] += (states ^ undisturbed[generation]).bit_count()
        return [total / trials for total in totals]

    def _history(self, generations: int) -> list[int]:
        history = [int.from_bytes(self._board.view(*self._window))]
        for _ in range(generations):
            self._board.step()
            history.append(int.from_bytes(self._board.view(*self._window)))
        return history

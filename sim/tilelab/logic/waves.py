"""A proof that a circuit is right for every pattern of ships and gaps, however long.

The *background* is the circuit with no signals, which repeats. A *wave* is the tiles that differ
from it, as one set of input ships passes through one stage. Each wave is run alone on the
reference engine. If no tile ever has two waves in its neighbourhood, each runs among all the others
just as it does alone.
"""

from collections.abc import Iterable, Sequence, Set
from itertools import compress, product
from typing import NamedTuple

from tilelab.logic.kit import PERIOD
from tilelab.reactions import Fleet, Voyage
from tilelife.engine import reference
from tilelife.errors import PatternError
from tilelife.tilings import Tile

Bits = tuple[int, ...]


class CircuitStage(NamedTuple):
    """In generation `start` a wave is some of the `inputs`, and in `end` some of the `outputs`.

    A bit is 1 where the wave has a ship, whether the background lacks that ship or has it.
    """

    inputs: Sequence[Voyage]
    start: int
    outputs: Sequence[Voyage]
    end: int


class Background:
    """Tiles that come back every `PERIOD` generations, and every `width` cells if that is given."""

    def __init__(self, fleet: Fleet, tiles: Iterable[Tile], width: int | None = None) -> None:
        self._fleet, self._width = fleet, width
        self._visitors: dict[tuple[Tile, int], tuple[CircuitStage, int, int]] = {}
        self.phases = [{self._home(tile) for tile in tiles}]
        for _ in range(PERIOD):
            self.phases.append(reference.step(self.phases[-1], self._round, self._law))
        if self.phases.pop() != self.phases[0]:
            raise PatternError(f"the circuit is not back after {PERIOD} generations")

    def table(self, stage: CircuitStage) -> dict[Bits, Bits]:
        """The stage's truth table. Its waves must keep clear of those of every stage so far."""
        cells = self._fleet.cells
        rows = {}
        for bits in product((0, 1), repeat=len(stage.inputs)):
            wave = set(cells(compress(stage.inputs, bits), stage.start))
            for generation in range(stage.start, stage.end):
                wave = self._step(wave, stage, generation)
            rows[bits] = tuple(int(cells([it], stage.end).keys() <= wave) for it in stage.outputs)
            if wave != cells(compress(stage.outputs, rows[bits]), stage.end).keys():
                raise PatternError(f"the inputs {bits} leave more than ships at the outputs")
        return rows

    def footprint(self) -> set[Tile]:
        """The tiles that it or a wave so far can sway. Whatever keeps its own off them is safe."""
        swayed = self._fleet.sandbox.near(set[Tile]().union(*self.phases))
        return swayed | {tile for tile, _ in self._visitors}

    def _step(self, wave: Set[Tile], stage: CircuitStage, generation: int) -> set[Tile]:
        sandbox = self._fleet.sandbox
        lap, phase = divmod(generation, PERIOD)
        reach = sandbox.near(wave)
        for tile in reach:
            home = self._home(tile)
            visitor = stage, lap, tile[0] - home[0]
            if self._visitors.setdefault((home, phase), visitor) != visitor:
                raise PatternError(f"two waves can meet at {tile}, in generation {generation}")
        now, then = self.phases[phase], self.phases[(phase + 1) % PERIOD]
        live = {tile for tile in sandbox.near(reach) if (self._home(tile) in now) != (tile in wave)}
        after = reference.step(live, sandbox.neighbours_of, self._law)
        return {tile for tile in reach if (self._home(tile) in then) != (tile in after)}

    def _home(self, tile: Tile) -> Tile:
        return (tile[0] % self._width, tile[1], tile[2]) if self._width else tile

    def _round(self, tile: Tile) -> Iterable[Tile]:
        return map(self._home, self._fleet.sandbox.neighbours_of(tile))

    def _law(self, tile: Tile) -> tuple[reference.Counts, reference.Counts]:
        return self._fleet.sandbox.slot_rules[tile[2]]

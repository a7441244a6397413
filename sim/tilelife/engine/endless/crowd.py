"""A boiling part of an endless tiling, stepped as a graph until the pattern reaches its rim."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from tilelife.circuits.gates import ZERO, Wire
from tilelife.circuits.wiring import Wiring
from tilelife.engine.emitter.hosts import Host
from tilelife.engine.graph.kernel import GraphKernel, StepCounts, kernel_for
from tilelife.rules.any_rule import Transition
from tilelife.spaces.graph import Adjacency, within


class _Beyond(Transition):
    """Of a tile whose neighbours are not all known. None that is known is alive."""

    def next_state(self, own: int, around: Sequence[int]) -> int:
        return 0

    def wire(self, tile: Wiring) -> list[Wire]:
        return [ZERO] * tile.layers

    @property
    def counted(self) -> dict[int, int]:
        return {}


class Crowd(NamedTuple):
    kernel: GraphKernel
    rim: bytes
    """1 for each tile that must not be alive when a generation begins."""

    @classmethod
    def of(
        cls,
        host: Host,
        near: Adjacency,
        transitions: Sequence[Transition],
        kinds: Sequence[int],
        states: int,
    ) -> "Crowd | None":
        """Each tile obeys `transitions[kind - 1]`, or has the kind 0 and is not surveyed."""
        rim = bytearray(len(kinds))
        for tile in within(near, (tile for tile, kind in enumerate(kinds) if not kind), 1):
            rim[tile] = 1
        adjacency = [around if kind else () for around, kind in zip(near, kinds, strict=True)]
        kernel = kernel_for(host, adjacency, [_Beyond(), *transitions], kinds, states, bytes(rim))
        return cls(kernel, bytes(rim)) if kernel else None

    def run(
        self, states: bytearray, generations: int, few: int
    ) -> tuple[int, StepCounts, list[int]]:
        """Stops at the rim, or once `few` tiles change. Gives the steps, and the last changes."""
        done = 0
        while True:
            done, tally = done + 1, self.kernel.run(states, 1, 0)[1]
            if done == generations or tally.live_on_rim or tally.changed <= few:
                return done, tally, list(compress(range(len(states)), self.kernel.difference()))

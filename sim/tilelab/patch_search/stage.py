"""Sets a graph and a rule out as the arrays that the kernel runs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, product
from math import prod

import numpy as np

from tilelab.patch_search import kernel
from tilelab.patch_search.kernel import Arrays, Integers
from tilelab.search.programs import truth_table
from tilelife.engine.graph.count_table import count_table
from tilelife.errors import LimitError, RuleError
from tilelife.rules.any_rule import AnyRule
from tilelife.rules.arrangements.rule import ArrangementRule
from tilelife.rules.counting.transition import following
from tilelife.rules.rings import RingKind
from tilelife.spaces.graph import Graph

MAX_TABLE = 1_000_000
MAX_RING_TABLE = 2**26

_NO_BITS = np.zeros(0, np.int32)


class Stage:
    """One graph, on which rule after rule can be tried."""

    def __init__(
        self, graph: Graph, neighbours: str, reach: int = 1, places: Sequence[complex] = ()
    ) -> None:
        self._graph, self._neighbours = graph, neighbours
        self.adjacency = graph.adjacency(neighbours, reach)
        degrees = np.fromiter(map(len, self.adjacency), np.int32)
        self._sides = graph.sides[0]
        self._degrees, degree_of = np.unique(degrees, return_inverse=True)
        self._kind_of = self._degree_of = degree_of.astype(np.int32)
        self.largest_degree = int(self._degrees[-1])
        self._empty_keys = np.zeros(len(self._degrees), np.int32)

        def room(kind: type) -> np.ndarray:
            return np.zeros(graph.count + 1, kind)

        self._world = Arrays(
            starts=np.cumsum([0, *degrees], dtype=np.int32),
            neighbours=np.fromiter(chain.from_iterable(self.adjacency), np.int32),
            places=np.array(places or [0] * graph.count, np.complex128),
            table=np.zeros(1, np.uint8),
            weights=np.zeros(1, np.int32),
            own_weight=0,
            bits=_NO_BITS,
            keys=room(np.int32),
            states=room(np.uint8),
            is_listed=room(np.uint8),
            listed=room(np.int32),
            changing=room(np.int32),
            news=room(np.uint8),
            is_touched=room(np.uint8),
            touched=room(np.int32),
            totals=np.zeros(4, np.int64),
        )

    def under(self, rule: AnyRule, reading: str) -> Arrays:
        """The empty graph under this rule. It shares its arrays with the world before."""
        if arranged := rule.arranged:
            return self._by_arrangement(arranged, reading)
        kinds = [(self._sides, degree) for degree in self._degrees.tolist()]
        transitions = rule.transitions(kinds, reading)
        law = count_table([transitions[kind] for kind in kinds], range(len(kinds)), rule.states)
        if law is None:
            raise RuleError(f"The search takes counts and arrangements, unlike {rule}.")
        counts = [range(self.largest_degree + 1)] * len(law.counted)
        ranges = [range(max(law.variants) + 1), range(law.states), *counts]
        strides = [prod(map(len, ranges[place + 1 :])) for place in range(len(ranges))]
        if strides[0] * len(ranges[0]) > MAX_TABLE:
            raise LimitError(f"{rule} has more cases than the search's limit of {MAX_TABLE:,}.")
        table = np.array([law.fate(*case) for case in product(*ranges)], np.uint8)
        weights = np.zeros(law.states, np.int32)
        weights[list(law.counted)] = strides[2:]

        empty_keys = np.fromiter(law.variants, np.int32) * strides[0] + self._degrees * weights[0]
        counting = self._world._replace(table=table, weights=weights, own_weight=strides[1])
        return self._emptied(rule, counting._replace(bits=_NO_BITS), empty_keys, self._degree_of)

    def _by_arrangement(self, rule: ArrangementRule, reading: str) -> Arrays:
        """A key is where its kind's table starts, plus its state, plus its places in state 1."""
        kinds, kind_of, bits = self._rings
        sizes = [rule.states << degree for _, degree in kinds]
        if sum(sizes) > MAX_RING_TABLE:
            raise LimitError(
                f"A tile here has too many arrangements for the search, whose limit is "
                f"{MAX_RING_TABLE:,} cases. Try edge neighbours, or fewer states."
            )
        transitions = replace(rule, states=2).transitions(kinds, reading)
        states = range(rule.states)
        fates = np.array([[following(s, on, rule.states) for s in states] for on in (False, True)])
        tables = []
        for kind in kinds:
            lives = truth_table(transitions[kind], kind[1]).reshape(-1, 2)
            tables.append(fates.astype(np.uint8)[lives[:, np.minimum(states, 1)], states].ravel())
        weights = np.zeros(rule.states, np.int32)
        weights[1] = rule.states
        world = self._world._replace(table=np.concatenate(tables), weights=weights, own_weight=1)
        starts = np.cumsum([0, *sizes[:-1]], dtype=np.int32)
        return self._emptied(rule, world._replace(bits=bits), starts, kind_of)

    @property
    def ring_kinds(self) -> list[RingKind]:
        """In the order of their parts of a table by arrangement."""
        return self._rings[0]

    @cached_property
    def _rings(self) -> tuple[list[RingKind], Integers, Integers]:
        """The kinds of tile, each tile's, and `Arrays.bits`."""
        _, rings, kinds = self._graph.space().rings(self._neighbours)
        numbers = {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}
        if self.largest_degree > MAX_RING_TABLE.bit_length():
            return list(numbers), _NO_BITS, _NO_BITS
        places = (rings[it].index(tile) for tile, row in enumerate(self.adjacency) for it in row)
        kind_of = np.fromiter(map(numbers.__getitem__, kinds), np.int32)
        return list(numbers), kind_of, 1 << np.fromiter(places, np.int32)

    def _emptied(self, rule: AnyRule, world: Arrays, keys: Integers, kind_of: Integers) -> Arrays:
        """`keys` has an empty tile's among empty ones, for each kind."""
        if world.table[keys].any():
            raise RuleError(f"{rule} brings empty space to life, so nothing can travel through it.")
        set_cells(self._world, {})
        if kind_of is not self._kind_of or not np.array_equal(keys, self._empty_keys):
            world.keys[:-1] = keys[kind_of]
            self._empty_keys, self._kind_of = keys, kind_of
        self._world = world
        return world


def cells_of(world: Arrays) -> dict[int, int]:
    tiles = kernel.live_tiles(world)
    return dict(zip(tiles.tolist(), world.states[tiles].tolist(), strict=True))


def set_cells(world: Arrays, cells: Mapping[int, int]) -> None:
    kernel.lay(world, np.fromiter(cells, np.int32), np.fromiter(cells.values(), np.uint8))

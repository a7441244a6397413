"""A decision tree: the one form in which every table runs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, compress, count

from tilelife.circuits.gates import ONE, ZERO, Gates, Wire
from tilelife.circuits.logic import Expression, formula_for, wire_up
from tilelife.errors import LimitError
from tilelife.rules.tables.limits import MAX_BRANCHES

Offset = tuple[int, int]
"""From a tile to one that it reads, in lattice cells."""
Node = tuple[int, bytes, tuple[int, ...]]
"""Where most states lead; the states that lead elsewhere; and where each of those does."""
Level = Sequence[Node]
Rows = Sequence[Sequence[int]]
"""A level, with every branch of every node written out."""

HERE = 0, 0


@dataclass(frozen=True, eq=False)
class DecisionTree:
    """Each level reads one tile. A node has a branch for each state, to a node of the next level.

    The root is the first node of the first level, and the last level's branches are next states.
    """

    states: int
    reads: tuple[Offset, ...]
    levels: Sequence[Level]

    @cached_property
    def forks(self) -> int:
        """How many different places its nodes lead to, added up. Each costs a circuit two gates."""
        return sum(len({usual, *others}) for usual, _, others in chain(*self.levels))

    @cached_property
    def gives_birth(self) -> bool:
        """Whether a tile ever leaves state 0."""
        reached = {0}
        for offset, level in zip(self.reads, self.levels, strict=True):
            nodes, reached = map(level.__getitem__, reached), set()
            for usual, states, others in nodes:
                if offset == HERE:
                    reached.add(others[states.index(0)] if 0 in states else usual)
                else:
                    reached.update([usual], others)
        return reached != {0}

    def walk(self, inputs: Iterable[int]) -> int:
        node = 0
        for level, state in zip(self.levels, inputs, strict=True):
            usual, states, others = level[node]
            node = usual if (place := states.find(state)) < 0 else others[place]
        return node

    def branches(self, node: Node) -> list[int]:
        branches = [node[0]] * self.states
        for state, to in zip(node[1], node[2], strict=True):
            branches[state] = to
        return branches

    def wire(self, gates: Gates, inputs: Sequence[Sequence[Wire]]) -> list[Wire]:
        """The bits of the next state, from those of each tile that it reads."""
        reached = {0: ONE}
        for level, bits in zip(self.levels, inputs, strict=True):
            is_among: dict[int, Wire] = {}
            following: defaultdict[int, Wire] = defaultdict(lambda: ZERO)
            for node, is_here in reached.items():
                forks: defaultdict[int, int] = defaultdict(int)
                for state, to in enumerate(self.branches(level[node])):
                    forks[to] |= 1 << state
                for to, states in forks.items():
                    if states not in is_among:
                        is_among[states] = wire_up(gates, _among(states, self.states), bits)
                    taken = gates.both(is_here, is_among[states])
                    following[to] = gates.either(following[to], taken)
            reached = following
        result = [ZERO] * len(inputs[0])
        for state, wire in reached.items():
            result = [gates.either(b, wire) if state >> n & 1 else b for n, b in enumerate(result)]
        return result

    def is_unchanged_by(self, images: Sequence[Offset]) -> bool:
        """Whether it would give the same if it read these tiles in place of its own."""
        if set(images) != set(self.reads):
            return False
        if tuple(images) == self.reads:
            return True
        order, levels = list(map(self.reads.index, images)), self._rows()
        for _ in order:
            for n in range(len(order) - 1):
                if order[n] > order[n + 1]:
                    order[n : n + 2] = order[n + 1], order[n]
                    levels[n : n + 2] = _swapped(*levels[n : n + 2])
        return self._agrees_with_rows(levels)

    def _rows(self) -> list[Rows]:
        return [list(map(self.branches, level)) for level in self.levels]

    def _agrees_with_rows(self, theirs: list[Rows]) -> bool:
        """From the last level up, nodes of either tree that are alike get one number."""
        numbers: list[Sequence[int]] = [range(self.states)] * 2
        for both in zip(self._rows()[::-1], theirs[::-1], strict=True):
            known: dict[tuple[int, ...], int] = {}
            numbers = [
                [known.setdefault(tuple(map(below.__getitem__, row)), len(known)) for row in rows]
                for below, rows in zip(numbers, both, strict=True)
            ]
        return numbers[0][0] == numbers[1][0]


def node_of(branches: Sequence[int]) -> Node:
    ((usual, _),) = Counter(branches).most_common(1)
    differs = list(map(usual.__ne__, branches))
    return usual, bytes(compress(count(), differs)), tuple(compress(branches, differs))


def check_size(nodes: int, states: int) -> None:
    if nodes * states > MAX_BRANCHES:
        raise LimitError(
            f"its tree has {nodes:,} nodes of {states} branches, "
            f"and the limit is {MAX_BRANCHES:,} branches"
        )


def _swapped(upper: Rows, lower: Rows) -> tuple[Rows, Rows]:
    """Two levels that read their tiles the other way round, and lead to the same places."""
    known: dict[tuple[int, ...], int] = {}
    nodes: list[tuple[int, ...]] = []
    for node in upper:
        columns = zip(*map(lower.__getitem__, node), strict=True)
        nodes.append(tuple(known.setdefault(column, len(known)) for column in columns))
        check_size(len(known), len(node))
    return nodes, list(known)


@lru_cache(maxsize=1024)
def _among(states: int, out_of: int) -> Expression:
    return formula_for(states, (1 << out_of) - 1 - states, (out_of - 1).bit_length())

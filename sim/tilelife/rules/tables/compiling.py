"""From a table's cases, of which the first that matches wins, to a tree.

A node stands for the cases that can still match. Cases that end alike become one as their first
terms are read, and under `permute` a case is a bag of terms, so its orders are never listed.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, groupby
from typing import NamedTuple

from tilelife.errors import LimitError
from tilelife.rules.tables.limits import MAX_WORK
from tilelife.rules.tables.tree import DecisionTree, Level, Node, Offset, check_size

Case = str
"""A character for each tile, whose code is the number of a set of states; then the next state."""
Remainder = tuple[int, ...]
"""The next state if none of its cases matches, and then their numbers in order."""

ANY = "\0"
"""Set 0 holds every state. After it come the single states, in order."""

_WORK_OF_A_NODE = 8
_MOST_PARTINGS = 10_000


def tree_of(
    cases: list[Case], sets: Sequence[frozenset[int]], reads: Sequence[Offset], permute: bool
) -> DecisionTree:
    """The tile itself is read first. One that no case matches stays as it is."""
    states = len(sets[0])
    staying = [chr(state + 1) + ANY * (len(reads) - 1) + chr(state) for state in range(states)]
    cases = list(dict.fromkeys(cases + staying))
    remainders: list[Remainder] = [(0, *range(len(cases)))]
    levels: list[Level] = []
    groupings = []
    work = 0
    for depth in range(len(reads)):
        fork = _Fork(cases, sets, work, any_term=permute and depth > 0, sorts=permute)
        levels.append(list(map(fork.node, remainders)))
        groupings.append(fork.groups)
        cases, remainders, work = fork.tails, list(fork.children), fork.work
    numbers = [remainder[0] for remainder in remainders]
    for depth in reversed(range(len(reads))):
        levels[depth], numbers = _merged(levels[depth], numbers)
    check_size(sum(map(len, levels)), states)
    return DecisionTree(states, tuple(reads), list(map(_by_state, levels, groupings)))


def _merged(level: Level, below: list[int]) -> tuple[Level, list[int]]:
    """With one node in place of all that are alike, given the numbers of the level below."""
    known: dict[Node, int] = {}
    numbers = []
    for usual, groups, others in level:
        usual, others = below[usual], tuple(map(below.__getitem__, others))
        if usual in others:
            differs = list(map(usual.__ne__, others))
            groups, others = bytes(compress(groups, differs)), tuple(compress(others, differs))
        numbers.append(known.setdefault((usual, groups, others), len(known)))
    return list(known), numbers


def _by_state(level: Level, members: list[bytes]) -> Level:
    if all(len(states) == 1 for states in members):
        return level
    return [
        (
            usual,
            b"".join(map(members.__getitem__, groups)),
            tuple(to for group, to in zip(groups, others, strict=True) for _ in members[group]),
        )
        for usual, groups, others in level
    ]


class _Parting(NamedTuple):
    """A node has few terms left. Groups that those do not tell apart are a part, and go one way."""

    forking: bytes
    """The groups that some term takes."""
    part_of: bytes
    taken: dict[str, bytes]


class _Fork:
    """Reads one tile. States that no case tells apart are a group, and share a branch."""

    def __init__(
        self,
        cases: list[Case],
        sets: Sequence[frozenset[int]],
        work: int,
        any_term: bool,
        sorts: bool,
    ) -> None:
        self.work = _within_limit(work + 4 * sum(map(len, cases) if any_term else [len(cases)]))
        read = -1 if any_term else 1
        terms = {term for case in cases for term in case[:read]}
        members = {term: sets[ord(term)] for term in terms}
        holders: list[list[str]] = [[] for _ in sets[0]]
        for term, states in members.items():
            for state in states:
                holders[state].append(term)
        groups: dict[str, int] = {}
        group_of = [groups.setdefault("".join(each), len(groups)) for each in holders]
        self.groups = [b""] * len(groups)
        for state, group in enumerate(group_of):
            self.groups[group] += bytes([state])
        self._taken = {term: {group_of[n] for n in states} for term, states in members.items()}
        self._partings: dict[frozenset[str], _Parting] = {}

        tails: dict[Case, int] = {}
        if any_term:
            self._moves = [
                [
                    (term, tails.setdefault(case.replace(term, "", 1), len(tails)))
                    for term in dict.fromkeys(case[:-1])
                ]
                for case in cases
            ]
        else:
            self._moves = [[(case[0], tails.setdefault(case[1:], len(tails)))] for case in cases]
        wide = {term for term, groups in self._taken.items() if len(groups) > 2}
        self._wide = {n for n, case in enumerate(cases) if not wide.isdisjoint(case[:read])}
        self.tails = list(tails)
        self._results = [ord(tail[-1]) for tail in tails]
        self._certain = {n for tail, n in tails.items() if not tail[:-1].strip(ANY)}
        self._sorts = sorts
        self.children: dict[Remainder, int] = {}

    def node(self, remainder: Remainder) -> Node:
        """With groups in place of states."""
        otherwise, children, moves = remainder[0], self.children, self._moves
        results, certain, cases = self._results, self._certain, remainder[1:]
        parting = None
        if len(cases) > 1 and not self._wide.isdisjoint(cases):
            terms = frozenset([term for case in cases for term, _ in moves[case]])
            parting = self._partings.get(terms) or self._parting(terms)
        taken = parting.taken if parting else self._taken
        lists: defaultdict[int, list[int]] = defaultdict(list)
        work = self.work + _WORK_OF_A_NODE
        for case in cases:
            for term, tail in moves[case]:
                for part in (parts := taken[term]):
                    lists[part].append(tail)
                work += len(parts)
            if work > MAX_WORK:
                break
        work = _within_limit(work)
        forking, others = bytes(sorted(lists)), []
        for part in forking:
            result, tails = otherwise, lists[part]
            if not certain.isdisjoint(tails):
                first = next(filter(certain.__contains__, tails))
                result, tails = results[first], tails[: tails.index(first)]
            if len(tails) > 1:
                tails = list(dict.fromkeys(tails))
                if self._sorts:
                    runs = groupby(tails, results.__getitem__)
                    tails = [tail for _, run in runs for tail in sorted(run)]
            while tails and results[tails[-1]] == result:
                tails.pop()
            others.append(children.setdefault((result, *tails), len(children)))
            work += 4 + len(tails)
        if parting:
            forking, others = parting.forking, list(map(others.__getitem__, parting.part_of))
        self.work = work + len(others)
        if len(forking) == len(self.groups):
            return others[0], forking[1:], tuple(others[1:])
        return children.setdefault((otherwise,), len(children)), forking, tuple(others)

    def _parting(self, terms: frozenset[str]) -> _Parting:
        holders: defaultdict[int, str] = defaultdict(str)
        for term in terms:
            for group in self._taken[term]:
                holders[group] += term
            self.work += 2 * len(self._taken[term])
        forking = bytes(sorted(holders))
        parts: dict[str, int] = {}
        part_of = bytes(parts.setdefault(holders[group], len(parts)) for group in forking)
        taken = dict.fromkeys(terms, b"")
        for held, part in parts.items():
            for term in held:
                taken[term] += bytes([part])
        if len(self._partings) == _MOST_PARTINGS:
            self._partings.clear()
        return self._partings.setdefault(terms, _Parting(forking, part_of, taken))


def _within_limit(work: int) -> int:
    if work > MAX_WORK:
        raise LimitError(
            f"its tree grows past the limit of {MAX_WORK:,} steps to build. "
            "Lines with many variables multiply one another"
        )
    return work

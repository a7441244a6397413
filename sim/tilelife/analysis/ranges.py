"""The rules in which a run is unchanged: all those between a least and a greatest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tilelife.analysis.sandbox import Sandbox
from tilelife.analysis.work import Work
from tilelife.rules import AnyRule
from tilelife.rules.counting.rule import CountingRule
from tilelife.rules.counting.transition import BirthAndSurvival, normalized_count
from tilelife.rules.rings import ring_of, whole_shapes
from tilelife.spaces.space import T

Steps = Iterable[tuple[Mapping[T, int], Mapping[T, int]]]
"""Generations, each with the one after it."""


def rule_range(sandbox: Sandbox[T], steps: Steps[T]) -> Work[tuple[AnyRule, AnyRule]]:
    """Both are the rule itself, unless it is made of births and survivals."""
    if counting := sandbox.rule.counting:
        return (yield from _by_count(sandbox, steps, counting))
    if sandbox.rule.arranged:
        return (yield from _by_arrangement(sandbox, steps))
    return sandbox.rule, sandbox.rule


def _by_count(
    sandbox: Sandbox[T], steps: Steps[T], own: CountingRule
) -> Work[tuple[AnyRule, AnyRule]]:
    kinds, by_shape = sorted(set(sandbox.automaton.kinds)), sandbox.reading == "per-shape"
    largest = max(degree for _, degree in kinds)
    met: set[tuple[T, int, int, bool]] = set()
    for now, then in steps:
        counts = Counter(it for tile in now if now[tile] == 1 for it in sandbox.neighbours_of(tile))
        met.update(
            (sandbox.first_like(tile), now.get(tile, 0), counts[tile], then.get(tile) == 1)
            for tile in now.keys() | counts.keys()
        )
        yield
    # By the tile's sides (0 where they do not matter), its state, and the count.
    lives: dict[tuple[int, int, int], bool] = {}
    for tile, state, count, answer in met:
        if sandbox.reading == "normalized":
            count = normalized_count(count, len(sandbox.neighbours_of(tile)), largest)
        lives[by_shape * sandbox.space.sides_of(tile), state, count] = answer

    def rule(unasked: bool) -> CountingRule:
        parts: dict[int, BirthAndSurvival] = {}
        for degree, shape in sorted((degree, by_shape * sides) for sides, degree in kinds):
            parts[shape] = (
                frozenset(n for n in range(1, degree + 1) if lives.get((shape, 0, n), unasked)),
                frozenset(n for n in range(degree + 1) if lives.get((shape, 1, n), unasked)),
            )
        blank = CountingRule(states=own.states, reach=own.reach)
        if by_shape:
            return replace(blank, per_shape=parts)
        return replace(blank, birth=parts[0][0], survival=parts[0][1])

    return rule(unasked=False), rule(unasked=True)


def _by_arrangement(sandbox: Sandbox[T], steps: Steps[T]) -> Work[tuple[AnyRule, AnyRule]]:
    from tilelife.rules.arrangements.classes import class_of
    from tilelife.rules.arrangements.half import Half
    from tilelife.rules.arrangements.rule import ArrangementRule

    met: set[tuple[T, int, int, bool]] = set()
    for now, then in steps:
        for tile in sandbox.near(now):
            around = enumerate(sandbox.neighbours_of(tile))
            live = sum(1 << k for k, other in around if now.get(other) == 1)
            met.add((sandbox.first_like(tile), now.get(tile, 0), live, then.get(tile) == 1))
        yield
    # By the tile's state, and whether it then lived.
    classes: defaultdict[tuple[int, bool], set[str]] = defaultdict(set)
    for tile, state, live, answer in met:
        kind, _ = sandbox.space.ring_about(tile, sandbox.neighbours)
        classes[state, answer].add(class_of(ring_of(kind).word, live))
    kinds = sandbox.automaton.kinds

    def half(state: int, unasked: bool) -> Half:
        counts = range(1 - state, max(kind[1] for kind in kinds) + 1) if unasked else ()
        return Half(Half.counting(counts).splits, frozenset(classes[state, not unasked]))

    least, greatest = (
        ArrangementRule(half(0, it), half(1, it), sandbox.rule.states).tidied(whole_shapes(kinds))
        for it in (False, True)
    )
    return least, greatest


def is_within(smaller: CountingRule, larger: CountingRule) -> bool:
    """Whether every count that one rule lists is listed by the other too."""
    for sides in smaller.per_shape or larger.per_shape or [0]:
        birth, survival = smaller.per_shape.get(sides, (smaller.birth, smaller.survival))
        more_birth, more_survival = larger.per_shape.get(sides, (larger.birth, larger.survival))
        if not (birth <= more_birth and survival <= more_survival):
            return False
    return True

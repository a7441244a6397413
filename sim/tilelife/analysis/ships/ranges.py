"""The rules in which a cycle runs unchanged: all those between a least and a greatest."""

from collections import Counter, defaultdict

from tilelife.analysis.ships.cycles import Cycle
from tilelife.analysis.ships.world import World, shifted
from tilelife.rules import AnyRule
from tilelife.rules.counting.rule import CountingRule
from tilelife.rules.counting.transition import BirthAndSurvival, normalized_count
from tilelife.rules.rings import ring_of, whole_shapes

# A question put to a rule: the sides of the tile (0 where they do not matter), whether it is
# alive, and the count.
Question = tuple[int, bool, int]


def rule_range(world: World, cycle: Cycle) -> tuple[AnyRule, AnyRule]:
    if world.rule.needs_rings:
        return (
            _by_arrangement(world, cycle) if world.rule.is_isotropic else (world.rule, world.rule)
        )
    largest = max(world.degrees)
    shapes = [sides if world.reading == "per-shape" else 0 for sides in world.tiling.sides]
    answers: dict[Question, bool] = {}
    following = (*cycle.phases[1:], shifted(cycle.phases[0], *cycle.shift))
    for now, then in zip(cycle.phases, following, strict=True):
        counts = Counter(other for tile in now for other in world.neighbours_of(tile))
        for tile in now | counts.keys():
            count, slot = counts[tile], tile[2]
            if world.reading == "normalized":
                count = normalized_count(count, world.degrees[slot], largest)
            answers[shapes[slot], tile in now, count] = tile in then

    def rule(unasked: bool) -> CountingRule:
        parts: dict[int, BirthAndSurvival] = {}
        for degree, shape in sorted(set(zip(world.degrees, shapes, strict=True))):
            parts[shape] = (
                frozenset(
                    n for n in range(1, degree + 1) if answers.get((shape, False, n), unasked)
                ),
                frozenset(n for n in range(degree + 1) if answers.get((shape, True, n), unasked)),
            )
        if world.reading == "per-shape":
            return CountingRule(per_shape=parts, reach=world.rule.reach)
        return CountingRule(*parts[0], reach=world.rule.reach)

    return rule(unasked=False), rule(unasked=True)


def _by_arrangement(world: World, cycle: Cycle) -> tuple[AnyRule, AnyRule]:
    from tilelife.rules.arrangements.classes import class_of
    from tilelife.rules.arrangements.half import Half
    from tilelife.rules.arrangements.rule import ArrangementRule

    kinds = world.automaton.kinds
    # The classes that were met, by whether the tile was alive and whether it then lived.
    met: defaultdict[tuple[bool, bool], set[str]] = defaultdict(set)
    following = (*cycle.phases[1:], shifted(cycle.phases[0], *cycle.shift))
    for now, then in zip(cycle.phases, following, strict=True):
        for tile in now.union(*map(world.neighbours_of, now)):
            live = sum(1 << k for k, other in enumerate(world.neighbours_of(tile)) if other in now)
            met[tile in now, tile in then].add(class_of(ring_of(kinds[tile[2]]).word, live))

    def half(is_alive: bool, unasked: bool) -> Half:
        counts = range(not is_alive, max(world.degrees) + 1) if unasked else ()
        return Half(Half.counting(counts).splits, frozenset(met[is_alive, not unasked]))

    least, greatest = (ArrangementRule(half(False, it), half(True, it)) for it in (False, True))
    return least.tidied(whole_shapes(kinds)), greatest.tidied(whole_shapes(kinds))


def is_within(smaller: CountingRule, larger: CountingRule) -> bool:
    """Whether every count that one rule lists is listed by the other too."""
    for sides in smaller.per_shape or larger.per_shape or [0]:
        birth, survival = smaller.per_shape.get(sides, (smaller.birth, smaller.survival))
        more_birth, more_survival = larger.per_shape.get(sides, (larger.birth, larger.survival))
        if not (birth <= more_birth and survival <= more_survival):
            return False
    return True

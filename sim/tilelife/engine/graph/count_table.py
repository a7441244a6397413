"""A rule that asks only for counts, in the form that a sweep of a graph looks up."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tilelife.rules.any_rule import Transition


class CountTable(NamedTuple):
    states: int
    # The states counted among the neighbours, each with the count past which all are alike.
    counted: Mapping[int, int]
    # For each tile, which variant of the rule it obeys.
    variants: Sequence[int]
    # The next state, from the variant, the tile's own state and the counts.
    fate: Callable[..., int]


def count_table(
    transitions: Sequence[Transition], kinds: Sequence[int], states: int
) -> CountTable | None:
    """Each tile obeys `transitions[kinds[tile]]`. None if any looks at more than counts."""
    variants = list(dict.fromkeys(transitions))
    counted: dict[int, int] = {}
    for variant in variants:
        if variant.counted is None:
            return None
        counted |= {state: max(n, counted.get(state, 0)) for state, n in variant.counted.items()}

    @lru_cache(maxsize=1 << 16)
    def fate(variant: int, own: int, *counts: int) -> int:
        around = b"".join(bytes([state]) * n for state, n in zip(counted, counts, strict=True))
        return variants[variant].next_state(own, around)

    numbers = list(map(variants.index, transitions))
    return CountTable(states, counted, list(map(numbers.__getitem__, kinds)), fate)

"""The two walks that every search makes: through what is connected, and round a cycle."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)
Phase = TypeVar("Phase")


def components(
    nodes: Iterable[Node], marks_of: Callable[[Node], Iterable[Node]]
) -> list[set[Node]]:
    """The nodes, grouped so that any two with a mark in common are together."""
    owners: dict[Node, Node] = {}
    groups: dict[Node, set[Node]] = {}
    for node in nodes:
        group = groups[node] = {node}
        for mark in marks_of(node):
            other = groups[owners.setdefault(mark, node)]
            if other is not group:
                smaller, group = sorted((group, other), key=len)
                group |= smaller
                groups.update(dict.fromkeys(smaller, group))
    return list({id(group): group for group in groups.values()}.values())


def first_cycle(
    phases: Iterable[Phase], form_of: Callable[[Phase], Hashable]
) -> tuple[int, list[Phase], Phase] | None:
    """Where a form first comes that comes again, one period from there, and the phase after."""
    history: list[Phase] = []
    seen: dict[Hashable, int] = {}
    for phase in phases:
        first = seen.setdefault(form_of(phase), len(history))
        if first < len(history):
            return first, history[first:], phase
        history.append(phase)
    return None

"""Which of a style sheet's declarations wins, for the variables of the root and the body."""

from dataclasses import dataclass, replace
from math import inf

import tinycss2
from tinycss2.ast import Node

from tilesite.mistakes import Place

LIGHT, DARK = 0, 1
HTML, BODY = 0, 1
# Each one's element and specificity.
SELECTORS = {"html": (HTML, 1), ":root": (HTML, 10), "body": (BODY, 1)}
MAX_DEPTH = 20


@dataclass(frozen=True)
class Scope:
    """What the rules around a declaration make of it."""

    # Empty under a condition that posters cannot follow.
    schemes: tuple[int, ...] = LIGHT, DARK
    # Those of `SELECTORS` that it is for. None outside any rule.
    selectors: frozenset[str] | None = None
    layer: tuple[str, ...] = ()


@dataclass(frozen=True)
class Declared:
    place: Place
    value: list[Node]
    element: int
    rank: tuple[bool, tuple[float, ...], int]


class Cascade:
    def __init__(self) -> None:
        self._layers: dict[tuple[str, ...], int] = {}
        self._winners: dict[tuple[int, int, str], Declared] = {}

    def in_layer(self, scope: Scope, name: str) -> Scope:
        """Layers rank in the order of their first mention. Each one with no name is new."""
        layer = scope.layer
        for part in (name or f" {len(self._layers)}").split("."):
            layer += (part,)
            self._layers.setdefault(layer, len(self._layers))
        return replace(scope, layer=layer)

    def declare(self, name: str, declaration: Node, place: Place, scope: Scope) -> None:
        # Rules outside a layer beat those in it, and `!important` turns that round.
        places = [self._layers[scope.layer[: n + 1]] for n in range(len(scope.layer))]
        layer = tuple(-each if declaration.important else each for each in [*places, inf])
        for element, specificity in (SELECTORS[each] for each in scope.selectors or ()):
            rank = declaration.important, layer, specificity
            for key in ((scheme, element, name) for scheme in scope.schemes):
                if key not in self._winners or rank >= self._winners[key].rank:
                    self._winners[key] = Declared(place, declaration.value, element, rank)

    def winner(self, name: str, scheme: int, element: int = BODY) -> Declared | None:
        """The element's own, or else the one that it inherits."""
        own = self._winners.get((scheme, element, name))
        return own or self._winners.get((scheme, HTML, name))

    def resolved(self, found: Declared, scheme: int, ours: dict[str, tuple[str, str]]) -> str:
        """Through `var()` and `light-dark()`, to a colour that is written out."""
        value, element = found.value, found.element
        for _ in range(MAX_DEPTH):
            words = [node for node in value if node.type != "whitespace"]
            call = words[0] if len(words) == 1 and words[0].type == "function" else None
            if not call or call.lower_name not in ("var", "light-dark"):
                break
            comma = next((n for n, node in enumerate(call.arguments) if node == ","), None)
            first = call.arguments[:comma]
            second = [] if comma is None else call.arguments[comma + 1 :]
            name = tinycss2.serialize(first).strip().removeprefix("--")
            if call.lower_name == "light-dark":
                value = second if scheme == DARK else first
            elif other := self.winner(name, scheme, element):
                value, element = other.value, other.element
            elif name in ours:
                return ours[name][scheme]
            elif second:
                value = second
        return str(tinycss2.serialize(value)).strip()

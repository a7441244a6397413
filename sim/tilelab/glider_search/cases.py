"""A two-state rule by arrangement, as the cases that give life."""

from collections.abc import Collection

from tilelife.rules.arrangements.rule import rule_of_classes
from tilelife.rules.rings import whole_shapes
from tilelife.spaces.endless.flat import EndlessPlane

Case = tuple[bool, str]
"""Whether a tile is alive, and the class of its neighbours."""


def rule_of_cases(cases: Collection[Case], plane: EndlessPlane) -> str:
    birth, survival = ([name for was, name in cases if was == half] for half in (False, True))
    return str(rule_of_classes(birth, survival, whole_shapes(plane.space().rings("corner").kinds)))

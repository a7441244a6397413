"""Builds any kind of patch from nothing."""

from tilelife.spaces.patches import hyperbolic, monotiles, penrose, ribbons
from tilelife.spaces.patches.contacts import Contacts
from tilelife.spaces.patches.geometry import Geometry, lay_flat
from tilelife.spaces.patches.kinds import Kind


def make(kind: Kind, level: int) -> tuple[Geometry, Contacts]:
    if kind.q:
        return hyperbolic.layers(kind.sides, kind.q, level)
    if kind.id == "penrose-ribbons":
        return ribbons.carry_squares(*lay_flat(penrose.arrangement("penrose-rhomb", level)))
    arrangement = monotiles.arrangement if kind.id in monotiles.KINDS else penrose.arrangement
    return lay_flat(arrangement(kind.id, level))

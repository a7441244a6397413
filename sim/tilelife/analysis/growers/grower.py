"""A grower with everything needed to run it again."""

from dataclasses import dataclass, field
from typing import TypedDict

from tilelife.analysis.growers.kinds import Growth
from tilelife.analysis.ships.naming import Form
from tilelife.analysis.ships.world import Tiles, World, at_origin, searchable_rule
from tilelife.analysis.speed import speed_of
from tilelife.tilings import Tile, Tiling, tiling
from tilelife.tilings.symmetry import symmetries


class GrowerJson(TypedDict):
    name: str
    tiling: str
    neighbours: str
    reading: str
    rule: str
    kind: str
    period: int
    gain: int
    shift: tuple[int, int]
    cells: list[Tile]


@dataclass(frozen=True)
class Grower:
    """From `form.cells` on, the population rises by exactly `gain` every `form.period`."""

    tiling: str
    neighbours: str
    reading: str
    rule: str
    kind: str
    gain: int
    form: Form
    home: Tiling | None = field(default=None, compare=False, repr=False)
    """The tiling itself, without which its id must be the catalogue's."""

    @classmethod
    def of(cls, world: World, growth: Growth, cells: Tiles) -> "Grower":
        """It is turned so that its cells sort first."""
        di, dj = growth.shift
        forms = []
        for symmetry in symmetries(world.tiling)[: None if world.rule.is_isotropic else 1]:
            (a, b), (c, d) = symmetry.matrix
            turned = tuple(sorted(at_origin(frozenset(map(symmetry.apply, cells)))))
            forms.append(Form(turned, growth.period, (a * di + b * dj, c * di + d * dj)))
        setting = world.tiling.id, world.neighbours, world.reading, str(world.rule)
        return cls(*setting, growth.kind, growth.gain, min(forms), world.tiling)

    @classmethod
    def from_json(cls, data: GrowerJson, home: Tiling | None = None) -> "Grower":
        setting = data["tiling"], data["neighbours"], data["reading"], data["rule"]
        form = Form.from_json(data["cells"], data["period"], data["shift"])
        return cls(*setting, data["kind"], data["gain"], form, home)

    def to_json(self) -> GrowerJson:
        return {
            "name": self.name,
            "tiling": self.tiling,
            "neighbours": self.neighbours,
            "reading": self.reading,
            "rule": self.rule,
            "kind": self.kind,
            "period": self.form.period,
            "gain": self.gain,
            "shift": self.form.shift,
            "cells": list(self.form.cells),
        }

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.form.name}"

    @property
    def species(self) -> tuple[str, int, int, float]:
        """What stays the same however far a grower was reduced, and whichever way it faces."""
        return self.kind, self.form.period, self.gain, round(self.speed, 6)

    @property
    def ground(self) -> Tiling:
        return self.home or tiling(self.tiling)

    @property
    def world(self) -> World:
        return World(self.ground, searchable_rule(self.rule), self.neighbours, self.reading)

    @property
    def speed(self) -> float:
        """Of its source, in tile widths a generation."""
        return speed_of(self.ground, self.form.shift, self.form.period)

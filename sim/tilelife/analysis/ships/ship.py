"""A ship with everything needed to fly it again."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypedDict

from tilelife.analysis.ships.cycles import Cycle
from tilelife.analysis.ships.naming import Form, canonical
from tilelife.analysis.ships.ranges import is_within, rule_range
from tilelife.analysis.ships.world import World, searchable_rule
from tilelife.analysis.speed import speed_of
from tilelife.rules import AnyRule, parse_rule
from tilelife.rules.counting.rule import CountingRule
from tilelife.tilings import Tile, Tiling, tiling


class ShipJson(TypedDict):
    name: str
    tiling: str
    neighbours: str
    reading: str
    rule: str
    period: int
    shift: tuple[int, int]
    cells: list[Tile]
    least_rule: str
    greatest_rule: str


@dataclass(frozen=True)
class Ship:
    """`least_rule` and `greatest_rule` bound the rules in which it flies just the same."""

    tiling: str
    neighbours: str
    reading: str
    rule: str
    form: Form
    least_rule: str
    greatest_rule: str
    home: Tiling | None = field(default=None, compare=False, repr=False)
    """The tiling itself, without which its id must be the catalogue's."""

    @classmethod
    def of(cls, world: World, cycle: Cycle) -> "Ship":
        least, greatest = rule_range(world, cycle)
        setting = world.tiling.id, world.neighbours, world.reading, str(world.rule)
        form = canonical(world.tiling, cycle, world.rule.is_isotropic)
        return cls(*setting, form, str(least), str(greatest), world.tiling)

    @classmethod
    def from_json(cls, data: ShipJson, home: Tiling | None = None) -> "Ship":
        form = Form.from_json(data["cells"], data["period"], data["shift"])
        setting = data["tiling"], data["neighbours"], data["reading"], data["rule"]
        return cls(*setting, form, data["least_rule"], data["greatest_rule"], home)

    def to_json(self) -> ShipJson:
        return {
            "name": self.form.name,
            "tiling": self.tiling,
            "neighbours": self.neighbours,
            "reading": self.reading,
            "rule": self.rule,
            "period": self.form.period,
            "shift": self.form.shift,
            "cells": list(self.form.cells),
            "least_rule": self.least_rule,
            "greatest_rule": self.greatest_rule,
        }

    def flies_in(self, rule: AnyRule) -> bool:
        least, greatest = self._limits
        if least and greatest and (counts := rule.counting):
            return is_within(least, counts) and is_within(counts, greatest)
        own, other = self.world, replace(self.world, rule=rule)
        cells = frozenset(self.form.cells)
        for _ in range(self.form.period):
            cells, under_other = own.step(cells), other.step(cells)
            if cells != under_other:
                return False
        return True

    @cached_property
    def _limits(self) -> tuple[CountingRule | None, CountingRule | None]:
        return parse_rule(self.least_rule).counting, parse_rule(self.greatest_rule).counting

    @property
    def ground(self) -> Tiling:
        return self.home or tiling(self.tiling)

    @property
    def world(self) -> World:
        return World(self.ground, searchable_rule(self.rule), self.neighbours, self.reading)

    @property
    def speed(self) -> float:
        """In tile widths a generation."""
        return speed_of(self.ground, self.form.shift, self.form.period)

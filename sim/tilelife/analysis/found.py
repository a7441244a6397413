"""What a search has found, with everything needed to run it again: a `Ship` or a `Grower`.

An `ObjectType` only says what sort of thing something is, and has no cells or rule.
"""

from dataclasses import dataclass, field
from typing import TypedDict

from tilelife.analysis.objects import Form
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.analysis.speed import speed_of
from tilelife.errors import RuleError
from tilelife.rules import AnyRule, parse_rule
from tilelife.rules.counting.rule import CountingRule
from tilelife.tilings import Tile, Tiling, tiling


class DiscoveryJson(TypedDict):
    name: str
    tiling: str
    neighbours: str
    reading: str
    rule: str
    period: int
    shift: tuple[int, int]
    cells: list[Tile]


@dataclass(frozen=True)
class Discovery:
    tiling: str
    neighbours: str
    reading: str
    rule: str
    form: Form
    home: Tiling | None = field(default=None, compare=False, repr=False, kw_only=True)
    """The tiling itself, without which its id must be the catalogue's."""

    @property
    def name(self) -> str:
        return self.form.name

    @property
    def ground(self) -> Tiling:
        return self.home or tiling(self.tiling)

    @property
    def world(self) -> PlaneSandbox:
        return PlaneSandbox(self.ground, parse_rule(self.rule), self.neighbours, self.reading)

    @property
    def speed(self) -> float:
        """Of a ship, or a grower's source, in tile widths a generation."""
        return speed_of(self.ground, self.form.shift, self.form.period)

    def _heading(self) -> DiscoveryJson:
        return {
            "name": self.name,
            "tiling": self.tiling,
            "neighbours": self.neighbours,
            "reading": self.reading,
            "rule": self.rule,
            "period": self.form.period,
            "shift": self.form.shift,
            "cells": list(self.form.cells),
        }


def heading_in(data: DiscoveryJson) -> tuple[str, str, str, str, Form]:
    """JSON has lists where we have tuples."""
    cells, (di, dj) = tuple((i, j, slot) for i, j, slot in data["cells"]), data["shift"]
    form = Form(cells, data["period"], (di, dj))
    return data["tiling"], data["neighbours"], data["reading"], data["rule"], form


def setting_of(sandbox: PlaneSandbox) -> tuple[str, str, str, str]:
    return sandbox.tiling.id, sandbox.neighbours, sandbox.reading, str(sandbox.rule)


def counting_rule(rule: AnyRule | str) -> CountingRule:
    read = parse_rule(rule) if isinstance(rule, str) else rule
    return read.need_counts(f"The search takes rules of birth and survival, not {read}.")


def searchable_rule(rule: AnyRule | str) -> AnyRule:
    read = parse_rule(rule) if isinstance(rule, str) else rule
    return read if read.needs_rings else counting_rule(read)


def check_searchable(sandbox: PlaneSandbox) -> None:
    if (rule := sandbox.rule).states > 2:
        raise RuleError(f"The search takes two-state rules, and {rule} has {rule.states} states.")
    sandbox.check()

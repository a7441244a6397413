"""A grower with everything needed to run it again."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NotRequired

from tilelife.analysis.cycles import Cycle
from tilelife.analysis.found import Discovery, DiscoveryJson, setting_of
from tilelife.analysis.growers.kinds import Growth, source_period
from tilelife.analysis.objects import Form
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.analysis.work import finished
from tilelife.tilings import Tile, Tiling


class GrowerJson(DiscoveryJson):
    kind: str
    period: int
    source_period: NotRequired[int]
    """Where it is missing or 0, it is worked out."""
    gain: int
    shift: tuple[int, int]
    cells: list[Tile]


@dataclass(frozen=True)
class Grower(Discovery):
    """From `form.cells` on, the population rises by exactly `gain` every `form.period`."""

    kind: str
    gain: int
    recorded_source_period: int | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, sandbox: PlaneSandbox, growth: Growth, cells: States) -> "Grower":
        """It is turned so that its cells sort first."""
        form = Form.least(sandbox, Cycle((cells,), growth.shift), growth.period)
        return cls(*setting_of(sandbox), form, growth.kind, growth.gain, home=sandbox.tiling)

    @classmethod
    def from_json(cls, data: GrowerJson, home: Tiling | None = None) -> "Grower":
        setting = data["tiling"], data["neighbours"], data["reading"], data["rule"]
        form = Form.from_json(data["cells"], data["period"], data["shift"])
        return cls(*setting, form, data["kind"], data["gain"], data.get("source_period"), home=home)

    def to_json(self, in_full: bool = True) -> GrowerJson:
        """Few of a job's finds are kept, so it does not work out their `source_period`."""
        return {
            **self._heading(),
            "kind": self.kind,
            "period": self.form.period,
            "source_period": self.source_period if in_full else 0,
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

    @cached_property
    def source_period(self) -> int:
        """After how many generations its source is back unturned. It divides `form.period`."""
        if self.recorded_source_period:
            return self.recorded_source_period
        sandbox, (_, period, shift) = self.world, self.form
        # The reaction that makes the trail may lie well behind the first cells.
        cells = finished(sandbox.after(self.form.states, max(2 * period, 32)))
        return finished(source_period(sandbox, cells, cells, period, shift))

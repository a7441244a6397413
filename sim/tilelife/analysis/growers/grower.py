"""A grower with everything needed to run it again."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NotRequired

from tilelife.analysis.cycles import Cycle
from tilelife.analysis.found import Discovery, DiscoveryJson, heading_in, setting_of
from tilelife.analysis.growers.kinds import Growth, source_period
from tilelife.analysis.objects import Form
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.analysis.work import finished
from tilelife.tilings import Tiling


class GrowerJson(DiscoveryJson):
    kind: str
    source_period: NotRequired[int]
    """Where it is missing or 0, it is worked out."""
    gain: int


@dataclass(frozen=True)
class Grower(Discovery):
    """From `form.cells` on, the population rises by exactly `gain` every `form.period`.

    Counted from another phase, it may rise by another amount.
    """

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
        back = data.get("source_period")
        return cls(*heading_in(data), data["kind"], data["gain"], back, home=home)

    def to_json(self, in_full: bool = True) -> GrowerJson:
        """Few of a job's finds are kept, so it does not work out their `source_period`."""
        back = self.source_period if in_full else 0
        return {**self._heading(), "kind": self.kind, "source_period": back, "gain": self.gain}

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

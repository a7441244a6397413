"""A ship with everything needed to fly it again."""

from dataclasses import dataclass
from functools import cached_property

from tilelife.analysis.cycles import Cycle
from tilelife.analysis.found import Discovery, DiscoveryJson, heading_in, setting_of
from tilelife.analysis.objects import Form
from tilelife.analysis.ranges import is_within, rule_range
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.analysis.work import finished
from tilelife.rules import AnyRule, parse_rule
from tilelife.tilings import Tile, Tiling


class ShipJson(DiscoveryJson):
    least_rule: str
    greatest_rule: str


@dataclass(frozen=True)
class Ship(Discovery):
    """`least_rule` and `greatest_rule` bound the rules in which it flies just the same."""

    least_rule: str
    greatest_rule: str

    @classmethod
    def of(cls, sandbox: PlaneSandbox, cycle: Cycle[Tile]) -> "Ship":
        least, greatest = map(str, finished(rule_range(sandbox, cycle.steps(sandbox))))
        form = Form.least(sandbox, cycle)
        return cls(*setting_of(sandbox), form, least, greatest, home=sandbox.tiling)

    @classmethod
    def from_json(cls, data: ShipJson, home: Tiling | None = None) -> "Ship":
        return cls(*heading_in(data), data["least_rule"], data["greatest_rule"], home=home)

    def to_json(self) -> ShipJson:
        return {
            **self._heading(),
            "least_rule": self.least_rule,
            "greatest_rule": self.greatest_rule,
        }

    def flies_in(self, rule: AnyRule) -> bool:
        least, greatest, counts = (it.counting for it in (*self._limits, rule))
        if least and greatest and counts:
            return is_within(least, counts) and is_within(counts, greatest)
        other = PlaneSandbox(self.ground, rule, self.neighbours, self.reading)
        run = self.form.states, self.form.period + 1
        return other.phases(*run) == self.world.phases(*run)

    @cached_property
    def _limits(self) -> tuple[AnyRule, AnyRule]:
        return parse_rule(self.least_rule), parse_rule(self.greatest_rule)

"""A campaign: plans in named parts, and the tables that are made of their reports."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

from tilelab.search.plan import Parts, Reported
from tilelab.search.runner import Runner


@dataclass(frozen=True)
class Campaign(Generic[Reported]):
    parts: Callable[[], Parts[Reported]]
    publish: Callable[[Mapping[str, Sequence[Reported]], Path], None]
    """Writes the tables, under the folder that holds the packages."""
    follow_ups: Callable[[Mapping[str, Sequence[Reported]]], Parts[Reported]] | None = None
    """The parts that depend on what the others found."""

    def listing(self) -> Iterator[str]:
        for part, plans in self.parts().items():
            yield from (f"# {part}", *(plan.command for plan in plans))

    def run(self, runner: Callable[[str], Runner], packages: Path) -> None:
        def reports_of(parts: Parts[Reported]) -> dict[str, Sequence[Reported]]:
            return {
                part: plans[0].run_all(plans, runner(part), part) if plans else []
                for part, plans in parts.items()
            }

        reports = reports_of(self.parts())
        reports |= reports_of(self.follow_ups(reports) if self.follow_ups else {})
        self.publish(reports, packages)

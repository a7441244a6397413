"""What every search is: jobs, the work that does one, and the report that their results make."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Generic, Protocol, Self, TypeVar, cast

from tilelab.search.runner import Check, Job, Result, Runner, Work
from tilelab.spreadsheets import Table


class Report(Protocol):
    def to_json(self, every_rule: bool = False) -> Mapping[str, object]: ...

    def table(self, every_rule: bool = False) -> Table: ...

    def summary(self) -> str: ...


Reported = TypeVar("Reported", covariant=True)


class Plan(ABC, Generic[Job, Result, Reported]):
    work: Work[Job, Result]
    is_whole: Check[Job, Result] | None = None

    @property
    @abstractmethod
    def label(self) -> str: ...

    @property
    @abstractmethod
    def jobs(self) -> Sequence[Job]: ...

    @abstractmethod
    def report(self, results: Sequence[Result]) -> Reported: ...

    @property
    def command(self) -> str:
        """What runs it alone, or else a comment."""
        return f"#   {self.label}"

    def run(self, runner: Runner) -> Reported:
        return self.run_all([self], runner, self.label)[0]

    def run_all(self, plans: Sequence[Self], runner: Runner, label: str) -> list[Reported]:
        """Plans of its kind share the workers, though each may be a single job."""
        each = [plan.jobs for plan in plans]
        jobs = [job for its in each for job in its]
        results = iter(runner.run(self.work, jobs, label, self.is_whole))
        return [
            plan.report([*islice(results, len(its))]) for plan, its in zip(plans, each, strict=True)
        ]


class AnyPlan(Protocol[Reported]):
    """A plan, whatever its jobs are."""

    @property
    def command(self) -> str: ...

    def run_all(self, plans: Sequence[Self], runner: Runner, label: str) -> Sequence[Reported]: ...


Parts = Mapping[str, Sequence[AnyPlan[Reported]]]
"""The plans of a campaign. Those of one part are of one kind."""


Record = Mapping[str, object]


class OneJob(Plan[Record, Record, Record]):
    """Its report is the job and its result together."""

    def __init__(self, work: Work[Job, Record], job: Job) -> None:
        self.work, self.job = cast("Work[Record, Record]", work), job

    @property
    def label(self) -> str:
        return " ".join(f"{key}={value}" for key, value in self.job.items())

    @property
    def jobs(self) -> list[Record]:
        return [self.job]

    def report(self, results: Sequence[Record]) -> Record:
        return {**self.job, **results[0]}


def spans(count: int, each: int) -> list[tuple[int, int]]:
    """Where the jobs start and stop that share out `count` soups or rules."""
    return [(start, min(start + each, count)) for start in range(0, count, each)]

"""A question as the user asks it, and the rounds of jobs that answer it."""

from dataclasses import dataclass, replace
from functools import partial, update_wrapper
from itertools import product
from time import time

from tilelab.finding.formula import Target, regions
from tilelab.finding.jobs import METHOD, FindJob, FindResult, check_solver, work
from tilelab.finding.report import FindReport
from tilelab.search.boards import board_json
from tilelab.search.runner import Runner
from tilelife.analysis.cycles import find_cycle
from tilelife.analysis.objects import object_type
from tilelife.analysis.sandbox import sandbox_for
from tilelife.analysis.separation import split
from tilelife.board import Board
from tilelife.errors import TileLifeError
from tilelife.spaces.space import Cells

# The solver's work in the first round. A case that is still open is then cut in four, and each
# part gets twice as much.
CONFLICTS = 300_000
_CUTS = 2


@dataclass(frozen=True)
class Question:
    like: Board
    wish: Target
    seed: int = 1

    def answer(self, runner: Runner, seconds: float) -> FindReport:
        """Objects that keep to the box's path are sought first, since that is far quicker."""
        sandbox, deadline = sandbox_for(self.like), time() + seconds
        if any(self.wish.shift) and not sandbox.tiling:
            raise TileLifeError(f"{self.like.tiling.id} never repeats, so no ship has a shift.")
        if self.like.size:
            raise TileLifeError("find works on the plane, so leave the grid off the rule.")
        box = regions(sandbox, self.wish)[0]
        check_solver()
        answer = FindReport(sandbox, self.wish, "none")
        is_still = self.wish.period == 1
        for confined in [self.wish.confined] if is_still or self.wish.confined else [True, False]:
            result = self._settle(self.wish._replace(confined=confined), runner, deadline)
            if result["outcome"] == "found":
                states = zip(box, result["cells"], strict=True)
                return _with_object(answer, {tile: state for tile, state in states if state})
            if result["outcome"] == "stopped":
                return replace(answer, verdict="timeout")
            answer = replace(answer, none_confined=True)
        return answer

    def _settle(self, wish: Target, runner: Runner, deadline: float) -> FindResult:
        timed = update_wrapper(partial(work, deadline=deadline), work)
        board, number = board_json(self.like), 0
        cases: list[list[bool]] = [[]]
        while cases:
            jobs = [
                FindJob(
                    method=METHOD,
                    board=board,
                    wish=wish,
                    seed=self.seed,
                    case=case,
                    conflicts=CONFLICTS << number,
                )
                for case in cases
            ]
            number += 1
            label = f"{'Confined' if wish.confined else 'Unconfined'}, round {number}"
            results = runner.run(timed, jobs, label, _is_whole, _is_last)
            for result in sorted(filter(_is_last, results), key=lambda it: it["outcome"]):
                return result
            cases = [
                [*case, *cut]
                for case, result in zip(cases, results, strict=True)
                if result["outcome"] == "open"
                for cut in product((False, True), repeat=_CUTS)
            ]
        return {"outcome": "none", "cells": []}


def _is_whole(job: FindJob, result: FindResult) -> bool:
    return result["outcome"] != "stopped"


def _is_last(result: FindResult) -> bool:
    return result["outcome"] in ("found", "stopped")


def _with_object(answer: FindReport, cells: Cells) -> FindReport:
    """A solution may be several objects. The reference engine runs it, and one is kept."""
    period, sandbox = answer.wish.period, answer.sandbox
    whole = find_cycle(sandbox, cells, period)
    if not whole or whole.period != period:
        raise TileLifeError("A stored solution does not run as it should. Name new --results.")
    parts = [part for part in split(sandbox, whole) if part.period == period] or [whole]
    named = ((object_type(sandbox, part), part) for part in parts)
    found, part = min(named, key=lambda it: (it[0].tiles, it[0].code))
    return replace(answer, verdict="found", cells=dict(part.phases[0]), found=found)

"""One job: a case of the question, and a fixed amount of the solver's work on it."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from time import time
from typing import Literal, TypedDict

from tilelab.finding.formula import ObjectFormula, Target
from tilelab.search.boards import BoardJson, empty_board
from tilelife.analysis.sandbox import sandbox_for
from tilelife.errors import TileLifeError

# Raised whenever a job would give a different result, so that old results are not resumed.
METHOD = 1
# The solver cannot be interrupted, so the clock is read between spells of this many conflicts.
_SPELL = 2000


class FindJob(TypedDict):
    """`case` fixes the first of the formula's `splits`."""

    method: int
    board: BoardJson
    wish: Target
    seed: int
    case: list[bool]
    conflicts: int


class FindResult(TypedDict):
    """A case is `open` if its conflicts ran out, and `stopped` if the time did.

    `cells` has a state for each tile of the box.
    """

    outcome: Literal["found", "none", "open", "stopped"]
    cells: list[int]


def check_solver(command: str = "find") -> None:
    try:
        import pysat.solvers  # noqa: F401
    except ImportError as error:
        raise TileLifeError(
            f"{command} needs a SAT solver, which is the extra tilelife[sat]: "
            "pip install python-sat"
        ) from error


def work(job: FindJob, deadline: float) -> FindResult:
    """`deadline`, as `time` tells it, may stop a job, but changes no other result."""
    check_solver()

    def heed() -> None:
        if time() > deadline:
            raise TimeoutError

    with suppress(TimeoutError):
        heed()
        formula = ObjectFormula(sandbox_for(empty_board(job["board"])), job["wish"], heed)
        return _solved(formula, job, heed)
    return {"outcome": "stopped", "cells": []}


def _solved(formula: ObjectFormula, job: FindJob, heed: Callable[[], None]) -> FindResult:
    import pysolvers
    from pysat.solvers import Cadical195

    clauses = formula.clauses.listed
    clauses += [[bit if on else -bit] for bit, on in zip(formula.splits, job["case"], strict=False)]
    # With more decisions than variables, all but one of the cases would be repeats.
    if any(job["case"][len(formula.splits) :]):
        return {"outcome": "none", "cells": []}
    Random(job["seed"]).shuffle(clauses)
    with Cadical195() as solver:
        # Trying "dead" first leads to sparse objects.
        solver.configure({"phase": 0, "seed": job["seed"] % 2**30})
        solver.append_formula(clauses)
        for _ in range(0, job["conflicts"], _SPELL):
            heed()
            solver.conf_budget(_SPELL)
            try:
                is_possible = solver.solve_limited()
            except pysolvers.error:
                raise KeyboardInterrupt from None
            if is_possible:
                return {"outcome": "found", "cells": formula.states(set(solver.get_model()))}
            if is_possible is not None:
                return {"outcome": "none", "cells": []}
    return {"outcome": "open", "cells": []}

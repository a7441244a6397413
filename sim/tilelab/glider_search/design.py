"""Has a SAT solver choose a glider's shapes and its rule together.

Each tile in or beside a window gives an equation between one shape, the next and the rule. Cases
that the flight never meets are left dead.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice
from random import Random

from tilelab.glider_findings import SolverJob, SolverResult
from tilelab.glider_search.cases import Case, rule_of_cases
from tilelab.glider_search.course import EMPTY, Equation, TrackWindows, Window
from tilelab.glider_search.tracks import TRACKS, plane_of
from tilelife.rules.arrangements.classes import class_of
from tilelife.spaces.endless.flat import EndlessPlane


class RuleFormula:
    """Its first variables are the course's unknowns. Each case has one too: does it give life?"""

    def __init__(self, course: TrackWindows, population: int, least_birth: int) -> None:
        from pysat.card import CardEnc

        self._population, self._least_birth = population, least_birth
        self._top = max(map(max, course.shapes))
        self._cases: dict[Case, int] = {}
        self._equations = course.equations
        self._bounds = list(course.shapes)
        for shape in course.shapes:
            few = CardEnc.atmost(shape, population, top_id=self._top)
            self._top = max(self._top, few.nv)
            self._bounds += few.clauses

    def clauses(self) -> Iterator[list[int]]:
        yield from self._bounds
        for equation in self._equations:
            yield from self._obeying(equation)

    def _obeying(self, equation: Equation) -> Iterator[list[int]]:
        word, around, before, after = equation
        own = 1 << len(word)
        unknowns = {1 << place: it for place, it in enumerate([*around, before]) if it != EMPTY}
        for count in range(min(self._population, len(unknowns)) + 1):
            for lit in combinations(unknowns, count):
                live, unless = sum(lit), [-unknowns[bit] for bit in lit]
                # With the whole population alive here, the others need no saying.
                if count < self._population:
                    unless += [it for bit, it in unknowns.items() if not live & bit]
                if live < own and count < self._least_birth:
                    yield from [[*unless, -after]] * (after != EMPTY)
                    continue
                case = live >= own, class_of(word, live % own)
                lives = self._cases.setdefault(case, self._top + 1 + len(self._cases))
                if after == EMPTY:
                    yield [*unless, -lives]
                else:
                    yield from ([*unless, -lives, after], [*unless, lives, -after])


def needed(course: TrackWindows, alive: set[int]) -> set[Case]:
    """The cases that give life in the flight. All that it never meets are left dead."""
    return {
        (before in alive, class_of(word, sum(1 << k for k, it in enumerate(around) if it in alive)))
        for word, around, before, after in course.equations
        if after in alive
    }


@lru_cache(maxsize=1)
def surveyed(
    tiling: str, track: str, seed: int, tracks: int | None, steps: int, length: int, memory: int
) -> tuple[EndlessPlane, TrackWindows, Window]:
    """With the first window of the first track."""
    plane, draw = plane_of(tiling), Random(seed)
    course = TrackWindows(plane, length, memory)
    chosen = islice(TRACKS[track](plane, draw), tracks)
    firsts = [course.follow(islice(it, steps)) for it in chosen]
    return plane, course, firsts[0]


def design(job: SolverJob) -> SolverResult:
    from pysat.solvers import Cadical195

    tracks = job["tiling"], job["track"], job["seed"], job["tracks"], job["steps"]
    plane, course, first = surveyed(*tracks, job["length"], job["memory"])
    result = SolverResult(
        outcome="open",
        rule="",
        cells=[],
        surroundings=course.surroundings,
        equations=len(course.equations),
    )
    with Cadical195() as solver:
        solver.configure({"phase": 0})
        solver.append_formula(RuleFormula(course, job["population"], job["least_birth"]).clauses())
        solver.conf_budget(job["conflicts"])
        is_possible = solver.solve_limited()
        if not is_possible:
            result["outcome"] = "open" if is_possible is None else "none"
            return result
        alive = {it for it in solver.get_model() if it > 0}
    result["outcome"], result["rule"] = "found", rule_of_cases(needed(course, alive), plane)
    result["cells"] = sorted(tile for tile, it in first.items() if it in alive)
    return result

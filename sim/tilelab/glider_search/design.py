"""Has a SAT solver choose a glider's shapes and its rule together.

Each tile in or beside a window gives an equation between one shape, the next and the rule. Cases
that the flight never meets are left dead. Starts come from fresh tracks that bring no new equation.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice
from random import Random

from tilelab.glider_findings import DesignJob, DesignResult
from tilelab.glider_search.course import EMPTY, Equation, TrackWindows
from tilelab.glider_search.tracks import TRACKS, plane_of
from tilelife.rules.arrangements.classes import class_of
from tilelife.rules.arrangements.rule import rule_of_classes
from tilelife.rules.rings import whole_shapes
from tilelife.spaces.endless.flat import EndlessPlane

STARTS = 5
_DRAWS = 400

Case = tuple[bool, str]
"""Whether a tile is alive, and the class of its neighbours."""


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
    tiling: str, track: str, seed: int, tracks: int, steps: int, windows: tuple[int, int, int]
) -> tuple[EndlessPlane, TrackWindows]:
    plane, draw = plane_of(tiling), Random(seed)
    course = TrackWindows(plane, *windows)
    for _ in range(tracks):
        course.follow(islice(TRACKS[track](plane, draw), steps))
    return plane, course


def design(job: DesignJob) -> DesignResult:
    from pysat.solvers import Cadical195

    tracks = job["tiling"], job["track"], job["seed"], job["tracks"], job["steps"]
    plane, course = surveyed(*tracks, (job["length"], job["pace"], job["memory"]))
    result = DesignResult(outcome="open", surroundings=course.surroundings, rule="", starts=[])
    with Cadical195() as solver:
        solver.configure({"phase": 0})
        solver.append_formula(RuleFormula(course, job["population"], job["least_birth"]).clauses())
        solver.conf_budget(job["conflicts"])
        is_possible = solver.solve_limited()
        if not is_possible:
            result["outcome"] = "open" if is_possible is None else "none"
            return result
        alive = {it for it in solver.get_model() if it > 0}
    cases = needed(course, alive)
    birth, survival = ([name for was, name in cases if was == half] for half in (False, True))
    rule = rule_of_classes(birth, survival, whole_shapes(plane.space().rings("corner").kinds))
    # The starts are on tracks that the solver never saw.
    draw = Random(f"starts {job['seed']}")
    others = (islice(TRACKS[job["track"]](plane, draw), job["steps"]) for _ in range(_DRAWS))
    for window in islice(filter(None, map(course.entrance, others)), STARTS):
        result["starts"].append(sorted(tile for tile, it in window.items() if it in alive))
    result["outcome"], result["rule"] = "found", str(rule)
    return result

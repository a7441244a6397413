"""From a start to a verdict: watch it, close its situations, and show that they lead away."""

from collections import defaultdict
from dataclasses import replace

from tilelab.proving.atlas import Atlas
from tilelab.proving.certificates import certificate, spelling
from tilelab.proving.closure import Closure, Succession, close, escape, merged
from tilelab.proving.flight import Flight
from tilelab.proving.situations import Situation, SituationStepper, TooWideError, ground_about
from tilelab.proving.substitution import RECURRENCES
from tilelab.proving.verdict import FlightOutcome, FlightVerdict
from tilelife.board import Board
from tilelife.errors import LimitError, PatternError, RuleError, TilingError
from tilelife.patterns.pattern import Pattern
from tilelife.spaces.endless.flat import EndlessPlane
from tilelife.spaces.patches.kinds import kind_of
from tilelife.spaces.space import ENDLESS
from tilelife.tilings.geometry import Cell

RINGS, GENERATIONS = 6, 10_000
"""By default: the most rings in a situation, and the longest that a start is watched."""
MAX_GENERATIONS = 100_000
LAUNCH = 200
"""A start must be in flight by this generation."""

_TAKE_OFFS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, LAUNCH)
# In tiles: how much wider a glider may become than it was seen to be.
_LEEWAY = 3
_LONGEST_RUN_UP = 100


def certify(
    board: Board,
    name: str = "",
    rings: int = RINGS,
    generations: int = GENERATIONS,
    part: int | None = None,
) -> FlightVerdict:
    """The board is left as it is. A `part` of a start that splits is taken alone, from `LAUNCH`."""
    if generations > MAX_GENERATIONS:
        raise LimitError(f"A start is watched for at most {MAX_GENERATIONS:,} generations.")
    prover = _Prover(Pattern.from_board(_checked(board)), name)
    if part:
        if ended := prover.flight.watch(LAUNCH):
            return ended
        if not 1 <= part <= len(parts := prover.flight.parts(LAUNCH)):
            raise PatternError(f"There is no part {part}: the start has {len(parts)}.")
        prover = _Prover(Pattern.from_board(prover.board_of(parts[part - 1])), name)
    return prover.verdict(rings, generations)


def _checked(board: Board) -> Board:
    if board.tiling.id not in RECURRENCES:
        *others, last = RECURRENCES
        raise TilingError(
            f"Proofs are for the endless {', '.join(others)} and {last}, not {board.tiling.id}."
            + (" On a periodic tiling, run --identify finds a ship." if board.space.lattice else "")
        )
    if board.space.level != ENDLESS:
        raise TilingError(
            "Nothing flies for ever on a finite patch. --level endless carries the pattern to the "
            "endless tiling."
        )
    if board.automaton.is_spontaneous:
        raise RuleError("A proof needs empty ground to stay empty, and under this rule it is born.")
    return board


class _Prover:
    def __init__(self, start: Pattern, name: str) -> None:
        self._name, self._board = name, start.board()
        self._plane = EndlessPlane(kind_of(self._board.tiling.id))
        self.flight = Flight(self._board, self._plane)

    def verdict(self, most_rings: int, generations: int) -> FlightVerdict:
        flight = self.flight
        if ended := flight.watch(LAUNCH):
            return ended
        if (parts := min(len(flight.parts(now)) for now in range(LAUNCH - 9, LAUNCH + 1))) > 1:
            parts = len(flight.parts(LAUNCH))
            reason = (
                f"Not proved: at generation {LAUNCH} it is in {parts} separate parts, and a "
                f"certificate is for one glider. --part takes one alone, from 1 to {parts}."
            )
            return FlightVerdict(FlightOutcome.SPLITS, reason, LAUNCH, parts=parts)
        if not spelling(self._board):
            raise RuleError(
                "A certificate can hold a rule by counts, by arrangement or by priority, at range "
                "1 and under the absolute reading. This rule is not one of those."
            )
        atlas = Atlas(self._plane.id, 2 * self._plane.radius)
        self._stepper = SituationStepper(self._board.automaton, atlas)
        seen = [self._situation(now, 0)[0] for now in range(LAUNCH // 2, LAUNCH + 1)]
        self._spread = max(map(self._stepper.spread, seen)) + _LEEWAY
        self._direction = flight.middle(LAUNCH) - flight.middle(LAUNCH // 2)

        fault, fatal = "", None
        for rings in range(most_rings + 1):
            closure = self._close(LAUNCH, rings)
            if not closure.fault:
                reason = (
                    f"Not proved: it is in flight by generation {LAUNCH}, but its launch takes up "
                    "too much ground for a certificate. Run it that far, and certify the result."
                )
                return self._from_start(rings) or FlightVerdict(
                    FlightOutcome.UNPROVED, reason, LAUNCH
                )
            fault, fatal = closure.fault, closure if closure.fatal is not None else None
            # A long watch costs more than most proofs, so it comes last.
            until = generations if rings == most_rings else min(generations, LAUNCH * (rings + 1))
            if ended := flight.watch(until):
                return ended
        watched = len(flight.generations) - 1
        reason = (
            f"Not proved. This start is still alive at generation {watched:,}, but with the limit "
            f"of {most_rings} ring{'s' * (most_rings != 1)} of tiles known about it, {fault}."
        )
        counterexample = self._counterexample(fatal) if fatal else None
        return FlightVerdict(
            FlightOutcome.UNPROVED, reason, watched, rings=most_rings, counterexample=counterexample
        )

    def board_of(self, cells: dict[Cell, int]) -> Board:
        """The flight's own board, so it cannot be watched any further."""
        self._board.clear()
        self._board.set_cells({**cells})
        return self._board

    def _situation(self, generation: int, rings: int) -> tuple[Situation, int]:
        cells = self.flight.generations[generation]
        return self._stepper.situation_at(cells, ground_about(cells, rings, self._plane.contacts))

    def _close(self, generation: int, rings: int) -> Closure:
        closure = close(self._stepper, self._situation(generation, rings)[0], rings, self._spread)
        if closure.fault or escape(self._stepper.geometry, closure.links, self._direction):
            return closure
        return closure._replace(fault="though it can never die, no one heading leads it away")

    def _from_start(self, rings: int) -> FlightVerdict | None:
        """Until it takes off, each situation holds all the ground that the launch will use."""
        stepper, contacts = self._stepper, self._plane.contacts
        take_off, closure = next(
            (now, found) for now in _TAKE_OFFS if not (found := self._close(now, rings)).fault
        )
        fewer = merged(stepper, closure)
        if escape(stepper.geometry, fewer.links, self._direction):
            closure = fewer
        ground = ground_about(self.flight.generations[take_off], rings, contacts)
        situations, (_, following) = closure.situations, self._situation(take_off, rings)
        links = [Succession(a + take_off, b + take_off, shift) for a, b, shift in closure.links]
        for now in reversed(range(take_off)):
            cells = self.flight.generations[now]
            # The second ring tells which kind of tile each in the first is.
            ground = ground_about(ground | ground_about(cells, 2, contacts), 0, contacts)
            situation, origin = stepper.situation_at(cells, ground)
            situations.insert(0, situation)
            links.append(Succession(now, now + 1, stepper.geometry.tile((0, 0, following), origin)))
            following = origin
        if not (way := escape(stepper.geometry, links, self._direction)):
            return None
        try:
            text = certificate(self._board, self._name, stepper, situations, way)
        except TooWideError:
            return None
        reason = (
            f"It flies for ever. Its {len(situations):,} situations are closed under the rule in "
            "every legal surroundings, and they lead away."
        )
        return FlightVerdict(
            FlightOutcome.IMMORTAL,
            reason,
            take_off,
            rings=rings,
            situations=len(situations),
            certificate=text,
        )

    def _counterexample(self, closure: Closure) -> Pattern:
        """From a real place where it dies, back through the situations that really lead there."""
        assert closure.fatal is not None
        geometry, situations = self._stepper.geometry, closure.situations
        turn, origin = self._stepper.fatal_place(situations[closure.fatal])
        earlier = defaultdict(list)
        for link in closure.links:
            earlier[link.after].append(link)

        def laid(number: int, origin: int) -> dict[Cell, int] | None:
            live, ground = situations[number]
            cells = {tile: geometry.cell(geometry.turned(tile, turn), origin) for tile in ground}
            states = {cell: state for tile, state in live if (cell := cells[tile])}
            return states if all(cells.values()) else None

        number, cells, lifetime = closure.fatal, laid(closure.fatal, origin), 1
        assert cells
        while lifetime < _LONGEST_RUN_UP:
            for before, _, shift in earlier[number]:
                back = origin - geometry.ring.turned(geometry.point(shift), turn)
                if found := laid(before, back):
                    self.board_of(found).step()
                    if self._board.cells() == cells:
                        number, origin, cells, lifetime = before, back, found, lifetime + 1
                        break
            else:
                break
        comment = f"Here it dies at generation {lifetime}."
        start = Pattern.from_board(self.board_of(cells))
        return replace(start, generation=None, comments=(comment,))

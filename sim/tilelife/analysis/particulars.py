"""What Identify adds once it knows the kind: a name, the range of rules, and a grower's ships."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise

from tilelife.analysis.cycles import LONGEST_WAIT, cycle_in
from tilelife.analysis.growers.kinds import (
    GUN,
    LEAST_PATIENCE,
    Growth,
    remains_of,
    ripened,
    source_period,
)
from tilelife.analysis.growers.reduction import Reducer
from tilelife.analysis.identity import Identity, Stream
from tilelife.analysis.objects import grower_code, nickname, object_type
from tilelife.analysis.ranges import Steps, rule_range
from tilelife.analysis.rhythm import Rhythm
from tilelife.analysis.sandbox import PlaneSandbox, Sandbox, States, sandbox_for
from tilelife.analysis.separation import objects_in
from tilelife.analysis.speed import heading_of
from tilelife.analysis.work import Work
from tilelife.board import Board
from tilelife.patterns.object_names import full_name, usual_name
from tilelife.spaces.space import Cells, T, TileName
from tilelife.tilings import Tile
from tilelife.tilings.geometry import Cell

# Both count tiles over all the generations that are looked at.
MOST_NAMED = 20_000
MOST_RANGED = 500_000
WIDEST_NAMED = 1000  # cells
LONGEST_REDUCED = 300  # a period


def of_cycle(identity: Identity, board: Board) -> Work[Identity]:
    """The board is in its cycle. Only what would run the same alone, with no seam, is named."""
    period, space = identity.period or 1, board.space
    is_large = period > LONGEST_WAIT or board.population * period > MOST_NAMED
    if is_large or not board.population or not space.has_shapes or board.automaton.is_spontaneous:
        return identity
    sandbox = sandbox_for(board)
    cells = _unwrapped(board, sandbox) if board.size else board.cells()
    cycle = cycle_in(sandbox, filter(None, sandbox.phases(cells, period + 1)))
    if not cycle or cycle.start:
        return identity
    near = sandbox.near(set().union(*cycle.phases))
    if len(set(map(space.canonical, near))) < len(near) or cycle.period != period:
        return identity
    if not space.lattice or _is_narrow(space.lattice.own(cells)):
        identity = _named(identity, sandbox, object_type(sandbox, cycle).code)
    return (yield from _ranged(identity, sandbox, cycle.steps(sandbox)))


def of_grower(
    identity: Identity, sandbox: PlaneSandbox, cells: States, growth: Growth, rhythm: Rhythm
) -> Work[Identity]:
    """`cells` are already in their `rhythm`."""
    kind, period, _, shift, seen = growth
    ripe, before = yield from ripened(sandbox, cells, seen)
    # Ash that blinks beside a gun is no part of it. A source that moves leaves its ash behind.
    source = sandbox.near(before.busy) if kind == GUN else ripe
    step = shift[0] * seen // period, shift[1] * seen // period
    back = yield from source_period(sandbox, ripe, source, seen, step)
    after = yield from remains_of(sandbox, (yield from sandbox.after(ripe, seen)), seen)
    streams = _streams(sandbox, before.ships, after.ships, seen // back)
    identity = replace(identity, source_period=back, ships=streams)

    generations = 2 * max(seen, LEAST_PATIENCE, *(it.period for it in streams))
    if len(ripe) * generations <= MOST_RANGED:
        steps = islice(pairwise(sandbox.generations(cells)), generations)
        identity = yield from _ranged(identity, sandbox, steps)
    if sandbox.rule.states == 2 and period <= LONGEST_REDUCED and _is_narrow(cells):
        for reduced in (yield from Reducer(sandbox).growers_in(cells)):
            if reduced.gain * rhythm.period / reduced.form.period in rhythm.gains:
                cells, period, shift = reduced.form.states, reduced.form.period, reduced.form.shift
                break
    if not _is_narrow(cells):
        return identity
    return _named(identity, sandbox, grower_code(sandbox, cells, shift, period)[0])


def _unwrapped(board: Board, sandbox: Sandbox[TileName]) -> Cells:
    """A glued board's tiles as they lie in the plane, so that no seam parts a cluster."""
    left, cells = board.cells(), Cells()
    while left:
        queue = [next(iter(left))]
        for tile in queue:
            if state := left.pop(board.space.canonical(tile), 0):
                cells[tile] = state
                queue += sandbox.near(sandbox.near([tile]))
    return cells


def _streams(
    sandbox: PlaneSandbox, before: list[States], after: list[States], periods: int
) -> tuple[Stream, ...]:
    """What is made in each of the `periods` between the two."""

    @cache
    def sorts(cluster: frozenset[tuple[Tile, int]]) -> list[tuple[str, int, Cell]]:
        cycles = objects_in(sandbox, dict(cluster))
        return [(object_type(sandbox, it).code, it.period, it.shift) for it in cycles]

    old, new = (
        Counter(sort for cells in ships for sort in sorts(sandbox.anchored(cells)))
        for ships in (before, after)
    )
    return tuple(
        Stream(
            *_names(sandbox, code), period, shift, heading_of(sandbox.tiling, shift), n // periods
        )
        for (code, period, shift), n in sorted((new - old).items())
    )


def _ranged(identity: Identity, sandbox: Sandbox[T], steps: Steps[T]) -> Work[Identity]:
    least, greatest = yield from rule_range(sandbox, steps)
    return replace(identity, least_rule=str(least), greatest_rule=str(greatest))


def _is_narrow(cells: States) -> bool:
    """A name spells out the gaps too."""
    columns, rows, _ = zip(*cells, strict=True)
    return bool(max(max(columns) - min(columns), max(rows) - min(rows)) <= WIDEST_NAMED)


def _named(identity: Identity, sandbox: Sandbox[T], code: str) -> Identity:
    name, whole, known_as = _names(sandbox, code)
    return replace(identity, name=name, full_name=whole, nickname=known_as)


def _names(sandbox: Sandbox[T], code: str) -> tuple[str, str, str | None]:
    setting = sandbox.setting
    return usual_name(code, setting), full_name(code, setting), nickname(code, setting) or None

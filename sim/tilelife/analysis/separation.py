"""Taking a pattern apart into objects that do not need one another."""

from collections.abc import Iterable, Mapping
from functools import cache

from tilelife.analysis.cycles import LONGEST_WAIT, Cycle, cycle_in, find_cycle
from tilelife.analysis.sandbox import Sandbox
from tilelife.analysis.walks import components
from tilelife.spaces.space import T

# Where strands can support one another in many ways, only so many ways are tried.
MOST_TRIED = 2000

Part = frozenset[int]
"""The numbers of some strands."""


def clusters(
    sandbox: Sandbox[T], cells: Mapping[T, int], generations: int = 0, link: int = 1
) -> list[dict[T, int]]:
    """Groups that stay more than twice `link` steps apart for so long, or with 0 do not touch."""
    trail = set[T]().union(*sandbox.phases(cells, generations + 1))

    def marks(tile: T) -> Iterable[T]:
        return sandbox.ball(tile, link) if link else trail.intersection(sandbox.ball(tile, 1))

    groups = sorted(sorted(group & cells.keys()) for group in components(trail, marks))
    return [{tile: cells[tile] for tile in group} for group in groups if group]


def objects_in(
    sandbox: Sandbox[T], cells: Mapping[T, int], patience: int = LONGEST_WAIT
) -> list[Cycle[T]]:
    """What a cluster becomes when run alone, with objects that only lie side by side split."""
    cycle = find_cycle(sandbox, cells, patience)
    return split(sandbox, cycle) if cycle else []


def split(sandbox: Sandbox[T], cycle: Cycle[T]) -> list[Cycle[T]]:
    """The most parts that each run alone just as they do together, each with its own period."""
    phases, (di, dj) = cycle.phases, cycle.shift
    if di or dj:
        # Two copies of one ship, half a period apart, trade places and so look like one strand.
        phases += tuple(sandbox.moved(cells, (di, dj)) for cells in phases)
    whole = Cycle(phases, (2 * di, 2 * dj))
    strands = _strands(sandbox, whole)
    if len(parts := _finest(sandbox, strands)) == 1:
        return [cycle]
    found = []
    for part in parts:
        alone = _joined(strands, part)
        own = cycle_in(sandbox, (*alone.phases, sandbox.moved(alone.phases[0], alone.shift)))
        assert own
        found += split(sandbox, own._replace(start=cycle.start))
    return found


def _strands(sandbox: Sandbox[T], cycle: Cycle[T]) -> list[Cycle[T]]:
    """The live tiles of all phases, grouped so that each is with the parents that it had."""
    phases, back = cycle.phases, (-cycle.shift[0], -cycle.shift[1])

    def descent(node: tuple[int, T]) -> list[tuple[int, T]]:
        phase, tile = node
        following = (phase + 1) % len(phases)
        (tile,) = [tile] if following else sandbox.moved({tile: 1}, back)
        children = filter(phases[following].__contains__, (tile, *sandbox.neighbours_of(tile)))
        return [node, *((following, child) for child in children)]

    strands = []
    nodes = [(phase, tile) for phase, cells in enumerate(phases) for tile in sorted(cells)]
    for group in components(nodes, descent):
        own: tuple[dict[T, int], ...] = tuple({} for _ in phases)
        for phase, tile in group:
            own[phase][tile] = phases[phase][tile]
        strands.append(Cycle(own, cycle.shift))
    return strands


def _joined(strands: list[Cycle[T]], part: Part) -> Cycle[T]:
    phases = zip(*(strands[n].phases for n in part), strict=True)
    joined = ({tile: cells[tile] for cells in phase for tile in cells} for phase in phases)
    return Cycle(tuple(joined), strands[0].shift)


def _finest(sandbox: Sandbox[T], strands: list[Cycle[T]]) -> list[Part]:
    """Where a part goes wrong alone, it must be joined to one of those beside that tile."""
    best = [Part(range(len(strands)))]
    if len(strands) == 1:
        return best
    owners = {
        (phase, tile): number
        for number, strand in enumerate(strands)
        for phase, cells in enumerate(strand.phases)
        for tile in cells
    }

    @cache
    def needs(part: Part) -> set[int]:
        """Strands of which it needs at least one, or none if it runs alone."""
        for phase, (now, then) in enumerate(_joined(strands, part).steps(sandbox)):
            if faults := sorted(sandbox.step(now).items() ^ then.items()):
                beside = ([(phase, it) for it in sandbox.near([tile])] for tile, _ in faults)
                return min(
                    ({owners[at] for at in it if at in owners} - part for it in beside), key=len
                )
        return set()

    waiting, choices = [[Part([n]) for n in range(len(strands))]], 0
    while waiting and choices < MOST_TRIED:
        if len(parts := waiting.pop()) <= len(best):
            continue
        if not (needy := min(filter(needs, parts), key=lambda it: len(needs(it)), default=None)):
            best = parts
            continue
        helpers = [part for part in parts if part & needs(needy)]
        choices += len(helpers) - 1
        for helper in helpers:
            waiting.append([*(it for it in parts if it not in (needy, helper)), needy | helper])
    return best

"""One name for an object, whatever its phase, place and orientation."""

from binascii import crc32
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, cast

from tilelife.analysis.census.habitat import Habitat
from tilelife.analysis.congruence import congruence_key
from tilelife.analysis.ships.naming import Form
from tilelife.analysis.ships.world import Shift, World
from tilelife.editing import transformed
from tilelife.patterns import Pattern
from tilelife.patterns.object_names import full_name, lattice_body, places_body
from tilelife.spaces.space import Cells
from tilelife.tilings import Tile, Tiling
from tilelife.tilings.symmetry import Isometry, symmetries


class Specimen(NamedTuple):
    """Objects of one sort share a `key`. On a periodic tiling, growers apart, it is their `code`.

    `tiles` is the least population, `shift` is the way that the code's own cells go, and `gain` is
    what a grower adds in a period.
    """

    key: str
    code: str
    kind: str
    period: int
    shift: Shift
    tiles: int
    gain: int = 0


def specimen_of(habitat: Habitat, phases: Sequence[Cells], shift: Shift) -> Specimen:
    """Of a still life, an oscillator or a ship, from the phases of one period."""
    period, fewest = len(phases), min(phases, key=len)
    kind = "ship" if any(shift) else "oscillator" if period > 1 else "still life"
    prefix = _prefix(period, shift, len(fewest))
    if habitat.tiling:
        body, shift = least_body(habitat.tiling, phases, shift, _allowed(habitat, phases))
        return Specimen(f"{prefix}_{body}", f"{prefix}_{body}", kind, period, shift, len(fewest))
    key = f"{prefix} {crc32(repr(congruence_key(habitat.space, phases)).encode()):08x}"
    return Specimen(key, f"{prefix}_{places_body(fewest)}", kind, period, shift, len(fewest))


def full_name_of(world: World, form: Form, grows: bool = False) -> str:
    """Of what a search has found."""
    phases = [frozenset(form.cells)]
    while len(phases) < form.period and not grows:
        phases.append(world.step(phases[-1]))
    states: list[Cells] = [dict.fromkeys(phase, 1) for phase in phases]
    body, _ = least_body(world.tiling, states, form.shift, None if world.rule.is_isotropic else [])
    prefix = f"xg{form.period}" if grows else _prefix(form.period, form.shift, len(form.cells))
    setting = Pattern({}, str(world.rule), world.tiling.id, own=world.tiling)
    setting = replace(setting, neighbours=world.neighbours, reading=world.reading)
    return full_name(f"{prefix}_{body}", setting)


def least_body(
    tiling: Tiling, phases: Sequence[Cells], shift: Shift, turns: Iterable[Isometry] | None
) -> tuple[str, Shift]:
    """As for an apgcode: the shortest over all phases and `turns`, and of those the first.

    None stands for every symmetry of the tiling.
    """
    bodies, every = [], symmetries(tiling)
    for symmetry in every if turns is None else list(turns) or every[:1]:
        (a, b), (c, d) = symmetry.matrix
        turned = a * shift[0] + b * shift[1], c * shift[0] + d * shift[1]
        for phase in phases:
            body = lattice_body(tiling, transformed(_tiles(phase), symmetry))
            bodies.append((len(body), body, turned))
    return min(bodies)[1:]


def _prefix(period: int, shift: Shift, tiles: int) -> str:
    return f"xq{period}" if any(shift) else f"xp{period}" if period > 1 else f"xs{tiles}"


def _allowed(habitat: Habitat, phases: Sequence[Cells]) -> Iterator[Isometry]:
    """Under a rule that knows north from east, only the turns after which it still runs."""
    assert habitat.tiling
    run = [] if habitat.rule.is_isotropic else [*phases, habitat.step(phases[-1])]
    for symmetry in symmetries(habitat.tiling):
        images = (transformed(_tiles(phase), symmetry) for phase in run)
        if all(habitat.step(dict(now.items())) == then for now, then in pairwise(images)):
            yield symmetry


def _tiles(cells: Cells) -> Mapping[Tile, int]:
    return cast(Mapping[Tile, int], cells)

"""Tells a glider from a pattern that merely spreads: alone, it must cross the whole patch."""

import cmath
import math

from tilelab.patch_results import Traveller
from tilelab.patch_search import kernel
from tilelab.patch_search.kernel import Arrays, Limits
from tilelab.patch_search.sites import Sites, clusters
from tilelab.patch_search.stage import cells_of, set_cells
from tilelife.analysis.walks import first_cycle
from tilelife.board import Board
from tilelife.spaces.patches.geometry import carry
from tilelife.spaces.patches.model import Patch

MAX_POPULATION = 60
MAX_GENERATIONS = 50_000

Cells = dict[int, int]


def fly_alone(ground: Sites, world: Arrays, arrived: int) -> Cells | None:
    """The part of the pattern at `arrived`, if alone it reaches the rim and leaves nothing."""
    cells = cells_of(world)
    tiles = next(each for each in clusters(ground.stage.adjacency, cells) if arrived in each)
    part = {tile: cells[tile] for tile in sorted(tiles)}
    if len(part) > MAX_POPULATION:
        return None
    if ground.patch.hyperbolic:
        part = recentred(ground.patch, part, arrived)
    set_cells(world, part)
    ending, *_ = kernel.run(world, 0j, Limits(ground.clear, MAX_POPULATION, MAX_GENERATIONS))
    if ending != kernel.TRAVELLED:
        return None
    start = next(iter(part))
    away = [distance(ground.patch, start, tile) for tile in cells_of(world)]
    return part if min(away) > max(away) / 2 else None


def confirm(ground: Sites, rule: str, reading: str, cells: Cells) -> Traveller | None:
    """Replays the flight on a Board, and describes the ship if it arrives there too."""
    patch = ground.patch
    board = Board(patch, rule, neighbours=ground.neighbours, reading=reading)
    board.set_cells(cells)
    phases = [cells]
    while max(abs(patch.geometry.centres[tile]) for tile in phases[-1]) < ground.clear:
        board.step()
        phases.append(dict(patch.space().own(board.cells())))
        if not 0 < board.population <= MAX_POPULATION or board.generation > MAX_GENERATIONS:
            return None
    period = None
    if patch.hyperbolic:
        if not (phases := _cycle(patch, phases)):
            return None
        smallest = min(phases, key=len)
        period, cells = len(phases), _standard(patch, smallest)
    return {
        "tiling": patch.id,
        "level": patch.level,
        "neighbours": ground.neighbours,
        "reading": reading,
        "rule": rule,
        "period": period,
        "cells": sorted([tile, state] for tile, state in cells.items()),
        "generations": board.generation,
        "largest_population": max(map(len, phases)),
    }


def distance(patch: Patch, one: int, other: int) -> float:
    a, b = patch.geometry.centres[one], patch.geometry.centres[other]
    return 2 * math.atanh(abs(carry(a, -b))) if patch.hyperbolic else abs(a - b)


def recentred(patch: Patch, cells: Cells, middle: int, turn: int = 0) -> Cells:
    """A hyperbolic pattern, moved by a symmetry of the tiling that takes `middle` to tile 0."""
    centres = patch.geometry.centres
    spin = cmath.rect(1, cmath.tau * turn / patch.kind.sides - patch.geometry.turns[middle])
    moved = {}
    for tile, state in cells.items():
        place = carry(centres[tile], -centres[middle]) * spin
        if (image := patch.tile_at((place.real, place.imag))) is not None:
            moved[image] = state
    return moved


def _standard(patch: Patch, cells: Cells) -> Cells:
    """The same for all copies of a hyperbolic pattern that differ only in place and heading."""
    turns = range(patch.kind.sides)
    images = (recentred(patch, cells, middle, turn) for middle in cells for turn in turns)
    return min(images, key=lambda image: (-len(image), sorted(image.items(), reverse=True)))


def _cycle(patch: Patch, phases: list[Cells]) -> list[Cells]:
    """The phases after which the pattern is itself again, elsewhere: proof that it never stops."""

    def form(cells: Cells) -> object:
        # One that does not fit on the patch when it is moved equals no other.
        moved = _standard(patch, cells)
        return frozenset(moved.items()) if len(moved) == len(cells) else object()

    found = first_cycle(phases[:-1], form)
    return found[1] if found else []

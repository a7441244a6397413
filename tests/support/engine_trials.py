"""Holds a board to the reference engine. Standard library only, so that it runs in Pyodide too."""

from collections import Counter
from functools import cache
from itertools import compress, product
from random import Random

import tilelife
from tilelife import Rule
from tilelife.board import Board
from tilelife.engine import reference
from tilelife.rules.any_rule import READINGS
from tilelife.spaces.surfaces import allowed_surfaces

SIZES = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 7), (5, 2), (3, 4), (7, 5)]


def slot_rules(rule, reading, degrees, sides):
    """For each slot, the true counts at which it is born, and survives."""
    kinds = list(zip(sides, degrees, strict=True))
    transitions = rule.transitions(kinds, reading)
    return tuple((transitions[kind].birth, transitions[kind].survival) for kind in kinds)


def reference_stepper(board):
    """A function from {tile: state} to the next generation, by the reference engine."""
    tiling, states = board.tiling, board.rule.states
    degrees = [len(tiles) for tiles in tiling.adjacency(board.neighbours, board.rule.reach)]
    rules = slot_rules(board.rule, board.reading, degrees, tiling.sides)
    neighbours_of = cache(board.neighbours_of)
    # The reference looks only near live tiles, and B0 acts everywhere else.
    spontaneous = set()
    if any(0 in birth for birth, _ in rules):
        spontaneous = {tile for tile in board.tiles() if 0 in rules[tile[2]][0]}

    def step(cells):
        live = {tile for tile, state in cells.items() if state == 1}
        lives = reference.step(live, neighbours_of, lambda tile: rules[tile[2]])
        lives |= {tile for tile in spontaneous - live if live.isdisjoint(neighbours_of(tile))}
        lives = {tile for tile in lives if cells.get(tile, 0) <= 1}
        aged = {tile: state + 1 for tile, state in cells.items() if state + 1 < states}
        return aged | dict.fromkeys(lives, 1)

    return step


def assert_follows_reference(board, leaps=(1, 2, 1)):
    step = reference_stepper(board)
    cells = before = board.cells()
    for leap in leaps:
        for _ in range(leap):
            before, cells = cells, step(cells)
        board.step(leap)
        where = f"{board!r}, size {board.size}, {board.neighbours}, {board.reading}"
        assert board.cells() == cells, where
        assert board.population == len(cells), where
        changes = len(cells.keys() - before.keys()), len(before.keys() - cells.keys())
        assert board.changes() == changes, where


def assert_follows_transitions(board, leaps=(1, 2, 1)):
    """For any kind of rule, by its plain `next_state`."""
    cells, around = board.cells(), cache(board.neighbours_of)
    for leap in leaps:
        for _ in range(leap):
            near = {*cells, *(other for tile in cells for other in around(tile))}
            tiles = board.tiles() if board.space.is_closed else near
            cells = reference.step_states(cells, tiles, around, board.automaton.transition_of)
        board.step(leap)
        assert board.cells() == cells, board


def assert_reads_out(board, random):
    """`view`, `density` and `bounds` say what `cells` does, for a window that may wrap."""
    cells, slots = board.field.cells(), len(board.space.cover.polygons)
    across, up = board.space.periods
    shrink = random.choice([1, 2, 4, 8, 64] if slots <= 2 else [1, 2, 4])
    left, bottom = random.randrange(-shrink - 6, 3), random.randrange(-shrink - 6, 3)
    width, height = (shrink * random.randint(1, 1 + 20 // shrink // slots) for _ in range(2))

    def state(x, y, slot):
        i, j = left + x, bottom + y
        return cells.get((i % across if across else i, j % up if up else j, slot), 0)

    places = list(product(range(slots), range(height), range(width)))
    states = [state(x, y, slot) for slot, y, x in places]
    assert board.view(left, bottom, width, height) == bytes(states)
    counts = Counter((y // shrink, x // shrink) for _, y, x in compress(places, states))
    pixels = product(range(height // shrink), range(width // shrink))
    shares = [-(-255 * counts[pixel] // (shrink * shrink * slots)) for pixel in pixels]
    assert board.density(left, bottom, width, height, shrink) == bytes(shares)

    bounds = None
    if cells:
        xs, ys, _ = zip(*cells, strict=True)
        bounds = min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    assert board.bounds() == bounds


def random_rule(random, tiling, neighbours, reading, closed, states=2, reach=1):
    largest = max(map(len, tiling.adjacency(neighbours, reach)))

    def halves():
        birth = {count for count in range(not closed, largest + 1) if random.random() < 0.4}
        survival = {count for count in range(largest + 1) if random.random() < 0.5}
        return frozenset(birth), frozenset(survival)

    if reading == "per-shape":
        parts = {sides: halves() for sides in sorted(set(tiling.sides))}
        return Rule(per_shape=parts, states=states, reach=reach)
    return Rule(*halves(), states=states, reach=reach)


def trial(tiling, engine, seed, surface=None, neighbours=None, reading=None, states=2, reach=1):
    """Run a random rule and pattern. Whatever is not given is drawn from the seed."""
    random = Random(f"{tiling.id} {seed} {surface} {neighbours} {reading}")
    surface = surface or random.choice(allowed_surfaces(tiling))
    neighbours = neighbours or random.choice(["corner", "edge"])
    reading = reading or random.choice(READINGS)
    closed = surface in ("torus", "klein")
    rule = random_rule(random, tiling, neighbours, reading, closed, states, reach)
    slots = len(tiling.polygons)
    size = random.choice(SIZES if slots <= 12 else SIZES[:4])
    if surface in ("mobius", "klein"):
        size = size[0] + 1, size[1]
    block = random.choice([None, 3, 5, 8])
    board = Board(tiling, rule, surface, size, neighbours, reading, engine=engine, block=block)

    # The origin is a corner of four blocks.
    tiles = board.tiles() if closed else []
    tiles = tiles or [(i, j, slot) for i in (-1, 0) for j in (-1, 0) for slot in range(slots)]
    choices = [0, 0, 1, 1, 1, states - 1]
    cells = {
        board.space.canonical(tile): random.choice([*choices, random.randrange(states)])
        for tile in tiles
    }
    board.set_cells(cells)
    assert board.cells() == {tile: state for tile, state in cells.items() if state}
    assert_follows_reference(board, (1, 4, 2) if reach == 1 and slots <= 6 else (1, 2))
    assert_reads_out(board, random)


def trials(names, engine, seed):
    """One trial on each named tiling, with the number of states and the range drawn as well."""
    for name in names:
        random, ground = Random(f"{name} {seed}"), tilelife.tiling(name)
        reach = random.choice([1, 1, 2]) if len(ground.polygons) <= 12 else 1
        trial(ground, engine, seed, states=random.choice([2, 2, 3, 6]), reach=reach)
    return len(names)

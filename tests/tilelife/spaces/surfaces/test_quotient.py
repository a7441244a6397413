"""Boards against a graph glued directly from the polygons."""

from collections import Counter
from functools import cache
from math import atan2
from random import Random

import pytest

from support.quotient import Quotient, middle, sides
from support.tilings import drawn_ids
from tilelife.board import Board
from tilelife.engine import reference
from tilelife.spaces.surfaces import allowed_surfaces, seams
from tilelife.tilings import Tiling, tiling, uniform_tilings

FLIPPABLE = [t.id for t in uniform_tilings() if "klein" in allowed_surfaces(t)]
TINY, ODD, EVEN, HALF = (1, 1), (3, 3), (4, 2), (2.5, 1)
# Lively at every degree from 3 to 21, so that no comparison is between two empty boards.
BIRTH, SURVIVAL = {1, 3, 4, 7}, {0, 2, 3, 5, 6}
RULE = "B1347/S02356"


def assert_agrees(board, seed, generations=4):
    random = Random(seed)
    quotient = Quotient(board.tiling, board.space.describe(), board.neighbours)
    neighbours_of = cache(quotient.neighbours_of)
    # From all over the plane, so that painting beyond the seams is tested too.
    slots = len(board.tiling.polygons)
    painted = [
        (random.randint(-9, 9), random.randint(-9, 9), random.randrange(slots))
        for _ in range(min(40, (board.space.tile_count or 12) // 2 + 1))
    ]
    board.set_cells(painted)
    live = set(map(quotient.node, painted))
    for generation in range(generations + 1):
        where = f"{board.space!r}, seam {board.space.describe()['seam']}, step {generation}"
        assert Counter(map(quotient.node, board.cells())) == Counter(live), where
        assert board.population == len(live), where
        board.step()
        live = reference.step(live, neighbours_of, lambda node: (BIRTH, SURVIVAL))


@pytest.mark.parametrize("id", FLIPPABLE)
def test_klein_covers_agree_with_the_quotient_on_every_seam(id):
    for number, seam in enumerate(seams(tiling(id))):
        for size in [TINY, ODD, EVEN] + [HALF, (0.5, 2)] * seam.half:
            neighbours = ("corner", "edge")[(number + size[1]) % 2]
            assert_agrees(Board(id, RULE, "klein", size, neighbours, seam=seam), number)


@pytest.mark.parametrize("id", FLIPPABLE)
def test_mobius_covers_agree_with_the_quotient(id):
    random = Random(id)
    for width in (1, 2, 2.5):
        seam = random.choice([seam for seam in seams(tiling(id)) if seam.half or width % 1 == 0])
        assert_agrees(Board(id, RULE, "mobius", (width, 0), seam=seam), width, generations=3)


@pytest.mark.parametrize("id", [t.id for t in uniform_tilings()])
def test_unflipped_boards_agree_with_the_quotient(id):
    for seam in (None, *seams(tiling(id))[-1:]):
        assert_agrees(Board(id, RULE, "torus", (3, 2), seam=seam), 1)
        assert_agrees(Board(id, RULE, "cylinder", (2, None), seam=seam), 2, generations=2)


@pytest.mark.parametrize("id", drawn_ids(24, seed=3))
def test_a_sample_of_the_catalogue_agrees_with_the_quotient(id):
    random = Random(id)
    seam = random.choice(seams(tiling(id)) or [None])
    size = random.randint(1, 2), random.randint(1, 3)
    assert_agrees(Board(id, RULE, "klein" if seam else "torus", size, seam=seam), 3, generations=2)


def test_a_users_tilted_left_handed_basis_agrees_with_the_quotient():
    squares = Tiling(
        "tilted", ((0.8, 0.6), (1.4, -0.2)), [((0, 0), (0.8, 0.6), (0.2, 1.4), (-0.6, 0.8))]
    )
    assert len(seams(squares)) == 4
    for seam in seams(squares):
        assert_agrees(Board(squares, RULE, "klein", (4, 3), seam=seam), 4)


def test_a_board_six_and_a_half_cells_wide():
    board = Board("3.3.4.3.4", RULE, "klein", (6, 4))
    assert board.size == (6.5, 4)
    assert len(board.tiles()) == 6.5 * 4 * 6
    assert board.tiles() == Board("3.3.4.3.4", RULE, "klein", (6.5, 4)).tiles()
    assert_agrees(board, 0, generations=20)


def closed_boards(id, size, neighbours):
    yield Board(id, RULE, "torus", size, neighbours)
    for seam in seams(tiling(id))[::3]:
        yield Board(id, RULE, "klein", size, neighbours, seam=seam)


@pytest.mark.parametrize("id", [t.id for t in uniform_tilings()])
def test_every_tile_is_listed_once_and_keeps_its_degree(id):
    for board in (*closed_boards(id, TINY, "corner"), *closed_boards(id, (3, 2), "edge")):
        quotient = Quotient(board.tiling, board.space.describe(), board.neighbours)
        tiles = board.tiles()
        assert Counter(map(quotient.node, tiles)) == Counter(quotient.nodes())
        for tile in tiles:
            neighbours = board.neighbours_of(tile)
            assert len(neighbours) == len(quotient.touching[tile[2]])
            assert set(neighbours) <= set(tiles)
            expected = quotient.neighbours_of(quotient.node(tile))
            assert Counter(map(quotient.node, neighbours)) == Counter(expected)


@pytest.mark.parametrize("id", [t.id for t in uniform_tilings()])
def test_closed_boards_have_euler_characteristic_zero(id):
    for board in (*closed_boards(id, TINY, "edge"), *closed_boards(id, (2, 3), "edge")):
        quotient = Quotient(board.tiling, board.space.describe())
        tiles = board.tiles()
        polygons = [board.tiling.polygon(tile) for tile in tiles]
        vertices = {quotient.place(corner) for polygon in polygons for corner in polygon}
        edges = {quotient.place(middle(side)) for polygon in polygons for side in sides(polygon)}
        assert 2 * len(edges) == sum(len(board.neighbours_of(tile)) for tile in tiles)
        assert len(vertices) - len(edges) + len(tiles) == 0


def orientable(board):
    """Whether each tile can be given a way round that agrees with its neighbours'."""
    plane, canonical = board.tiling, board.space.canonical

    def ring(tile):
        x, y = plane.centre(tile)
        around = [(tile[0] + di, tile[1] + dj, slot) for di, dj, slot in plane.edge[tile[2]]]
        return sorted(around, key=lambda t: atan2(plane.centre(t)[1] - y, plane.centre(t)[0] - x))

    first = board.tiles()[0]
    way, waiting = {first: 1}, [first]
    while waiting:
        tile = waiting.pop()
        for beside in ring(tile):
            other = canonical(beside)
            seen, own = ([canonical(t) for t in ring(each)] for each in (beside, other))
            assert len(set(own)) == len(own)
            same_way = own[own.index(seen[1]) - 1] == seen[0]
            wanted = way[tile] if same_way else -way[tile]
            if other not in way:
                way[other] = wanted
                waiting.append(other)
            if way[other] != wanted:
                return False
    return True


@pytest.mark.parametrize("id", FLIPPABLE)
def test_klein_boards_are_not_orientable_and_tori_are(id):
    assert orientable(Board(id, RULE, "torus", (3, 3), "edge"))
    assert not orientable(Board(id, RULE, "klein", (3, 3), "edge"))


@pytest.mark.parametrize("surface", ["cylinder", "mobius"])
def test_open_surfaces_make_and_drop_blocks_behind_a_glider(surface):
    # A lightweight spaceship flies straight up, so it never meets its other copy.
    ship = [(0, 0), (2, 0), (3, 1), (3, 2), (0, 3), (3, 3), (1, 4), (2, 4), (3, 4)]
    board = Board("square", "B3/S23", surface, (20, None))
    board.set_cells([(i + 5, j + 10, 0) for i, j in ship])
    start = board.cells()
    board.step(2000)
    assert board.cells() == {(i, j + 1000, 0): 1 for i, j, _ in start}
    assert all(abs(block.j) > 500 for block in board.blocks())


def test_a_glider_comes_back_mirrored():
    glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    board = Board("square", "B3/S23", "mobius", (10, None))
    board.set_cells([(i, j, 0) for i, j in glider])
    board.step(40)
    assert set(board.cells()) == {(i, -1 - (j + 10), 0) for i, j in glider}

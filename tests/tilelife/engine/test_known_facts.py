import pytest

from tilelife import Board
from tilelife.patterns import library_pattern

GLIDER = [(1, 2, 0), (2, 1, 0), (0, 0, 0), (1, 0, 0), (2, 0, 0)]


def moved(cells, di, dj):
    return {(i + di, j + dj, slot): 1 for i, j, slot in cells}


def at_origin(board):
    corner = board.bounds()
    return moved(board.cells(), -corner.i, -corner.j)


@pytest.mark.parametrize(
    ("name", "generation", "population"),
    [("r-pentomino", 1103, 116), ("acorn", 5206, 633), ("diehard", 130, 0)],
)
def test_methuselahs_end_with_their_published_populations(name, generation, population, engine):
    board = library_pattern(name).board(engine=engine)
    board.step(generation - 1)
    assert board.population != population
    board.step()
    assert board.population == population


def test_a_glider_flown_100_000_generations_is_intact_and_holds_no_more_memory(engine):
    board = Board("square", engine=engine)
    board.set_cells(GLIDER)
    board.step(8)
    memory, blocks = board.field.memory, []
    while board.generation < 100_000:
        board.step(min(1000, 100_000 - board.generation))
        blocks.append(len(board.blocks()))
    assert board.cells() == moved(GLIDER, 25_000, -25_000)
    assert max(blocks) <= 4
    # An integer's size depends on where in its block the glider is.
    slack = 2 * board.field.layout.block_bytes if engine == "bigint" else 0
    assert board.field.memory <= memory + slack


@pytest.mark.parametrize(
    ("name", "period"), [("triangular-glider", 3), ("hexagonal-glider", 5), ("cairo-glider", 48)]
)
def test_bays_s_gliders_fly_with_their_periods(name, period, engine):
    board = library_pattern(name).board(engine=engine)
    start, shape, cells = board.bounds(), at_origin(board), board.cells()
    for generation in range(1, period + 1):
        board.step()
        assert (at_origin(board) == shape) == (generation == period)
    di, dj = board.bounds().i - start.i, board.bounds().j - start.j
    assert (di, dj) != (0, 0)
    board.step(199 * period)
    assert board.cells() == moved(cells, 200 * di, 200 * dj)


def test_a_glider_comes_home_on_a_torus(engine):
    board = Board("square", surface="torus", size=(150, 100), engine=engine)
    board.set_cells(GLIDER)
    board.step(4 * 300)
    assert set(board.cells()) == set(GLIDER)


def test_ash_sleeps_through_any_number_of_generations(engine):
    board = Board("square", engine=engine)
    board.set_cells([(-1, 0, 0), (0, 0, 0), (1, 0, 0)])
    board.step(10**18 + 1)
    assert set(board.cells()) == {(0, -1, 0), (0, 0, 0), (0, 1, 0)}
    board.step(10**18)
    assert board.changes() == (2, 2)
    assert not any(block.active for block in board.blocks())

from random import Random

import pytest

from support.engine_trials import assert_follows_reference, assert_reads_out, trial, trials
from tilelife.board import Board
from tilelife.rules.any_rule import READINGS
from tilelife.sizes import NAMES
from tilelife.tilings import catalogue_ids, tiling, uniform_tilings

every_uniform_tiling = pytest.mark.parametrize("uniform", uniform_tilings(), ids=lambda it: it.id)


@every_uniform_tiling
def test_every_reading_and_neighbourhood(uniform, engine):
    for neighbours in ("corner", "edge"):
        for reading in READINGS:
            trial(uniform, engine, 0, "torus", neighbours, reading)
    trial(uniform, engine, 0, "plane")


@every_uniform_tiling
def test_generations(uniform, engine):
    for seed, states in enumerate((3, Random(uniform.id).choice([4, 5, 8, 9, 21, 256]))):
        trial(uniform, engine, seed, states=states)


@every_uniform_tiling
def test_longer_range(uniform, engine):
    trial(uniform, engine, 0, reach=2, states=Random(uniform.id).choice([2, 3]))


@pytest.mark.parametrize("seed", range(4))
def test_tilings_from_the_whole_catalogue(seed, engine):
    trials(Random(seed).sample(catalogue_ids(), 5), engine, seed)


@pytest.mark.parametrize("surface", NAMES)
def test_every_surface(surface, engine):
    for name in ("square", "6.6.6", "3.3.4.3.4"):
        trial(tiling(name), engine, 1, surface)
        trial(tiling(name), engine, 2, surface, states=4, reach=2)


@pytest.mark.parametrize("seed", range(4))
def test_range_ten_reaches_round_a_tiny_torus_many_times(seed, engine):
    trial(tiling("square"), engine, seed, "torus", "corner", reach=10)


@pytest.mark.parametrize("size", [(1100, 3), (3, 1100), (513, 70)])
def test_a_torus_of_unequal_blocks(size, engine):
    board = Board("square", "B3/S23", "torus", size, engine=engine)
    board.fill_soup(0.35 if min(size) == 3 else 0.12, seed=1)
    assert_follows_reference(board, (1, 9, 2))
    assert_reads_out(board, Random(1))


@pytest.mark.parametrize("surface", ["plane", "cylinder", "torus"])
def test_the_longest_range_crosses_blocks(surface, engine):
    board = Board("square", "R16,C0,M0,S3..9,B5..5,NM", surface, (33, 65), engine=engine)
    board.set_cells([(i, j, 0) for i, j in [(-15, 0), (14, 15), (0, -16), (3, 1), (-2, -3)]])
    assert_follows_reference(board, (1,))
    assert board.population > 5


@pytest.mark.parametrize("surface", ["plane", "torus", "mobius"])
def test_sleeping_blocks_wake_for_edits_and_for_leaps_of_any_length(surface, engine):
    random = Random(surface)
    board = Board("square", "B3/S23", surface, (41, 37), engine=engine, block=9)
    for _ in range(6):
        i, j = random.randrange(-20, 20), random.randrange(-20, 20)
        patch = [(i + di, j + dj, 0) for di in range(4) for dj in range(4)]
        board.set_cells({tile: random.randrange(2) for tile in patch})
        assert_follows_reference(board, random.choices([1, 1, 2, 3, 4, 4, 8, 13], k=6))

from itertools import combinations

import pytest

from tilelife import Board, read_pattern
from tilelife.analysis.sandbox import sandbox_for
from tilelife.analysis.separation import clusters, objects_in

LIFE = sandbox_for(Board("square"))


@pytest.mark.parametrize("side", [4, 6, 20])
def test_blocks_one_cell_apart_are_blocks(side):
    lines = [n for n in range(3 * side) if n % 3 < 2]
    found = objects_in(LIFE, {(i, j, 0): 1 for i in lines for j in lines})
    assert [len(it.phases[0]) for it in found] == [4] * side**2


def test_a_still_life_that_falls_into_many_parts_but_not_into_two():
    rle = "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!"
    cells = read_pattern(rle).cells
    parts = [it.phases[0] for it in objects_in(LIFE, cells)]
    assert [LIFE.step(part) == part for part in parts] == [True] * 5
    for some in (*combinations(parts, 1), *combinations(parts, 2)):
        half = {tile: 1 for part in some for tile in part}
        rest = dict(cells.items() - half.items())
        assert (LIFE.step(half), LIFE.step(rest)) != (half, rest)


@pytest.mark.parametrize(
    ("tiling", "rule"), [("square", "B3/S23"), ("square", "B2/S345/C4"), ("cairo", "B346/S23")]
)
def test_the_parts_run_apart_are_the_whole(tiling, rule):
    board, splits = Board(tiling, rule), 0
    sandbox = sandbox_for(board)
    for seed in range(12):
        board.fill_soup(0.4, seed, (12, 12))
        board.step(150)
        for cluster in clusters(sandbox, board.cells(), link=2)[:8]:
            if len(cluster) > 60 or len(parts := objects_in(sandbox, cluster, 12)) < 2:
                continue
            splits += 1
            whole = sandbox.phases(cluster, parts[0].start + 20)[-1]
            apart = [it for part in parts for it in sandbox.phases(part.phases[0], 20)[-1].items()]
            assert sorted(apart) == sorted(whole.items())
    assert splits

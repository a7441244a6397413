"""At a long range, an endless tiling knows of tiles that lie far from the origin."""

import pytest

from tilelife import Board, patch

LEVELS = {"penrose-rhomb": 6, "penrose-kite-dart": 6, "robinson": 6, "hat": 4, "spectre": 4}


@pytest.mark.parametrize("neighbours", ["corner", "edge"])
@pytest.mark.parametrize("name", LEVELS)
def test_the_most_neighbours_are_those_of_a_large_patch(name, neighbours):
    for reach in (1, 2, 3):
        finite, whole = (
            max(map(len, patch(name, level).adjacency(neighbours, reach)))
            for level in (LEVELS[name], "endless")
        )
        assert whole == finite


def test_a_normalized_rule_runs_as_on_a_patch():
    finite, whole = (
        Board(patch("penrose-rhomb", level), "R5,C2,S60-110,B62-83", reading="normalized")
        for level in (6, "endless")
    )
    finite.fill_soup(0.5, 1, 12)
    whole.set_cells([whole.tile_at(*finite.tiling.centre(tile)) for tile in finite.cells()])
    finite.step()
    whole.step()
    assert whole.population
    assert set(whole.cells()) == {whole.tile_at(*finite.tiling.centre(it)) for it in finite.cells()}


def test_a_count_that_only_a_rare_tile_has_is_not_warned_of():
    assert Board(patch("penrose-rhomb", "endless"), "R5,C2,S222,B60-80").warnings == ()

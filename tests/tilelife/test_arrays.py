"""Arrays in and out, and NumPy's numbers wherever ours go."""

import json
import subprocess
import sys

import numpy as np
import pytest

from tilelife import Board, Pattern, PatternError, Rule, patch, read_pattern, tiling, write_rle
from tilelife.spaces.surfaces import seams

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_rows_run_from_the_top_as_in_rle():
    board, read = Board("square"), read_pattern("bo$2bo$3o!").board()
    board.set_cells([(50, 50, 0)])
    board.set_array(GLIDER)
    assert board.cells() == read.cells()
    assert read.to_array().tolist() == GLIDER


def test_slots_are_the_last_axis_as_in_rle():
    board = read_pattern("x = 6, y = 2, rule = B3/S23/C3@3.6.3.6\n.A3.B$2.A!").board()
    assert board.to_array().reshape(2, 6).tolist() == [[0, 1, 0, 0, 0, 2], [0, 0, 1, 0, 0, 0]]


@pytest.mark.parametrize("surface", ["torus", "klein"])
@pytest.mark.parametrize("engine", ["bigint", "wasm"])
def test_a_step_is_the_one_that_numpy_takes(surface, engine, wasmtime):
    live = np.random.default_rng(1).random((9, 70)) < 0.4
    board = Board("square", "B3/S23", surface, (70, 9), engine=engine)
    board.set_array(live)
    board.step()
    beyond = live[::-1] if surface == "klein" else live
    wide = np.hstack([live, beyond]).astype(int)
    count = sum(np.roll(wide, (a, b), (0, 1)) for a in (-1, 0, 1) for b in (-1, 0, 1))[:, :70]
    assert np.array_equal(board.to_array(), (count == 3) | (live & (count == 4)))


@pytest.mark.parametrize("name", ["square", "hexagonal", "triangular", "3.4.6.4", "cairo"])
@pytest.mark.parametrize("surface", ["torus", "klein", "mobius", "cylinder"])
def test_each_tile_of_a_glued_board_has_one_entry(name, surface):
    for seam in seams(tiling(name)):
        for width in (5, 5.5) if surface in ("klein", "mobius") else (5,):
            try:
                board = Board(name, "1->2;2->3", surface, (width, 4), seam=seam)
            except ValueError:
                continue  # This seam has no such glide.
            twin = board.copy()
            board.fill_soup(0.5, 1, (12, 4))
            array = board.to_array()
            assert sorted(array[array > 0]) == sorted(board.cells().values())
            twin.set_array(array)
            assert np.array_equal(twin.to_array(), array)
            assert surface == "cylinder" or twin.cells() == board.cells()


def test_a_pattern_goes_back_where_it_was():
    board = Board("kagome")
    board.fill_soup(0.4, 1, 7)
    cells = board.cells()
    board.set_array(board.to_array(), at=board.bounds()[:2])
    assert board.cells() == cells


def test_an_empty_plane_and_a_patch():
    assert Board("square").to_array().shape == (0, 0)
    board = Board(patch("hat", 2), "Edmond-hat")
    states = np.arange(169) % 4
    board.set_array(states.astype(float))
    assert board.cells() == {tile: tile % 4 for tile in range(169) if tile % 4}
    assert np.array_equal(board.to_array(), states)


@pytest.mark.parametrize(
    ("array", "at", "words"),
    [
        (np.ones((4, 3)), None, r"shape \(3, 4\)"),
        (np.full((3, 4), 256), None, "256 at"),
        (np.full((3, 4), -1), None, "only states 0 to 1"),
        (np.full((3, 4), 0.5), None, "0.5 at"),
        (np.full((3, 4), np.nan), None, "nan at"),
        ([["a"]], None, "whole numbers"),
        ([[1], [1, 1]], None, "one length"),
        (np.ones((2, 2, 2)), (0, 0), "1 slot"),
        (np.ones((2, 5)), (0, 0), "does not fit"),
    ],
)
def test_a_bad_array_is_named_and_loses_nothing(array, at, words):
    board = Board("square", surface="torus", size=(4, 3))
    board.set_cells([(1, 1, 0)])
    with pytest.raises(PatternError, match=words):
        board.set_array(array, at)
    assert board.cells() == {(1, 1, 0): 1}


def test_a_pattern_too_wide_for_an_array_is_refused():
    board = Board("square")
    board.set_cells([(0, 0, 0), (10**8, 10**8, 0)])
    with pytest.raises(ValueError, match="the limit is"):
        board.to_array()


def test_an_array_past_the_memory_loses_nothing():
    board = Board("square", memory=20_000)
    board.set_cells([(1, 1, 0)])
    with pytest.raises(ValueError, match="spread too widely"):
        board.set_array(np.eye(2000, dtype=bool))
    assert board.cells() == {(1, 1, 0): 1}


@pytest.mark.parametrize("engine", ["bigint", "wasm"])
@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int64, np.uint64])
def test_numpys_integers_do_as_pythons(kind, engine, wasmtime):
    def work(n, pair):
        rule = Rule({n(3), n(21)}, {n(2), n(3), n(20)}, states=n(3), reach=n(2))
        options = {"seam": (n(1), n(0)), "block": n(40), "engine": engine}
        board = Board("square", rule, "klein", pair(100, 90), **options)
        board.fill_soup(0.3, n(7), pair(30, 30))
        board.set_cells({(n(127), n(2), n(0)): n(2)})
        board.generation = n(126)
        board.step(n(3))
        window = n(100), n(100), n(120), n(120)
        hats = Board(patch("hat", n(2)))
        hats.set_cells({n(5): n(1)})
        seen = board.view(*window), board.density(*window, n(4)), board.tile_at(n(120), n(3))
        return json.dumps(
            [
                *(write_rle(board), board.generation, board.size, repr(seen)),
                Board("square", surface="torus", size=n(20)).size,
                *(hats.cells(), hats.neighbours_of(n(5)), hats.polygon(n(5)), hats.state(n(5))),
                write_rle(Pattern({n(5): n(1)}, tiling="hat", level=n(2))),
                write_rle(Pattern({(n(100), n(3), n(2)): n(1)}, tiling="3.6.3.6")),
            ]
        )

    expected = work(int, lambda *both: both)
    assert work(kind, lambda *both: tuple(map(kind, both))) == expected
    assert work(kind, lambda *both: np.array(both, kind)) == expected


def test_rows_of_an_array_are_tiles_and_its_truths_are_states():
    board = Board("square")
    board.set_cells(np.argwhere(np.ones((2, 1, 1))))
    board.set_cells({(0, 0, 0): np.False_})
    assert board.cells() == {(1, 0, 0): 1}


def test_an_endless_tiling_takes_numpys_tiles_but_has_no_array():
    board = Board(patch("hat", "endless"))
    board.set_cells(np.array([board.tile_at(0.1, 0.2)]))
    assert board.cells() == {board.tile_at(0.1, 0.2): 1}
    with pytest.raises(ValueError, match="no rows"):
        board.to_array()


@pytest.mark.parametrize("engine", ["bigint", "wasm", "hashlife", "auto"])
@pytest.mark.parametrize(
    ("ground", "rule", "depth"), [("square", "LifeHistory", ()), ("cairo", "B2/S/C7", (4,))]
)
def test_every_engine_takes_an_array_of_many_blocks(ground, rule, depth, engine, wasmtime):
    states = np.random.default_rng(1).integers(0, 7, (131, 140, *depth))
    board = Board(ground, rule, engine=engine)
    board.set_array(states, at=(-70, -3))
    assert np.array_equal(board.to_array(), states)
    assert board.state((69, 127, 0)) == np.ravel(states[0, -1])[0]


def test_the_standard_library_is_enough_until_an_array_is_asked_for():
    program = (
        "import pickle, tilelife; board = tilelife.Board(tilelife.patch('hat', 1)); "
        "pickle.loads(pickle.dumps(board)).step(); board.adjacency()"
    )
    source = sys.modules["tilelife"].__path__[0] + "/.."
    subprocess.run([sys.executable, "-S", "-c", program], cwd=source, check=True)

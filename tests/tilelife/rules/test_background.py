"""B0 on open boards, held to the rule as written on a board too large for its edges to matter."""

import pickle
from random import Random

import pytest

from tilelife import Board, LimitError, RuleError, patch, read_pattern, write_rle
from tilelife.analysis.identify import identify
from tilelife.engine import reference
from tilelife.live.neighbourhood import inspect
from tilelife.live.workbench.workbench import Workbench
from tilelife.patterns import write_macrocell
from tilelife.scene import Scene, fields_of

R_PENTOMINO = "x = 3, y = 3, rule = {}\nb2o$2o$bo!"


def random_rule(random, degrees, flashes):
    """Tiles with all their neighbours alive agree on whether to survive."""
    counts = range(1, max(degrees) + 1)
    birth = {0, *(n for n in counts if random.random() < 0.5)}
    survival = {n for n in (0, *counts) if random.random() < 0.5} - degrees
    halves = (birth, survival if flashes else survival | degrees)
    return "B{},/S{},".format(*(",".join(map(str, sorted(half or [0]))) for half in halves))


def literally(board, generations, flashes):
    """The tiles that differ from the background, by the reference engine on the true states."""
    differing, around = set(board.cells()), board.automaton.neighbours_of
    for now in range(board.generation, board.generation + generations):
        before, after = (now % 2, 1 - now % 2) if flashes else (1, 1)
        near = differing.union(*map(around, differing))
        cells = {tile: (tile in differing) ^ before for tile in near.union(*map(around, near))}
        alive = reference.step_states(cells, near, around, board.automaton.transition_of)
        differing = {tile for tile in near if (tile in alive) != after}
    return differing


@pytest.mark.parametrize("flashes", [False, True])
@pytest.mark.parametrize(
    ("tiling", "options"),
    [
        *(("square", {"engine": engine}) for engine in ("auto", "bigint", "wasm", "hashlife")),
        ("3.4.6.4", {"neighbours": "edge"}),
        ("kagome", {"surface": "cylinder", "size": (5, 5)}),
        ("hexagonal", {"surface": "mobius", "size": (6, 6)}),
        ("cairo", {"surface": "torus", "size": (6, 5), "background": "hidden"}),
        ("square", {"surface": "klein", "size": (9, 7), "background": "hidden"}),
    ],
)
def test_a_board_holds_what_differs_from_the_background(tiling, options, flashes):
    random = Random(f"{tiling}{options}")
    board = Board(tiling, **options | {"rule": "B/S"})
    board.set_rule(random_rule(random, {kind[1] for kind in board.automaton.kinds}, flashes))
    board.fill_soup(0.4, 1, 3)
    for generations in (1, 10, 2):
        before, expected = (
            literally(board, generations - 1, flashes),
            literally(board, generations, flashes),
        )
        board.step(generations)
        assert board.cells() == dict.fromkeys(expected, 1)
        assert board.changes() == (len(expected - before), len(before - expected))
    for again in (pickle.loads(pickle.dumps(board)), read_pattern(write_rle(board)).board()):
        again.step()
        assert set(again.cells()) == literally(board, 1, flashes)


@pytest.mark.parametrize("flashes", [False, True])
@pytest.mark.parametrize(("name", "generations"), [("hat", 9), ("{5,4}", 2)])
def test_so_does_an_endless_tiling(name, generations, flashes):
    board = Board(patch(name, "endless"), "B/S")
    degrees = {kind[1] for kind in board.automaton.kinds}
    board.set_rule(random_rule(Random(1), degrees, flashes))
    board.fill_soup(0.5, 1, 3)
    expected = literally(board, generations, flashes)
    board.step(generations)
    assert expected and set(board.cells()) == expected


@pytest.mark.parametrize(
    ("tiling", "rule"), [("kagome", "3:B0/S;6:B3/S"), ("3.4.6.4", "B0/S8"), ("square", "B0/S/C3")]
)
def test_a_background_that_cannot_be_hidden_is_refused(tiling, rule):
    with pytest.raises(RuleError, match=r"B0.*would fill"):
        Board(tiling, rule)


@pytest.mark.parametrize("memory", range(60_000, 300_000, 60_000))
def test_a_flashing_run_that_meets_a_limit_loses_nothing(memory):
    board, whole = (
        Board("square", "B0235/S12", engine="bigint", **o) for o in ({"memory": memory}, {})
    )
    for each in (board, whole):
        each.fill_soup(0.5, 1, 8)
    with pytest.raises(LimitError, match="Nothing has been lost"):
        board.step(5000)
    whole.step(board.generation)
    assert board.generation and board.cells() == whole.cells()


def test_a_macrocell_keeps_the_phase():
    board = read_pattern(R_PENTOMINO.format("B03/S23")).board()
    board.step(3)
    again = read_pattern(write_macrocell(board)).board()
    again.step(2)
    assert again.population == 22


def test_the_same_tiles_in_the_other_phase_are_no_repeat():
    # Every tile flips in every generation, so a lone one always differs from the rest.
    board = Board("square", "B012345678/S")
    board.set_cells([(0, 0, 0)])
    assert (identify(board).kind, identify(board).period) == ("oscillator", 2)


def test_a_tile_is_told_the_state_in_which_it_will_be_shown():
    board = read_pattern(R_PENTOMINO.format("B03/S23")).board()
    tiles = [(i, j, 0) for i in range(-3, 6) for j in range(-5, 3)]
    for _ in range(2):
        foretold = {tile for tile in tiles if inspect(board, tile)["next"]}
        board.step()
        assert foretold == set(board.cells())


@pytest.mark.parametrize("grid", ["", ":T16,16", ":T0,16"])
def test_scenes_and_links_hide_the_background_of_gollys_files(grid):
    fields = {"rle": R_PENTOMINO.format(f"B0123478/S34678{grid}")}
    bench = Workbench(fields)
    for board in (
        bench.board,
        bench.history.start.board(),
        Scene.from_fields(fields_of(bench.board)).board(),
    ):
        board.step(2)
        assert board.population == 8


def test_a_pattern_taken_from_the_plane_to_a_torus_runs_as_it_did():
    bench = Workbench({"rle": R_PENTOMINO.format("B0123478/S34678")})
    bench.change({"surface": "torus"})
    bench.board.step(2)
    assert bench.board.population == 8


def test_gollys_file_is_not_pasted_onto_a_board_that_shows_its_background():
    bench = Workbench({"rule": "B0123478/S34678", "surface": "torus", "size": "16x16"})
    assert bench.paste(R_PENTOMINO.format("B0123478/S34678:T16,16"))
    bench.board.step(2)
    assert bench.board.population == 8

"""Editing, copying and choosing a back end, and what happens at each limit."""

import pytest

from tilelife import Board, LimitError, PatternError, Rule, RuleError, TileLifeError
from tilelife.engine.limits import MAX_COORDINATE
from tilelife.scene import Scene

GLIDER = [(1, 2, 0), (2, 1, 0), (0, 0, 0), (1, 0, 0), (2, 0, 0)]


def soup(engine, rule="B3/S23", surface="plane", **options):
    board = Board("3.4.6.4", rule, surface, (70, 30), engine=engine, **options)
    board.fill_soup(0.4, seed=3, size=(66, 20))
    return board


@pytest.mark.parametrize("surface", ["plane", "cylinder", "torus", "klein"])
def test_the_back_ends_make_the_same_of_one_seed_and_share_snapshots(surface, wasmtime):
    slow, fast = (soup(engine, "B34/S234/C3", surface) for engine in ("bigint", "wasm"))
    assert slow.cells() == fast.cells()
    slow.step(30)
    fast.step(30)
    assert slow.cells() == fast.cells()
    assert slow.changes() == fast.changes()
    assert slow.density(-99, -70, 256, 256, 128) == fast.density(-99, -70, 256, 256, 128)
    assert slow.view(-90, -20, 200, 50) == fast.view(-90, -20, 200, 50)
    fast.step(5)
    slow.restore(fast.snapshot())
    assert (slow.generation, slow.cells()) == (35, fast.cells())


@pytest.mark.parametrize("density", [0, 0.1, 0.38, 1])
def test_a_soup_has_its_density(density, engine):
    board = Board("square", surface="torus", size=(300, 300), engine=engine)
    board.fill_soup(density, seed=1)
    assert board.population / 300**2 == pytest.approx(density, abs=0.005)


def test_a_copy_goes_its_own_way_and_a_snapshot_brings_it_back(engine):
    board = soup(engine)
    board.step(3)
    twin, before = board.copy(), board.snapshot()
    twin.step(5)
    assert (board.snapshot(), board.generation, twin.generation) == (before, 3, 8)
    assert twin.snapshot() != before
    twin.restore(before)
    assert (twin.cells(), twin.generation, twin.engine) == (board.cells(), 3, engine)


def test_a_new_rule_keeps_the_tiles_in_states_that_it_has(engine):
    board = soup(engine, "B34/S23/C6")
    board.step(7)
    cells = board.cells()
    assert set(cells.values()) == {1, 2, 3, 4, 5}
    board.set_rule("R2,C3,S2-3,B3")
    assert board.cells() == {tile: state for tile, state in cells.items() if state < 3}
    assert all(board.state(tile) == cells[tile] for tile in list(board.cells())[:20])


def test_outgrowing_memory_stops_at_a_whole_generation_and_loses_nothing(engine):
    cramped, roomy = Board("square", "B2/S", engine=engine, memory=200_000), Board("square", "B2/S")
    for board in (cramped, roomy):
        board.fill_soup(0.3, seed=1, size=8)
    with pytest.raises(LimitError, match=r"stopped at generation \d+.*Nothing has been lost"):
        cramped.step(10_000)
    assert cramped.generation > 50
    roomy.step(cramped.generation)
    assert cramped.cells() == roomy.cells()
    assert cramped.changes() == roomy.changes()
    with pytest.raises(LimitError):
        cramped.step(100)
    cramped.clear()
    cramped.set_cells(GLIDER)
    cramped.step(4)


def test_tiles_that_do_not_fit_leave_the_board_as_it_was(engine):
    board = Board("square", engine=engine, memory=100_000)
    scattered = [(1000 * n, 0, 0) for n in range(1, 1000)]
    room = board.field.capacity
    board.set_cells(GLIDER)
    for edit in (
        lambda: board.set_cells(scattered),
        lambda: board.set_cells(scattered[:room]),
        lambda: board.fill_soup(0.5, size=3000),
    ):
        with pytest.raises(LimitError, match="spread too widely"):
            edit()
        assert set(board.cells()) == set(GLIDER)


def test_a_glider_stops_whole_at_the_edge_of_the_world(engine):
    board = Board("square", engine=engine)
    board.set_cells([(i + MAX_COORDINATE - 2, j + 2 - MAX_COORDINATE, 0) for i, j, _ in GLIDER])
    with pytest.raises(LimitError, match="cells from the origin"):
        board.step(10_000)
    assert board.population == 5
    assert sum(board.view(*board.bounds())) == 5
    assert board.density(-(2**30), -(2**30), 2**31, 2**31, 2**29).count(1) == 1


def test_a_far_tile_is_not_mistaken_for_a_near_one(engine):
    board = Board("square", engine=engine)
    board.set_cells([(0, 0, 0)])
    far = 2**32 * board.field.layout.across.length
    assert (board.state((far, 0, 0)), board.view(far, 0, 1, 1)) == (0, b"\0")


@pytest.mark.parametrize(
    ("act", "error", "message"),
    [
        (lambda board: board.step(-1), TileLifeError, "backwards"),
        (lambda board: board.step(1.5), TileLifeError, "whole number"),
        (lambda board: board.set_cells([(5, 5, 0), (0, 0, 1)]), PatternError, "slots run from 0"),
        (lambda board: board.set_cells([(0, 0)]), PatternError, "three whole numbers"),
        (lambda board: board.set_cells({(0, 0, 0): 2}), PatternError, "only states 0 to 1"),
        (lambda board: board.set_cells([(10**10, 0, 0)]), LimitError, "from the origin"),
        (lambda board: board.fill_soup(0.5), PatternError, "needs a size"),
        (lambda board: board.fill_soup(38, size=8), PatternError, "from 0 to 1"),
        (lambda board: board.fill_soup(0.5, size=10**6), LimitError, "the limit is"),
        (lambda board: board.set_rule("B03/S23/C3"), RuleError, "B0"),
        (lambda board: board.view(0, 0, 10**5, 10**5), LimitError, "too large"),
        (lambda board: board.density(0, 0, 9, 9, 3), PatternError, "power of 2"),
        (lambda _: Board("4.8.8", surface="torus", size=(2**14, 2**14)), LimitError, "limit"),
        (lambda _: Board("square", engine="fast"), TileLifeError, "unknown engine"),
        (lambda _: Board("square", engine=["wasm"]), TileLifeError, "unknown engine"),
        (lambda _: Board("square", "B3/S23", "torus", 5000).tiles(), LimitError, "be listed"),
        (lambda _: Board("square", "B3/S23", "klein", 5000).adjacency(), LimitError, "be listed"),
        (lambda _: Board("square", block=0), TileLifeError, "from 1 to"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(act, error, message, engine):
    board = Board("square", engine=engine)
    board.set_cells(GLIDER)
    with pytest.raises(error, match=message):
        act(board)
    assert (set(board.cells()), board.generation, str(board.rule)) == (set(GLIDER), 0, "B3/S23")


def test_auto_takes_webassembly_unless_the_board_is_small(wasmtime):
    assert Board("square").engine == "wasm"
    assert Board("square", surface="torus", size=(64, 64)).engine == "wasm"
    assert Board("square", surface="torus", size=(16, 16)).engine == "bigint"


def test_neighbours_too_far_for_webassembly_are_left_to_big_integers(wasmtime):
    rule = Rule(frozenset({3}), frozenset({2}), reach=17)
    assert Board("square", rule).engine == "bigint"
    with pytest.raises(LimitError, match="17 cells away"):
        Board("square", rule, engine="wasm")


def test_without_a_host_there_are_only_big_integers(monkeypatch):
    monkeypatch.setattr("tilelife.engine.emitter.hosts._host", None)
    assert Board("square").engine == "bigint"
    with pytest.raises(TileLifeError, match="install wasmtime"):
        Board("square", engine="wasm")


def test_a_dense_board_takes_under_a_byte_a_tile(engine):
    board = Board("square", "B34/S34", "torus", (1024, 1024), engine=engine)
    board.fill_soup(0.4, seed=1)
    board.step(8)
    assert board.field.memory < 1024**2


def test_a_size_with_no_surface_is_refused_except_in_a_link():
    for ground in ("square", "hat"):
        with pytest.raises(TileLifeError, match="a size needs a surface"):
            Board(ground, size=(8, 8))
    assert Board("square", "B3/S23:T6,6", size=(8, 8)).size == (8, 8)
    assert Scene.from_fields({"size": "8x8"}).board().surface == "plane"

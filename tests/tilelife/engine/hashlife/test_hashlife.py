"""HashLife, against the reference engine, the blocks, and what is known of ships and guns."""

from random import Random

import pytest

import tilelife
from support.engine_trials import assert_follows_reference, assert_reads_out, trial
from support.far_ships import board_of, cells_at, ship_on
from support.tables import random_table
from tilelife import Board, LimitError, read_table
from tilelife.engine.lattice import circuit
from tilelife.engine.relays import switching
from tilelife.patterns import library_pattern

pytestmark = pytest.mark.usefixtures("wasmtime")


def library(name, engine="hashlife"):
    return library_pattern(name).board(engine)


def soup(engine, tiling="square", rule="B3/S23", side=40, **options):
    board = Board(tiling, rule, engine=engine, **options)
    board.fill_soup(0.38, 3, side)
    return board


@pytest.mark.parametrize(
    ("name", "states", "reach"),
    [("square", 2, 1), ("square", 6, 3), ("3.4.6.4", 3, 1), ("cairo", 2, 2), ("k3-01", 2, 1)],
)
def test_random_rules_follow_the_reference(name, states, reach):
    trial(tilelife.tiling(name), "hashlife", 1, "plane", states=states, reach=reach)


@pytest.mark.parametrize(
    ("tiling", "rule"),
    [
        ("square", "B3/S23"),
        ("3.6.3.6", "B3/S234/C3"),
        ("square", "R5,C2,S30-60,B25-45"),
        ("square", "R9,C3,S90-180,B130-170"),
    ],
)
def test_leaps_of_any_length_give_what_blocks_give(tiling, rule):
    tree, blocks = (soup(engine, tiling, rule) for engine in ("hashlife", "wasm"))
    random = Random(rule)
    for generations in (1, 2, 8, 7, 32, 21) if "R9" not in rule else (1, 2):
        edit = {(random.randrange(-99, 99), random.randrange(-99, 99), 0): 1 for _ in range(3)}
        for board in (tree, blocks):
            board.set_cells(edit)
            board.step(generations)
        assert tree.population == blocks.population > 0
        assert tree.changes() == blocks.changes()
        assert tree.cells() == blocks.cells()
        assert_reads_out(tree, random)


@pytest.mark.parametrize(("neighbourhood", "states"), [("Moore", 5), ("hexagonal", 3)])
@pytest.mark.parametrize("fewest_walked", [0, 3000])
def test_tables_run_as_on_blocks(neighbourhood, states, fewest_walked, monkeypatch):
    monkeypatch.setattr(circuit, "_FEWEST_WALKED_FORKS", fewest_walked)
    circuit.compile_circuit.cache_clear()
    rule = read_table(random_table(Random(states), "Random", neighbourhood, "none", states, 8))
    tree, blocks = (soup(engine, rule.tiling, rule) for engine in ("hashlife", "wasm"))
    before = tree.cells()
    for generations in (8, 1, 22):
        tree.step(generations)
        blocks.step(generations)
        assert tree.cells() == blocks.cells() != before


def test_the_gun_has_its_published_population():
    board = library("gosper-gun")
    board.step(2**30)
    assert (board.engine, board.population) == ("hashlife", 178_957_021)


def test_counts_and_bounds_are_exact_beyond_floats():
    near, far = library("gosper-gun", "wasm"), library("gosper-gun")
    periods = 2 * 10**40
    near.step(120)
    far.step(120 + 30 * periods)
    assert far.population == near.population + 5 * periods
    assert far.bounds().width == near.bounds().width + 30 * periods // 4
    near.step(600)
    far.step(600)
    assert far.view(-20, -20, 60, 40) == near.view(-20, -20, 60, 40)


def test_births_and_deaths_are_exact_beyond_floats():
    board = library("gosper-gun")
    changes = []
    for generations in (600, 600, 600 * 10**20):
        board.step(generations)
        changes.append(board.changes())
    (a, _), (b, _), (c, _) = changes
    assert c == b + (b - a) * 10**20


def test_a_far_ship_can_be_seen_edited_and_stepped():
    board, shift = library("glider"), 2**100
    cells = board.cells()
    board.step(4 * shift)
    moved = {(i + shift, j - shift, 0): 1 for i, j, _ in cells}
    assert board.cells() == moved
    i, j, width, height = board.bounds()
    assert sum(board.view(i, j, width, height)) == 5
    assert board.density(-2 * shift, -2 * shift, 4 * shift, 4 * shift, shift).count(0) >= 12
    assert any(board.density(0, -2 * shift, 2 * shift, 2 * shift, 2 * shift))
    board.set_cells({(i + 5, j, 0): 1, (-shift, 3, 0): 1})
    assert board.state((-shift, 3, 0)) == 1
    assert_follows_reference(board, (1, 4))


def test_a_ship_stops_at_the_edge_of_the_largest_tree():
    board = library("glider")
    with pytest.raises(LimitError, match="Nothing has been lost"):
        board.step(2**246)
    assert board.population == 5
    assert board.generation > 2**244


@pytest.mark.parametrize("tiling", ["3.6.3.6", "k7"])
def test_a_ship_flies_a_billion_generations(tiling):
    board = board_of(ship := ship_on(tiling), "hashlife")
    board.step(10**9)
    assert board.cells() == cells_at(ship, 10**9)


def test_a_small_memory_is_collected_and_the_result_is_the_same():
    tree, blocks = soup("hashlife", side=150, memory=2 * 2**20), soup("wasm", side=150)
    while tree.generation < 3000:
        tree.step(3000 - tree.generation, seconds=0.01)
        assert tree.snapshot().contents.population == tree.population
    blocks.step(3000)
    assert tree.field.memory < 2.4 * 2**20
    assert tree.cells() == blocks.cells()


def test_memory_that_nodes_have_taken_can_go_to_leaves():
    tree = Board("square", engine="hashlife", memory=2**21)
    heap = tree.field._heap
    tree.fill_soup(0.38, 3, 500)
    heap.reserve(nodes=10**6)
    nodes = heap.nodes.capacity
    blocks = soup("wasm", side=500)
    for board in (tree, blocks):
        board.step(16)
    assert tree.view(*tree.bounds()) == blocks.view(*blocks.bounds())
    assert heap.nodes.capacity < nodes


def test_at_the_cap_it_says_so_and_keeps_the_pattern():
    tree = soup("hashlife", rule="B2/S", side=800, memory=2**20)
    with pytest.raises(LimitError, match="1 MB of memory"):
        tree.step(10**6)
    blocks = soup("wasm", rule="B2/S", side=800)
    blocks.step(tree.generation)
    window = blocks.bounds()
    assert tree.view(*window) == blocks.view(*window)
    with pytest.raises(LimitError, match="memory"):
        tree.fill_soup(0.5, 1, 4000)
    assert tree.view(*window) == blocks.view(*window)


def test_snapshots_pass_between_engines_and_rules():
    tree, blocks = (soup(it, "cairo", "B34/S34/C5") for it in ("hashlife", "bigint"))
    first = tree.snapshot()
    tree.step(9)
    blocks.restore(tree.snapshot())
    assert blocks.cells() == tree.cells()
    for board in (tree, blocks):
        board.set_rule("B34/S34/C3")
        board.step(2)
    assert blocks.cells() == tree.cells()
    tree.set_rule("B34/S34/C5")
    tree.restore(soup("wasm", "cairo", "B34/S34/C5").snapshot())
    assert tree.snapshot() == first


def test_auto_takes_the_tree_for_a_gun():
    board = library("gosper-gun", "auto")
    assert board.engine == "wasm"
    board.step(2**30)
    assert (board.engine, board.population) == ("hashlife", 178_957_021)


def test_auto_leaves_the_tree_for_a_boiling_soup():
    board = soup("auto", rule="B34/S34", side=64)
    board.restore(soup("hashlife", rule="B34/S34", side=64).snapshot())
    assert board.engine == "hashlife"
    while board.engine == "hashlife":
        assert board.generation < 20_000
        board.step(4096, seconds=0.05)


def test_auto_gives_the_same_tiles_however_often_it_changes_its_mind(monkeypatch):
    def change(self, *_):
        self._switch()

    monkeypatch.setattr(switching.Switching, "_consider", change)
    board, blocks, engines = soup("auto"), soup("wasm"), set()
    for generations in (1, 5, 64, 100, 3):
        board.step(generations)
        blocks.step(generations)
        engines.add(board.engine)
        assert board.changes() == blocks.changes()
        assert board.snapshot() == blocks.snapshot()
        assert hash(board.snapshot()) == hash(blocks.snapshot())
    assert engines == {"wasm", "hashlife"}


def test_an_edit_in_the_middle_of_a_move_is_kept():
    board, blocks = soup("auto", side=300), soup("wasm", side=300)
    board.step()
    board.field._move = board.field._moving(None)
    for _ in range(5):
        next(board.field._move)
    blocks.step()
    for each in (board, blocks):
        each.set_cells([(500, 0, 0), (500, 1, 0), (500, 2, 0)])
        each.step(5)
    assert board.snapshot() == blocks.snapshot()


def test_auto_goes_beyond_the_blocks_when_a_tile_is_put_there():
    board = library("glider", "auto")
    board.set_cells([(10**20, 0, 0)])
    assert (board.population, board.bounds().width) == (6, 10**20 + 1 - board.bounds().i)

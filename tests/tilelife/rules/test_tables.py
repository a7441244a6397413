"""Rule tables and trees, held to bgolly and to the reference engine."""

from random import Random

import pytest

from support.engine_trials import assert_follows_transitions, assert_reads_out
from support.golly import RULES, bgolly_population
from support.tables import DRIFT, SYMMETRIES, random_table, random_tree
from tilelife import Board, RuleError, parse_rule, read_pattern, read_table, write_rle
from tilelife.engine.lattice import circuit

EVERY_SYMMETRY = [(around, each) for around, listed in SYMMETRIES.items() for each in listed]


@pytest.fixture(params=["bigint", "wasm gates", "wasm walk"])
def engine(request, monkeypatch, wasmtime):
    monkeypatch.setattr(circuit, "_FEWEST_WALKED_FORKS", 0 if "walk" in request.param else 3000)
    circuit.compile_circuit.cache_clear()
    return request.param.split()[0]


def soup(rule, *gluing, extent=20, **more):
    board = Board(rule.tiling, rule, *gluing, **more)
    board.fill_soup(1 - 1 / rule.states, seed=3, size=extent)
    return board


def assert_runs_as_in_golly(board, folder, rules, generations=5):
    start, end = folder / "start.rle", folder / "end.rle"
    start.write_text(write_rle(board))
    bgolly_population(start, generations, end, ["RuleLoader", "JvN"], rules)
    before = board.cells()
    board.step(generations)
    assert board.cells() not in (before, {})
    theirs = read_pattern(end.read_text()).board()
    assert theirs.view(*theirs.bounds()) == board.view(*board.bounds())


@pytest.mark.parametrize(("neighbourhood", "symmetry"), EVERY_SYMMETRY)
def test_random_tables_run_as_in_golly(neighbourhood, symmetry, rule_folder, wasmtime):
    random = Random(neighbourhood + symmetry)
    for seed, engine in enumerate(["wasm", "bigint"]):
        text = random_table(random, "Random", neighbourhood, symmetry, 4 - seed, 8)
        (rule_folder / "Random.rule").write_text(text)
        assert_runs_as_in_golly(soup(read_table(text), engine=engine), rule_folder, rule_folder)


@pytest.mark.parametrize(("neighbours", "states"), [(4, 3), (8, 5), (4, 256)])
def test_random_trees_run_as_in_golly(neighbours, states, rule_folder, engine):
    text = random_tree(Random(states), "Random", neighbours, states, 2 if states > 9 else 6)
    (rule_folder / "Random.rule").write_text(text)
    assert_runs_as_in_golly(soup(read_table(text), engine=engine), rule_folder, rule_folder)


@pytest.mark.parametrize("name", ["JvN29"])
def test_von_neumanns_rules_are_gollys(name, tmp_path):
    assert_runs_as_in_golly(soup(parse_rule(name), extent=100), tmp_path, RULES, generations=3)


@pytest.mark.parametrize(
    ("neighbourhood", "symmetry", "surface", "size", "seam"),
    [
        ("Moore", "none", "torus", (70, 3), None),
        ("vonNeumann", "none", "torus", (1, 2), None),
        ("vonNeumann", "rotate4", "cylinder", (5, 5), "1,1"),
        ("oneDimensional", "none", "torus", (6, 5), "0,1"),
        ("Moore", "reflect_horizontal", "klein", (6, 5), "0,1"),
        ("vonNeumann", "rotate4reflect", "mobius", (4, 4), "1,1"),
        ("hexagonal", "rotate6reflect", "klein", (5, 4), None),
        ("hexagonal", "rotate2", "plane", None, None),
    ],
)
def test_every_engine_on_every_surface(neighbourhood, symmetry, surface, size, seam, engine):
    random = Random(surface + symmetry)
    rule = read_table(random_table(random, "Random", neighbourhood, symmetry, 3, 10))
    extent = None if surface in ("torus", "klein") else 6
    board = soup(rule, surface, size, seam=seam, engine=engine, extent=extent, block=8)
    assert_follows_transitions(board, (1, 5, 2))
    assert_reads_out(board, random)


def test_a_table_that_fills_the_void_needs_a_closed_board(engine):
    rule = read_table(DRIFT.replace("d,0,0", "d,0,1"))
    with pytest.raises(RuleError, match="torus"):
        Board("square", rule, engine=engine)
    board = Board("square", rule, "torus", (70, 5), engine=engine)
    board.set_cells({(3, 3, 0): 1})
    assert_follows_transitions(board, (1, 5))


def test_a_flipped_seam_takes_only_a_table_that_is_its_mirror_image():
    drift = read_table(DRIFT)
    assert_follows_transitions(soup(drift, "klein", (5, 4), seam="1,0"))
    with pytest.raises(RuleError, match="not its own mirror image"):
        Board("square", drift, "klein", (5, 4), seam="0,1")


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"tiling": "hat"}, "only on the square tiling"),
        ({"tiling": "hexagonal"}, "only on the square tiling"),
        ({"tiling": "square", "neighbours": "corner"}, "neighbours are by edge"),
        ({"tiling": "square", "reading": "normalized"}, "as they are"),
    ],
)
def test_a_table_says_where_it_runs(more, cause):
    with pytest.raises(RuleError, match=cause):
        Board(rule=read_table(DRIFT), **more)

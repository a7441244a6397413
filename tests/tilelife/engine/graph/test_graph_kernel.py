"""The WebAssembly kernel for graphs, against the reference and against the engine without it."""

import networkx as nx
import pytest

from support import graph_trials
from tilelife import Board, LimitError, patch
from tilelife.engine.emitter import hosts
from tilelife.engine.graph import by_circuit, by_table
from tilelife.engine.graph import engine as graph
from tilelife.rules.priority import PriorityRule

pytestmark = pytest.mark.usefixtures("wasmtime")


@pytest.mark.parametrize("number", range(len(graph_trials.SETTINGS)))
def test_every_kind_of_rule_follows_the_reference(number):
    graph_trials.trial(number)


@pytest.mark.parametrize("rule", ["B2,30,200/S1,2,3,40/C3", "Edmond-spectre", "B2(2e)/S1"])
def test_hubs_and_lone_nodes(rule):
    network = nx.disjoint_union_all(
        [nx.barabasi_albert_graph(90, 2, seed=1), nx.star_graph(400), nx.empty_graph(3)]
    )
    if "(" in rule:
        network.remove_node(90)
    board = Board(network, rule)
    board.fill_soup(0.5, 1)
    graph_trials.assert_kernel_follows_reference(board)


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34/C4", "Goucher", "B3-(1e)/S23"])
@pytest.mark.parametrize("tiles_per_change", [40, 4000])
def test_work_passes_between_the_kernel_and_python_unseen(monkeypatch, rule, tiles_per_change):
    monkeypatch.setattr(graph, "_KERNEL_TILES_PER_CHANGE", tiles_per_change)
    fast = Board(patch("penrose-rhomb", 5), rule)
    monkeypatch.setattr(graph, "may_have_host", lambda: False)
    plain = fast.copy()

    def story(board):
        for seed in range(4):
            board.fill_soup(0.4, seed, 8 + 3 * seed)
            for leap in (1, 2, 30, 1, 25):
                board.step(leap)
                yield board.view(), board.population, board.changes(), board.field.rim_reached
                board.set_cells(board.tiling.middle(leap % 7))

    assert list(story(fast)) == list(story(plain))
    assert fast.field._kernel and not plain.field._kernel


def test_a_touch_of_the_rim_within_a_long_step_is_remembered():
    board = Board(patch("{7,3}", 5), "B1/S/C9")
    board.set_cells(range(29))
    board.step(200)
    assert (board.population, board.field.rim_reached) == (0, True)


def test_a_settled_board_costs_nothing():
    board = Board(patch("hat", 3), "B3/S01234567")
    board.fill_soup(0.4)
    board.step(10**15)
    assert board.changes() == (0, 0)


def refuse(error):
    def refusal(*_):
        raise error

    return refusal


@pytest.mark.parametrize(
    "obstacle",
    [
        (hosts, "_host", lambda code: refuse(LimitError("no memory"))),
        (by_circuit, "MAX_INPUTS", 0),
        (PriorityRule, "wire", refuse(NotImplementedError)),
    ],
)
def test_python_steps_what_the_kernel_cannot(monkeypatch, obstacle):
    by_circuit.lone_circuit.cache_clear()
    monkeypatch.setattr(*obstacle)
    board = Board(patch("penrose-rhomb", 4), "Goucher")
    board.fill_soup(0.4)
    graph_trials.assert_follows_reference(board)
    assert not board.field._kernel


def test_a_rule_with_too_large_a_table_runs_as_a_circuit(monkeypatch):
    monkeypatch.setattr(by_table, "_MOST_FATES", 0)
    board = Board(patch("penrose-rhomb", 4), "B2/S34/C200")
    board.set_cells({tile: [0, 1, 1, 0, 199, 127, 0][tile % 7] for tile in board.tiles()})
    graph_trials.assert_kernel_follows_reference(board)

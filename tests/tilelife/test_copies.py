"""Boards, rules and tilings pickle and copy."""

import copy
import pickle

import networkx as nx
import pytest

from tilelab.processes import process_pool
from tilelife import Board, Tiling, parse_rule, patch, read_pattern, tiling
from tilelife.analysis.identify import identify
from tilelife.rules.kinds import NAMED_RULES
from tilelife.spaces.edge_list import read_edge_list

OWN = {"id": "mine", "basis": [[2, 0], [0, 1]], "polygons": [[[0, 0], [2, 0], [2, 1], [0, 1]]]}
BOARDS = {
    "plane": lambda: Board("cairo", "B346/S23"),
    "wasm": lambda: Board("square", "B2/S34/C5", "torus", 70, engine="wasm"),
    "klein": lambda: Board("3.4.6.4", "3:B3/S23;4:B34/S2;6:B2/S34", "klein", 6),
    "own": lambda: Board(Tiling.from_json(OWN), "WireWorld", "cylinder", 9),
    "hashlife": lambda: Board("kagome", "B34/S234", engine="hashlife"),
    "table": lambda: Board("square", "JvN29"),
    "history": lambda: Board("square", "LifeHistory"),
    "arrangements": lambda: Board(nx.les_miserables_graph(), "B2(2e)/S1"),
    "endless": lambda: Board(patch("hat", "endless"), "B24/S234"),
    "patch": lambda: Board(patch("hat", 3), "B24/S234"),
    "edges": lambda: Board(read_edge_list("a b\nb c\nc d\nd e"), "B1/S1"),
    "networkx": lambda: Board(nx.les_miserables_graph(), "B12/S1"),
}


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("duplicate", [pickled, copy.copy, copy.deepcopy])
@pytest.mark.parametrize("name", BOARDS)
def test_a_board_carries_on_alone(name, duplicate, wasmtime):
    board = BOARDS[name]()
    board.fill_soup(0.5, 1, None if board.space.is_closed else 9)
    board.step(2)
    cells, start = board.cells(), duplicate(board.snapshot())
    board.neighbours_of(next(iter(cells)))
    twin = duplicate(board)
    twin.step(3)
    assert (board.cells(), board.generation) == (cells, 2)
    board.step(3)
    assert (twin.cells(), repr(twin), twin.engine) == (board.cells(), repr(board), board.engine)
    twin.restore(start)
    assert twin.cells() == cells


@pytest.mark.parametrize("duplicate", [pickled, copy.copy, copy.deepcopy])
def test_rules_tilings_and_patterns_come_back_equal(duplicate):
    rules = [parse_rule(each.rule) for each in NAMED_RULES]
    grounds = [tiling("k3-010"), tiling("square").on_sublattice((2, 0), (1, 3)), patch("{7,3}", 2)]
    for thing in [*rules, *grounds, read_pattern("bo$2bo$3o!")]:
        assert (duplicate(thing), str(duplicate(thing))) == (thing, str(thing))
    moved = patch("{7,3}", 2).seen_from(0.3, 0, 1)
    assert duplicate(moved).polygon(0) == moved.polygon(0)


def test_a_patch_travels_by_name():
    assert len(pickle.dumps(Board(patch("hat", 3)))) < 2000


def test_a_pool_takes_a_board_whose_engine_it_lacks(wasmtime):
    board = read_pattern("bo$2bo$3o!").board("wasm")
    with process_pool(1) as pool:
        assert pool.submit(identify, board).result().shift == (1, -1)

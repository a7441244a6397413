"""NetworkX graphs as grounds, and boards as graphs for NetworkX and SciPy."""

import copy

import networkx as nx
import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

from tilelife import Board, PatternError, SurfaceError, TilingError, patch, write_rle
from tilelife.analysis.identify import identify


def test_a_graph_with_the_squares_neighbours_runs_as_the_squares_do():
    torus = Board("square", surface="torus", size=(12, 9))
    torus.fill_soup(0.4, 2)
    board = Board(nx.strong_product(nx.cycle_graph(12), nx.cycle_graph(9)))
    board.set_cells((i, j) for i, j, _ in torus.cells())
    for each in (torus, board):
        each.step(15)
    assert set(board.cells()) == {(i, j) for i, j, _ in torus.cells()} != set()


def test_nodes_are_kept_as_they_are():
    nodes = [7, "7", (0, 1), frozenset("a"), object(), 0, 2.5]
    graph = nx.path_graph(nodes)
    graph.add_node("alone")
    board = Board(graph, "B1/S")
    graph.clear()
    assert board.tiles() == [*nodes, "alone"]
    board.set_cells([frozenset("a")])
    board.step()
    assert board.cells() == copy.deepcopy(board).cells() == {(0, 1): 1, nodes[4]: 1}
    assert (board.state(7), board.neighbours_of("7")) == (0, [7, (0, 1)])
    assert board.to_array().tolist() == [0, 0, 1, 0, 1, 0, 0, 0]
    for stranger in (1, [7]):
        with pytest.raises(PatternError, match="no node"):
            board.set_cells([7, stranger])
    assert board.population == 2
    assert identify(board).kind == "empty"
    with pytest.raises(PatternError, match="cannot hold a graph"):
        write_rle(board)


def test_a_longer_range_and_views_of_nodes():
    graph = nx.MultiGraph(["ab", "ab", "bc", "cd"])
    board = Board(graph, "R2,C2,S2,B")
    board.set_cells(graph.nodes)
    board.step()
    assert set(board.cells()) == {"a", "d"}


@pytest.mark.parametrize(
    ("graph", "words"),
    [
        (nx.DiGraph([(1, 2)]), "to_undirected"),
        (nx.Graph([(1, 1)]), "itself"),
        (nx.Graph(), "no no"),
    ],
)
def test_a_graph_that_is_no_ground_is_refused(graph, words):
    with pytest.raises(TilingError, match=words):
        Board(graph)


def test_networkx_knows_our_tilings():
    squares = Board("square", surface="torus", size=(5, 4), neighbours="edge")
    assert nx.is_isomorphic(nx.Graph(squares.adjacency()), nx.grid_2d_graph(5, 4, periodic=True))
    rhombs = nx.Graph(Board(patch("penrose-rhomb", 3), neighbours="edge").adjacency())
    assert (len(rhombs), nx.is_planar(rhombs), nx.is_connected(rhombs)) == (95, True, True)
    assert connected_components(squares.adjacency_matrix())[0] == 1
    with pytest.raises(SurfaceError, match="open"):
        Board("square").adjacency()


@pytest.mark.parametrize(
    "setting",
    [
        ("3.4.6.4", "B3/S23", "klein", (3, 2)),
        ("square", "B3/S23", "torus", (2, 5)),
        (patch("penrose-ribbons", 4),),
        (nx.les_miserables_graph(),),
    ],
)
def test_the_matrix_counts_as_the_engine_does(setting):
    board = Board(*setting)
    board.fill_soup(0.4, 1)
    live = np.array(list(map(board.state, board.tiles())))
    count = board.adjacency_matrix() @ live
    board.step()
    assert list(map(board.state, board.tiles())) == list((count == 3) | (live & (count == 2)))

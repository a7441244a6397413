import csv
import io
import random

import pytest

from tilelife import Board
from tilelife.errors import PatternError
from tilelife.spaces.edge_list import read_edge_list, read_nodes

PATH = {"ann": ["bo"], "bo": ["ann", "zoë"], "zoë": ["bo"]}

pytestmark = pytest.mark.filterwarnings("error")


def named(graph):
    return {
        label: [graph.labels[other] for other in around]
        for label, around in zip(graph.labels, graph.corner, strict=True)
    }


@pytest.mark.parametrize(
    "data",
    [
        "ann bo\nbo zoë",
        "# A path\n\n  ann   bo  # first\nbo zoë\nzoë bo\n",
        "ann bo {}\nbo zoë {'weight': 2}\n",
        'Source,Target\r\n"ann", bo\r\n,\r\nbo,zoë\r\n'.encode("utf-8-sig"),
        "```csv\nsep=,\nMy graph\nId,Target,Source,Weight\n1,bo,ann,0.5\n2,zoë,bo,2\n```\n",
        "ann bo\n\tbo \tzoë\t\nzoë bo\n",
        "from;to\nann;bo;\nbo;zoe\u0308;\n",
        "ann\tbo\r\nbo\tzoë\r\n".encode("utf-16"),
        '"from" "to"\n"1" "ann" "bo"\n"2" "bo" "zoë"\n',
        'from,to,note\r\nann,bo,"met at\r\n# school\r\n\r\n"\r\nbo,zoë,work\r\n',
        'ann,bo,"met at\nschool"\nbo,zoë,work\n',
        "ann,bo,{}\rbo,zoë,{'a': 2, 'b': 3}\r",
        "ann,bo # first\nbo,zoë",
        '"","from","to"\n"1","ann","bo"\n"2","bo","zoë"\n',
        "from to\nann bo 2\nbo zoë 3\n",
        "from,to\nann,bo\nfrom,to\nbo,zoë\n",
        '#my "graph\n#two words\n%%Matrix a b\nann bo\n#ann zoë\nbo zoë',
    ],
)
def test_an_edge_list_as_people_save_it(data):
    assert named(read_edge_list(data)) == PATH


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("# nothing\n", "empty"),
        ("a b\nb c 0.5\n", "Line 2 .* 3 columns"),
        ("a,b\nb,c\nNew York\n", "Line 3 .* double quotes"),
        ('a,b\n"b,c\nc,d\n', "Line 2 .* cannot be read"),
        ('from,to,note\na,b,"two\nlines"\nb,b,', "Line 4 .* itself"),
        ("#life,bo\nann,bo\nbo,zoë", "Line 1 .* '#life'"),
        ("Friends,\nann,bo\nbo,zoë", "Line 1 .* title"),
        ("from,to,weight\nann,bo,2\nTotal,,2", "Line 3 .* total"),
        ("from,to\nto,be", "Line 1 .* --no-header"),
        ("from to\n1 5 6\n2 6 7\n", "Line 1 .* row.names"),
        ('"from" "to"\n"x" "a" "b"\n', "Line 1 .* row.names"),
        ("a a\n", "to itself"),
        ("zoë bo".encode("latin-1"), "Save it as UTF-8"),
    ],
)
def test_mistakes_are_named(data, words):
    with pytest.raises(PatternError, match=words):
        read_edge_list(data)


@pytest.mark.parametrize(
    ("data", "words"),
    [("cy", "no node called 'cy'"), ("bo x", "the state 'x'"), ("bo\nbo 2", "second")],
)
def test_mistakes_in_the_live_nodes_are_named(data, words):
    with pytest.raises(PatternError, match=words):
        read_nodes(data, read_edge_list("ann bo"))


@pytest.mark.parametrize("separator", ", \t;")
@pytest.mark.parametrize("mark", "#%")
def test_names_may_begin_as_comments_do(mark, separator):
    life, maths = f"{mark}life", f"{mark}maths"
    graph = read_edge_list(f"{mark} Tags\n{life}{separator}{maths}\nart{separator}{life}")
    assert named(graph) == {life: [maths, "art"], maths: [life], "art": [life]}
    assert read_nodes(f"{mark}alive\n{maths}\nart", graph) == {1: 1, 2: 1}


@pytest.mark.parametrize("head", ["Start Node,End Node", "Quelle,Ziel", "V1,V2", "0,1"])
def test_a_first_row_that_may_be_a_header_is_refused_until_the_flag_says(head):
    text = f"{head}\nann,bo\nbo,zoë"
    with pytest.raises(PatternError, match=r"Line 1 .* --header"):
        read_edge_list(text)
    assert named(read_edge_list(text, header=True)) == PATH
    assert read_edge_list(text, header=False).labels == [*head.split(","), *PATH]


def test_a_header_picks_its_first_two_named_columns():
    assert named(read_edge_list(",Quelle,Ziel,kg\n0,ann,bo,1\n1,bo,zoë,1", header=True)) == PATH
    assert named(read_edge_list("My graph\nQuelle,Ziel\nann,bo\nbo,zoë", header=True)) == PATH


def test_numbers_above_numbers_are_an_edge():
    assert read_edge_list("0 1\n2 3\n3 4").count == 5


@pytest.mark.parametrize("separator", ",;\t ")
def test_whatever_the_csv_module_writes_is_read(separator):
    chance = random.Random(2)
    names = ["a", "b c", "d,e", 'f "g"', "h\ni", "j;k", "l\n# m", "n # o", "#p", "q {}"]
    for _ in range(100):
        pairs = [chance.sample(names, 2) for _ in range(chance.randint(1, 8))]
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerows([("source", "target"), *pairs])
        graph = named(read_edge_list(text.getvalue()))
        assert {frozenset((a, b)) for a in graph for b in graph[a]} == set(map(frozenset, pairs))


def test_the_command_line_says_which(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "edges").write_text("Quelle,Ziel\nann,bo\nbo,cy")
    (tmp_path / "live").write_text("Ziel")
    run = "run", "live", "--graph", "edges", "--rule", "B1/S"
    assert (refused := cli(*run)).code == 2
    assert "--header" in refused.err
    assert "no node called 'Ziel'" in cli(*run, "--header").err
    denied = cli(*run, "--no-header")
    assert (denied.code, denied.err) == (0, "")
    assert "need --graph" in cli("run", "glider", "--header").err


def test_r_numbers_its_rows_whatever_the_nodes_are_called():
    chance = random.Random(1)
    for _ in range(100):
        name = chance.choice(["{}", '"{}"', '"Smith, {}"', '"#{}"']).format
        pairs = [chance.sample(range(9), 2) for _ in range(chance.randint(1, 6))]
        rows = [f'"{row}" {name(a)} {name(b)}' for row, (a, b) in enumerate(pairs, 1)]
        graph = named(read_edge_list("\n".join(['"x" "y"', *rows]), header=True))
        edges = {frozenset(name(node).strip('"') for node in pair) for pair in pairs}
        assert {frozenset((a, b)) for a in graph for b in graph[a]} == edges


def test_a_live_node_may_be_called_node_or_hold_a_space():
    graph = read_edge_list("node,New York")
    assert read_nodes("node", graph) == {0: 1}
    assert read_nodes("node,2\nNew York", graph) == {0: 2, 1: 1}


def test_states_saved_as_floats_are_whole_numbers():
    graph = read_edge_list("ann bo")
    assert read_nodes("node,state\nann,1.0\nbo,2.00", graph) == {0: 1, 1: 2}
    with pytest.raises(PatternError, match=r"the state '1\.5'"):
        read_nodes("ann 1.5", graph)


def test_a_glider_goes_round_a_torus_given_as_edges():
    steps = [(1, 0), (0, 1), (1, 1), (1, -1)]
    squares = [(i, j) for i in range(8) for j in range(8)]
    edges = (f"{i}{j} {(i + di) % 8}{(j + dj) % 8}" for i, j in squares for di, dj in steps)
    graph = read_edge_list("\n".join(edges))
    board = Board(graph)
    board.set_cells(read_nodes("10\n21\n02\n12\n22", graph))
    board.step(24)
    assert {graph.labels[node] for node in board.cells()} == {"76", "07", "60", "70", "00"}


def test_a_hub_with_more_neighbours_than_a_byte_can_count():
    graph = read_edge_list("\n".join(f"hub {spoke}" for spoke in range(300)))
    board = Board(graph, "B3,300/S")
    board.set_cells(range(1, 301))
    board.step()
    assert board.cells() == {graph.index("hub"): 1}

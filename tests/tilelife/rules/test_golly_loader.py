"""Files that Golly's loader takes, though no manual describes them. bgolly is the judge."""

from random import Random

import pytest

from support.golly import bgolly_population
from support.tables import DRIFT, machine_table
from tilelab.running.loading import BoardOptions, load_aloud
from tilelife import (
    Board,
    PatternError,
    RuleError,
    parse_rule,
    read_pattern,
    read_table,
    write_macrocell,
    write_rle,
)
from tilelife.live import files
from tilelife.live.workbench.workbench import Workbench
from tilelife.scene import Scene, fields_of

SPREAD = """@RULE Spread
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={1,2}
0,a,0,0,0,1
1,0,0,0,0,2
2,a,a,a,a,0
"""
CELLS = "A2.B$.A!\n"


def by_golly(folder, table, pattern, generations=7):
    """Its cells after so many generations, from the top left corner."""
    (folder / f"{table.split()[1]}.rule").write_text(table)
    (folder / "start.rle").write_text(pattern)
    bgolly_population(folder / "start.rle", generations, folder / "end.rle", ["RuleLoader"], folder)
    return shape(read_pattern((folder / "end.rle").read_text() + table).board(), 0)


def shape(board, generations=7):
    board.step(generations)
    left, bottom, *_ = board.bounds()
    return {(i - left, j - bottom): state for (i, j, _), state in board.cells().items()}


def enclosing(name="Spread", grid=""):
    return f"x = 4, y = 2, rule = {name}{grid}\n{CELLS}\n{SPREAD.replace('Spread', name)}"


@pytest.mark.parametrize(
    "table",
    [
        *(SPREAD + f"{end}\n1 255 0 0\n" for end in ("@COLORS:", "@COLORS_OLD", "@", "@2 @TREE")),
        *(
            SPREAD.replace("@TABLE", f"{remark}\nsome words\n@TABLE")
            for remark in (" @table", " @TABLE", "@table", "@TREE is not used", "\t@COLORS")
        ),
        SPREAD.replace(":3", ":3 states"),
        SPREAD.replace(":3", ":+3;"),
        SPREAD.replace("0,1\n", "0,1;\n").replace("0,2\n", "0,2// grows up\n"),
        SPREAD.replace("0,1\n", "0,1.\n").replace("{1,2}", "{1;,2}"),
        SPREAD.replace("var a", "n_states:3\nsymmetries:rotate4\nvar a"),
        SPREAD.partition("var")[0] + "010001;\n100002;old\n",
    ],
)
def test_a_table_runs_as_in_golly(table, tmp_path):
    pattern = f"x = 4, y = 2, rule = Spread\n{CELLS}"
    assert shape(read_pattern(pattern + table).board()) == by_golly(tmp_path, table, pattern)
    assert not read_table(table).looks.colours


@pytest.mark.parametrize("slip", ["{1-2}", "{1.2}", "{1,2a}"])
def test_what_golly_would_half_read_is_refused(slip):
    with pytest.raises(RuleError, match="line 6: a state must be"):
        read_table(SPREAD.replace("{1,2}", slip))


def test_a_machines_table_with_many_variables_runs_as_in_golly(tmp_path):
    random = Random(1)
    table = machine_table(random, "Machine", "rotate4", busiest=0)
    board = Board("square", read_table(table))
    board.fill_soup(0.8, 1, (24, 24))
    assert by_golly(tmp_path, table, write_rle(board), 4) == shape(board, 4)


@pytest.mark.parametrize("name", ["Spread", "Life", "WireWorld", "LifeHistory", "JvN29", "B2"])
def test_an_enclosed_table_wins_wherever_the_pattern_goes(name, tmp_path):
    text = enclosing(name)
    expected = by_golly(tmp_path, SPREAD, enclosing())
    pattern = read_pattern(text)
    board = pattern.board()
    for again in (text, write_rle(pattern), write_rle(board), write_macrocell(board)):
        assert shape(read_pattern(again).board()) == expected
    for fields in ({"rle": text}, fields_of(board)):
        assert shape(Scene.from_fields(fields).board()) == expected
    (tmp_path / f"{name}.rule").write_text(DRIFT.replace("Drift", name))
    (tmp_path / "start.rle").write_text(text)
    assert shape(load_aloud(tmp_path / "start.rle", BoardOptions(), [])[0]) == expected


def test_it_means_nothing_to_other_patterns():
    read_pattern(enclosing("Life"))
    assert str(parse_rule("Life")) == "B3/S23"


def test_a_rule_that_is_given_overrules_it(tmp_path):
    (tmp_path / "start.rle").write_text(enclosing(grid=":T9,9"))
    (tmp_path / "new.rule").write_text(DRIFT.replace("Drift", "Spread"))
    for rule, population in ((str(tmp_path / "new.rule"), 3), ("B/S/C3", 2)):
        board, _ = load_aloud(tmp_path / "start.rle", BoardOptions(rule=rule), [])
        board.step()
        assert (board.population, board.size) == (population, (9, 9))


@pytest.mark.parametrize(
    "text",
    [
        enclosing().replace(", rule = Spread", ""),
        enclosing().replace("rule = Spread", "rule = spread"),
        enclosing().replace("!", ""),
        enclosing().replace("!", "!\nHere is its rule:").replace("@TABLE", "Try 2o$2o!\n@TABLE"),
        "".join(f"> {line}\r\n" for line in enclosing().splitlines()),
        enclosing() + "#r B2/S\n" + DRIFT,
    ],
)
def test_an_enclosed_table_as_people_paste_it(text):
    pattern = read_pattern(text.replace("A2.B$.A\n", "A2.B$.A2.\n"))
    assert (pattern.table, pattern.comments, pattern.warnings) == (read_table(SPREAD), (), ())


def test_an_enclosed_table_that_is_wrong_or_unused_says_so():
    with pytest.raises(RuleError, match="in its table, line 10: a state must be"):
        read_pattern(enclosing().replace("0,a,0,0,0,1", "0,a,0,0,0,7"))
    with pytest.warns(UserWarning, match="@RULE Spread is not used"):
        assert read_pattern(f"x = 1, y = 1, rule = B2/S\no!\n{SPREAD}").rule == "B2/S"


def test_the_explorer_keeps_it_through_a_reload_and_a_save():
    expected = shape(read_pattern(enclosing()).board())
    bench = Workbench({})
    bench.open(files.opened(enclosing("Life").encode(), "")["fields"])
    link = bench.link()["fields"]
    again = Workbench(link)
    saved = files.pattern(again.board, "", [])
    assert shape(read_pattern(saved).board()) == shape(again.board) == expected


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 1, rule = B3/S23\n#r B2/S\n3o!",
        "x = 3, y = 1, rule = B3/S23\n3o!\n#r B2/S",
        "#r B2/S\nx = 3, y = 1, rule = B3/S23\n3o!",
        "#r B3/S23\n#r B2/S\nx = 3, y = 1\n3o!",
    ],
)
def test_an_old_rule_line_counts_only_while_no_rule_is_set(text):
    assert read_pattern(text).rule == "B3/S23"


@pytest.mark.parametrize("algorithm", ["HashLife", "Generations"])
def test_gollys_macrocell_of_an_empty_board(algorithm, tmp_path):
    rule = {"HashLife": "B36/S23:T8,8", "Generations": "/2/3"}[algorithm]
    (tmp_path / "dot.rle").write_text(f"x = 1, y = 1, rule = {rule}\no!")
    bgolly_population(tmp_path / "dot.rle", 3, tmp_path / "empty.mc", [algorithm])
    board = read_pattern((tmp_path / "empty.mc").read_text()).board()
    assert (board.population, board.generation, board.rule) == (0, 3, parse_rule(rule).bare())


def test_our_macrocell_with_no_nodes_has_been_cut():
    with pytest.raises(PatternError, match="ends before its cells"):
        read_pattern(write_macrocell(Board("square")).rsplit("\n", 2)[0])


def test_golly_reads_a_long_range_as_rle_only(tmp_path):
    board = Board("square", "Bosco")
    board.fill_soup(0.5, 1, (20, 20))
    (tmp_path / "soup.rle").write_text(write_rle(board))
    (tmp_path / "soup.mc").write_text(write_macrocell(board))
    board.step(5)
    assert bgolly_population(tmp_path / "soup.rle", 5) == board.population
    with pytest.raises(AssertionError, match="cannot open"):
        bgolly_population(tmp_path / "soup.mc", 5)

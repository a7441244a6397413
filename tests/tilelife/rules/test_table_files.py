"""Tables as people have them: how they are written, where they are found, and what is wrong."""

import re
from operator import attrgetter
from pathlib import Path
from random import Random

import pytest

from support.golly import RULES
from support.tables import DRIFT, random_table, random_tree
from tilelife import (
    Board,
    LimitError,
    RuleError,
    TileLifeError,
    parse_rule,
    read_pattern,
    read_table,
    use_rule_folders,
    write_rle,
)
from tilelife.analysis.identify import identify
from tilelife.drawing.table_colours import table_colours
from tilelife.live import tables
from tilelife.live.finder import Hunt
from tilelife.live.workbench.workbench import Workbench
from tilelife.resolver import DEFAULT, Resolver
from tilelife.rules.tables import compiling

HEAD = "@RULE Bad\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
TREE = "@RULE Bad\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n"
DOT = "x = 1, y = 1, rule = Drift\nA!"
STILL = DRIFT.split("a,b,c,d,1,2")[0]


@pytest.mark.parametrize(
    "data",
    [
        DRIFT.replace("\n", "\r\n").encode("utf-8-sig"),
        DRIFT.replace("\n", "\r").encode("utf-16"),
        f"\n# Caf\xe9\n{DRIFT}".encode("latin-1"),
        "".join(f"    {line}  # a remark\n\n" for line in DRIFT.splitlines()),
        DRIFT.replace(",", ", ").replace(":", " : ").replace("=", " = "),
        DRIFT.replace("neighborhood:vonNeumann", "Neighbourhood: von Neumann"),
        DRIFT.replace("a,b,c,d,1,2", "a b\tc {0,1,2} 1 2 moves east"),
        DRIFT.replace("@TABLE", "Words, with an @ sign.\n@ICONS\nXPM\n@TABLE") + "@TREE\nlater",
    ],
)
def test_a_table_as_people_save_it(data):
    clean, read = read_table(DRIFT), read_table(data)
    parts = attrgetter("states", "reads", "levels")
    assert (read.name, parts(read.tree) == parts(clean.tree), read.looks) == (
        "Drift",
        True,
        clean.looks,
    )
    assert read_table(read.text) == read
    assert read_table(read.text).tree is read.tree


def test_gollys_tables_are_the_trees_that_come_with_them():
    for name in ("Langtons-Loops", "Evoloop"):
        text = Path(RULES, f"{name}.rule").read_text(errors="replace")
        table, tree = read_table(text), read_table(text.replace("@TABLE", "@UNUSED"))
        assert table.tree.reads != tree.tree.reads
        random = Random(1)
        for own, *around in (random.choices(range(8), k=5) for _ in range(3000)):
            assert table.next_state(own, around) == tree.next_state(own, around)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEAD + "0,1,0,0,0", 6, "6 entries .* has 5"),
        (HEAD + "\n0,1,0,0,0,1,0,0,0,1", 7, "6 entries .* has 10"),
        (HEAD + "0100001", 6, "6 entries .* has 7"),
        (HEAD + "0,1,0,0,3,1", 6, "a state must be from 0 to 2, not '3'"),
        (HEAD + "0,a,0,0,0,1\nvar a={1}", 6, "'a' is not a state, and no variable above"),
        (HEAD + "var a={1,2}\n0,1,0,0,0,a", 7, "several values and is not an input"),
        (HEAD + "var a={}", 6, "lists no states"),
        (HEAD.replace(":3", ":257"), 3, "n_states must be from 2 to 256"),
        (HEAD.replace("vonNeumann", "Margolus"), 4, "one of vonNeumann, Moore"),
        (HEAD.replace("rotate4", "rotate8"), 5, "symmetries of vonNeumann must be one of"),
        (HEAD.replace("symmetries:rotate4", "010001"), 5, "begin by giving symmetries"),
        (HEAD + "n_states:4", 6, "given twice"),
        (TREE, 2, "4 of its 5 nodes"),
        (TREE + "5 3 2", 10, "2 is not an earlier node of depth 4"),
        (TREE + "5 3", 10, "a node is 3 numbers"),
        (TREE + "4 2 2", 2, "must be the root"),
        (TREE.replace("1 0 1", "1 0 2"), 6, "2 is not one of the states"),
        (HEAD.replace("Bad", "../Bad"), 1, "a name of letters"),
    ],
)
def test_a_mistake_gives_its_file_line_and_cause(text, line, cause):
    with pytest.raises(RuleError, match=rf"^Bad\.rule, line {line}: .*{cause}"):
        read_table(text, "Bad.rule")


def test_a_damaged_table_is_a_rule_or_a_message():
    random, refused = Random(1), 0
    for text in (DRIFT, random_tree(random, "Tree", 4, 3, 2)) * 200:
        at = random.randrange(len(text))
        try:
            read_table(
                text[:at] + random.choice("09²a,{}=@#\n ") + text[at + random.randrange(9) :]
            )
        except TileLifeError:
            refused += 1
    assert 100 < refused < 400


def test_limits(monkeypatch):
    bound = f"var a={{{','.join(map(str, range(256)))}}}\nvar b={{a}}\nvar c={{a}}\na,a,b,b,c,c"
    with pytest.raises(LimitError, match=r"line 9: .*300,000 transitions"):
        read_table(HEAD.replace(":3", ":256") + bound)
    with pytest.raises(LimitError, match="16,000,000 branches"):
        read_table(TREE.replace("nodes=5", "nodes=8000001"))
    with pytest.raises(LimitError, match="8 MB"):
        read_table(DRIFT + "#" * 2**23)
    monkeypatch.setattr(compiling, "MAX_WORK", 10_000)
    with pytest.raises(LimitError, match=r"line 2: .*steps to build"):
        read_table(random_table(Random(1), "Dense", "Moore", "rotate8", 6, 40))


def test_folders_are_searched_in_turn_and_then_ours(rule_folder):
    first, second = rule_folder / "first", rule_folder / "second"
    for folder, text in ((first, DRIFT), (second, STILL)):
        folder.mkdir()
        (folder / "Drift.rule").write_text(text)
    (second / "WireWorld.rule").write_text(STILL)
    use_rule_folders(first, second)
    pattern = read_pattern(DOT.replace("Drift", "drift"))
    assert [parse_rule(name).states for name in ("WireWorld", "LifeHistory")] == [3, 7]
    use_rule_folders(second, first)
    assert identify(read_pattern(DOT).board()).kind == "still life"
    # A pattern keeps the table with which it was read.
    assert identify(pattern.board()).description.startswith("A spaceship of period 2")
    with pytest.raises(RuleError, match=f"Lost.rule was looked for in {second}, in {first} and"):
        parse_rule("Lost")
    for name in ("3D-Life", "B3Foxes:T9,9"):
        with pytest.raises(RuleError, match=r"\.rule was looked for in"):
            parse_rule(name)
    with pytest.raises(RuleError, match=r"open plane\.$"):
        parse_rule("HighLife:P9,9")
    assert parse_rule("WireWorld:T5,4").size == (5, 4)


@pytest.mark.parametrize("name", ["../Drift", "inner/../../Drift", "{}/Drift", "..", "a\\b", "a\0"])
def test_a_name_is_never_a_path(name, rule_folder):
    (rule_folder / "Drift.rule").write_text(DRIFT)
    (rule_folder / "folder" / "inner").mkdir(parents=True)
    use_rule_folders(rule_folder / "folder")
    with pytest.raises(RuleError):
        parse_rule(name.format(rule_folder))


def test_older_files_and_borrowed_colours(rule_folder):
    tree = random_tree(Random(1), "Old", 4, 3, 2)
    files = {
        "Old.table": re.split("@TABLE|@COLORS", DRIFT)[1],
        "Old.colors": "gradient = 0 0 0 200 100 0\ncolor=1 9 9 9",
        "Old-oak.tree": tree.split("@TREE")[1],
        "Old-shared.rule": "@RULE Old-shared\n@COLORS\n2 1 2 3 blue\n7 0 0 0\n1 300 0 0",
    }
    for name, text in files.items():
        (rule_folder / name).write_text(text)
    table, oak = parse_rule("Old"), parse_rule("Old-oak")
    assert (table.tree.levels, oak.tree.levels) == tuple(
        read_table(t).tree.levels for t in (DRIFT, tree)
    )
    assert (table.looks.colours, oak.looks.colours) == (
        {1: (9, 9, 9), 2: (200, 100, 0)},
        {2: (1, 2, 3)},
    )
    assert Board("square", oak).warnings[0].startswith("Old-shared.rule, line 5: this colour")


def test_colours_are_exact_unless_they_would_vanish():
    assert table_colours(read_table(DRIFT)) == {
        "live": ("#c81e5a",) * 2,
        "state-2": ("#14a03c",) * 2,
    }
    white = DRIFT.replace("200 30 90", "255 255 255")
    assert table_colours(read_table(white))["live"] == ("#bfbfbf", "#ffffff")
    on_black = table_colours(read_table(white.replace("@COLORS", "@COLORS\n0 0 0 0")))
    assert (on_black["live"], on_black["dead"]) == (("#ffffff",) * 2, ("#000000",) * 2)
    assert len(set(table_colours(read_table(HEAD.replace(":3", ":64"))).values())) == 60


def test_a_link_carries_its_table_and_undo_brings_back_an_older_one():
    page = Resolver()
    tables.opened(DRIFT.encode(), "Drift (1).rule", page)
    bench = Workbench({"rle": DOT}, page)
    bench.advance(3)
    link = bench.link()["fields"] | {"generation": "3"}
    tables.opened(STILL.encode(), "Drift.rule", page)
    bench.change({"rule": "Drift"})
    bench.advance(2)
    assert bench.board.cells() == {(3, 0, 0): 2}
    while bench.board.rule != read_table(DRIFT):
        assert bench.status()["undo"]
        bench.history.undo()
    assert read_pattern(write_rle(bench.board)).table == read_table(DRIFT)
    assert Workbench(link).board.cells() == {(3, 0, 0): 2}
    assert "table" not in Workbench({"rule": "JvN29"}).link()["fields"]


def test_a_table_gives_way_to_another_tiling_or_rule(rule_folder):
    (rule_folder / "Drift.rule").write_text(DRIFT)
    for changes in ({"tiling": "kagome"}, {"rule": "Life"}):
        bench = Workbench({"rle": DOT}, DEFAULT)
        bench.change(changes)
        assert (str(bench.board.rule), bench.board.neighbours) == ("B3/S23", "corner")


def test_the_explorer_finds_a_tables_ships(rule_folder):
    (rule_folder / "Drift.rule").write_text(DRIFT)
    hunt = Hunt(Board("square", "Drift"))
    ship = next(filter(None, (hunt.advance(0)["ship"] for _ in range(1000))))
    found = identify(Workbench(ship["fields"], DEFAULT).board)
    assert found.shift == (found.period, 0)

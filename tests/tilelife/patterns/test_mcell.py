"""MCell files, against the same patterns in RLE and against bgolly."""

from pathlib import Path

import pytest

from support.golly import RULES, bgolly_population
from tilelife import PatternError, RuleError, read_pattern

GLIDER = "#L .A$..A$3A\n"
WIRE = f"#RULE 1,0,0,{'0,' * 10}{'2,' * 10}{'3,' * 10}\n#RULE 3,1,1,3,3,3,3,3,3"


@pytest.mark.parametrize(
    ("header", "rule"),
    [
        ("", "B3/S23"),
        ("#GAME Life\n#RULE 23/36", "B36/S23"),
        ("#GAME Generations\n#RULE 345/2/4", "B2/S345/C4"),
        ("#GAME Vote for Life\n#RULE 46789", "B4678/S35678"),
        ("#GAME Larger than Life\n#RULE R5,C0,M1,S34..58,B34..45,NM", "R5,C2,S33-57,B34-45"),
        (f"#GAME Rules table\n{WIRE}", "WireWorld"),
        ("#GAME Special rules\n#GOLLY LifeHistory", "LifeHistory"),
    ],
)
def test_each_game_gives_its_rule(header, rule):
    pattern = read_pattern(
        f"\ufeff#MCell 4.20\n{header}\n#D A glider\n{GLIDER}".replace("\n", "\r\n")
    )
    assert (pattern.rule, pattern.comments) == (rule, ("A glider",))
    assert pattern.cells == read_pattern("bo$2bo$3o!").cells


def test_a_table_of_counts_may_count_the_tile_itself():
    life = "#GAME Rules table\n#RULE 1,1,0,0,0,0,1,0,0,0,0,0,0,0,0,0,1,1\n"
    board, plain = (read_pattern(f"#MCell\n{it}#L .2A$2A$.A").board() for it in (life, ""))
    board.step(40)
    plain.step(40)
    assert board.cells() == plain.cells() != {}


def test_high_states_and_counts_that_break_across_lines():
    cells = read_pattern("#MCell\n#GAME Generations\n#RULE /2/99\n#L aA1\n#L 1.bX").cells
    assert cells == {(0, 0, 0): 25, (12, 0, 0): 72}
    assert set(read_pattern("#MCell\n#CCOLORS 40\n#L BaAC").cells.values()) == {1}


def test_a_board_is_a_torus_or_is_refused_for_its_walls():
    torus = read_pattern(f"#MCell\n#BOARD 30x20\n#WRAP 1\n{GLIDER}")
    assert (torus.surface, torus.size) == ("torus", (30, 20))
    walled = f"#MCell\n#BOARD 30x20\n#WRAP 0\n{GLIDER}"
    with pytest.raises(RuleError, match=r"Line 2: MCell has walls.* give B3/S23 as the rule"):
        read_pattern(walled)
    opened = read_pattern(walled, rule="B3/S23")
    assert (opened.surface, len(opened.cells)) == (None, 5)


def test_diversities_are_refused_unless_they_are_switched_off():
    def read(system, noise):
        divs = f"#DIV #SYSTEM,act={system}\n#DIV #NOISE,act={noise},cycl=1"
        return read_pattern(f"#MCell\n{divs}\n{GLIDER}")

    assert len(read(0, 1).cells) == len(read(1, 0).cells) == 5
    with pytest.raises(ValueError, match="Line 2: MCell's diversities"):
        read(1, 1)


def test_refusals_name_their_line():
    cyclic = f"#MCell\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n{GLIDER}"
    with pytest.raises(RuleError, match="Line 2: MCell's Cyclic CA rules are not supported"):
        read_pattern(cyclic)
    assert len(read_pattern(cyclic, rule="Life").cells) == 5
    with pytest.raises(PatternError, match=r"Line 3, column 6: unexpected '\?'"):
        read_pattern("#MCell\n#L 3A$\n#L 2A?")
    with pytest.raises(PatternError, match="ends before its cells"):
        read_pattern("#MCell\n#RULE 23/3")


@pytest.mark.parametrize("name", ["Generations/Bloomerang", "WireWorld/gate-AND"])
def test_gollys_files_run_as_in_golly(name, tmp_path):
    path = Path(RULES).with_name("Patterns") / f"{name}.mcl"
    board = read_pattern(path.read_bytes()).board()
    board.step(20)
    bgolly_population(path, 20, tmp_path / "end.rle", ["Generations", "RuleLoader"])
    theirs = read_pattern((tmp_path / "end.rle").read_text().replace(":P60,60", "")).board()
    assert theirs.view(*theirs.bounds()) == board.view(*board.bounds())

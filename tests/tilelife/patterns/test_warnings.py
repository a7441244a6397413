"""What is read, but may not be what was meant, and how each kind of user hears of it."""

from contextlib import suppress

import pytest

from tilelife import Board, PatternError, RuleError, read_pattern, write_rle
from tilelife.live.workbench.workbench import Workbench
from tilelife.patterns import library_pattern
from tilelife.spaces.edge_list import read_edge_list

CUT = "x = 3, y = 3\nbo$2bo$o"
LIFE_106 = "#Life 1.06\n0 0\n"


@pytest.mark.parametrize(
    ("text", "population", "warning"),
    [
        (CUT, 3, "Line 2: the last row .* may be cut off"),
        ("3o!\n#CXRLE Pos=5,5\n#r 23/36\nx = 1, y = 1\no!", 3, "Line 4: another pattern"),
        ("3o! bo$2bo$3o!", 3, "Line 1: another pattern"),
        ("3o!\n4o!", 3, "Line 2: another pattern"),
        ("!Name: a\nOOO\n!Name: b\nOO", 3, "Line 3: another pattern"),
        (LIFE_106 + "#Life 1.06\n1 1", 1, "Line 3: another pattern"),
        ("[M2]\n*$\n4 1 0 0 0\n[M2]\n**$\n4 1 1 0 0\n5 2 2 0 0", 1, "Line 4: another pattern"),
        ("x=1,y=1,rule=R2,C0,M0,S3..5,B3..4,NM:T3,30\no!", 1, "Golly has no :T3,30 at range 2"),
    ],
)
def test_a_doubtful_file_opens_with_a_warning(text, population, warning):
    with pytest.warns(UserWarning, match=warning) as heard:
        pattern = read_pattern(text)
    assert len(pattern.cells) == population
    assert pattern.warnings == (str(heard[0].message),)
    assert pattern.rule != "B36/S23"


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3\nbo$2bo$3o",
        "x = 3, y = 9\nbo$2bo$3o!",
        "bo$2bo$3o! Hello! It won $50 in 1970.\n#C Its twin is 3o$o$bo!",
    ],
)
def test_a_whole_file_has_no_warning(text):
    assert read_pattern(text).warnings == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 3, y = 3\nbo$2bo", "Line 2: .*cut off.* 2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2bo$", "2 of its 3 rows"),
        ("x = 3, y = 13\nbo11$\no", "Line 3: .* 12 of its 13 rows"),
        ("x = 9, y = 1\n3ob2o", "6 of its 9 columns"),
    ],
)
def test_a_file_that_falls_short_of_its_header_is_refused_until_it_is_ended(text, cause):
    with pytest.raises(PatternError, match=cause):
        read_pattern(text)
    assert read_pattern(f"{text}!").cells


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["gosper-gun", "acorn", "pulsar", "cairo-glider"])
def test_no_cut_in_the_cells_goes_unnoticed(name):
    text = write_rle(library_pattern(name)).rstrip()
    whole = read_pattern(text)
    for end in range(text.index("\n", text.index("rule =")), len(text)):
        with suppress(PatternError):
            cut = read_pattern(text[:end])
            assert cut.warnings or cut.cells == whole.cells


def test_a_capital_is_a_state_where_the_rule_has_one():
    assert list(read_pattern("Bo!", rule="B2/S/C3").cells.values()) == [2, 1]


@pytest.mark.parametrize(
    ("tiling", "rule", "warning"),
    [
        ("square", "B39/S23", "more than 8 neighbours, so the rule's 9 can"),
        ("square", "B3/S12,", "rule's 12 can"),
        ("hexagonal", "Day & Night", "more than 6 .* 7-8 can"),
        ("square", "R2,C2,S30-40,B3", "more than 24 .* 30 can"),
        ("kagome", "3:B2/S7;6:B2/S7", "with 3 sides here has more than 6"),
    ],
)
def test_a_count_that_no_tile_can_have_is_warned_of(tiling, rule, warning):
    with pytest.warns(UserWarning, match=warning):
        board = Board(tiling, rule)
    assert len(board.warnings) == 1
    board.set_rule("B3/S23")
    assert board.warnings == ()


def test_a_span_may_overshoot():
    assert Board("square", "R4,C0,M1,S41..81,B41..81,NM").warnings == ()


def test_a_last_comma_is_refused_unless_a_tile_can_have_that_count():
    with pytest.raises(RuleError, match="last comma"):
        Board("square", "B3/S23,")
    star = read_edge_list("".join(f"0 {n}\n" for n in range(1, 24)).encode())
    assert Board(star, "B3/S23,").rule.survival == {23}


def test_the_command_warns_on_stderr(cli, tmp_path):
    (file := tmp_path / "cut.rle").write_text(CUT)
    result = cli("run", file, "--rule", "B39/S23")
    assert (result.code, result.out.split()[-1]) == (0, "3")
    cut, count = result.err.splitlines()
    assert "cut.rle: Line 2: the last row is short" in cut
    assert "9 can never apply" in count
    assert cli("run", "glider", "--rule", "B3/S23,").code == 2


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_explorer_warns_while_the_doubt_is_on_the_board():
    def shown():
        return " ".join(bench.status()["warnings"])

    bench = Workbench({"rle": CUT})
    bench.advance(1)
    assert "cut off" in shown()
    bench.open({"rle": "3o!"})
    assert shown() == ""
    assert not bench.paste("3o!\n4o!")
    assert "another pattern" in shown()
    bench.editor.drop()
    bench.change({"rule": "B39/S23"})
    assert shown().startswith("No tile")
    assert bench.paste("x = 3, y = 3, rule = B36/S23\nbo$2bo$o")
    assert shown().endswith("cut off.")


def test_every_build_warns_at_the_authors_line(build, capsys):
    for line in (3, 5):
        text = "# Cut" + "\n" * (line - 1) + "{{ population pattern=cut }}\n"
        build({"patterns/cut.rle": CUT, "index.md": text})
        warning = f"index.md:{line}: warning: cut: Line 2: the last row is short"
        assert warning in capsys.readouterr().err

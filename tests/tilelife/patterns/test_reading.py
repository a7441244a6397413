import gzip
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.oversized import LARGE, SMALL
from tilelife import LimitError, PatternError, TileLifeError, read_pattern, tiling
from tilelife.patterns.reading import glance

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
FILES = {
    "rle": "#N Glider\n#C It moves.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "plaintext": "!Name: Glider\n!It moves.\n.O\n..O\nOOO\n",
    "life 1.05": "#Life 1.05\n#D It moves.\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "life 1.06": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "macrocell": "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "apgcode": "xq4_456\n",
}
SAVED = {
    "as it is": lambda text: text,
    "with a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "with a pasted byte-order mark": lambda text: "\ufeff" + text,
    "in UTF-16": lambda text: text.encode("utf-16"),
    "with CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "with CR": lambda text: text.replace("\n", "\r"),
    "indented": lambda text: "".join(f"    {line}\n" for line in text.splitlines()),
    "indented by a web page": lambda text: "".join(f"\xa0 {line}\n" for line in text.splitlines()),
    "with trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "among blank lines": lambda text: f"\n\n{text}\n\n",
    "with no last newline": str.rstrip,
    "gzipped": lambda text: gzip.compress(text.encode()),
    "quoted in mail": lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
    "from a forum": lambda text: f"Code: Select all\n[code]{text}[/code]",
    "between backticks": lambda text: f"`{text.strip()}`",
    "fenced without line breaks": lambda text: f"```{text.strip()}```",
    "fenced with tildes": lambda text: f"~~~text\n{text}~~~\n",
    "from a chat": lambda text: f"```rle\n{text}```",
}


def drawn(data, **options):
    """The cells as (column, row), from the top left of the pattern."""
    cells = read_pattern(data, **options).cells
    left, top = min(i for i, _, _ in cells), max(j for _, j, _ in cells)
    return {(i - left, top - j) for i, j, _ in cells}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("format", FILES)
def test_every_format_reads_the_same_however_it_was_saved(format, saved):
    assert drawn(SAVED[saved](FILES[format])) == GLIDER


@pytest.mark.parametrize(
    "text",
    [
        "bo$2bo$3o!",
        "bo$2bo$3o",
        "x=3,y=3,rule=b3s23\nbo$2bo$3o!",
        "x = 0, y = 0, rule = B3 / S23\nbob$2bo$3o!",
        "x = 1, y = 99\n.o$2.o$3o!",
        "X = 3, Y = 3, Rule = Life\n.A$2.A$3A!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3\nbo$2\nbo$3\no!",
        "x = 3, y = 3\n\nbo$\n\n#C in the middle\n2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o! Found in 1970.\n4o$4o!",
        "Here is my glider:\nx = 3, y = 3\nbo$2bo$3o!",
        "#C x = 9, y = 9, rule = WireWorld\nx = 3, y = 3\nbo$2bo$3o!",
        "#C Caf\xe9\nx = 3, y = 3\nbo$2bo$3o!".encode("latin-1"),
        ".o.\n..o\nooo",
        ".*\n..*\n***",
        "0 -1\n1 0\n-1 1\n0 1\n1 1",
        "xq4_456/b3s23",
        "!Name: Glider\n!The smallest and\nmost common ship\n.O.\n..O\nOOO",
        "!The smallest ship.\nOnly five cells! Speed = c/4\n.O.\n..O\nOOO",
        "!Name: Glider\nbo$2bo$3o!",
        "```bo$2bo$3o!```",
        "```bo\n$2bo$3o!```",
        "```x = 3, y = 3\nbo$2bo$3o!```",
        "```rle bo$2bo$3o!```",
        "`.O`\n`..O`\n`OOO`",
        "Bo$2bo$3o!",
        "BO$2BO$3O!",
        "X = 3, y = 3, rule = B3/S23\nBo$2bo$3\nO!",
    ],
)
def test_gliders_as_people_type_them(text):
    assert drawn(text) == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("Ob2o!", {(0, 0), (2, 0), (3, 0)}),
        ("o3$o!", {(0, 0), (0, 3)}),
        ("o1\n2bo!", {(0, 0), (13, 0)}),
        ("O\n\n\nO", {(0, 0), (0, 3)}),
        ("xs4_33", {(0, 0), (1, 0), (0, 1), (1, 1)}),
        ("xq4_153", {(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)}),
        ("xp2_1w1x1", {(0, 0), (3, 0), (7, 0)}),
        ("xp2_1y01yz1", {(0, 0), (5, 0), (45, 0)}),
        ("xp2_gz1zz01", {(0, 0), (0, 1), (1, 11)}),
        ("[M2]\n*$\n4 1 1 0 1\n5 2 0 0 2", {(0, 0), (8, 0), (8, 8), (16, 16), (24, 16), (24, 24)}),
    ],
)
def test_gaps_are_kept(text, cells):
    assert drawn(text) == cells


def test_letters_are_states():
    cells = read_pattern("x=0,y=0,rule=B2/S/C256\nA2BX.pAyO!").cells
    assert list(cells.values()) == [1, 2, 2, 24, 25, 255]
    assert read_pattern("[M2]\n#R 345/2/4\n1 1 2 0 3").cells == {
        (-1, 0, 0): 1,
        (0, 0, 0): 2,
        (0, -1, 0): 3,
    }


def test_a_position_and_a_generation_are_kept():
    pattern = read_pattern("#CXRLE Pos=-7,3 Gen=1,200\nx = 1, y = 1\no!")
    assert (pattern.cells, pattern.board().generation) == ({(-7, -3, 0): 1}, 1200)


@pytest.mark.parametrize("format", ["rle", "plaintext"])
def test_the_name_and_comments_are_kept(format):
    pattern = read_pattern(FILES[format])
    assert (pattern.name, pattern.comments) == ("Glider", ("It moves.",))


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("o!", {}),
        ("#r 23/36\nx = 1, y = 1\no!", {"rule": "B36/S23"}),
        ("#Life 1.05\n#R 23/36\n#P 0 0\n*", {"rule": "B36/S23"}),
        ("x=1,y=1,rule=B3,10/S2,3\no!", {"rule": "B3,10/S2,3"}),
        ("x=1,y=1,rule=R5,C0,M1,S34..58,B34..45,NM\no!", {"rule": "R5,C2,S33-57,B34-45"}),
        ("x=1,y=1,rule=B2/S34H\no!", {"rule": "B2/S34", "tiling": "6.6.6"}),
        ("x=1,y=1,rule=B2/S1V\no!", {"rule": "B2/S1", "tiling": "4.4.4.4", "neighbours": "edge"}),
        ("x=1,y=1,rule=Life:T30,20\no!", {"rule": "B3/S23", "surface": "torus", "size": "30x20"}),
        ("x=1,y=1,rule=Life@cairo\no!", {"rule": "B3/S23", "tiling": "V3.3.4.3.4"}),
    ],
)
def test_the_rule_describes_the_board(text, fields):
    assert read_pattern(text).fields() == fields


def test_a_rule_that_we_cannot_run_may_be_replaced():
    assert drawn("x=3,y=3,rule=B2-a/S12\nbo$2bo$3o!", rule="Life") == GLIDER


def test_life_history_runs_as_life_only_on_request():
    marked = "x=3,y=3,rule=LifeHistory\nBA$BDC$AEA"
    assert drawn(marked, rule="Life") == GLIDER
    assert len(read_pattern(marked).cells) == 8
    with pytest.raises(PatternError, match="state 6"):
        read_pattern(marked + "F", rule="Life")


def test_a_pattern_stays_on_the_tiling_that_it_names():
    with pytest.raises(PatternError, match=r"3\.4\.6\.4 and 6\.6\.6"):
        read_pattern("x=1,y=1,rule=B2/S34H\no!", tiling="3.4.6.4")


@pytest.mark.parametrize("position", ["", "#CXRLE Pos=3,0\n", "#CXRLE Pos=-5,7\n"])
def test_triangles_point_down_where_x_plus_y_is_even(position):
    tiles = read_pattern(f"{position}x=3,y=2,rule=B4/S456L\n3o$3o!").cells
    triangles = tiling("triangular")
    centres = list(map(triangles.centre, tiles))
    tips = [
        sum(y < at[1] for _, y in triangles.polygon(t))
        for t, at in zip(tiles, centres, strict=True)
    ]
    assert tips == [1, 2, 1, 2, 1, 2]
    assert [x for x, _ in centres[:3]] == pytest.approx([x for x, _ in centres[3:]])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (" \n", "empty"),
        ("#C only a comment", "ends before its cells"),
        ("x = 3, y = 3, rule = B3/S23\n", "ends before its cells"),
        ("#Life 1.06\n", "ends before its cells"),
        ("!Found in\n1970\n.O.\n..O\nOOO", "Line 2, column 1: unexpected '1'"),
        ("!Glider\nOXX\n..O\nOOO", "Line 2, column 2: unexpected 'X'"),
        ("x = 3, y = 3\n!Glider\nbo$2bo$3o!", "Line 2: this ! ends the pattern before"),
        ("!Glider\nOOP\n..O\nOOO", "Line 2, column 3: unexpected 'P'"),
        ("Dear Sir", "Line 1, column 2: unexpected 'e'"),
        ("x = 3, y = 3\nbo$2bo$\n3z!", "Line 3, column 2: unexpected 'z'"),
        ("x = 3, y = 3\nbo$2bo$3", "Line 2, column 8: this count has nothing after it"),
        ("x = 3\no!", "Line 1: the header has no y"),
        ("x = three, y = 3\no!", "Line 1: the header's x must be a whole number"),
        ("#C\nx=1,y=1,rule=B2y/S12\no!", "Line 2: Rule 'B2y/S12', character 3: there is no 2y"),
        ("x=1,y=1,rule=B3/S23\nB!", "state 2, but the rule has only 2 states"),
        ("x=5,y=1,rule=B3/S23:T4,4\n5o!", "outside its grid"),
        ("x=1,y=1,rule=B3/S23@pentagon\no!", "Line 1: .*pentagon"),
        ("x=1,y=1,rule=B3/S23,tilelife=3\no!", "version 3.*Upgrade"),
        ("x=1,y=1,rule=B3/S23,surfce=torus\no!", "unknown key, 'surfce'"),
        ("x=1,y=2,rule=B3/S23@hat,level=1\no$o!", "one row"),
        (".O\n.#O", "Line 2, column 2: unexpected '#'"),
        (" O\n  O\nOOO", "write them as dots"),
        ("#Life 1.06\n1 2\n3 x", "Line 3: expected two whole numbers"),
        ("[M2]\n*$\n4 1 2 0 0", "Line 3: node 2 is used before it is defined"),
        ("[M2]\n*$\n5 1 0 0 0", "Line 3: node 1 is not half as wide"),
        ("[M2]\n*$\n4 1 0 0 0\n**$", "cut short"),
        ("[M2]\n*********$", "Line 2: a leaf has up to 8 rows"),
        ("xs5_33", "gives the population, but there are 4"),
        ("xq4_15%", "column 7: unexpected '%'"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "do not hold its cells"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"PK\x03\x04\x14\0\0\0", "zip archive"),
        (b"\x7fELF\x02\x01\x01\0", "binary file"),
        (gzip.compress(b"bo$2bo$3o!", mtime=0)[:-12], "gzip file is damaged"),
        ("<!doctype html>", "web page"),
        ("@RULE WireWorld", "rule table"),
    ],
)
def test_a_bad_file_gets_its_cause_and_place(data, message):
    with pytest.raises(TileLifeError, match=message):
        read_pattern(data)


@pytest.mark.parametrize("name", [*SMALL, *LARGE])
def test_past_a_limit_nothing_is_expanded(name):
    make, words = (SMALL | LARGE)[name]
    with pytest.raises(LimitError, match=words):
        read_pattern(make())


@settings(max_examples=300)
@given(st.sampled_from(list(FILES.values())), st.data())
def test_a_damaged_file_is_a_pattern_or_a_message(text, data):
    start = data.draw(st.integers(0, len(text)))
    insert = data.draw(st.text("019bopyAX.*$!#=,-@:_ \nx²٣", max_size=3))
    cells = {}
    with suppress(TileLifeError):
        cells = read_pattern(
            text[:start] + insert + text[start + data.draw(st.integers(0, 9)) :]
        ).cells
    assert all(len(tile) == 3 and state > 0 for tile, state in cells.items())


def test_a_glance_gives_plain_text_and_refuses_a_bomb():
    text, sheet = glance(gzip.compress(FILES["rle"].encode("utf-16")))
    assert (text, sheet.name) == (FILES["rle"].rstrip(), "Glider")
    with pytest.raises(LimitError):
        glance(b"999999999999o!")

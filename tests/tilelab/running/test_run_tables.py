"""Rule tables on the command line."""

import json

import pytest
from PIL import Image

from support.golly import RULES
from support.tables import DRIFT
from tilelife import read_pattern
from tilelife.analysis.identify import identify

STILL = DRIFT.split("a,b,c,d,1,2")[0]


@pytest.fixture
def folder(rule_folder, monkeypatch):
    monkeypatch.chdir(rule_folder)
    for name in ("patterns", "rules"):
        (rule_folder / name).mkdir()
    (rule_folder / "patterns/dot.rle").write_text("x = 1, y = 1, rule = Drift\nA!")
    return rule_folder


def test_beside_the_pattern_comes_before_the_folder_and_a_file_before_both(cli, folder):
    def cells(*options):
        return json.loads(cli("run", "patterns/dot.rle", "-n", 3, "--json", *options).out)["cells"]

    lost = cli("run", "patterns/dot.rle", "--rule-folder", "rules")
    assert f"looked for in {folder / 'patterns'}, in {folder / 'rules'} and among" in lost.err
    (folder / "rules/Drift.rule").write_text(DRIFT)
    assert cells("--rule-folder", "rules") == [[3, 0, 0, 2]]
    (folder / "patterns/Drift.rule").write_text(STILL)
    assert cells("--rule-folder", "rules") == [[0, 0, 0, 1]]
    assert cells("--rule", "rules/Drift.rule") == [[3, 0, 0, 2]]
    assert "rule folder gone cannot be read" in cli("run", "glider", "--rule-folder", "gone").err


def test_pictures_are_in_the_tables_colours(cli, folder):
    (folder / "patterns/Drift.rule").write_text(DRIFT)
    assert cli("run", "patterns/dot.rle", "-n", 1, "-o", "a.gif", "-o", "a.svg").code == 0
    assert "#14a03c" in (folder / "a.svg").read_text()
    with Image.open(folder / "a.gif") as gif:
        assert (200, 30, 90) in {colour for _, colour in gif.convert("RGB").getcolors()}


def test_the_search_finds_lifes_glider_in_gollys_tree_for_life(cli, folder):
    asked = "search", "--rule", f"{RULES}/Life.rule", "--soups", 40, "--workers", 1, "--json"
    result = cli(*asked, "--results", "kept.jsonl")
    glider = json.loads(result.out)["ships"][0]
    assert (glider["period"], len(glider["cells"]), list(map(abs, glider["shift"]))) == (
        4,
        5,
        [1, 1],
    )
    flown = identify(read_pattern(glider["rle"], rule="B3/S23").board())
    assert flown.shift == tuple(glider["shift"])
    assert cli(*asked, "--results", "kept.jsonl").out == result.out
    assert "only on the square tiling" in cli(*asked, "--tiling", "hat").err

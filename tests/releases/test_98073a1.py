"""Everything in 98073a1/ was written by, or against, that release. None of it may be changed."""

import json
import pkgutil
import runpy
import shutil
from pathlib import Path

import pytest

import tilelife
from support.releases import digest, facts, holds
from tilelife.analysis.growers.zoo import read_table
from tilelife.live.workbench.workbench import Workbench
from tilesite.pipeline import build_site

SAVED = Path(__file__).parent / "98073a1"
EXPECTED = json.loads((SAVED / "expected.json").read_text("utf-8"))
COMMANDS = {
    "census": "census --soups 12 --soup-size 8x8",
    "census-cairo": "census --tiling cairo --rule B346/S23 --soups 12",
    "find": "find --period 2 --box 3x3",
    "growers": "search --tiling kagome --rule B3/S23 --soups 16 --growers 4",
}
# Those that its manual names outside its programs.
PATHS = [
    "tilelab.patch_search.__main__",
    "tilelab.pictures:gif",
    "tilelab.pictures:png",
    "tilelab.pictures:svg",
    "tilelife.editing",
    "tilelife.engine.reference:step",
    "tilelife.errors:PatternError",
    "tilelife.live.curves:mean_field_of",
    "tilelife.spaces.edge_list:read_edge_list",
    "tilelife.spaces.edge_list:read_nodes",
    "tilelife.spaces.surfaces.carrying:carry",
]


@pytest.mark.parametrize("program", sorted(SAVED.glob("programs/*.py")), ids=lambda path: path.stem)
def test_a_program_from_its_manual_runs(program):
    runpy.run_path(str(program))


@pytest.mark.parametrize("path", PATHS)
def test_a_path_from_its_manual_leads_somewhere(path):
    assert pkgutil.resolve_name(path)


@pytest.mark.parametrize("name", EXPECTED["patterns"])
def test_a_pattern_opens_whole(name):
    pattern = tilelife.read_pattern((SAVED / "patterns" / name).read_bytes())
    assert facts(pattern.board()) == EXPECTED["patterns"][name]


@pytest.mark.parametrize("name", EXPECTED["links"])
def test_a_link_opens_whole(name):
    link = EXPECTED["links"][name]
    assert facts(Workbench(link["fields"]).board) == link["board"]


@pytest.mark.parametrize("name", EXPECTED["objects"])
def test_a_name_means_the_same_object(name, cli):
    level = ["--level", "endless"] if name == "hat-glider" else []
    ran = json.loads(cli("run", name, "-n", 7, "--json", *level).out)
    assert holds(ran | {"cells": digest(ran["cells"])}, EXPECTED["objects"][name])


def test_a_source_folder_builds_in_its_own_words():
    page = build_site(SAVED / "article", draft=True, only="index.md")["index.html"].decode()
    assert page.count("<life-board") == 3
    assert "Neu würfeln" in page


@pytest.mark.parametrize("name", COMMANDS)
def test_a_results_file_resumes(name, cli, tmp_path):
    results = Path(shutil.copy(SAVED / "results.jsonl", tmp_path))
    ran = cli(*COMMANDS[name].split(), "--json", "--results", results)
    assert holds(json.loads(ran.out), json.loads((SAVED / f"{name}.json").read_bytes()))
    saved, now = (SAVED / "results.jsonl").read_bytes(), results.read_bytes()
    # That release could call a soup settled too soon, so its census is kept, but is taken again.
    assert now.startswith(saved)
    assert now.count(b"\n", len(saved)) == name.startswith("census")


def test_a_table_of_growers_is_read():
    table = (SAVED / "growers.jsonl").read_bytes()
    rows = list(map(json.loads, table.splitlines()[1:]))
    assert holds(json.loads(json.dumps([grower.to_json() for grower in read_table(table)])), rows)

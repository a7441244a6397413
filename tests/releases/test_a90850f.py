"""Everything in a90850f/ was written by, or against, that release. None of it may be changed."""

import json
import shutil
from pathlib import Path

import pytest

import tilelife
from support.releases import digest, facts, holds
from tilelife.analysis.ships.zoo import finds_on
from tilelife.live.workbench.workbench import Workbench
from tilesite.pipeline import build_site

SAVED = Path(__file__).parent / "a90850f"
EXPECTED = json.loads((SAVED / "expected.json").read_text("utf-8"))
SEARCHES = {
    "lattice-search": "--tiling cairo --rule B346/S23 --soups 200 --census 20",
    "lattice-sweep": "--tiling hexagonal --rules 12 --soups 16",
    "patch-search": "--tiling hat --level 4 --rule Edmond-hat --soups 20",
    "patch-sweep": "--tiling {5,4} --level 4 --rules 6 --soups 10",
}


@pytest.mark.parametrize("name", EXPECTED["patterns"])
def test_a_pattern_opens_whole(name):
    pattern = tilelife.read_pattern((SAVED / f"patterns/{name}.rle").read_bytes())
    assert facts(pattern.board()) == EXPECTED["patterns"][name]


@pytest.mark.parametrize("name", EXPECTED["links"])
def test_a_link_opens_whole(name):
    link = EXPECTED["links"][name]
    assert facts(Workbench(link["fields"]).board) == link["board"]


def test_a_source_folder_builds():
    site = build_site(SAVED / "article", draft=True)
    assert site["index.html"].count(b"<life-board") == 2
    assert site["more/index.html"].count(b"<life-board") == 3


@pytest.mark.parametrize("name", SEARCHES)
def test_a_results_file_resumes_with_nothing_left_to_run(name, cli, tmp_path):
    results = shutil.copy(SAVED / "results.jsonl", tmp_path)
    ran = cli("search", *SEARCHES[name].split(), "--json", "--results", results)
    assert "ran 0 of 1 jobs" in ran.err
    assert holds(json.loads(ran.out), json.loads((SAVED / f"{name}.json").read_bytes()))


def test_a_table_of_ships_is_read():
    table = (SAVED / "ships.tsv").read_bytes()
    rows = [line.split("\t") for line in table.decode().splitlines()[2:]]
    finds = [
        find for id in dict.fromkeys(r[0] for r in rows) for find in finds_on(id, lambda _: table)
    ]
    assert sorted(len(find.ship.form.cells) for find in finds) == sorted(
        len(row[-1].split()) for row in rows
    )


def test_tiling_and_patch_json_mean_what_they_did():
    cairo = (SAVED / "cairo.json").read_bytes()
    assert tilelife.Tiling.from_json(cairo) == tilelife.tiling("cairo")
    assert holds(tilelife.tiling("cairo").to_json(), json.loads(cairo))
    assert holds(tilelife.patch("hat", 1).to_json(), json.loads((SAVED / "hat.json").read_bytes()))


@pytest.mark.parametrize("id", EXPECTED["ids"])
def test_an_id_means_the_same_slots(id):
    assert digest(tilelife.tiling(id).corner) == EXPECTED["ids"][id]


@pytest.mark.parametrize(("name", "level", "numbering"), EXPECTED["numberings"])
def test_a_patch_keeps_its_numbering(name, level, numbering):
    patch = tilelife.patch(name, level)
    assert digest([list(patch.shapes), list(map(list, patch.corner))]) == numbering

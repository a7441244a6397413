import shlex

from tilelab.lattice_search import campaign, records
from tilelab.lattice_search.plans import LatticePlan, checked_plan
from tilelab.lattice_search.publishing import publish
from tilelab.search.campaign import Campaign
from tilelab.search.runner import Runner
from tilelife.analysis.ships import zoo


def test_the_records_are_of_the_whole_campaign():
    planned = [
        (part, plan.tiling, plan.reading, plan.rule or "", plan.rules, plan.soups)
        for part, plans in campaign.parts().items()
        for plan in plans
    ]
    columns = "part", "tiling", "reading", "rule", "rules", "soups"
    assert [tuple(map(row.get, columns)) for row in records.searches()] == planned


def test_running_part_of_the_campaign_again_gives_the_recorded_rows(tmp_path):
    parts = {
        "sweep": [LatticePlan("6.6.6", rules=4096)],
        "life": [LatticePlan(id, "B3/S23", soups=1000) for id in ("k5-100", "Vk7-700")],
    }
    Campaign(lambda: parts, publish).run(lambda part: Runner(tmp_path / part, 1), tmp_path / "sim")
    for written, kept in (
        ("sim/tilelab/lattice_search/data/searches.tsv", records.FOLDER / "searches.tsv"),
        ("sim/tilelab/lattice_search/data/shapes.tsv", records.FOLDER / "shapes.tsv"),
        ("sim/tilelife/analysis/ships/data/k5.tsv", zoo.FOLDER / "k5.tsv"),
        ("sim/tilelife/analysis/ships/data/k7.tsv", zoo.FOLDER / "k7.tsv"),
    ):
        lines = (tmp_path / written).read_text().splitlines()
        assert len(lines) > 2
        assert set(lines) <= set(kept.read_text().splitlines())


def test_a_listed_command_asks_for_its_plan():
    for plans in campaign.parts().values():
        _, _, *words = shlex.split(plans[0].command)
        asked = {
            name.removeprefix("--"): int(value) if value.isdigit() else value
            for name, value in zip(words[::2], words[1::2], strict=True)
        }
        assert checked_plan(asked.pop("tiling"), asked.pop("rule", None), **asked) == plans[0]

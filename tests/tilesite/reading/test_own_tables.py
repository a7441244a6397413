"""An author's rule tables."""

import pytest

from support.sources import figure, write_sources
from support.tables import DRIFT
from tilesite.mistakes import BuildError
from tilesite.pipeline import build_site

PAGE = "# Tables\n\n" + figure("dot", pattern="Drift", generation=1)
FILES = {"index.md": PAGE, "patterns/Drift.rle": "x = 1, y = 1, rule = Drift\nA!"}


@pytest.mark.parametrize("place", ["rules", "patterns"])
def test_a_poster_follows_its_table(place, rule_folder):
    for colour, green in (("#14a03c", "160"), ("#14643c", "100")):
        table = {f"{place}/Drift.rule": DRIFT.replace("160", green)}
        site = build_site(write_sources(rule_folder, FILES | table), draft=True)
        (poster,) = (
            data
            for name, data in site.items()
            if name.startswith("assets/dot-") and name.endswith(".svg")
        )
        assert colour in poster.decode()


def test_mistakes_point_into_the_table_or_say_where_it_was_sought(rule_folder):
    with pytest.raises(BuildError, match=r"Drift\.rle:1: .*looked for in patterns/, in rules/ and"):
        build_site(write_sources(rule_folder, FILES), draft=True)
    broken = {"rules/Drift.rule": DRIFT.replace("2,1\n", "2\n")}
    with pytest.raises(BuildError, match=r"rules/Drift\.rule:11: a vonNeumann transition has 6"):
        build_site(write_sources(rule_folder, broken), draft=True)

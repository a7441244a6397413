"""The pages on rules and patterns say what the code does."""

import re
from pathlib import Path

from tilelife import parse_rule, read_pattern
from tilelife.patterns.classics import classics
from tilelife.rules.counting.names import NAMED_RULES

DOCS = Path(__file__).parents[3] / "docs"
RULES, PATTERNS, FORMATS = (
    (DOCS / f"{name}.md").read_text("utf-8") for name in ("rules", "patterns", "formats")
)


def section(page, title):
    return page.split(f"# {title}\n")[1].split("\n##")[0]


def test_the_spellings_in_a_row_are_one_rule():
    rows = re.findall(r"(?m)^\| (`.*?) \|", section(RULES, "Spellings"))
    assert [len(set(map(parse_rule, re.findall("`(.*?)`", row)))) for row in rows] == [1] * 7


def test_every_name_is_listed():
    names = " ".join(section(RULES, "Names").split())
    assert [rule for name, rule, *_ in NAMED_RULES if f"{name} `{rule}`" not in names] == []
    assert set(classics()) <= set(re.findall("`(.*?)`", section(PATTERNS, "The library")))


def test_the_extended_file_holds_the_tiles_named():
    cells = read_pattern(re.search(r"(?s)```text\n(.*?)```", FORMATS)[1]).cells
    assert cells == {(1, 2, 1): 1, (1, 1, 2): 1, (2, 2, 1): 2}

"""A figure's `pattern` takes the library's names."""

import json

import pytest

from support.markup import Html
from support.sources import figure
from tilelife import library_pattern
from tilelife.patterns.examples import EXAMPLES
from tilelife.scene import Scene


@pytest.mark.parametrize(
    ("name", "expected"),
    [("xq4_153", library_pattern("xq4_153")), ("heptagrid-glider", EXAMPLES["heptagrid-glider"])],
)
def test_a_name_opens_and_a_glider_stays_on_its_patch(build, name, expected):
    page = Html(build(figure(pattern=name))["index.html"])
    board = Scene.from_fields(json.loads(page.one("life-board")["data-settings"])["fields"]).board()
    assert (board.space.level, board.cells()) == (expected.level, expected.cells)

"""Each b0.json was written by its release, which ran B0 literally, and only on closed boards."""

import json
import warnings
from pathlib import Path

import pytest

from support.releases import facts
from tilelife import read_pattern
from tilelife.live.workbench.workbench import Workbench
from tilelife.scene import Scene


@pytest.fixture(params=["a90850f", "98073a1"])
def saved(request):
    return json.loads((Path(__file__).parent / request.param / "b0.json").read_bytes())


def test_a_pattern_keeps_its_meaning(saved):
    for text, then in saved["patterns"]:
        with warnings.catch_warnings(action="ignore"):
            pattern = read_pattern(text)
        # Where a90850f wrote the very bytes that Golly does, the reader says what to add.
        if any("background = shown" in warning for warning in pattern.warnings):
            assert "@" not in text
            position, header, cells = text.split("\n", 2)
            pattern = read_pattern(f"{position}\n{header}, background = shown\n{cells}")
        assert facts(pattern.board()) == then


def test_a_link_or_a_figure_keeps_its_meaning(saved):
    for fields, then in saved["links"]:
        assert facts(Workbench(fields).board) == facts(Scene.from_fields(fields).board()) == then

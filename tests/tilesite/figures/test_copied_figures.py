"""The explorer's "copy as figure" gives a block that builds, and shows the same board."""

import json
import re

import pytest

from support.workbench import SCENES, shown
from tilelife.live.workbench.workbench import Workbench


@pytest.mark.parametrize(
    ("scene", "edited"), [("plane", False), ("klein", True), ("fading", True), ("patch", True)]
)
def test_a_copied_figure_shows_the_same_board(build, scene, edited):
    bench = Workbench(SCENES[scene])
    if edited:
        bench.editor.toggle(0 if "level" in SCENES[scene] else [0, 0, 0])
    bench.advance(2)
    site = build(bench.directive((-3, -1, 9, 5), {"speed": "max", "colour": "shape"}))
    settings = json.loads(re.search(r"data-settings='(.*?)'", site["index.html"].decode())[1])
    assert shown(Workbench(settings["fields"])) == shown(bench)
    assert (settings["view"], settings["colour"]) == ([-3, -1, 9, 5], "shape")


@pytest.mark.parametrize(
    ("options", "sign"),
    [
        ({"kind": "surface", "overlay": "seams, cells", "copies": "none"}, '["seams", "cells"]'),
        ({"kind": "solid", "shape": "bagel", "roll": "0.5", "see-through": "yes"}, '"bagel"'),
    ],
)
def test_a_copied_figure_keeps_its_overlays_or_its_third_dimension(build, options, sign):
    bench = Workbench(SCENES["klein"])
    bench.editor.toggle([0, 0, 0])
    page = build(bench.directive((0, 0, 3, 9), options))["index.html"].decode()
    settings = json.loads(re.search(r"data-settings='(.*?)'", page)[1])
    assert shown(Workbench(settings["fields"])) == shown(bench)
    assert sign in json.dumps(settings)

"""A build or a command has names of its own, and leaves none behind."""

import json
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

import pytest
from markupsafe import Markup

from support.sources import write_sources
from tilelife.resolver import DEFAULT
from tilesite import pipeline
from tilesite.mistakes import BuildError

PAGE = """# Walls

Slots: {{ slots tiling=mine }}. Alive: {{ population pattern=dot generation=1 }}.

:::figure board
tiling: mine
rle: 3o!

A wall.
:::
"""


def files(slots, fate):
    """The same names for other things: so many oblongs to a cell, and a dot's next state."""
    polygons = [[[x, 0], [x + 1, 0], [x + 1, 2], [x, 2]] for x in range(slots)]
    table = "n_states:2\nneighborhood:vonNeumann\nsymmetries:none"
    return {
        "index.md": PAGE,
        "tilings/mine.json": json.dumps({"basis": [[slots, 0], [0, 2]], "polygons": polygons}),
        "rules/Mine.rule": f"@RULE Mine\n@TABLE\n{table}\n1,0,0,0,0,{fate}\n",
        "patterns/dot.rle": "x = 1, y = 1, rule = Mine\no!",
    }


def prose(site):
    return Markup(site["index.html"].decode()).striptags()


def held_by_default():
    return deepcopy(vars(DEFAULT))


def test_two_builds_at_once_share_no_names(sources, build, monkeypatch):
    compose, both_have_read = pipeline._compose, Barrier(2, timeout=60)

    def in_step(*arguments):
        both_have_read.wait()
        return compose(*arguments)

    before, folders = held_by_default(), [sources(files(1, 0)), sources(files(2, 1))]
    with monkeypatch.context() as patched, ThreadPoolExecutor(2) as threads:
        patched.setattr(pipeline, "_compose", in_step)
        first, second = threads.map(lambda it: pipeline.build_site(it, draft=True), folders)
    assert "Slots: 1. Alive: 0." in prose(first)
    assert "Slots: 2. Alive: 1." in prose(second)
    assert held_by_default() == before
    with pytest.raises(BuildError, match="unknown tiling 'mine'"):
        build(PAGE)


def test_a_command_leaves_nothing_in_the_default(cli, tmp_path):
    folder, before = write_sources(tmp_path, files(2, 1)), held_by_default()
    for words in (
        ["--soup", 0.4, "--soup-size", "4x4", "--tiling", folder / "tilings/mine.json"],
        [folder / "patterns/dot.rle", "--rule", folder / "rules/Mine.rule"],
        [folder / "patterns/dot.rle", "--rule-folder", folder / "rules"],
    ):
        ran = cli("run", *words, "-n", 1, "--out", "-")
        assert not ran.code, ran.err
    assert held_by_default() == before

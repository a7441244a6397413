import io
import json
import sys

import pytest
from PIL import Image, ImageColor

from tilelife import read_pattern, tiling
from tilelife.drawing.palette import colour

GLIDER = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """`tilelife run` in an empty folder, on a file with this text."""
    monkeypatch.chdir(tmp_path)

    def run(text, *options):
        (tmp_path / "in.txt").write_text(text)
        return cli("run", "in.txt", *options)

    return run


def test_json_has_the_promised_keys(run):
    result = run(GLIDER, "--generations", 4, "--json")
    moved = [[1, -3, 0, 1], [2, -3, 0, 1], [2, -1, 0, 1], [3, -3, 0, 1], [3, -2, 0, 1]]
    promised = {"tiling": "4.4.4.4", "rule": "B3/S23", "generation": 4, "population": 5}
    assert json.loads(result.out).items() >= (promised | {"cells": moved}).items()
    assert (result.code, result.err) == (0, "")


@pytest.mark.parametrize("engine", ["auto", "wasm", "bigint"])
def test_a_name_from_the_library_runs(cli, engine):
    result = cli("run", "r-pentomino", "-n", 1103, "--engine", engine)
    assert result.out == "B3/S23 on 4.4.4.4: generation 1103, population 116\n"


def test_it_pipes(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GLIDER.encode())))
    result = cli("run", "-", "-n", 4, "-o", "-", "--identify")
    assert result.out == "#CXRLE Pos=1,1 Gen=4\n" + GLIDER
    assert "c/4 diagonal" in result.err


def test_options_override_the_file(run):
    options = "--tiling kagome --rule 23/36 --surface Klein --size 6x4 --reading normalised"
    result = json.loads(run(GLIDER, *options.split(), "--neighbours", "edge", "--json").out)
    keys = "tiling", "rule", "surface", "size", "reading", "neighbours"
    assert [result[key] for key in keys] == [
        *("3.6.3.6", "B36/S23", "klein", [6, 4], "normalized", "edge")
    ]


def test_two_runs_through_a_file_are_one_run(run, cli):
    options = "--tiling", "3.4.6.4", "--rule", "B2/S23/C3", "--surface", "mobius", "--size", "6"
    run(GLIDER, "-n", 3, "-o", "half.rle", *options)
    whole = json.loads(run(GLIDER, "-n", 7, "--json", *options).out)
    assert json.loads(cli("run", "half.rle", "-n", 4, "--json").out) == whole
    assert whole["population"]


def test_a_patch_is_a_board(run):
    result = run("o!", "--tiling", "{7,3}", "--level", 3, "--rule", "B1/S", "-n", 1, "--json")
    assert json.loads(result.out)["cells"] == [[tile, 1] for tile in range(1, 8)]


def test_an_edge_list_is_a_board(run, cli, tmp_path):
    (tmp_path / "ring.csv").write_text("source,target\na,b\nb,c d\nc d,e\ne,a\n")
    options = "--graph", "ring.csv", "--rule", "B1/S", "--json"
    assert json.loads(run("b\n", "-n", 1, "-o", "next.txt", *options).out)["cells"] == [
        ["a", 1],
        ["c d", 1],
    ]
    assert json.loads(cli("run", "next.txt", *options).out)["population"] == 2


def test_your_own_tiling_is_a_board(run, tmp_path):
    own = {key: tiling("square").to_json()[key] for key in ("basis", "polygons")}
    (tmp_path / "mine.json").write_text(json.dumps(own))
    result = json.loads(run(GLIDER, "--tiling", "mine.json", "-n", 8, "--json").out)
    assert (result["tiling"], result["population"]) == ("mine", 5)


def live_pixels(image):
    counts = {rgb: count for count, rgb in image.convert("RGB").getcolors(2**16)}
    return counts.get(ImageColor.getrgb(colour("live")), 0)


def test_every_kind_of_file_is_written(run, tmp_path):
    outputs = [option for kind in ("rle", "png", "svg", "GIF") for option in ("-o", f"a.{kind}")]
    assert run(GLIDER, "-n", 9, "--every", 2, "--pixels", 120, "--fps", 5, *outputs).code == 0
    assert read_pattern((tmp_path / "a.rle").read_bytes()).generation == 9
    assert (tmp_path / "a.svg").read_text().startswith("<svg")
    with Image.open("a.png") as png:
        assert live_pixels(png) > 0
    with Image.open("a.GIF") as gif:
        assert (gif.n_frames, max(gif.size), gif.info["duration"]) == (6, 120, 200)
        areas = [gif.seek(frame) or live_pixels(gif) for frame in range(6)]
    # The glider is whole in every frame.
    assert min(areas) > 0.8 * max(areas) > 0


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("bo$2bz!", "", "in.txt: Line 1, column 6: unexpected 'z'"),
        ("999999999999o!", "", "limit is 2,000,000"),
        (GLIDER, "--rule B2?/S12", "tilelife: Rule 'B2?/S12', character 3"),
        (GLIDER, "--tiling cario", "tilelife: unknown tiling 'cario'"),
        (GLIDER, "--surface torus", "needs a size"),
        (GLIDER, "--size 9x9", "need a surface"),
        (GLIDER, "--surface torus --size 2x2", "does not fit"),
        (GLIDER, "--seam 1,0", "seam"),
        (GLIDER, "--level 3", "--level is the size of a patch"),
        (GLIDER, "--engine fast", "unknown engine"),
        (GLIDER, "--generations -1", "whole number from 0"),
        (GLIDER, "-o a.jpg", "must end in .rle or "),
        (GLIDER, "-o nowhere/a.rle", "no folder called nowhere"),
        (GLIDER, "-o - --json", "would both print"),
        (GLIDER, "-o a.gif -n 9000 --every 1", "GIF's limit"),
        (GLIDER, "-o a.gif -n 99999999999999 --every 1", "GIF's limit"),
        ("o9999b9999$o!", "-o a.rle -o a.svg", "SVG's limit"),
        (GLIDER, "--graph missing.csv", "missing.csv: No such file"),
        (GLIDER, "--graph in.txt --tiling hat", "cannot go with --tiling"),
        (GLIDER, "--graph in.txt -o a.png", "no shapes to draw"),
        ("x=1,y=1,rule=Life@hat,level=1\no!", "--level 2", "level 1"),
        ("99o!", "--tiling hat --level 1", "no tile 25"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_mistake_exits_with_2_and_writes_nothing(run, tmp_path, text, options, message):
    result = run(text, *options.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err
    assert [path.name for path in tmp_path.iterdir()] == ["in.txt"]

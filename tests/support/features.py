"""A tour of what pages ask of Python. It needs only tilelife, so it runs in Pyodide too."""

import gzip
import importlib
import json
import traceback

import tilelife
from tilelife.live import library, rule_editor
from tilelife.live.files import svg
from tilelife.live.session import Session
from tilelife.live.workbench.packing import pack

GLIDER = "#N Écrevisse\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
ENCODINGS = [f"utf-{end}" for end in ("8", "8-sig", "16", "16-be", "16-le", "32", "32-be", "32-le")]
PATTERNS = [
    *(GLIDER.encode(encoding) for encoding in ENCODINGS),
    GLIDER.encode("latin-1"),
    gzip.compress(GLIDER.encode()),
    *(".O.\n..O\nOOO", "#Life 1.05\n#P 0 0\n***", "#Life 1.06\n0 0", "xq4_153"),
    "[M2]\n.*$..*$***$\n4 1 0 0 0",
]
SURFACES = ("plane", "cylinder", "mobius", "torus", "klein")
PATCHES = ("penrose-rhomb", "penrose-kite-dart", "robinson", "hat", "spectre", "{7,3}")
SCENES = [
    *(
        {"tiling": "3.4.6.4", "surface": name, "size": "8x8", "soup-size": "8x8"}
        for name in SURFACES
    ),
    *({"tiling": name, "level": "2"} for name in PATCHES),
    {"surface": "torus", "size": "256x256"},
    {"surface": "torus", "size": "16x16", "rule": "345/2/4"},
    {"surface": "torus", "size": "16x16", "rule": "LifeHistory"},
    {"surface": "torus", "size": "16x16", "rule": "JvN29"},
    {"surface": "torus", "size": "16x16", "rule": "R2,C2,S6-9,B7-8"},
]
MISTAKES = [{"tiling": "cario"}, {"rule": "Lief"}, {"rle": "\N{SNOWMAN}"}, {"size": "1" * 5000}]


def play(fields):
    session = Session({"soup": "0.4", **fields})
    session.advance(3)
    board = session.board
    picture = svg(board, (-9, -9, 9, 9), 200, "shape", False)
    # These are for what they import: their floats may differ in the last place.
    json.dumps([session.show(-1, None, "state"), rule_editor.describe(board), picture], default=len)
    return board.population, session.fragment()


def refusal(fields):
    try:
        Session(fields)
    except tilelife.TileLifeError as error:
        assert "features.py" in traceback.format_exc()
        return str(error)


def tour(modules):
    """JSON that is the same wherever it is computed."""
    for name in modules:
        importlib.import_module(name)
    glider = Session({"rle": GLIDER}).board
    own = tilelife.tiling("cairo").to_json()
    drawn = json.dumps({"basis": own["basis"], "polygons": own["polygons"]})
    json.dumps([library.shelves(glider), pack(b"text")])
    return json.dumps(
        [
            [tilelife.write_rle(tilelife.read_pattern(data)) for data in PATTERNS],
            list(map(play, SCENES)),
            list(map(refusal, MISTAKES)),
            tilelife.identify(glider, 10).details,
            tilelife.Tiling.from_json(drawn).corner,
            # CPython hands the division of very large integers to a module of the library.
            (1 << 200_000) // (1 << 100_000) == 1 << 100_000,
        ]
    )

"""Boards for the workbench's tests, and ways to compare them."""

import json

from tilelife.live.cells.console import Console
from tilelife.live.cells.loan import Loan
from tilelife.live.workbench.workbench import Workbench
from tilelife.resolver import Resolver

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
R_PENTOMINO = "b2o$2o$bo!"
BRICKS = '{"basis": [[2, 0], [1, 1]], "polygons": [[[0, 0], [2, 0], [2, 1], [0, 1]]]}'

SCENES = {
    "plane": {"tiling": "3.4.6.4", "rule": "B34/S234", "soup": "0.4", "soup-size": "4x4"},
    "klein": {"tiling": "6.6.6", "rule": "B2/S34", "surface": "klein", "size": "6x6", "soup": ".4"},
    "fading": {"rule": "B2/S345/C4", "surface": "torus", "size": "12x9", "soup": "0.3"},
    "patch": {"tiling": "penrose-rhomb", "level": "4", "soup": "0.4"},
    "disc": {"tiling": "{7,3}", "level": "3", "rule": "B2/S34", "soup": "0.3"},
}


def shown(bench):
    """Everything about the board that a reader can see."""
    return bench.history.setup.fields, bench.board.generation, bench.board.cells()


def through_link(bench):
    """The bench that opens the link to this one, as the page writes it."""
    link = bench.link()
    now = {"now": link["shortcut"]} if link["shortcut"] else {}
    return Workbench(link["fields"] | now | {"generation": str(bench.board.generation)})


def news(bench):
    """What the page is told with its next frame."""
    answer = bench.show(-1, None, "state")
    return " ".join(answer["news"] + answer["status"]["remarks"])


def enter(bench, source, console=None, meanwhile=lambda: None):
    """Run code as the console does, with only JSON between its worker and the explorer's."""
    loan = Loan(bench.history)
    lent = json.loads(json.dumps(loan.board()))
    answer = json.loads(json.dumps((console or Console(Resolver())).enter(source, lent)))
    meanwhile()
    if answer["board"]:
        loan.settle(answer["board"], answer["another"])
    return "".join(output["text"] for output in answer["outputs"])

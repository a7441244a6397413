"""The Python that runs cells."""

import random

import pytest

from tilelife import Board, TileLifeError
from tilelife.live.cells.notebook import Notebook
from tilelife.live.cells.outputs import MAX_BOARDS, MAX_CHARACTERS
from tilelife.scene import Scene

BLINKER = (
    "import tilelife\nb = tilelife.Board('square')\nb.set_cells((i, 0, 0) for i in range(3))\n"
)


@pytest.fixture
def notebook():
    state = random.getstate()
    yield Notebook()
    random.setstate(state)


def said(outputs):
    return [(it["kind"], it.get("text")) for it in outputs]


def test_cells_share_names_and_show_their_last_value(notebook):
    assert notebook.run("from dataclasses import dataclass\n@dataclass\nclass P: x: 'int'") == []
    outputs = notebook.run("print(1, 2)\nprint(3)\n4\nP(5)", "2")
    assert said(outputs) == [("printed", "1 2\n3\n"), ("value", "P(x=5)")]
    assert notebook.run("P(5);") == notebook.run("None") == notebook.run("") == []


def test_a_traceback_has_only_the_readers_lines(notebook):
    notebook.run(BLINKER + "def back():\n    b.step(-1)", "1")
    printed, error = notebook.run("print('a')\nback()", "2")
    assert (printed["text"], error["line"]) == ("a\n", 2)
    assert error["text"].split("\n") == [
        *("Cell 2, line 2", "    back()", "Cell 1, line 5, in back", "    b.step(-1)"),
        "TileLifeError: a board cannot step backwards, by -1 generations",
    ]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import no_such_package.plots", "no_such_package is not here"),
        ("input('?')", "cannot ask for input"),
        ("%pip install numpy", "Jupyter's"),
        ("def f(): g()\ndef g(): f()\nf()", "RecursionError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("class A:\n    def __repr__(self): raise KeyError(1)\nA()", "KeyError"),
        ("a = '\0'", "null bytes"),
    ],
)
def test_errors_are_short_and_plain(notebook, source, words):
    (error,) = notebook.run(source)
    assert words in error["text"] and error["text"].count("\n") < 9


def test_output_is_cut_and_the_cell_carries_on(notebook):
    printed, cut = notebook.run("for n in range(30_000): print(n)")
    assert (len(printed["text"]), cut["kind"]) == (MAX_CHARACTERS, "cut")
    assert notebook.names["n"] == 29_999
    outputs = notebook.run(BLINKER + "for _ in range(50): display(b)")
    assert [it["kind"] for it in outputs] == ["board"] * MAX_BOARDS + ["cut"]


def test_a_board_is_shown_as_it_was(notebook):
    first, second = notebook.run(BLINKER + "display(b)\nb.step()\nb")
    assert Scene.from_fields(first["fields"]).cells.keys() == {(i, 0, 0) for i in range(3)}
    assert Scene.from_fields(second["fields"]).cells == notebook.names["b"].cells()
    assert notebook.shown[first["number"]].board.generation == 0


@pytest.mark.parametrize(
    ("step", "tiles"),
    [
        ("board.step()", {(1, j, 0) for j in (-1, 0, 1)}),
        ("board.set_cells({(board.generation, 0, 0): 0})", set()),
        ("{(i, j + 1, s) for i, j, s in board.cells()}", {(i, 3, 0) for i in range(3)}),
    ],
)
def test_a_readers_function_steps_a_shown_board(notebook, step, tiles):
    (output,) = notebook.run(BLINKER + f"b.animate(step=lambda board: {step})")
    shown = notebook.shown[output["number"]]
    shown.advance(shown.board, 3)
    assert (shown.board.cells().keys(), shown.board.generation) == (tiles, 3)
    assert notebook.names["b"].generation == 0


def test_outside_a_cell_it_steps_a_gif_once_for_each_generation():
    board, seen = Board("square"), []
    board.set_cells((i, 0, 0) for i in range(3))

    def step(board):
        seen.append(board.generation)
        board.step()

    assert board.animate(4, pixels=32, step=step).gif == board.animate(4, pixels=32).gif
    assert seen == [0, 1, 2, 3]
    with pytest.raises(TileLifeError, match="returns the live tiles"):
        board.animate(4, step=lambda board: 5)


def test_a_playing_board_leaves_later_cells_their_random_numbers(notebook):
    source = "import random\nseen = []\nb.animate(step=lambda _: seen.append(random.random()))"
    (output,) = notebook.run(BLINKER + source)
    shown = notebook.shown[output["number"]]
    for _ in range(2):
        shown.advance(shown.board, 2)
    assert len(set(notebook.names["seen"])) == 4
    assert said(notebook.run("random.random()")) == [("value", str(random.Random(0).random()))]

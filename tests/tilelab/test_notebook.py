"""Pictures as IPython asks for them, and the manual's notebook."""

import ast
import re
from base64 import b64decode
from io import BytesIO

import networkx as nx
import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image, ImageColor

from support.sources import CHECKOUT
from tilelife import Board, Pattern, TileLifeError, patch, read_pattern, tiling
from tilelife.drawing.palette import colour

GLIDER = read_pattern("bo$2bo$3o!")


def shown(thing):
    return DisplayFormatter().format(thing)[0]


def opened(data):
    return Image.open(BytesIO(b64decode(data) if isinstance(data, str) else data))


def animation(thing):
    return opened(re.search(r'base64,(.*?)"', shown(thing)["text/html"])[1])


def pixels_of(image, name):
    counts = {rgb: count for count, rgb in image.convert("RGB").getcolors(2**20)}
    return counts.get(ImageColor.getrgb(colour(name)), 0)


def soup(*setting):
    board = Board(*setting)
    board.fill_soup(0.5)
    return board


@pytest.mark.parametrize(
    ("make", "colours"),
    [
        (lambda: GLIDER, ["live", "dead"]),
        (lambda: Board("cairo"), ["dead"]),
        (lambda: tiling("3.4.6.4"), ["shape-3", "shape-4", "shape-6"]),
        (lambda: patch("hat", 2), ["shape-3", "shape-4"]),
        (lambda: patch("penrose", "endless"), ["shape-3", "shape-4"]),
        (lambda: soup("square", "Life", "klein", 9), ["live", "dead"]),
        (lambda: soup(patch("{7,3}", 3)), ["live", "dead"]),
        (lambda: soup(nx.karate_club_graph()), ["live", "dead"]),
        (lambda: soup(nx.random_geometric_graph(600, 0.05, seed=1)), ["live", "dead"]),
        (lambda: soup(nx.empty_graph(1)), ["paper"]),
    ],
)
def test_it_shows_as_a_picture(make, colours):
    image = opened(shown(make())["image/png"])
    assert min(pixels_of(image, name) for name in colours) > 200


def test_what_cannot_be_drawn_shows_as_text():
    assert shown(Pattern({}, tiling="not-loaded")).keys() == {"text/plain"}


def test_a_run_shows_as_an_animation_and_leaves_the_board(tmp_path):
    board = GLIDER.board()
    run = board.animate(8, every=2, fps=5, pixels=120)
    gif = animation(run)
    assert (gif.n_frames, gif.info["duration"], board.generation) == (5, 200, 0)
    run.save(tmp_path / "run.gif")
    assert (tmp_path / "run.gif").read_bytes() == run.gif
    assert animation(soup(nx.cycle_graph(30), "B1/S").animate(3)).n_frames == 4


@pytest.mark.parametrize(
    "options",
    [{"generations": -1}, {"generations": 2.5}, {"every": 0}, {"fps": 0}, {"colour": "red"}],
)
def test_a_bad_animation_is_refused(options):
    with pytest.raises(TileLifeError, match=next(iter(options))):
        GLIDER.board().animate(**options)


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
def test_the_manuals_notebook_plots_what_it_says(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    cells = re.findall(r"(?s)```python\n(.*?)```", (CHECKOUT / "docs/notebook.md").read_text())
    names, outputs = {}, []
    for cell in cells:
        *statements, last = ast.parse(cell).body
        is_shown = isinstance(last, ast.Expr)
        exec(ast.unparse(ast.Module(statements + [last] * (not is_shown), [])), names)
        if is_shown and (value := eval(ast.unparse(last), names)):
            outputs += shown(value).keys() - {"text/plain"}
    assert outputs == ["image/png", "text/html", "image/png"]
    curves = {line.get_label(): line.get_ydata() for line in names["axes"].lines}
    assert len(curves) == 4
    # From soups of 20% to 50%. Life's ash is known to have a density of 2.87%.
    assert curves["squares"][2:7].mean() == pytest.approx(0.0287, abs=0.004)
    assert curves["Penrose rhombs"][2:7].mean() == pytest.approx(0.01, abs=0.003)
    assert max(curves["random graph"]) == pytest.approx(0.37, abs=0.02)
    assert max(curves["random graph"][0], curves["random graph"][-1]) < 0.01

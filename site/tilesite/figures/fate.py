"""One square among its eight neighbours, beside a table of the rule that marks its fate."""

from itertools import groupby

from tilelife.drawing.svg import Picture
from tilelife.live.neighbourhood import neighbourhood
from tilelife.tilings import tiling
from tilesite.computing.boards import stage_board
from tilesite.computing.context import Figure
from tilesite.toolchain.language import phrase

OPTIONS = "rule", "alive"
MIDDLE = (0, 0, 0)
DEGREE = 8


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    alive = options.words("alive", "1 5 6 8")
    if not set(alive) <= set("123456789"):
        raise options.error("alive", "alive takes numbers from 1 to 9, as 1 5 6 8.")
    cells = "".join("o" if number in alive else "b" for number in "123456789")
    square = tiling("square")
    scene = {
        "rle": f"#CXRLE Pos=-1,-1\nx=3,y=3\n{cells[:3]}${cells[3:6]}${cells[6:]}!",
        "controls": "tap",
        "aspect": "1",
        "span": "3",
        "centre": "{} {}".format(*square.centre(MIDDLE)),
    }

    def ring(picture: Picture, _: object) -> None:
        picture.polygons([square.polygon(MIDDLE)], None, "focus", line=4)

    staged = stage_board(figure, options.with_values(scene), decorate=ring, poster_width=240)
    board = staged.board
    rule = board.rule.counting
    if not rule or rule.states > 2 or rule.per_shape or len(board.neighbours_of(MIDDLE)) != DEGREE:
        raise options.error("rule", "This figure needs a two-state rule on eight neighbours.")
    staged.settings["focus"] = MIDDLE
    outcomes = groupby(range(DEGREE + 1), lambda n: (n in rule.birth, n in rule.survival))
    rows = []
    for (born, survives), run in outcomes:
        counts = list(run)
        rows.append({"counts": counts, "title": _title(counts), "born": born, "survives": survives})
    return {"staged": staged, "rows": rows, "now": neighbourhood(board, MIDDLE)}


def _title(counts: list[int]) -> str:
    first, last = counts[0], counts[-1]
    if first == last:
        return str(first)
    if first + 1 == last:
        return phrase("{first} or {last}", first=first, last=last)
    if last == DEGREE:
        return phrase("{first} or more", first=first)
    return phrase("{first} to {last}", first=first, last=last)

"""Square boards against Golly's bounded grids."""

import re
import subprocess
from random import Random

import pytest

from support.browsers import find_program
from tilelife.board import Board


def golly(folder, grid, live, width, height, generations):
    """Golly's live cells, as (column, row) from the top left, moved to touch both edges."""
    rows = ("".join("bo"[(x, y) in live] for x in range(width)) for y in range(height))
    start, end = folder / "start.rle", folder / "end.rle"
    start.write_text(
        f"#CXRLE Pos={-(width // 2)},{-(height // 2)}\n"
        f"x = {width}, y = {height}, rule = B3/S23:{grid}\n{'$'.join(rows)}!\n"
    )
    bgolly = find_program("BGOLLY", ["bgolly"], "Debian's golly package has it")
    command = [bgolly, "-q", "-q", "-m", str(generations), "-o", end, start]
    subprocess.run(command, check=True, capture_output=True)
    body = "".join(line for line in end.read_text().splitlines() if line[0] not in "#x")
    text = re.sub(r"(\d+)(.)", lambda run: run[2] * int(run[1]), body)
    return trimmed(
        {(x, y) for y, row in enumerate(text.split("$")) for x, c in enumerate(row) if c == "o"}
    )


def trimmed(cells):
    left, top = (min(axis) for axis in zip(*cells, strict=True))
    return {(x - left, y - top) for x, y in cells}


@pytest.mark.parametrize(("width", "height"), [(12, 8), (11, 9), (10, 13), (7, 16)])
@pytest.mark.parametrize(
    ("grid", "surface", "seam"),
    [
        ("T{w},{h}", "torus", None),
        ("T{w},0", "cylinder", None),
        ("T0,{h}", "cylinder", "0,1"),
        ("K{w},{h}*", "klein", None),
        ("K{w}*,{h}", "klein", "0,1"),
    ],
)
def test_square_boards_agree_with_bgolly(tmp_path, grid, surface, seam, width, height):
    random = Random(width)
    live = {(x, y) for x in range(width) for y in range(height) if random.random() < 0.35}
    size = (height, width) if seam else (width, height)
    board = Board("square", "B3/S23", surface, size, seam=seam)
    board.set_cells([(x, height - 1 - y, 0) for x, y in live])
    board.step(15)
    expected = golly(tmp_path, grid.format(w=width, h=height), live, width, height, 15)
    assert trimmed({(i, -j) for i, j, _ in board.cells()}) == expected

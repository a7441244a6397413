"""The `:::figure` block that shows what the explorer shows."""

from tilelife.board import Board
from tilelife.drawing.rects import middle_of
from tilelife.live.workbench.run import Run
from tilelife.patterns import write_rle
from tilelife.scene import Fields
from tilelife.tilings.geometry import Rect

MAX_REPLAYED = 10_000
"""A soup that has run longer is written out, so that the author's build need not run it."""

_UNSAID = {"kind": "board", "neighbours": "corner", "reading": "absolute", "colour": "state"}


def directive(board: Board, run: Run, view: Rect, options: Fields) -> str:
    """`options` are the page's own: the figure's kind, and how it looks and plays."""
    kind = options.get("kind", "board")
    fields = {"kind": kind} | run.origin.setup.fields | options
    width, height = view[2] - view[0], view[3] - view[1]
    if kind != "solid":
        fields["centre"] = ", ".join(f"{round(part, 2):.12g}" for part in middle_of(view))
        fields["span"] = f"{width:.4g}"
    # The shapes that every kind of figure allows.
    fields["aspect"] = f"{min(4, max(0.5, width / height)):.3g}"
    if run.origin.soup and board.generation <= MAX_REPLAYED:
        fields |= run.origin.soup
        if board.generation:
            fields["generation"] = str(board.generation)
    else:
        if board.size:
            fields["place"] = "exact"
        fields["rle"] = write_rle(board).strip()
    lines = [
        f"{key}: {text}".replace("\n", "\n  ")
        for key, text in fields.items()
        if text != _UNSAID.get(key)
    ]
    return "\n".join([":::figure", *lines, "", "Write the caption here.", ":::", ""])

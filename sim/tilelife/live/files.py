"""Files into and out of the explorer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from tilelife.analysis.short_names import Wish, is_short_name
from tilelife.board import Board
from tilelife.drawing.svg import Picture
from tilelife.drawing.views import view_of
from tilelife.live import offered
from tilelife.live.ships import spelled_out
from tilelife.patterns import Pattern, write_macrocell, write_rle
from tilelife.patterns.reading import glance
from tilelife.patterns.sheet import MAX_BYTES
from tilelife.resolver import DEFAULT, Resolver
from tilelife.scene import Fields
from tilelife.tilings.geometry import Rect
from tilelife.user_input import decoded


class Opened(TypedDict):
    fields: Fields
    name: str | None
    comments: list[str]


@offered
def most_bytes() -> int:
    """How much of a file is worth fetching: enough to show that it is past the limit."""
    return MAX_BYTES + 1


@offered
def opened(data: bytes, rule: str, resolver: Resolver = DEFAULT) -> Opened:
    """A file as the fields of a link, and its caption. Its cells are not expanded yet."""
    if is_short_name(name := decoded(data[:100], errors="replace")):
        data = spelled_out(name, Wish(rule=rule.strip(), overrules=True), resolver).encode()
    text, sheet = glance(data)
    fields = {"rle": text} | ({"rule": rule} if rule.strip() else {})
    return {"fields": fields, "name": sheet.name, "comments": sheet.comments}


@offered
def pattern(board: Board, name: str, comments: Sequence[str]) -> str:
    named = replace(Pattern.from_board(board), name=name or None, comments=tuple(comments))
    return write_rle(named)


@offered
def macrocell(board: Board, name: str, comments: Sequence[str]) -> str:
    return write_macrocell(board, name or None, tuple(comments))


@offered
def svg(
    board: Board,
    rect: Rect,
    width: float,
    colour: str,
    dark: bool,
    pose: Sequence[float] = (),
    anchor: str = "",
) -> str:
    return view_of(board).export(Picture(rect, width, dark), colour, pose, anchor).svg()

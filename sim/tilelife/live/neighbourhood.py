"""What a page shows when the reader points at a tile."""

from typing import TypedDict

from tilelife.board import Board
from tilelife.live import offered
from tilelife.messages import Message, Wording, wording_of
from tilelife.spaces.space import TileName
from tilelife.tilings.shapes import shape_name


class Neighbour(TypedDict):
    """`label` is what is written on it: its place in the count, or its offset."""

    tile: TileName
    label: str
    by_corner: bool


class Neighbourhood(TypedDict):
    tile: TileName
    neighbours: list[Neighbour]
    state: int
    count: int
    summary: Wording


class Inspection(Neighbourhood):
    """With the tile's next state, and that in words."""

    next: int
    text: str


@offered
def neighbourhood(board: Board, tile: TileName, offsets: bool = False) -> Neighbourhood:
    """A tile as drawn, and its neighbours clockwise from the top, numbered or with offsets."""
    space = board.space
    others = space.ring(tile, board.neighbours, board.rule.reach)[::-1]
    by_edge = others if space.patch and not board.rule.needs_rings else space.ring(tile, "edge")
    labels = [str(number + 1) for number in range(len(others))]
    name = shape_name(space.cover.polygon(tile))
    summary = Message("This {shape} has {count} neighbours.", name, len(others))
    if offsets and (lattice := space.lattice):
        (i, j, slot), *around = lattice.own(dict.fromkeys([tile, *others], 0))
        labels = [f"{a - i}, {b - j}, {to}".replace("-", "−") for a, b, to in around]
        cell = (str(n).replace("-", "−") for n in (i, j))
        summary = Message("This {shape} is slot {slot} of cell ({i!s}, {j!s}).", name, slot, *cell)
    elif corners := sum(other not in by_edge for other in others):
        template = "This {shape} has {count} neighbours: {edges} by edge, {corners} by corner."
        summary = Message(template, name, len(others), len(others) - corners, corners)
    return {
        "tile": tile,
        "neighbours": [
            {"tile": other, "label": label, "by_corner": other not in by_edge}
            for other, label in zip(others, labels, strict=True)
        ],
        "state": board.state(space.project(tile)),
        "count": sum(board.state(space.project(other)) == 1 for other in others),
        "summary": wording_of(summary),
    }


@offered
def inspect(board: Board, tile: TileName) -> Inspection:
    space, seen = board.space, neighbourhood(board, tile)
    here = space.project(tile)
    transition = board.automaton.seen_at(board.generation).transition_of(here)
    around = list(map(board.state, board.neighbours_of(here)))
    shape = shape_name(space.cover.polygon(tile)) if space.lattice else "tile"
    return {
        **seen,
        "next": transition.next_state(seen["state"], around),
        "text": transition.explain(shape, seen["state"], around),
    }

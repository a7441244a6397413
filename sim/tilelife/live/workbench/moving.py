"""Takes a run to another surface or tiling, with as much of its drawing as can go."""

from dataclasses import replace
from math import prod
from typing import NamedTuple

from tilelife.board import Board
from tilelife.drawing.rects import bounds_of, middle_of
from tilelife.drawing.views import view_of
from tilelife.errors import LimitError
from tilelife.live.workbench.news import UNDO, live_tiles
from tilelife.live.workbench.run import Moment
from tilelife.live.workbench.setup import Setup, comfortable_size
from tilelife.patterns.sheet import MAX_CELLS
from tilelife.scene import DEFAULT_DENSITY, Fields, Scene
from tilelife.sizes import MAX_SIDE, format_size
from tilelife.spaces.space import Cells
from tilelife.spaces.surfaces.carrying import room_for
from tilelife.spaces.surfaces.gluing import Surface

MAX_TRACED = 20_000
"""A larger pattern is not traced onto another tiling, and a soup takes its place."""
MAX_GROWN = 4_000_000
"""A board does not grow past this many tiles to hold a drawing, unless it is asked to."""


class Moved(NamedTuple):
    """A board and the start of its run under another setup, and what became of their tiles."""

    board: Board
    start: Moment
    news: list[str]


def moved(now: Board, start: Moment, setup: Setup, *, may_grow: bool = False) -> Moved:
    """With `may_grow`, the setup's size and seam give way to the drawing."""
    if not _loses_marks(now, setup):
        return _moved(now, start, setup, may_grow)
    plain = _unmarked(now)
    soup = start.soup if now.rule.soup_states == 1 else {}
    start = Moment.of(_unmarked(start.board()), soup)
    board, start, news = _moved(plain, start, setup, may_grow)
    if marks := now.population - plain.population:
        cleared = f"{marks:,} mark{'s' * (marks != 1)}"
        news = [f"This rule keeps no history, which clears {cleared} on dead tiles.", *news, UNDO]
    return Moved(board, start, news)


def _loses_marks(now: Board, setup: Setup) -> bool:
    """A table with more states gives them meanings of its own, so they are left as they are."""
    old, new = now.rule, setup.rule
    is_plain = new.unmarked is new and not (new.table and new.states > 2)
    return is_plain and old.unmarked is not old and now.population <= MAX_CELLS


def _unmarked(board: Board) -> Board:
    plain = board.copy()
    _lay({tile: 1 for tile, state in board.cells().items() if state & 1}, board.generation, plain)
    return plain


def _moved(now: Board, start: Moment, setup: Setup, may_grow: bool) -> Moved:
    board = setup.board()
    if board.tiling == now.tiling and _same_place(board, now):
        board.restore(now.snapshot())
        news = _loss(now, board, "This rule has fewer states, which clears {}.")
        return Moved(board, _under(start, Setup.of(board)), news)
    is_fresh_soup = start.soup and now.generation == start.generation
    has_levels = None not in (now.space.level, board.space.level)
    is_relevelled = has_levels and now.tiling.id == board.tiling.id and not is_fresh_soup
    if board.tiling != now.tiling and not is_relevelled:
        return _retiled(now, start, board)
    if now.population > MAX_CELLS:
        raise LimitError(
            f"At most {MAX_CELLS:,} live tiles can move to another surface. Clear the board first."
        )
    first = now if now.generation == start.generation else start.board()
    drawings = [source.cells() for source in dict.fromkeys([first, now])]
    if may_grow and board.size:
        board = _with_room(board, now.space.need_lattice(), drawings)
    drawings = now.space.carried(drawings, board.space)
    _lay(drawings[0], first.generation, board)
    carried = Moment.of(board)
    news = _loss(first, board, "This board has no place for {} of the run's start.")
    if first is not now:
        _lay(drawings[1], now.generation, board)
    return Moved(board, carried, _loss(now, board, "This board has no place for {}.") or news)


def poured(board: Board, soup: Fields) -> Moment:
    """Start a board afresh from a soup. On an open surface it gets a size, if it has none."""
    if not board.space.is_closed:
        soup = {"soup-size": comfortable_size(board.tiling)} | soup
    Scene.from_fields(Setup.of(board).fields | soup, board.resolver).pour(board)
    return Moment.of(board, soup)


def _under(start: Moment, setup: Setup) -> Moment:
    """The same tiles under another rule, which may lack some states, or pour another soup."""
    old, new = start.setup.rule, setup.rule
    start = replace(
        start, setup=setup, soup=start.soup if old.soup_states == new.soup_states else {}
    )
    # A snapshot would bring back the states that were cleared, under the next rule that has them.
    return Moment.of(start.board(), start.soup) if new.states < old.states else start


def _same_place(one: Board, other: Board) -> bool:
    first, second = (Setup.of(board).fields for board in (one, other))
    return all(first.get(key) == second.get(key) for key in ("surface", "size", "seam"))


def _loss(old: Board, new: Board, sentence: str) -> list[str]:
    lost = old.population - new.population
    return [sentence.format(live_tiles(lost)), UNDO] if lost else []


def _with_room(board: Board, old: Surface, drawings: list[Cells]) -> Board:
    """The board, or the smallest like it that holds the drawings, on its seam or on theirs."""
    setup, options = Setup.of(board), [board]
    if old.seam and "seam" not in setup.fields:
        options.append(setup._replace(fields=setup.fields | {"seam": old.seam.name}).board())
    for option in options:
        size = room_for(map(old.own, drawings), old, new := option.space.need_lattice())
        if size == option.size:
            return option
    sides = [side for side in size if side]
    if max(sides) >= MAX_SIDE or prod(sides) * len(new.cover.sides) > MAX_GROWN:
        return board
    return setup._replace(fields=Setup.of(option).fields | {"size": format_size(size)}).board()


def _lay(cells: Cells, generation: int, board: Board) -> None:
    board.clear()
    board.set_cells({tile: state for tile, state in cells.items() if state < board.rule.states})
    board.generation = generation


def _retiled(now: Board, start: Moment, board: Board) -> Moved:
    """A soup is poured again. A drawing is traced: each tile goes to the one under its centre."""
    curved = now.space.is_curved or board.space.is_curved
    if start.soup or now.population > MAX_TRACED or (curved and now.population):
        soup = {"soup": str(DEFAULT_DENSITY)} | start.soup
        soup.pop("soup-size", None)
        news = ["The soup was poured again."]
        if not start.soup:
            news = ["The drawing cannot be traced onto this tiling, so here is a soup.", UNDO]
        return Moved(board, poured(board, soup), news)
    news = [f"Generation {now.generation:,} is the start of a new run."] if now.generation else []
    if cells := now.cells():
        centres = {now.tiling.centre(tile): state for tile, state in cells.items()}
        here = complex(*middle_of(bounds_of(centres)))
        there = complex(*middle_of(bounds_of(view_of(board).domain() or [(0, 0)])))
        scale = board.tiling.tile_size / now.tiling.tile_size
        traced: Cells = {}
        for centre, state in centres.items():
            point = there + (complex(*centre) - here) * scale
            tile = board.tile_at(point.real, point.imag)
            if tile is not None and state < board.rule.states:
                traced[tile] = state
        board.set_cells(traced)
        loss = _loss(now, board, "The drawing was traced onto this tiling, and lost {}.")
        news += loss or ["The drawing was traced onto this tiling."]
    return Moved(board, Moment.of(board), news)

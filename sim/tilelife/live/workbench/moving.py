"""Takes a run to another surface or tiling, with as much of its drawing as can go."""

from collections.abc import Callable
from dataclasses import replace
from math import prod
from typing import NamedTuple

from tilelife.board import Board
from tilelife.drawing.view import bounds_of, domain_of, middle_of
from tilelife.errors import LimitError
from tilelife.live.workbench.news import UNDO, live_tiles
from tilelife.live.workbench.run import Moment
from tilelife.live.workbench.setup import Setup, comfortable_size
from tilelife.patterns.sheet import MAX_CELLS
from tilelife.scene import DEFAULT_DENSITY, Fields, Scene
from tilelife.sizes import MAX_SIDE, format_size
from tilelife.spaces.space import Cells
from tilelife.spaces.surfaces.carrying import carry, room_for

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
    board = setup.board()
    if board.tiling == now.tiling and _same_place(board, now):
        board.restore(now.snapshot())
        news = _loss(now, board, "This rule has fewer states, which clears {}.")
        return Moved(board, _under(start, Setup.of(board)), news)
    old, new = (each.space.patch or each.space.endless for each in (now, board))
    is_fresh_soup = start.soup and now.generation == start.generation
    is_relevelled = old and new and old.id == new.id and not is_fresh_soup
    if board.tiling != now.tiling and not is_relevelled:
        return _retiled(now, start, board)
    if now.population > MAX_CELLS:
        raise LimitError(
            f"At most {MAX_CELLS:,} live tiles can move to another surface. Clear the board first."
        )
    first = now if now.generation == start.generation else start.board()
    if may_grow:
        board = _with_room(board, {first, now})
    carrier = _carrier(board, {first, now})
    _lay(first, board, carrier)
    carried = Moment.of(board)
    news = _loss(first, board, "This board has no place for {} of the run's start.")
    if first is not now:
        _lay(now, board, carrier)
    return Moved(board, carried, _loss(now, board, "This board has no place for {}.") or news)


def poured(board: Board, soup: Fields) -> Moment:
    """Start a board afresh from a soup. On an open surface it gets a size, if it has none."""
    if not board.space.is_closed:
        soup = {"soup-size": comfortable_size(board.tiling)} | soup
    Scene.from_fields(Setup.of(board).fields | soup).pour(board)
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


def _with_room(board: Board, sources: set[Board]) -> Board:
    """The board, or the smallest like it that holds the drawings, on its seam or on theirs."""
    if not board.size:
        return board
    setup, old = Setup.of(board), next(iter(sources)).space.need_lattice()
    drawings = [old.own(source.cells()) for source in sources]
    options = [board]
    if old.seam and "seam" not in setup.fields:
        options.append(setup._replace(fields=setup.fields | {"seam": old.seam.name}).board())
    for option in options:
        size = room_for(drawings, old, new := option.space.need_lattice())
        if size == option.size:
            return option
    sides = [side for side in size if side]
    if max(sides) >= MAX_SIDE or prod(sides) * len(new.cover.sides) > MAX_GROWN:
        return board
    return setup._replace(fields=Setup.of(option).fields | {"size": format_size(size)}).board()


def _carrier(board: Board, sources: set[Board]) -> Callable[[Board], Cells]:
    """On a patch, the start and the present move by one isometry, so that they stay one run."""
    old, new = next(iter(sources)).space, board.space
    if old.endless or new.endless:
        from tilelife.spaces.endless import likeness

        live = sorted({tile for source in sources for tile in source.cells()})
        like = likeness.counterparts(live, old, new)
        return lambda source: {like[t]: state for t, state in source.cells().items() if t in like}
    if not (old.patch and new.patch):
        here, there = old.need_lattice(), new.need_lattice()
        return lambda source: dict(carry(here.own(source.cells()), here, there).items())
    from tilelife.spaces.patches.carrying import counterparts

    numbered = old.patch.space()
    tiles = {tile for source in sources for tile in numbered.own(source.cells())}
    to = counterparts(tiles, old.patch, new.patch)
    return lambda source: {
        to[tile]: state for tile, state in numbered.own(source.cells()).items() if tile in to
    }


def _lay(old: Board, new: Board, carrier: Callable[[Board], Cells]) -> None:
    new.clear()
    new.set_cells({tile: state for tile, state in carrier(old).items() if state < new.rule.states})
    new.generation = old.generation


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
        there = complex(*middle_of(bounds_of(domain_of(board) or [(0, 0)])))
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

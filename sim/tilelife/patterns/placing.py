"""From a sheet of cells to tiles, on the board that the file's rule and header describe."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tilelife.engine.limits import MAX_COORDINATE
from tilelife.errors import LimitError, PatternError, Position, RuleError, TileLifeError
from tilelife.messages import joined, verbatim
from tilelife.patterns.golly_grids import background_of, check_grid
from tilelife.patterns.pattern import Pattern
from tilelife.patterns.replaced_rule import board_of, states_to_unmark, unmarked
from tilelife.patterns.sheet import Run, Sheet, whole_number
from tilelife.patterns.sheet_map import SheetMap
from tilelife.patterns.tree_cells import cells_in
from tilelife.resolver import Resolver
from tilelife.rules import AnyRule
from tilelife.rules.counting.spellings import MAX_STATES
from tilelife.rules.grids import Grid
from tilelife.sizes import checked_size, surface_name
from tilelife.spaces.grounds import names_a_patch
from tilelife.spaces.space import ENDLESS, Cells, Level, TileName, means_endless
from tilelife.tilings import Tiling
from tilelife.tilings.names import SQUARE, usual_id

VERSION = 1
ENDLESS_VERSION = 2
"""Only a pattern on an endless tiling needs this, so that all others open in the first release."""
EXTENSION_KEYS = ("level", "surface", "size", "seam", "neighbours", "reading", "background")


def place(
    sheet: Sheet, tiling: str | None, rule: str | None, home: Tiling | None, resolver: Resolver
) -> Pattern:
    """`home` is the user's own tiling that the sheet is on, whose id may also mean another."""
    if sheet.refusal and rule is None:
        raise sheet.refusal
    pattern = replace(_described(sheet), resolver=resolver)
    own_rule, _, own_tiling = (sheet.rule or sheet.table_name or "").partition("@")
    with _at(sheet.rule_place):
        enclosed = sheet.table_called(own_rule)
    replacing = sheet.table_called(rule) if rule else None
    if sheet.table_name and not (enclosed or rule):
        cause = f"the file's @RULE {sheet.table_name[:60]} is not used, since"
        cause += f" it holds no table for the rule {own_rule[:60]}"
        sheet.warnings.append(sheet.rule_place.message(cause))
    # Golly lets an empty half go unwritten.
    own_rule = re.sub(r"(?i)^(b\d[-\daceijknqrtwyz]*)\s*(?=$|:|history)", r"\1/S", own_rule)
    if pattern.level is not None or names_a_patch(own_tiling.strip() or tiling):
        table = replacing if rule else enclosed
        pattern = replace(pattern, rule=rule or own_rule or None, table=table)
        sheet.states = MAX_STATES if pattern.rule else None
        pattern = _on_patch(sheet, pattern, own_tiling.strip(), tiling)
        if rule and states_to_unmark(own_rule, given := resolver.rule(rule)):
            return replace(pattern, cells=unmarked(pattern.cells, given))
        return pattern
    chosen = None if rule is None else replacing or resolver.rule(rule)
    own: AnyRule | None
    with _at(sheet.rule_place):
        if enclosed:
            own, is_known = enclosed, True
        elif own_rule and rule is not None:
            own, is_known = board_of(own_rule, rule, resolver)
        else:
            own, is_known = resolver.rule(own_rule) if own_rule else None, True
        named = resolver.tiling(own_tiling).id if own_tiling else own.tiling if own else None
    marked_states = states_to_unmark(own_rule, chosen) if chosen and not enclosed else None
    chosen = chosen or own
    implied = [found for found in (chosen, own) if found]
    sheet.states = (
        max((found.states for found in implied), default=None) if is_known else MAX_STATES
    )
    tiling_id = _the_one(
        tiling and resolver.tiling(tiling).id, named, chosen.tiling if chosen else None
    )
    bounded = next((found for found in implied if found.grid), None)
    if bounded and tiling_id and usual_id(tiling_id) != (bounded.tiling or SQUARE):
        raise RuleError(
            "Golly's {grid} has no meaning on {tiling!s}: give a surface.", bounded.grid, tiling_id
        )
    if bounded and bounded.surface:
        with _at(sheet.rule_place):
            size = checked_size(bounded.surface, bounded.size)
        pattern = replace(pattern, surface=bounded.surface, size=size, seam=bounded.seam)
    layout = SheetMap(
        home or (resolver.tiling(tiling_id) if tiling_id else None),
        bounded.grid if bounded else None,
    )
    cells = _laid(sheet, layout, marked_states or (chosen.states if chosen else 256))
    if bounded:
        check_grid(sheet, bounded)
        background = pattern.background or background_of(sheet, bounded, is_own=rule is None)
        pattern = replace(pattern, background=background)
    return replace(
        pattern,
        cells=unmarked(cells, chosen) if chosen and marked_states else cells,
        rule=str(chosen.bare()) if chosen else None,
        table=chosen.bare().table if chosen else None,
        tiling=tiling_id,
        own=home,
        neighbours=pattern.neighbours
        or next((r.neighbours for r in implied if r.neighbours), None),
        reading=pattern.reading
        or (chosen.readings[0] if chosen and "absolute" not in chosen.readings else None),
    )


def _laid(sheet: Sheet, layout: SheetMap, states: int) -> Cells:
    """A macrocell stays a tree if its cells are the lattice's: in our own, they always are."""
    is_plain = layout.slots == 1 and not (layout.grid.width or layout.grid.height)
    is_ours = "tilelife" in sheet.extension
    if sheet.tree and is_ours and not sheet.tree.has_leaves:
        raise PatternError("The last node is of level 5 or more, so this file is cut short.")
    if not (sheet.tree and sheet.tree.has_leaves and (is_plain or is_ours)):
        return _cells(_positioned(sheet, layout), layout.tile, states)
    tree = sheet.tree.tree(layout.slots)
    if tree.states > states:
        raise PatternError(
            f"A cell is in state {tree.states - 1}, but the rule has only {states} states."
        )
    return cells_in(tree)


@contextmanager
def _at(place: Position) -> Iterator[None]:
    try:
        yield
    except TileLifeError as error:
        raise place.error(str(error), type(error)) from None


def _the_one(*named: str | None) -> str | None:
    ids = [id for id in named if id]
    if len({usual_id(id) for id in ids}) > 1:
        raise PatternError(
            "The pattern, its rule and the board must be on one tiling, but they name {tilings}.",
            joined(list(map(verbatim, sorted(set(ids)))), "{first} and {last}"),
        )
    return next(iter(ids), None)


def _described(sheet: Sheet) -> Pattern:
    """The pattern without its cells, rule and tiling."""
    keys, place = dict(sheet.extension), sheet.rule_place
    version = whole_number(keys.pop("tilelife", "1"), "the format's version", place)
    newest = ENDLESS_VERSION if means_endless(keys.get("level")) else VERSION
    if version > newest:
        raise place.error(
            f"this is version {version} of tilelife's RLE, and this release reads up to "
            f"version {newest} for such a board. Upgrade tilelife"
        )
    if unknown := [key for key in keys if key not in EXTENSION_KEYS]:
        raise place.error(
            f"the header has an unknown key, {unknown[0][:30]!r}. "
            f"The keys are x, y, rule, tilelife, {', '.join(EXTENSION_KEYS)}"
        )
    surface, size = keys.get("surface"), None
    with _at(place):
        surface = surface and surface_name(surface)
        if surface and surface != "plane":
            size = checked_size(surface, keys.get("size"))
    return Pattern(
        {},
        level=_level(keys["level"], place) if "level" in keys else None,
        surface=surface,
        size=size,
        seam=keys.get("seam"),
        neighbours=keys.get("neighbours"),
        reading=keys.get("reading"),
        background=keys.get("background"),
        generation=sheet.generation,
        name=sheet.name,
        comments=tuple(sheet.comments),
    )


def _level(text: str, place: Position) -> Level:
    return ENDLESS if means_endless(text) else whole_number(text, "the level", place)


def _on_patch(sheet: Sheet, pattern: Pattern, named: str, asked: str | None) -> Pattern:
    from tilelife.spaces.named_patches import load_patch, patch

    with _at(sheet.rule_place):
        level, read_site = pattern.level, pattern.resolver.read_site
        name = _the_one(*(load_patch(name, level, read_site).id for name in (named, asked) if name))
        if not name:
            raise PatternError("a level needs a patch, as in rule = B3/S23@hat")
    if pattern.level == ENDLESS:
        from tilelife.patterns.endless import namer

        cells = _cells(iter(sheet.runs), namer(sheet, patch(name, ENDLESS)), 256)
        return replace(pattern, tiling=name, cells=cells)
    left, top = sheet.origin or (0, 0)

    def index(x: int, y: int) -> int:
        if y + top or x + left < 0:
            raise PatternError(f"A pattern on {name} is one row, with a cell for each tile.")
        return x + left

    return replace(pattern, tiling=name, cells=_cells(iter(sheet.runs), index, 256))


def _positioned(sheet: Sheet, layout: SheetMap) -> Iterator[Run]:
    grid = layout.grid
    left, top = sheet.origin or _golly_origin(sheet.stated_size, grid)
    # The top left triangle points down wherever the pattern is put.
    nudge = (left + top) % 2 if layout.is_triangular else 0
    for x, y, length, state in sheet.runs:
        if max(abs(x), abs(x + length), abs(y)) > MAX_COORDINATE:
            raise LimitError(f"Cell ({x}, {y}) is beyond the limit of {MAX_COORDINATE:,}.")
        x, y = x + left, y + top
        if not (_fits(x, length, grid.width) and _fits(y, 1, grid.height)):
            raise PatternError(
                f"The pattern's row {y - top + 1} has live cells outside its grid, {grid}."
            )
        yield x - nudge, y, length, state


def _golly_origin(stated_size: tuple[int, int], grid: Grid) -> tuple[int, int]:
    """Golly centres a pattern in a grid if the header's size fits, else starts at the corner."""
    if not (grid.width or grid.height):
        return 0, 0
    sides = grid.width, grid.height
    fits = all(0 < n <= (side or n) for n, side in zip(stated_size, sides, strict=True))
    width, height = stated_size if fits else sides
    return -(width // 2), -(height // 2)


def _fits(start: int, length: int, side: int) -> bool:
    return not side or 0 <= start + side // 2 <= side - length


def _cells(runs: Iterator[Run], tile: Callable[[int, int], TileName], states: int) -> Cells:
    cells = {}
    for x, y, length, state in runs:
        if state >= states:
            raise PatternError(
                "Cell ({x}, {y}) is in state {state}, but the rule has only {count} states. In "
                "two-state RLE, b and o are lower case.",
                x,
                y,
                state,
                states,
            )
        for column in range(x, x + length):
            cells[tile(column, y)] = state
    return cells

"""Writes RLE: as Golly knows it where Golly could run the board, and extended elsewhere."""

from collections.abc import Mapping, Sequence

from tilelife import tilings
from tilelife.board import Board
from tilelife.engine.automaton import Automaton
from tilelife.engine.limits import MAX_COORDINATE
from tilelife.errors import LimitError, PatternError
from tilelife.patterns import rle
from tilelife.patterns.pattern import Pattern
from tilelife.patterns.placing import ENDLESS_VERSION, EXTENSION_KEYS, VERSION
from tilelife.patterns.sheet_map import SheetMap
from tilelife.rules import AnyRule, parse_rule
from tilelife.rules.grids import Grid
from tilelife.spaces.grounds import space_on
from tilelife.spaces.space import ENDLESS
from tilelife.spaces.surfaces.gluing import surface
from tilelife.tilings import Tile
from tilelife.tilings.names import HEXAGONAL, SQUARE, TRIANGULAR, usual_id

_DEFAULTS = {"surface": "plane", "neighbours": "corner", "reading": "absolute"}


def write_rle(source: Board | Pattern) -> str:
    """RLE from which `read_pattern` gives back the same board, in place and generation."""
    if isinstance(source, Board) and not source.space.has_shapes:
        raise PatternError("RLE cannot hold a graph. Keep the board's cells() beside the graph.")
    pattern = source if isinstance(source, Pattern) else Pattern.from_board(source)
    spelled, keys = extended_rule(pattern)
    if pattern.level == ENDLESS:
        from tilelife.patterns.endless import laid_out

        cells, origin, names = laid_out(pattern.cells)
        return _file(pattern, spelled, keys, cells, origin, 1, names)
    cells = [(0, tile, state) for tile, state in pattern.cells.items() if isinstance(tile, int)]
    if cells or pattern.level is not None:
        return _file(pattern, spelled, keys, cells, (0, 0), max(pattern.cells.values(), default=1))
    tiling, parsed = pattern.read_tiling(), pattern.read_rule()
    tiles = surface(tiling).own(pattern.cells)
    native = _native_rule(pattern, parsed, tiling)
    laid = native and on_sheet(tiles, SheetMap(tiling, _grid(pattern, usual_id(tiling.id))))
    if native and laid:
        spelled, keys = native, _unsaid(keys, parsed, native)
    laid = laid or on_sheet(tiles, SheetMap(tiling))
    assert laid, "an unbounded layout has room for any pattern"
    return _file(pattern, spelled, keys, *laid, parsed.states - 1, fingerprint_lines(tiling))


def rule_line(pattern: Pattern) -> str:
    """A macrocell's rule, and our keys unless it is Golly's own with one tile to a cell."""
    spelled, keys = extended_rule(pattern)
    tiling, parsed = pattern.read_tiling(), pattern.read_rule()
    if len(tiling.polygons) == 1 and (native := _native_rule(pattern, parsed, tiling)):
        spelled, keys = native, _unsaid(keys, parsed, native)
    ours = {"tilelife": VERSION, **keys} if keys or "@" in spelled else {}
    return ", ".join([spelled, *(f"{key} = {value}" for key, value in ours.items())])


def fingerprint_lines(tiling: tilings.Tiling) -> list[str]:
    """A user's own tiling has other ids in other places, so a file also says what it is like."""
    return [f"#TILING {tiling.fingerprint}"] if tiling.k is None else []


def table_lines(pattern: Pattern) -> list[str]:
    """A rule table that is in no folder goes with the pattern, since its name could not find it."""
    table = pattern.table
    is_needed = table and not table.is_filed and table.name == pattern.rule
    return table.text.split("\n")[:-1] if table and is_needed else []


def caption_lines(pattern: Pattern) -> list[str]:
    lines = [f"#N {' '.join(pattern.name.split())}"] if pattern.name else []
    for comment in pattern.comments:
        lines += [f"#C {line}".rstrip() for line in comment.splitlines() or [""]]
    return lines


def extended_rule(pattern: Pattern) -> tuple[str, dict[str, str]]:
    """The rule with its tiling, and the keys that say the rest."""
    keys = {
        key: value
        for key, value in pattern.fields().items()
        if key in EXTENSION_KEYS and value != _DEFAULTS.get(key)
    }
    return f"{pattern.rule or 'B3/S23'}@{pattern.tiling or SQUARE}", keys


def _unsaid(keys: dict[str, str], rule: AnyRule, native: str) -> dict[str, str]:
    implied = (rule.table or parse_rule(native)).neighbours
    said = ["surface", "size", "seam", *["neighbours"] * bool(implied)]
    return {key: value for key, value in keys.items() if key not in said}


def on_sheet(
    tiles: Mapping[Tile, int], layout: SheetMap
) -> tuple[list[tuple[int, int, int]], tuple[int, int]] | None:
    """The cells as (y, x, state) and the body's top left corner, unless that is off the grid."""
    cells = [(*layout.cell(tile)[::-1], state) for tile, state in tiles.items()]
    top = min((y for y, _, _ in cells), default=0)
    left = min((x for _, x, _ in cells), default=0)
    # Starting on a cell's border, the body means the same wherever it is put.
    left -= (left + top) % 2 if layout.is_triangular else left % layout.slots
    if layout.grid.width and left < layout.left:
        # A row's margin does as well as a column's to begin with a triangle that points down.
        left, top = left + 1, top - 1
        if layout.grid.height and top < -(layout.grid.height // 2):
            return None
    return cells, (left, top)


def _native_rule(pattern: Pattern, rule: AnyRule, tiling: tilings.Tiling) -> str | None:
    """The board as one of Golly's or LifeViewer's rules, if they have one for it."""
    regular, neighbours = usual_id(tiling.id), pattern.neighbours or "corner"
    if regular not in (SQUARE, HEXAGONAL, TRIANGULAR):
        return None
    grid = _grid(pattern, regular)
    if not grid and pattern.surface not in (None, "plane"):
        return None
    plane = surface(tiling)
    native = rule.for_golly(regular, neighbours, plane.kinds(neighbours, rule.reach)[0], grid)
    automaton = Automaton(space_on(tiling), rule, neighbours, rule.readings[0])
    if native and rule.may_hide_background and automaton.is_spontaneous:
        # Golly runs B0 only with the background hidden, which it does at range 1 with two states.
        is_hidden = pattern.background == "hidden" or not (grid and grid.width and grid.height)
        return native if is_hidden and (rule.reach, rule.states) == (1, 2) else None
    return native


def _grid(pattern: Pattern, regular: str) -> Grid | None:
    """The one of Golly's grids that is exactly the pattern's surface, if there is one."""
    if not pattern.size:
        return None
    along, across = (int(n or 0) * (2 if regular == TRIANGULAR else 1) for n in pattern.size)
    grids = [Grid(along, across), Grid(0, along)]
    if regular == SQUARE:
        grids += [Grid(along, across, "height"), Grid(across, along, "width")]
    # On squares, the horizontal seam is the one that goes without saying.
    usual = "1,0" if regular == SQUARE else None
    wanted = pattern.surface, pattern.size, pattern.seam or usual
    for grid in grids:
        size, seam = grid.size_and_seam(regular == TRIANGULAR)
        if (grid.surface, size, seam or usual) == wanted:
            return grid
    return None


def _file(
    pattern: Pattern,
    rule: str,
    keys: dict[str, str],
    cells: list[tuple[int, int, int]],
    origin: tuple[int, int],
    highest_state: int,
    tiling_lines: Sequence[str] = (),
) -> str:
    left, top = origin
    cells = sorted((y - top, x - left, state) for y, x, state in cells)
    width = max((x + 1 for _, x, _ in cells), default=0)
    height = cells[-1][0] + 1 if cells else 0
    if max(width, height) > MAX_COORDINATE:
        raise LimitError(f"RLE's limit is {MAX_COORDINATE:,} cells a side. Save it as a macrocell.")
    header: dict[str, object] = {"x": width, "y": height, "rule": rule}
    if keys or "@" in rule:
        header |= {"tilelife": ENDLESS_VERSION if pattern.level == ENDLESS else VERSION, **keys}
    generation = f" Gen={pattern.generation}" if pattern.generation else ""
    # Golly reads #CXRLE only at the very top.
    lines = [f"#CXRLE Pos={left},{top}{generation}"]
    lines += caption_lines(pattern)
    lines += tiling_lines
    lines.append(", ".join(f"{key} = {value}" for key, value in header.items()))
    multistate = highest_state > 1 or any(state > 1 for _, _, state in cells)
    return "\n".join([*lines, rle.encode(cells, multistate), *table_lines(pattern), ""])

"""Writes a board on the plane as a macrocell, straight from its tree."""

from dataclasses import replace
from functools import cache

from tilelife.board import Board
from tilelife.engine.lattice.bitmap import unpack
from tilelife.engine.lattice.quadtree import LEAF, LEAF_POWER, QUARTERS, Quadtree, as_tree
from tilelife.errors import LimitError, PatternError
from tilelife.patterns.macrocell import EMPTY, MAX_NODES, PICTURE_POWER, SIGNATURE, TABLE_MARK
from tilelife.patterns.pattern import Pattern
from tilelife.patterns.sheet import MAX_BYTES
from tilelife.patterns.writing import caption_lines, fingerprint_lines, rule_line, table_lines

_DOTS = bytes.maketrans(b"\0\1", b".*")


def write_macrocell(board: Board, name: str | None = None, comments: tuple[str, ...] = ()) -> str:
    """A macrocell from which `read_pattern` gives back the same board, in place and generation."""
    check_plane(board)
    pattern = replace(Pattern.from_board(board, {}), name=name, comments=tuple(comments))
    lines = [SIGNATURE, f"#R {rule_line(pattern)}", *fingerprint_lines(pattern.read_tiling())]
    lines += [f"#G {board.generation}"] if board.generation else []
    tree = as_tree(board.field.snapshot())
    # Golly's HashLife reads only pictures, and its other algorithms only states.
    nodes = _nodes(tree, is_pictured=tree.states == 2 and not board.rule.table)
    table = [TABLE_MARK + line for line in table_lines(pattern)]
    text = "\n".join([*lines, *caption_lines(pattern), *table, *nodes, ""])
    if len(text) > MAX_BYTES:
        raise _too_large()
    return text


def check_plane(board: Board) -> None:
    if not board.space.is_periodic_plane:
        raise PatternError("A macrocell holds the plane of a periodic tiling. Use RLE here.")


def _too_large() -> LimitError:
    return LimitError(
        f"This pattern is too varied for a macrocell, whose limits are {MAX_NODES:,} nodes "
        f"and {MAX_BYTES >> 20} MB."
    )


def _nodes(tree: Quadtree, is_pictured: bool) -> list[str]:
    if tree.root // 2 > MAX_NODES:
        raise _too_large()
    numbers: dict[str, int] = {}
    slots, layers = tree.slots, tree.layout.layers

    def number(line: str) -> int:
        if len(numbers) == MAX_NODES and line not in numbers:
            raise _too_large()
        return numbers.setdefault(line, len(numbers) + 1)

    @cache
    def small(rows: tuple[bytes, ...]) -> int:
        """A square of rows from the top, each cell of them slot by slot."""
        if not any(map(any, rows)):
            return 0
        level = len(rows).bit_length() - 1
        if is_pictured and level == PICTURE_POWER:
            drawn = b"$".join(row.rstrip(b"\0") for row in rows).translate(_DOTS).decode()
            return number(drawn.rstrip("$") + "$")
        if level == 1:
            return number(" ".join(map(str, [1, *rows[0], *rows[1]])))
        half, width = len(rows) // 2, len(rows[0]) // 2
        parts = (
            small(tuple(row[x : x + width] for row in rows[y : y + half]))
            for y in (0, half)
            for x in (0, width)
        )
        return number(" ".join(map(str, [level, *parts])))

    def leaf(planes: bytes) -> int:
        states, cells = unpack(planes, layers), bytearray(LEAF * LEAF * slots)
        for slot in range(slots):
            cells[slot::slots] = states[slot * LEAF * LEAF : (slot + 1) * LEAF * LEAF]
        whole, width = bytes(cells), LEAF * slots
        return small(tuple(whole[y * width : (y + 1) * width] for y in reversed(range(LEAF))))

    known = {0: (0, 0)}
    for reference in range(1, 2 * len(tree.leaves) // tree.layout.block_bytes, 2):
        known[reference] = leaf(tree.leaf(reference)), LEAF_POWER
    for node, quarters in enumerate(QUARTERS.iter_unpack(tree.nodes), 1):
        (sw, se, nw, ne), levels = zip(*map(known.__getitem__, quarters), strict=True)
        level = 1 + max(levels)
        known[2 * node] = number(f"{level} {nw} {ne} {sw} {se}"), level
    return list(numbers) or [EMPTY]

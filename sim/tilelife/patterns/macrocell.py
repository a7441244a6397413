"""Reads Golly's quadtree format. A small file can hold trillions of cells, so it stays a tree."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from tilelife.circuits.wiring import layers_for
from tilelife.engine.lattice.quadtree import LEAF, LEAF_POWER, Quadtree, TreeBuilder, leaf_layout
from tilelife.engine.limits import MAX_TREE_LEVEL
from tilelife.errors import LimitError, Position
from tilelife.patterns.sheet import Run, Sheet, check_population, generation_number

MAX_NODES = 240_000
MAX_LEAF_BYTES = 2**28
"""What a file's smallest squares may take up, with all of their tiles."""

PICTURE_POWER = 3
"""A square 8 cells wide is drawn in dots and stars, if there are two states."""

SIGNATURE = "[M2] (tilelife)"
TABLE_MARK = "#TABLE "
"""Begins each line of an enclosed rule table, which to Golly is then a comment."""
EMPTY = f"{LEAF_POWER + 1} 0 0 0 0"

_DEEPEST = MAX_TREE_LEVEL + LEAF_POWER
_NUMBERS = re.compile(r"[0-9]{1,9}(?:\s+[0-9]{1,9})+$")
_PICTURE = re.compile(r"[.*$]+$")
_BITS = str.maketrans(".*", "01")


class _Node(NamedTuple):
    """A square 2**level cells wide. It has rows, or four cells' states, or four earlier nodes.

    The four are in reading order.
    """

    level: int
    parts: tuple[int, ...] = ()
    rows: str = ""


def read_macrocell(lines: list[str]) -> Sheet:
    sheet = Sheet(origin=(0, 0))
    tree: list[tuple[int, str]] = []
    table: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if not text.startswith(("#", "[M2]")):
            tree += [(number, text)] if text else []
        elif text.startswith(TABLE_MARK if table else f"{TABLE_MARK}@RULE"):
            table.append((number, text.removeprefix(TABLE_MARK)))
        elif text.startswith("#R"):
            _read_rule(text[2:], Position(number), sheet)
        elif text.startswith("#G"):
            sheet.generation = generation_number(text[2:], Position(number))
        elif text.startswith("#FRAME"):
            raise Position(number).error("this is a Golly timeline. Save one frame as a pattern")
        elif text.startswith("#"):
            sheet.remark(text)
        elif tree:
            sheet.leave_out_another(Position(number))
            break
    if table:
        sheet.enclose(table[0][0], [text for _, text in table])
    # Golly writes no nodes for an empty board. We write one, so ours has been cut.
    if not tree and any(line.strip() == SIGNATURE for line in lines):
        raise Position(len(lines)).error("the file ends before its cells begin")
    tree = tree or [(len(lines), EMPTY)]
    if len(tree) > MAX_NODES:
        raise Position(tree[MAX_NODES][0]).error(f"the limit is {MAX_NODES:,} nodes", LimitError)
    sheet.tree = cells = Macrocells(tree)
    sheet.runs = cells.runs()
    return sheet


def _read_rule(text: str, place: Position, sheet: Sheet) -> None:
    """Our own keys follow the rule, as in an RLE header."""
    rule, *ours = re.split(r",\s*(?=tilelife\s*=)", text, maxsplit=1)
    sheet.rule, sheet.rule_place = rule.strip(), place
    for pair in ours[0].split(",") if ours else ():
        key, _, value = pair.partition("=")
        sheet.extension[key.strip().lower()] = value.strip()


class Macrocells:
    """A file's numbered lines of nodes, which are read once it is known what a cell holds."""

    def __init__(self, lines: list[tuple[int, str]]) -> None:
        self._lines, self._end = lines, Position(lines[-1][0])

    def tree(self, slots: int) -> Quadtree:
        """Each cell is written slot by slot. The tree has only as many states as are used."""
        nodes = self._nodes(slots)
        states = 1 + max([1, *(max(node.parts) for node in nodes if node.level == 1)])
        size = leaf_layout(slots, min(states, 256)).block_bytes
        if states > 256:
            raise self._end.error(f"a cell is in state {states - 1}, and the limit is 255")
        if size * sum(node.level <= LEAF_POWER for node in nodes) > MAX_LEAF_BYTES:
            cause = f"its smallest squares take more than the limit of {MAX_LEAF_BYTES >> 20} MB"
            raise self._end.error(cause, LimitError)
        builder = TreeBuilder(slots, states)
        # Up to the size of a leaf a square is its planes, as one number. Above, it is a reference.
        squares = [0]
        for level, parts, rows in nodes[1:]:
            if rows:
                square = _planes_of_picture(rows, slots)
            elif level == 1:
                square = _planes_of_states(parts, slots, layers_for(states))
            elif level <= LEAF_POWER:
                nw, ne, sw, se = map(squares.__getitem__, parts)
                half = 1 << level - 1
                square = sw | se << half | (nw | ne << half) << half * LEAF
            else:
                nw, ne, sw, se = map(squares.__getitem__, parts)
                square = builder.node(sw, se, nw, ne)
            squares.append(
                builder.leaf(square.to_bytes(size, "little")) if level == LEAF_POWER else square
            )
        return builder.tree(squares[-1], nodes[-1].level - LEAF_POWER)

    @cached_property
    def has_leaves(self) -> bool:
        """Whether its root is wide enough to be made of an engine's leaves."""
        level = self._lines[-1][1].split()[0]
        return bool(re.fullmatch(r"[0-9]{1,9}", level)) and int(level) > LEAF_POWER

    def runs(self) -> Iterator[Run]:
        """For a board that is not the plane. The cells are counted before any is made."""
        nodes, populations = self._nodes(1), [0]
        for (number, _), (level, parts, rows) in zip(self._lines, nodes[1:], strict=True):
            counts = map(bool, parts) if level == 1 else map(populations.__getitem__, parts)
            populations.append(rows.count("*") + sum(counts))
            check_population(populations[-1], Position(number), at_least=True)
        half = 2 ** (nodes[-1].level - 1)
        pending = [(nodes[-1], -half, 1 - half)]
        while pending:
            (level, parts, rows), left, top = pending.pop()
            for x, y, length in _runs_of_picture(rows):
                yield left + x, top + y, length, 1
            half = 2 ** (level - 1)
            for quarter, part in enumerate(parts):
                x, y = left + quarter % 2 * half, top + quarter // 2 * half
                if level == 1 and part:
                    yield x, y, 1, part
                elif level > 1 and populations[part]:
                    pending.append((nodes[part], x, y))

    def _nodes(self, slots: int) -> list[_Node]:
        nodes = [_Node(0)]
        for number, text in self._lines:
            is_picture = text[0] in ".*$"
            nodes.append(
                _picture(text, number, slots) if is_picture else _branch(text, number, slots, nodes)
            )
        if any(node.level >= nodes[-1].level for node in nodes[:-1]):
            raise self._end.error("the last node must be the one largest, so the file is cut short")
        return nodes


def _picture(text: str, line: int, slots: int) -> _Node:
    rows = text.removesuffix("$").split("$")
    if not _PICTURE.match(text) or len(rows) > 8 or max(map(len, rows)) > 8 * slots:
        raise Position(line).error(
            f"a leaf has up to 8 rows of up to {8 * slots} dots and stars, each ended by $"
        )
    return _Node(PICTURE_POWER, rows=text)


def _branch(text: str, line: int, slots: int, nodes: list[_Node]) -> _Node:
    level, *parts = map(int, text.split()) if _NUMBERS.match(text) else (0,)
    if not level or len(parts) != 4 * (slots if level == 1 else 1):
        cause = f"expected a level and four node numbers, but found {text[:30]!r}"
        raise Position(line).error(cause)
    if level > _DEEPEST:
        cause = f"coordinates go beyond the limit of 2^{_DEEPEST - 1}"
        raise Position(line).error(cause, LimitError)
    for part in filter(None, parts) if level > 1 else ():
        if part >= len(nodes):
            raise Position(line).error(f"node {part} is used before it is defined")
        if nodes[part].level != level - 1:
            raise Position(line).error(f"node {part} is not half as wide as the node that holds it")
    return _Node(level, tuple(parts))


@lru_cache(maxsize=4096)
def _runs_of_picture(rows: str) -> tuple[tuple[int, int, int], ...]:
    return tuple(
        (run.start(), y, len(run.group()))
        for y, row in enumerate(rows.split("$"))
        for run in re.finditer(r"\*+", row)
    )


def _planes_of_picture(rows: str, slots: int) -> int:
    planes = 0
    for y, row in enumerate(rows.translate(_BITS).split("$")):
        for slot in range(min(slots, len(row))):
            planes |= int(row[slot::slots][::-1], 2) << (slot * LEAF + 7 - y) * LEAF
    return planes


def _planes_of_states(states: tuple[int, ...], slots: int, layers: int) -> int:
    planes = 0
    for index, state in enumerate(states):
        cell, slot = divmod(index, slots)
        for layer in range(layers if state else 0):
            plane = layer * slots + slot
            planes |= (state >> layer & 1) << (plane * LEAF + 1 - cell // 2) * LEAF + cell % 2
    return planes

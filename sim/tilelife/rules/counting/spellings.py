"""Every way of writing a counting rule that we can run exactly. The rest are refused by name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from tilelife.errors import LimitError, MissingTableError, RuleError
from tilelife.messages import Message, verbatim
from tilelife.rules.any_rule import AnyRule
from tilelife.rules.counting.names import rule_named
from tilelife.rules.counting.rule import (
    GRID_LETTERS,
    LARGEST_LIKELY_COUNT,
    TRIANGULAR_DIGITS,
    CountingRule,
)
from tilelife.rules.counting.transition import BirthAndSurvival, Counts
from tilelife.rules.folders import Folder, whereabouts
from tilelife.rules.grids import Grid, read_grid
from tilelife.rules.scanner import Scanner
from tilelife.tilings.names import HEXAGONAL, TRIANGULAR

MAX_LENGTH = 2000
MAX_STATES = 256
MAX_REACH = 16
MAX_COUNT = 9999

Read = TypeVar("Read", bound=AnyRule)
Written = TypeVar("Written")

_HALF = r"[\d,xyz]*"
_OTHER_NEIGHBOURHOODS = {
    "c": "circular",
    "+": "cross",
    "x": "saltire",
    "*": "star",
    "2": "Euclidean",
    "b": "checkerboard",
    "#": "hash",
    "l": "long-range triangular",
    "@": "custom",
    "w": "weighted",
}


def read(text: str, folders: Sequence[Folder]) -> CountingRule:
    scanner = scanner_of(text, MAX_LENGTH)
    if not scanner.rest:
        raise RuleError("The rule is empty. Life is B3/S23.")
    rule = (
        _per_shape(scanner, folders)
        if scanner.sees(r"\d+:[^tkpcs]|\d+:s[\d,]*/?b")
        else _one(scanner, folders)
    )
    return finished(scanner, rule)


def scanner_of(text: str, most: int) -> Scanner:
    if (count := len(text)) > most:
        raise LimitError("The rule has {count:,} characters; the limit is {most:,}.", count, most)
    return Scanner(text.strip())


def finished(scanner: Scanner, rule: Read) -> Read:
    """With the grid that may follow it, and nothing else."""
    if scanner.take(":"):
        rule = replace(rule, grid=_grid_for(scanner, rule))  # type: ignore[type-var]
    if scanner.rest:
        raise scanner.error("unexpected {character!r}", scanner.rest[0])
    return rule


def _grid_for(scanner: Scanner, rule: AnyRule) -> Grid | None:
    start = scanner.at
    grid = read_grid(scanner)
    if grid and grid.star and rule.tiling in (HEXAGONAL, TRIANGULAR):
        raise scanner.error(":K mirrors a square grid, so it cannot go with H or L", at=start)
    if grid and rule.tiling == TRIANGULAR and (grid.width % 2 or grid.height % 2):
        raise scanner.error("a grid of triangles must have an even width and height", at=start)
    return grid


def _per_shape(scanner: Scanner, folders: Sequence[Folder]) -> CountingRule:
    parts: dict[int, BirthAndSurvival] = {}
    shared = None
    while scanner.sees(r"[^:]"):
        start = scanner.at
        sides = scanner.number("the number of sides", 3, MAX_COUNT)
        scanner.expect(":", "':' after the number of sides")
        part = _one(scanner, folders)
        if sides in parts:
            raise scanner.error("there are two parts for {sides} sides", sides, at=start)
        parts[sides] = (part.birth, part.survival)
        setting = replace(part, birth=frozenset(), survival=frozenset())
        if shared not in (None, setting):
            raise scanner.error(
                "every part must have the same states, range and neighbourhood", at=start
            )
        shared = setting
        if not scanner.take(";"):
            break
    return replace(shared or CountingRule(), per_shape=parts)


def _one(scanner: Scanner, folders: Sequence[Folder]) -> CountingRule:
    name = re.split("[:;]", scanner.rest)[0]
    if "/" not in name and (known := rule_named(name)):
        scanner.at += len(name)
        return read(known, folders)
    if scanner.sees(r"r\d"):
        return replace(_long_range(scanner), is_spelled_with_range=True)
    if scanner.sees(r"\d+(,\d+){4}(:|$)"):
        return replace(_evans(scanner), is_spelled_with_range=True)
    if scanner.sees(r"w\d+(:|$)"):
        raise scanner.error("Wolfram's one-dimensional rules are not supported")
    if "/" not in name and scanner.sees(r"[a-z]") and not scanner.sees(r"[bsg]\d|bs\d|sb\d|bs$"):
        raise scanner.error(whereabouts(name, folders), kind=MissingTableError)
    return _short_range(scanner)


def _short_range(scanner: Scanner) -> CountingRule:
    """B3/S23 and its relatives, with or without letters, states and a last letter."""
    halves, states = read_halves(
        scanner,
        lambda: _half(scanner),
        "{letter!r}, as in B3/S23 or B2/S",
        "'/' between survival and birth, as in 23/3",
    )
    letter = scanner.take("le|[hvl]").upper()
    if letter and scanner.sees("[a-z]"):
        raise scanner.error("of the lettered neighbourhoods only H, V, L and LE are supported")
    tiling, neighbours, most = GRID_LETTERS.get(letter, (None, None, MAX_COUNT))
    commas = any("," in text for _, text in halves)
    birth, survival = (_counts(scanner, *half, commas, tiling) for half in halves)
    for counts, (start, _) in zip((birth, survival), halves, strict=True):
        scanner.check_count(max(counts, default=0), most, start)
    return CountingRule(birth, survival, states=states, tiling=tiling, neighbours=neighbours)


def read_halves(
    scanner: Scanner, half: Callable[[], Written], no_letter: str, no_slash: str
) -> tuple[tuple[Written, Written], int]:
    """Birth and survival, and the number of states. The texts say what is missing between them."""
    states = read_states(scanner) if scanner.take(r"g(?=\d)") else None
    scanner.take("/(?=[bs])" if states else "")
    marked, first = scanner.take("[bs]"), half()
    if marked:
        scanner.take("[/_]")
        other = "s" if marked == "b" else "b"
        scanner.expect(other, Message(no_letter, other.upper()))
    else:
        scanner.expect("/", no_slash)
    second = half()
    if states is None and scanner.take(r"[/_][cg]?|[cg](?=\d)"):
        states = read_states(scanner)
    return (first, second) if marked == "b" else (second, first), states or 2


def read_states(scanner: Scanner) -> int:
    return scanner.number("the number of states", 2, MAX_STATES)


def _half(scanner: Scanner) -> tuple[int, str]:
    half = scanner.at, scanner.take(_HALF)
    if half[1] and scanner.sees(r"-\d"):
        raise scanner.error("list each count, as in S234; spans belong to rules such as R2,C2,...")
    # B3/S23c4 is a Hensel rule to Golly, so the c cannot be taken for a number of states.
    if half[1] and scanner.sees(r"-?[aceijknqrtw]|-[yz]"):
        raise _non_totalistic(scanner, scanner.at)
    return half


def _non_totalistic(scanner: Scanner, at: int) -> ValueError:
    return scanner.error(
        "Hensel's letters belong in a rule for squares, such as B2-a/S12, with no parts and no "
        "other ending than a number of states or a grid",
        at=at,
    )


def _counts(scanner: Scanner, start: int, text: str, commas: bool, tiling: str | None) -> Counts:
    if letter := re.search("[xyz]", text):
        if tiling != TRIANGULAR or commas:
            raise _non_totalistic(scanner, start + letter.start())
    elif "," in text:
        if text.startswith(",") or ",," in text:
            raise scanner.error("a comma has no count before it", at=start)
        return frozenset(map(int, text.rstrip(",").split(",")))
    elif commas and text and int(text) <= LARGEST_LIKELY_COUNT and text[0] != "0":
        return frozenset([int(text)])
    elif len(text) > 1 and (commas or "10" in text or len(set(text)) < len(text)):
        raise scanner.error(
            "{digits!s} could be one count or several. Put a comma between counts, and after a "
            "lone count above 9, as in B3,10/S2,3 or B10,/S2",
            text,
            at=start,
        )
    return frozenset(map(TRIANGULAR_DIGITS.index, text))


def _long_range(scanner: Scanner) -> CountingRule:
    """Larger than Life, as Golly 3 writes it (M1,S34..58) or as LifeViewer does (S33-57)."""
    scanner.take("r")
    reach = scanner.number("the range", 1, MAX_REACH)
    states = 2
    if scanner.take(",c"):
        states = max(2, scanner.number("the number of states", 0, MAX_STATES))
    counts_itself = int(scanner.expect("[01]", "0 or 1 after M")) if scanner.take(",m") else 0
    scanner.expect(",s", "',S' and the survival counts")
    survival = frozenset(c - counts_itself for c in _spans(scanner) if c >= counts_itself)
    scanner.expect(",b", "',B' and the birth counts")
    rule = CountingRule(_spans(scanner), survival, states=states, reach=reach)
    shape = scanner.expect(".", "a letter after N") if scanner.take(",n") else "m"
    if shape == "m":
        return rule
    if shape == "h":
        return _within(scanner, replace(rule, tiling=HEXAGONAL), 3 * reach * (reach + 1))
    if shape == "n" and reach == 1:
        tiling, neighbours, most = GRID_LETTERS["V"]
        return _within(scanner, replace(rule, tiling=tiling, neighbours=neighbours), most)
    if shape == "n":
        return replace(rule, neighbours="edge")
    kind = _OTHER_NEIGHBOURHOODS.get(shape, verbatim(f"N{shape.upper()}"))
    raise scanner.error(
        "the {kind} neighbourhood is not supported, only NM, NN and NH", kind, at=scanner.at - 2
    )


def _evans(scanner: Scanner) -> CountingRule:
    """Kellie Evans's five numbers: the range, then birth's span and survival's, itself counted."""
    reach = scanner.number("the range", 1, MAX_REACH)
    spans = []
    for counts_itself in (0, 1):
        scanner.take(",")
        first = scanner.number("a count", 0, MAX_COUNT)
        scanner.take(",")
        last = scanner.number("the end of the span", first, MAX_COUNT)
        spans.append(frozenset(range(max(first - counts_itself, 0), last - counts_itself + 1)))
    return CountingRule(spans[0], spans[1], reach=reach)


def _within(scanner: Scanner, rule: CountingRule, most: int) -> CountingRule:
    scanner.check_count(max(rule.birth | rule.survival, default=0), most, 0)
    return rule


def parse_spans(text: str) -> Counts:
    """Counts as a long-range rule lists them, such as 33-57,60."""
    if re.search(r"\d\s+\d", text):
        raise RuleError("Put a comma between counts, as in 33-57,60.")
    scanner = Scanner(text[:MAX_LENGTH])
    counts = _spans(scanner)
    if scanner.rest.strip(","):
        raise scanner.error("expected counts and spans, as in 33-57,60")
    return counts


def _spans(scanner: Scanner) -> Counts:
    counts: set[int] = set()
    while scanner.sees(r"\d"):
        first = last = scanner.number("a count", 0, MAX_COUNT)
        if scanner.take(r"\.\.|-|…"):
            last = scanner.number("the end of the span", first, MAX_COUNT)
        counts.update(range(first, last + 1))
        scanner.take(r",(?=\d)")
    return frozenset(counts)

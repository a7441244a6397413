"""From the search's symbols to a list with each tiling once, in the order that gives it its id."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from tilelab.enumeration.gluing import Partial, beginnings, completions
from tilelab.enumeration.pieces import flags_from, renumbered_tables
from tilelab.storage import write_files
from tilelife.tilings.names import least_turn, vertex_configuration
from tilelife.tilings.symbol import HEADER, Symbol

# The one tiling with octagons, which the search leaves out.
TRUNCATED_SQUARE = Symbol(sides=(4, 8, 8), s0=(0, 1, 2), s1=(0, 2, 1), s2=(1, 0, 2))


class Listed(NamedTuple):
    id: str
    vertices: list[str]
    symbol: Symbol


def census(
    largest_k: int, track: Callable[[list[Partial]], Iterable[Partial]] = iter
) -> dict[int, list[Listed]]:
    """The k-uniform tilings for each k up to `largest_k`. `track` may show the progress."""
    symbols = {canonical(TRUNCATED_SQUARE)}
    for part in track(beginnings(largest_k)):
        symbols.update(canonical(symbol) for symbol in completions(part) if is_minimal(symbol))
    by_k: dict[int, list[Listed]] = {k: [] for k in range(1, largest_k + 1)}
    for figures, _, symbol in sorted((_figures(s), len(s.sides), s) for s in symbols):
        k = len(figures)
        vertices = [vertex_configuration(figure) for figure in figures]
        id = vertices[0] if k == 1 else f"k{k}-{len(by_k[k]) + 1:03}"
        by_k[k].append(Listed(id, vertices, symbol))
    return by_k


def write_symbols(by_k: dict[int, list[Listed]], folder: Path) -> None:
    """The files that `tilelife.tilings.symbol` reads. Uniform tilings are not stored this way."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {}
    for k in by_k.keys() - {1}:
        lines = [HEADER, *(f"{entry.id} {entry.symbol.to_text()}" for entry in by_k[k]), ""]
        files[folder / f"k{k}.txt"] = "\n".join(lines).encode("ascii")
    write_files(files)


def is_minimal(symbol: Symbol) -> bool:
    """Whether partition refinement tells all the flags apart, so that no symmetry is left out."""
    sides, s0, s1, s2 = symbol
    classes, count = list(sides), 0
    while True:
        numbers: dict[tuple[int, int, int, int], int] = {}
        classes = [
            numbers.setdefault((own, classes[a], classes[b], classes[c]), len(numbers))
            for own, a, b, c in zip(classes, s0, s1, s2, strict=True)
        ]
        if len(numbers) == count:
            return count == len(sides)
        count = len(numbers)


def canonical(symbol: Symbol) -> Symbol:
    """The least of the symbol's numberings that start in one of its largest polygons."""
    largest = max(symbol.sides)
    starts = [flag for flag, sides in enumerate(symbol.sides) if sides == largest]
    return Symbol(*min(renumbered_tables(symbol, start) for start in starts))


def _figures(symbol: Symbol) -> list[list[int]]:
    """The polygons round each kind of vertex."""
    flags = range(len(symbol.sides))
    figures = []
    for flag in {min(flags_from(flag, (symbol.s1, symbol.s2))) for flag in flags}:
        figure: list[int] = []
        while sum(180 - 360 // sides for sides in figure) < 360:
            figure.append(symbol.sides[flag])
            flag = symbol.s2[symbol.s1[flag]]
        figures.append(least_turn(figure))
    return sorted(figures)

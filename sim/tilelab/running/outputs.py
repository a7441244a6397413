"""Steps a board, showing progress, and writes the files that were asked for."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tilelab.progress import progress
from tilelab.spreadsheets import Table, check_one_format
from tilelab.storage import check_output, write_files
from tilelife.board import Board
from tilelife.errors import LimitError, TileLifeError
from tilelife.patterns import Pattern, write_macrocell, write_rle
from tilelife.patterns.macrocell_writing import check_plane

PICTURES = (".png", ".svg", ".gif")
MAX_ROWS = 10_000_000
_COLUMNS = "generation", "population"
_PRINTED = Path("-")
# Short enough for the bar to move, and for Ctrl-C to be heard from inside WebAssembly.
_SLICE_SECONDS = 0.1


class Outputs(NamedTuple):
    paths: list[Path]
    pixels: int
    colour: str = "state"
    dark: bool = False
    every: int | None = None
    frames_a_second: int = 10
    prints_csv: bool = False

    @property
    def is_piping(self) -> bool:
        """Whether standard output is taken, so that the summary must go elsewhere."""
        return self.prints_csv or _PRINTED in self.paths

    def check(self, has_shapes: bool, prints_json: bool) -> None:
        """Refuses now what would otherwise fail after a long run."""
        allowed = (".rle", ".mc", *PICTURES, ".csv") if has_shapes else (".txt", ".csv")
        check_one_format(prints_json, self.prints_csv)
        for path in self.paths:
            if path == _PRINTED:
                if prints_json or self.prints_csv:
                    other = "--json" if prints_json else "--csv"
                    raise TileLifeError(f"{other} and --out - would both print. Keep one of them.")
            else:
                why = "" if has_shapes else " A graph has no shapes to draw, and no rows."
                check_output(path, allowed, why)

    def run(self, board: Board, pattern: Pattern, generations: int) -> None:
        """Writes nothing unless every file can be made."""
        kinds = {path.suffix.lower() for path in self.paths}
        made: dict[str, bytes] = {}
        if self.prints_csv:
            kinds.add(".csv")
        if ".csv" in kinds and generations >= MAX_ROWS:
            raise LimitError(f"A CSV has a row for each generation, and its limit is {MAX_ROWS:,}.")
        if ".mc" in kinds:
            check_plane(board)
        first, populations = board.generation, [board.population] if ".csv" in kinds else []
        if kinds & set(PICTURES):
            # NumPy and Pillow take longer to import than most patterns take to run.
            from tilelab import pictures

            style = pictures.Style(self.pixels, self.colour, self.dark)
        runs = 2 if ".gif" in kinds and not board.space.graph else 1
        with progress("Stepping", runs * generations) as advance:
            stepper = partial(_step, advance, first, populations)
            if ".gif" in kinds:
                strides = pictures.strides_of(generations, self.every)
                made[".gif"] = pictures.gif(board, strides, style, self.frames_a_second, stepper)
            else:
                stepper(board, generations)
        with progress("Writing"):
            for kind in kinds - {".gif"}:
                if kind in PICTURES:
                    made[kind] = (pictures.png if kind == ".png" else pictures.svg)(board, style)
                elif kind == ".mc":
                    made[kind] = write_macrocell(board, pattern.name, pattern.comments).encode()
                elif kind == ".csv":
                    made[kind] = Table(_COLUMNS, enumerate(populations, first)).csv()
                else:
                    made[kind] = _text(board, pattern).encode()
        write_files({path: made[path.suffix.lower()] for path in self.paths if path != _PRINTED})
        if self.is_piping:
            sys.stdout.buffer.write(made[".csv" if self.prints_csv else ""])


def _step(
    advance: Callable[[int], None], first: int, populations: list[int], board: Board, count: int
) -> None:
    """Steps in slices. With `populations`, it adds the count of each generation not yet there."""
    goal = board.generation + count
    while (before := board.generation) < goal:
        if populations and before + 1 - first == len(populations):
            board.step()
            populations.append(board.population)
        else:
            board.step(goal - before, _SLICE_SECONDS)
        advance(board.generation - before)


def _text(board: Board, pattern: Pattern) -> str:
    if board.space.has_shapes:
        now = Pattern.from_board(board)
        return write_rle(replace(now, name=pattern.name, comments=pattern.comments))
    rows = [
        (str(*board.space.columns(node)).replace('"', '""'), state)
        for node, state in sorted(board.cells().items())
    ]
    return "node\tstate\n" + "".join(f'"{label}"\t{state}\n' for label, state in rows)

"""The results of a page's cells, and the posters of the boards that they show."""

import json
from base64 import b64encode
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import replace

import msgspec

from tilelife.drawing.rects import middle_of
from tilelife.drawing.svg import Picture
from tilelife.errors import LimitError, TileLifeError
from tilelife.live.cells.building import Result, Sort, Task
from tilelife.live.cells.outputs import (
    MAX_BOARDS,
    BoardOutput,
    CellOutput,
    CutOutput,
    ErrorOutput,
    TextOutput,
)
from tilelife.scene import FIELDS
from tilelife.tilings.geometry import Rect
from tilesite.computing.boards import StagedBoard, stage_board
from tilesite.computing.context import Figure, PageSetting
from tilesite.computing.recordings import FILE_ENDING
from tilesite.computing.views import MAX_TILES_IN_VIEW
from tilesite.mistakes import BuildError, Place, SourceError
from tilesite.reading.options import Options
from tilesite.toolchain import cache, sandbox

STOPPED = "Python itself stopped here, as it does after os._exit or too deep a recursion."
OUTPUTS: dict[str, type[CellOutput]] = {
    "printed": TextOutput,
    "value": TextOutput,
    "error": ErrorOutput,
    "cut": CutOutput,
    "board": BoardOutput,
}


def run_tasks(
    tasks: list[Task],
    places: list[Place],
    files: dict[str, bytes],
    surroundings: PageSetting,
    python: sandbox.Interpreter,
) -> dict[int, Result]:
    """By the task's number. After a cell that fails there are no more."""
    encoded = {name: b64encode(data).decode() for name, data in files.items()}
    job = json.dumps({"tasks": tasks, "files": encoded}).encode()
    # As a figure, it is cached, and is run by just one of a preview's processes.
    figure = Figure(Options(places[0]), surroundings, "cells", "")
    identity = "cells", "cells", cache.digest(job, python.compiled)
    return figure.run(identity, lambda: _results(sandbox.replies(job, python), tasks, places))


def error_in(result: Result) -> tuple[str, int] | None:
    """The traceback, and the line."""
    errors = ((it["text"], it["line"]) for it in result["outputs"] if it["kind"] == "error")
    return next(errors, None)


def _results(
    replies: Generator[bytes, None, None], tasks: list[Task], places: list[Place]
) -> dict[int, Result]:
    results: dict[int, Result] = {}
    place = places[0]
    with closing(replies):
        try:
            for line in replies:
                reply = json.loads(line)
                if isinstance(reply, int):
                    place = places[reply]
                    continue
                result = results[reply["task"]] = _checked(reply)
                if tasks[result["task"]]["kind"] == "cell" and error_in(result):
                    return results
        except BuildError:
            raise
        except TileLifeError as error:
            raise SourceError(place, str(error)) from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise SourceError(place, STOPPED) from None
    if results.keys() != set(range(len(tasks))):
        raise SourceError(place, STOPPED)
    return results


def _checked(reply: dict[str, object]) -> Result:
    """msgspec cannot tell one TypedDict from another, so each output is read by its kind."""
    json.dumps(reply, ensure_ascii=False).encode()  # Half a character could not be written.
    given = msgspec.convert(reply["outputs"], list[dict[str, object]])
    outputs: list[CellOutput] = [msgspec.convert(it, OUTPUTS[str(it["kind"])]) for it in given]
    if sum(it["kind"] == "board" for it in outputs) > MAX_BOARDS:
        raise ValueError("too many boards")
    return Result(
        task=msgspec.convert(reply["task"], int),
        outputs=outputs,
        value=msgspec.convert(reply["value"], str),
        sort=msgspec.convert(reply["sort"], Sort),
    )


def stage_shown(shown: BoardOutput, figure: Figure) -> StagedBoard:
    """The poster is drawn here from the board's description, so that no markup is a cell's."""
    values = {name: text for name, text in shown["fields"].items() if name in FIELDS}
    values |= {"place": "exact", "colour": shown["colour"], "controls": "explorer"}
    left, bottom, right, top = shown["view"]
    values["span"], values["centre"] = str(right - left), "{} {}".format(*middle_of(shown["view"]))
    values["aspect"] = str((right - left) / ((top - bottom) or 1))
    figure.options = figure.options.with_values(values)

    def stage() -> StagedBoard:
        staged = _staged(figure, shown["view"])
        # It plays in the cells' own worker, so needs neither a recording nor a figure's script.
        files = figure.needs.files
        figure.needs.files = {path: files[path] for path in files if not FILE_ENDING.search(path)}
        figure.needs.entries.clear()
        # The cell has printed its own.
        figure.needs.warnings.clear()
        return staged

    staged = figure.run(("cell", figure.name, figure.description), stage)
    settings = staged.settings | {"recording": None, "number": shown["number"]}
    controls = ["play", "step", "reset", "explorer", "count"]
    return replace(staged, settings=settings, controls=controls)


def _staged(figure: Figure, view: Rect) -> StagedBoard:
    """A pattern that has spread too far for a figure, as by gliders, has a dot for each tile."""
    with suppress(LimitError, SourceError):
        return stage_board(figure)
    staged = stage_board(figure, figure.options.with_values({"span": "1", "centre": "0 0"}))
    board, width, height = staged.board, view[2] - view[0], view[3] - view[1]
    if (
        board.population > MAX_TILES_IN_VIEW
        or not 1 < width < 1e9
        or not width / 9 < height < width
    ):
        raise LimitError("It is too large to draw.")
    picture = Picture(view)
    picture.background()
    dots = {
        (round(x * picture.scale), round(y * picture.scale))
        for x, y in map(board.tiling.centre, board.cells())
    }
    points = ((x / picture.scale, y / picture.scale) for x, y in sorted(dots))
    picture.lines(([it, it] for it in points), "live", line=2)
    return replace(staged, poster=figure.asset(f"{figure.name}.svg", picture.svg()))

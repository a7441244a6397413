"""An exception, told by the lines that the reader wrote."""

import sys
from itertools import groupby
from traceback import FrameSummary, TracebackException

from tilelife.errors import TileLifeError
from tilelife.live.cells.outputs import ErrorOutput, encodable

PREFIX = "<cell "
MAX_FRAMES = 4
MAX_MESSAGE = 2_000


def file_of(cell: str) -> str:
    return f"{PREFIX}{cell}>"


def error_output(error: BaseException, file: str = "") -> ErrorOutput:
    """`file` is that of the cell which was being run."""
    # No limit that a cell sets in `sys` may hide its lines.
    told = TracebackException.from_exception(error, limit=sys.maxsize, lookup_lines=False)
    frames = [frame for frame in told.stack if frame.filename.startswith(PREFIX)]
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(PREFIX):
        frames.append(FrameSummary(error.filename or "", error.lineno or 1, "<module>"))
    # A recursion is one line, however deep.
    places = [place for place, _ in groupby(map(_place, frames))]
    if len(places) > MAX_FRAMES:
        places[1 : 2 - MAX_FRAMES] = ["…"]
    message = _message(error, told, (frames[-1].line or "") if frames else "")[:MAX_MESSAGE]
    line = next((frame.lineno for frame in frames if frame.filename == file), None)
    return {"kind": "error", "text": encodable("\n".join([*places, message])), "line": line or 1}


def _place(frame: FrameSummary) -> str:
    within = "" if frame.name == "<module>" else f", in {frame.name[:80]}"
    cell = frame.filename.removeprefix(PREFIX).removesuffix(">")
    return f"Cell {cell}, line {frame.lineno}{within}\n    {(frame.line or '')[:200]}".rstrip()


def _message(error: BaseException, told: TracebackException, source: str) -> str:
    name = type(error).__name__
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    # A page is not sent our module for arrays, as it has no NumPy.
    missing = "numpy" if missing == "tilelife.arrays" else missing
    if missing and "." not in missing:
        advice = "Cells have Python's standard library and tilelife, and no other packages."
        if missing in sys.stdlib_module_names:
            advice = "Python in a browser lacks this part of the standard library."
        return f"{name}: {missing} is not here. {advice}"
    if isinstance(error, SyntaxError) and source.startswith(("%", "!")):
        return f"{name}: lines that start with % or ! are Jupyter's. A cell is plain Python."
    if isinstance(error, MemoryError):
        return f"{name}: this needs more memory than a cell may have."
    if isinstance(error, TileLifeError):
        return f"{name}: {error}"
    lines = [line for line in told.format_exception_only() if not line.startswith(" ")]
    return "".join(lines).strip()

"""The namespace that a page's cells share."""

import ast
import io
import linecache
import random
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from types import ModuleType

from tilelife.drawing.outlook import usual_copies, usual_view
from tilelife.errors import TileLifeError
from tilelife.in_notebook import ANIMATOR
from tilelife.live.cells.outputs import CellOutput, Transcript
from tilelife.live.cells.showing import Shown, playing, shown_for
from tilelife.live.cells.tracebacks import error_output, file_of
from tilelife.patterns import Pattern
from tilelife.scene import fields_of

NO_INPUT = "A cell cannot ask for input. Put the value in the code, and run it again."
SPARE_BYTES = 2**22


class Notebook:
    """It seeds `random`, so that a reader's first run gives what the build's did."""

    def __init__(self, names: Mapping[str, object] | None = None) -> None:
        # Dataclasses and pickle look for a class's module by name.
        self._module = ModuleType("__main__")
        self.names: dict[str, object] = vars(self._module)
        self.names |= {"display": self._display, "input": _refuse_input, **(names or {})}
        self.shown: dict[int, Shown] = {}
        self._shown_by: dict[str, list[int]] = {}
        self._count = 0
        self._cell, self._transcript = "", Transcript()
        self._stream = _CellStream(lambda text: self._transcript.add_text("printed", text))
        self._spare = b""
        random.seed(0)

    def run(
        self, source: str, cell: str = "1", tell: Callable[[CellOutput], object] | None = None
    ) -> list[CellOutput]:
        """It never raises: an error is the last output. `tell` hears each piece as it comes.

        `cell` is its name in tracebacks. What it showed when it last ran is forgotten.
        """
        for number in self._shown_by.pop(cell, ()):
            del self.shown[number]
        file, source = file_of(cell), source.replace("\r\n", "\n")
        linecache.cache[file] = len(source), None, [f"{it}\n" for it in source.split("\n")], file
        with self.capturing(cell, tell) as outputs:
            tree = ast.parse(source, file)
            last = tree.body[-1] if tree.body else None
            # As in Jupyter, a semicolon hides the value.
            if not isinstance(last, ast.Expr) or source.rstrip().endswith(";"):
                exec(compile(tree, file, "exec", optimize=0), self.names)
            else:
                tree.body.pop()
                exec(compile(tree, file, "exec", optimize=0), self.names)
                value = eval(compile(ast.Expression(last.value), file, "eval"), self.names)
                if value is not None:
                    self._display(value)
        return outputs

    @contextmanager
    def capturing(
        self, cell: str = "", tell: Callable[[CellOutput], object] | None = None
    ) -> Iterator[list[CellOutput]]:
        """For calls to the reader's code. What it prints, shows and raises goes in the list."""
        self._cell, self._transcript = cell, Transcript(tell)
        # Reporting a MemoryError takes memory. As much again is left for the code itself.
        with suppress(MemoryError):
            self._spare = self._spare or bytes(2 * SPARE_BYTES)[:SPARE_BYTES]
        main, stdin = sys.modules["__main__"], sys.stdin
        sys.modules["__main__"], sys.stdin = self._module, io.StringIO()
        animator = ANIMATOR.set(playing)
        try:
            with (
                redirect_stdout(self._stream),
                redirect_stderr(self._stream),
                warnings.catch_warnings(action="default"),
            ):
                warnings.simplefilter("ignore", ResourceWarning)
                warnings.showwarning = _print_warning
                yield self._transcript.outputs
        except BaseException as error:
            self._spare = b""
            if not (isinstance(error, SystemExit) and not error.code):
                self._transcript.add(error_output(error, file_of(cell)))
        finally:
            ANIMATOR.reset(animator)
            sys.modules["__main__"], sys.stdin = main, stdin

    def _display(self, *values: object) -> None:
        for value in values:
            # As in Jupyter, what cannot be drawn shows as text.
            with suppress(TileLifeError):
                if shown := shown_for(value):
                    self._show(shown, repr(shown if isinstance(value, Pattern) else value))
                    continue
            self._transcript.add_text("value", repr(value))

    def _show(self, shown: Shown, text: str) -> None:
        if not self._transcript.admits_board():
            return
        fields = fields_of(shown.board)
        view = shown.view or usual_view(shown.board, usual_copies(shown.board))[0]
        self._count += 1
        self.shown[self._count] = shown
        self._shown_by.setdefault(self._cell, []).append(self._count)
        self._transcript.add(
            {
                "kind": "board",
                "text": text[:200],
                "number": self._count,
                "fields": fields,
                "colour": shown.colour,
                "view": view,
                "speed": shown.speed,
                "generations": shown.generations,
            }
        )


class _CellStream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, add: Callable[[str], None]) -> None:
        self._add = add

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._add(text)
        return len(text)


def _print_warning(
    message: Warning | str, category: type[Warning], *_: object, **__: object
) -> None:
    print(f"{category.__name__}: {message}")


def _refuse_input(prompt: object = "") -> str:
    raise EOFError(NO_INPUT)

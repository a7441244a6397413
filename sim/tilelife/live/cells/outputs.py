"""What a cell gives, as plain data."""

from collections.abc import Callable
from typing import Literal, TypedDict

from tilelife.scene import Fields
from tilelife.tilings.geometry import Rect

MAX_CHARACTERS = 20_000
MAX_BOARDS = 12


class TextOutput(TypedDict):
    """What was printed, or the repr of a value."""

    kind: Literal["printed", "value"]
    text: str


class ErrorOutput(TypedDict):
    """`text` is a short traceback. `line` is where the cell that was run had got to, from 1."""

    kind: Literal["error"]
    text: str
    line: int


class CutOutput(TypedDict):
    """The rest of this cell's text, or of its boards, is left out."""

    kind: Literal["cut"]
    what: Literal["text", "boards"]
    limit: int


class BoardOutput(TypedDict):
    """`text` is a repr. `Notebook.shown[number]` has the board itself, and its stepping function.

    `speed` and `generations` are an animation's.
    """

    kind: Literal["board"]
    text: str
    number: int
    fields: Fields
    colour: Literal["state", "shape", "kind"]
    view: Rect
    speed: float | None
    generations: int | None


CellOutput = TextOutput | ErrorOutput | CutOutput | BoardOutput


class Transcript:
    """One run's outputs, within the limits. `tell` hears each piece as it comes."""

    def __init__(self, tell: Callable[[CellOutput], object] | None = None) -> None:
        self.outputs: list[CellOutput] = []
        self._tell = tell
        self._characters = self._boards = 0

    def add(self, output: CellOutput) -> None:
        if self._tell:
            self._tell(output)
        last = self.outputs[-1] if self.outputs else None
        if last and last["kind"] == "printed" and output["kind"] == "printed":
            self.outputs[-1] = {"kind": "printed", "text": last["text"] + output["text"]}
        else:
            self.outputs.append(output)

    def add_text(self, kind: Literal["printed", "value"], text: str) -> None:
        if (room := MAX_CHARACTERS - self._characters) < 0:
            return
        # An empty value still takes a line.
        self._characters += len(text) or kind == "value"
        if kept := encodable(text[:room]):
            self.add({"kind": kind, "text": kept})
        if self._characters > MAX_CHARACTERS:
            self.add({"kind": "cut", "what": "text", "limit": MAX_CHARACTERS})

    def admits_board(self) -> bool:
        self._boards += 1
        if self._boards == MAX_BOARDS + 1:
            self.add({"kind": "cut", "what": "boards", "limit": MAX_BOARDS})
        return self._boards <= MAX_BOARDS


def encodable(text: str) -> str:
    """Half of a surrogate pair cannot be written to a page."""
    return text.encode(errors="backslashreplace").decode()

"""A page's cells, as its scripts call them."""

import sys
from pathlib import Path

from tilelife.live import offered
from tilelife.live.bridge import Bridge
from tilelife.live.cells.notebook import Notebook
from tilelife.live.cells.outputs import CellOutput
from tilelife.resolver import DEFAULT


def use_default_resolver(bridge: Bridge) -> None:
    """A reader's code names no resolver, so in its worker the default one is the page's."""
    DEFAULT.read_as(bridge.resolver)
    bridge.resolver = DEFAULT


@offered
class PageCells:
    def __init__(self) -> None:
        self.notebook = Notebook()

    @offered
    def add_file(self, name: str, data: bytes) -> None:
        """Put one of the page's data files where `open` finds it."""
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)

    @offered
    def run(self, source: str, cell: str) -> list[CellOutput]:
        return self.notebook.run(source, cell, send_ahead)


def send_ahead(output: CellOutput) -> None:
    """The worker passes the true standard output to the page at once."""
    if sys.__stdout__ and output["kind"] == "printed":
        sys.__stdout__.write(output["text"])
        sys.__stdout__.flush()

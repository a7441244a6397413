from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tilesite.commands.build import DraftOption, OnlyOption, SourceArgument
from tilesite.reading.source import nearest_source


def command(
    source: SourceArgument = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    draft: DraftOption = False,
    only: OnlyOption = None,
) -> None:
    """Build a source folder, serve it to this machine alone, and reload pages when it changes."""
    from tilesite.pipeline import build_site, was_built
    from tilesite.preview import preview
    from tilesite.reading.source import Source

    folder = source or nearest_source()
    if Path.cwd().is_relative_to(Source(folder).folder):
        folder = folder.resolve()  # If it is moved away, the working directory goes with it.

    build = partial(build_site, folder, draft=draft, only=only, with_unpublished=True)
    preview(folder.absolute(), port, build, is_first=not (only or was_built(folder, draft)))

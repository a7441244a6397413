"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer


def board_option(help: str, metavar: str = "NAME") -> object:
    return typer.Option(help=help, metavar=metavar, rich_help_panel="The board")


Tiling = Annotated[str | None, board_option("A tiling, a patch, or your own .json.", "ID")]
Level = Annotated[str | None, board_option("How large a patch is, or endless.", "N")]
Rule = Annotated[
    str | None, board_option("A rule or a .rule file. It overrules a pattern's.", "RULE")
]
RuleFolders = Annotated[
    list[Path] | None,
    board_option("Where rule tables are, if not beside the pattern. May be repeated.", "DIR"),
]
Surface = Annotated[str | None, board_option("plane, cylinder, mobius, torus or klein.")]
Size = Annotated[str | None, board_option("The surface's size in lattice cells.", "WxH")]
Seam = Annotated[str | None, board_option("The direction along which it is glued.", "I,J")]
Neighbours = Annotated[str | None, board_option("corner or edge.")]
Reading = Annotated[str | None, board_option("absolute, normalized or per-shape.")]

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Out = Annotated[
    list[Path] | None,
    typer.Option(
        "--out",
        "-o",
        metavar="FILE",
        help="Write a .rle, .mc, .png, .svg, .gif or .csv; - prints it. May be repeated.",
    ),
]

Results = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Where finished jobs are kept. By default, the user cache."),
]
Workers = Annotated[
    int | None, typer.Option(min=1, max=1024, help="How many processes. By default, one a core.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this dask.distributed cluster.")
]

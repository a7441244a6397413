from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tilesite.commands import _options as shared


class Colour(StrEnum):
    state = "state"
    shape = "shape"
    kind = "kind"


def _soup(help: str, metavar: str) -> object:
    return typer.Option(help=help, metavar=metavar, rich_help_panel="A soup, in place of FILE")


def _picture(help: str, least: int | None = None, most: int | None = None) -> object:
    return typer.Option(help=help, min=least, max=most, rich_help_panel="Pictures")


def command(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]",
            show_default=False,
            help="A pattern file, - for standard input, or a name, as glider or xq4_153.",
        ),
    ] = None,
    generations: Annotated[
        str,
        typer.Option(
            "--generations", "-n", metavar="N", help="How many to step, as 1103, 1e9 or 2^40."
        ),
    ] = "0",
    out: shared.Out = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with the cells.")] = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print the population of every generation as CSV.")
    ] = False,
    soup: Annotated[str | None, _soup("The share of tiles alive, as 0.38 or 38%.", "SHARE")] = None,
    seed: Annotated[int | None, _soup("Which soup. The default is 1.", "N")] = None,
    soup_size: Annotated[
        str | None, _soup("The cells it covers. By default a closed board, else 64x64.", "WxH")
    ] = None,
    symmetry: Annotated[str | None, _soup("Make it symmetric, as a census does.", "GROUP")] = None,
    identify: Annotated[
        bool, typer.Option("--identify", help="Also say what the pattern goes on to become.")
    ] = False,
    engine: Annotated[
        str, typer.Option(metavar="NAME", help="auto, hashlife, wasm or bigint.")
    ] = "auto",
    tiling: shared.Tiling = None,
    level: shared.Level = None,
    graph: Annotated[
        Path | None,
        shared.board_option("An edge list as the board. FILE then lists the live nodes.", "FILE"),
    ] = None,
    header: Annotated[
        bool | None,
        typer.Option(
            "--header/--no-header",
            help="Whether the edge list's first row is a header.",
            show_default=False,
            rich_help_panel="The board",
        ),
    ] = None,
    rule: shared.Rule = None,
    rule_folder: shared.RuleFolders = None,
    surface: shared.Surface = None,
    size: shared.Size = None,
    seam: shared.Seam = None,
    neighbours: shared.Neighbours = None,
    reading: shared.Reading = None,
    pixels: Annotated[int, _picture("The length of the longer side.", 16, 4096)] = 800,
    colour: Annotated[Colour, _picture("What a live tile's colour shows.")] = Colour.state,
    dark: Annotated[bool, _picture("Use the dark palette.")] = False,
    every: Annotated[
        int | None, _picture("Generations to a GIF's frame. By default, for up to 200 frames.", 1)
    ] = None,
    fps: Annotated[int, _picture("A GIF's frames a second.", 1, 50)] = 10,
) -> None:
    """Step a pattern or a soup, and write it out as a pattern, a picture or a table."""
    from tilelab.progress import progress
    from tilelab.running.loading import BoardOptions, load_aloud
    from tilelab.running.outputs import Outputs
    from tilelab.running.reporting import report
    from tilelife.user_input import generations_in

    count = generations_in(generations)
    setting = BoardOptions(
        tiling, level, graph, rule, surface, size, seam, neighbours, reading, engine
    )
    outputs = Outputs(out or [], pixels, colour.value, dark, every, fps, as_csv)
    outputs.check(has_shapes=graph is None, prints_json=as_json)
    setting = setting._replace(
        header=header, soup=soup, seed=seed, soup_size=soup_size, symmetry=symmetry
    )
    board, pattern = load_aloud(file, setting, rule_folder or [])
    try:
        outputs.run(board, pattern, count)
    except KeyboardInterrupt:
        unwritten = " No file was written." if out else ""
        typer.echo(f"Stopped at generation {board.generation:,}.{unwritten}", err=True)
        raise
    with progress("Reporting"):
        summary = report(board, as_json, identify)
    typer.echo(summary, err=outputs.is_piping)

from pathlib import Path
from typing import Annotated

import typer

from tilesite.commands import _options as shared

SOUPS = 1000


def _soups(help: str, metavar: str = "N", least: int | None = None) -> object:
    panel = "Soups, in place of FILE"
    return typer.Option(help=help, metavar=metavar, min=least, rich_help_panel=panel)


def command(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", show_default=False, help="A pattern, as for run. Without it, soups."
        ),
    ] = None,
    soups: Annotated[int | None, _soups(f"How many. The default is {SOUPS:,}.", least=1)] = None,
    soup: Annotated[str | None, _soups("The share of tiles alive, else 0.5.", "SHARE")] = None,
    soup_size: Annotated[
        str | None, _soups("The cells covered. By default a closed board, else 256 tiles.", "WxH")
    ] = None,
    seed: Annotated[int | None, _soups("Which soups. The default is 1.", least=0)] = None,
    symmetry: Annotated[
        str | None, _soups("Make them symmetric, such as C2, C4_4, D2_x or D12.", "GROUP")
    ] = None,
    generations: Annotated[
        str | None,
        typer.Option(
            "--generations",
            "-n",
            metavar="N",
            help="How long to wait for ash. By default 30,000, or until a foreseen meeting.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Write an .html page of pictures."),
    ] = None,
    as_json: shared.Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, a row to an object.")] = False,
    tiling: shared.Tiling = None,
    level: shared.Level = None,
    rule: shared.Rule = None,
    rule_folder: shared.RuleFolders = None,
    surface: shared.Surface = None,
    size: shared.Size = None,
    seam: shared.Seam = None,
    neighbours: shared.Neighbours = None,
    reading: shared.Reading = None,
    results: shared.Results = None,
    workers: shared.Workers = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Count the still lifes, oscillators, ships and growers that a pattern or many soups leave."""
    import json

    from tilelab.census.plans import CensusPlan, of_pattern
    from tilelab.census.report import SoupBatch
    from tilelab.progress import progress
    from tilelab.running.loading import BoardOptions, load_aloud
    from tilelab.search.runner import Runner
    from tilelab.spreadsheets import check_one_format
    from tilelab.storage import check_output, write_files
    from tilelife.analysis.census.soups import SOUP_DENSITY, SOUPS_A_SEED, soup_size_for
    from tilelife.errors import LimitError, TileLifeError
    from tilelife.scene import Scene
    from tilelife.user_input import generations_in

    check_one_format(as_json, as_csv)
    if out:
        check_output(out, [".html"])
    if file and (soups, soup, soup_size, seed, symmetry) != (None,) * 5:
        raise TileLifeError("A census is of FILE or of soups. Keep one of them.")
    if (soups or 0) > SOUPS_A_SEED:
        raise LimitError(f"A census takes up to {SOUPS_A_SEED:,} soups. For more, change --seed.")
    patience = None if generations is None else generations_in(generations)
    setting = BoardOptions(tiling, level, None, rule, surface, size, seam, neighbours, reading)
    board, _ = load_aloud(file, setting if file else setting.empty(), rule_folder or [])
    with progress("Counting"):
        if file:
            report = of_pattern(board, patience)
        else:
            given = Scene.from_fields({"soup": soup or "", "soup-size": soup_size or ""})
            density = SOUP_DENSITY if given.soup is None else given.soup
            covered = given.soup_size or soup_size_for(board)
            chosen = SoupBatch(
                soups or SOUPS, 1 if seed is None else seed, density, covered, symmetry
            )
            runner = Runner(results, workers, scheduler, apart=True)
            report = CensusPlan(board, chosen, patience).run(runner)
        if out:
            write_files({out: report.page().encode()})
    if as_csv:
        report.table().print()
    else:
        print(json.dumps(report.to_json()) if as_json else report.summary())

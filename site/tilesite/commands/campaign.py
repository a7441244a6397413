from pathlib import Path
from typing import Annotated

import typer

from tilesite.commands import _options as shared


def command(
    results: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where finished jobs are kept.")
    ] = None,
    write: Annotated[
        Path, typer.Option(metavar="FOLDER", help="The checkout whose tables are rewritten.")
    ] = Path(),
    only_list: Annotated[
        bool, typer.Option("--list", help="Print the searches, and run nothing.")
    ] = False,
    only_growers: Annotated[
        bool, typer.Option("--growers", help="Only the searches for guns, puffers and rakes.")
    ] = False,
    only_two_state: Annotated[
        bool, typer.Option("--two-state", help="Only the gliders on aperiodic tilings.")
    ] = False,
    only_patches: Annotated[
        bool, typer.Option("--patches", help="Only the searches and measurements on patches.")
    ] = False,
    workers: shared.Workers = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Rerun every search that the article reports, and rewrite the zoo's tables."""
    from tilelab.campaigns import CAMPAIGNS
    from tilelab.finding.jobs import check_solver
    from tilelab.progress import progress
    from tilelab.search.runner import Runner
    from tilelife.errors import TileLifeError

    asked = {"growers": only_growers, "two-state": only_two_state, "patches": only_patches}
    names = [name for name in asked if asked[name]] or list(CAMPAIGNS)
    if only_list:
        print(*(line for name in names for line in CAMPAIGNS[name].listing()), sep="\n")
        return
    if not (write / "sim/tilelife/analysis/ships").is_dir():
        raise TileLifeError(f"{write.resolve()} is not a checkout of tilelife. Name one: --write")
    if "two-state" in names:
        check_solver("campaign")

    def runner(part: str) -> Runner:
        return Runner(results and results / f"{part}.jsonl", workers, scheduler, apart=True)

    with progress("Running the campaign"):
        for name in names:
            CAMPAIGNS[name].run(runner, write / "sim")

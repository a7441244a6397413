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
    workers: shared.Workers = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Rerun every search that the article reports, and rewrite the zoo's tables."""
    from tilelab.finding.jobs import check_solver
    from tilelab.glider_search import campaign as two_state
    from tilelab.grower_search import campaign as growers
    from tilelab.lattice_search.campaign import campaign, reports
    from tilelab.lattice_search.publishing import publish
    from tilelab.progress import progress
    from tilelab.search.runner import Runner
    from tilelife.errors import TileLifeError

    is_whole = not (only_growers or only_two_state)
    with_growers, with_two_state = is_whole or only_growers, is_whole or only_two_state
    if only_list:
        for part, plans in campaign().items() if is_whole else ():
            print(f"# {part}", *(plan.command for plan in plans), sep="\n")
        for part, hunts in growers.campaign().items() if with_growers else ():
            print(f"# {part}", *(f"#   {plan}" for plan in hunts), sep="\n")
        if with_two_state:
            print(*two_state.listing(), sep="\n")
        return
    if not (write / "sim/tilelife/analysis/ships").is_dir():
        raise TileLifeError(f"{write.resolve()} is not a checkout of tilelife. Name one: --write")
    if with_two_state:
        check_solver("campaign")

    def runner(part: str) -> Runner:
        return Runner(results and results / f"{part}.jsonl", workers, scheduler, apart=True)

    with progress("Running the campaign"):
        if is_whole:
            publish(reports(campaign(), runner), write)
        if with_growers:
            growers.publish(growers.reports(growers.campaign(), runner), write)
        if with_two_state:
            two_state.publish(runner, write)

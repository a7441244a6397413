from typing import Annotated

import typer

from tilesite.commands import _options as shared


def command(
    tiling: Annotated[str | None, typer.Option(help="Only this tiling's finds.")] = None,
    as_json: shared.Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, a row to a ship.")] = False,
) -> None:
    """List the ships and growers on record."""
    import json

    from tilelab.progress import progress, tracked
    from tilelab.spreadsheets import check_one_format, of_ships
    from tilelife import tilings
    from tilelife.analysis.growers.wording import grower_table
    from tilelife.analysis.growers.zoo import all_growers, growers_on
    from tilelife.analysis.ships.wording import SPEED_NOTE, ship_table
    from tilelife.analysis.ships.zoo import all_finds, finds_on

    check_one_format(as_json, as_csv)
    finds = all_finds() if tiling is None else finds_on(tilings.tiling(tiling).id)
    growers = all_growers() if tiling is None else growers_on(tilings.tiling(tiling).id)
    if as_json:
        ships, grown = ([it.to_json() for it in found] for found in (finds, growers))
        print(json.dumps({"format": 1, "ships": ships, "growers": grown}))
    elif as_csv:
        of_ships(tracked(finds, "Measuring ships")).print()
    elif finds:
        with progress("Measuring ships"):
            lines = ship_table(finds)
        if growers:
            lines += ["", "Growers", *grower_table(growers)]
        print("\n".join([*lines, "", SPEED_NOTE]))
    else:
        print(f"No ship is on record for {tiling}. Try: tilelife search --tiling {tiling}")

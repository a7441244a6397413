from typing import Annotated

import typer

from tilesite.commands import _options as shared


def command(
    tiling: Annotated[str | None, typer.Option(help="Only this tiling's finds.")] = None,
    rule: Annotated[str | None, typer.Option(help="Only this rule's finds.")] = None,
    as_json: shared.Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, a row to a ship.")] = False,
) -> None:
    """List the ships and growers on record."""
    import json
    import shlex

    from tilelab.progress import progress, tracked
    from tilelab.spreadsheets import check_one_format, of_ships
    from tilelife import tilings
    from tilelife.analysis.growers.wording import grower_table
    from tilelife.analysis.growers.zoo import all_growers, as_recorded, growers_on
    from tilelife.analysis.ships.wording import SPEED_NOTE, ship_table
    from tilelife.analysis.ships.zoo import all_finds, finds_on
    from tilelife.errors import RuleError
    from tilelife.rules import parse_rule
    from tilelife.tilings.names import usual_id

    check_one_format(as_json, as_csv)
    parsed = None if rule is None else parse_rule(rule)
    named = [tiling, parsed.tiling if parsed else None]
    ids = [tilings.tiling(name).id for name in named if name is not None]
    if len(set(map(usual_id, ids))) > 1:
        raise RuleError(f"{rule} is spelled for {ids[1]}, but the tiling is {ids[0]}.")
    finds, growers = (finds_on(ids[0]), growers_on(ids[0])) if ids else (all_finds(), all_growers())
    if parsed:
        bare, by = parsed.bare(), parsed.neighbours
        finds = [
            it for it in finds if it.ship.rule == str(bare) and by in (None, it.ship.neighbours)
        ]
        growers = [
            it for it in growers if it.rule == as_recorded(bare, it) and by in (None, it.neighbours)
        ]
    if as_json:
        ships, grown = ([it.to_json() for it in found] for found in (finds, growers))
        print(json.dumps({"format": 1, "ships": ships, "growers": grown}))
    elif as_csv:
        of_ships(tracked(finds, "Measuring ships")).print()
    elif finds or growers:
        with progress("Measuring ships"):
            tables = [ship_table(finds)] if finds else []
        tables += [["Growers", *grower_table(growers)]] if growers else []
        print(*("\n".join(lines) for lines in tables), SPEED_NOTE, sep="\n\n")
    else:
        asked = {"--tiling": tiling, "--rule": rule}
        words = [word for flag, value in asked.items() if value for word in (flag, value)]
        print(f"No ship is on record for {' and '.join(words[1::2])}.", end=" ")
        print(f"Try: tilelife search {shlex.join(words)}")

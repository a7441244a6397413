from pathlib import Path
from typing import Annotated

import typer

from tilesite.commands import _options as shared


def command(
    tiling: Annotated[
        str | None, typer.Option(help="A tiling's id, name or JSON file, or a patch's name.")
    ] = None,
    rule: Annotated[str | None, typer.Option(help="One rule. Without it, many are swept.")] = None,
    rule_folder: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Where rule tables are.")
    ] = None,
    rules: Annotated[
        int | None, typer.Option(min=1, help="How many rules to sweep, simplest first.")
    ] = None,
    soups: Annotated[int | None, typer.Option(min=1, help="How many soups for each rule.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**63 - 1, help="Which soups.")] = None,
    neighbours: Annotated[str | None, typer.Option(help="corner or edge.")] = None,
    reading: Annotated[str | None, typer.Option(help="absolute, normalized or per-shape.")] = None,
    level: Annotated[int | None, typer.Option(min=0, help="How large a patch is.")] = None,
    census: Annotated[
        int, typer.Option(min=0, help="For one rule: how many soups have their ash counted.")
    ] = 200,
    growers: Annotated[
        int | None, typer.Option(min=0, help="How many starts a rule are tried for growers.")
    ] = None,
    starts: Annotated[
        str | None, typer.Option(help="Those starts: soups, symmetric, collisions or flotillas.")
    ] = None,
    as_json: shared.Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, a row to a ship.")] = False,
    every_rule: Annotated[
        bool, typer.Option("--every-rule", help="List every rule in JSON; in CSV, a row to a rule.")
    ] = False,
    results: shared.Results = None,
    workers: shared.Workers = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Look for gliders and guns in random soups. If it is stopped, the same command resumes."""
    import json

    from tilelab import table_search
    from tilelab.inputs import find_tables
    from tilelab.progress import progress
    from tilelab.search.plan import Report
    from tilelab.search.runner import Runner
    from tilelab.spreadsheets import check_one_format
    from tilelife.errors import TileLifeError
    from tilelife.resolver import Resolver
    from tilelife.rules import named_tables
    from tilelife.spaces.patches.kinds import is_patch_name
    from tilelife.user_input import keyword

    if rule is not None and rules is not None:
        raise TileLifeError("Give --rule to search one rule or --rules to sweep many, not both.")
    neighbours, reading = neighbours and keyword(neighbours), reading and keyword(reading)
    resolver = Resolver()
    rule = find_tables(resolver, rule, None, rule_folder or [])
    asked = rule, rules, soups, neighbours, reading
    runner = Runner(results, workers, scheduler, apart=True)
    check_one_format(as_json, as_csv)
    report: Report
    with progress("Searching"):
        table = named_tables.read(rule, resolver.folders) if rule and level is None else None
        if (growers or starts) and (table or (tiling and is_patch_name(tiling))):
            raise TileLifeError("Growers are sought on periodic tilings, and not under tables.")
        if table:
            chosen = soups, neighbours, reading, 1 if seed is None else seed
            report = table_search.checked_plan(table, tiling, *chosen).run(runner)
        elif tiling and is_patch_name(tiling):
            # Numba is slow to import.
            from tilelab.patch_search import plans as patches

            if as_csv and every_rule:
                raise TileLifeError("A search on a patch lists only ships: leave out --every-rule.")
            report = patches.checked_plan(tiling, *asked, seed or 0, level).run(runner)
        elif level is None:
            from tilelab.grower_search.plans import search_with_growers
            from tilelab.lattice_search import plans as lattices

            plan = lattices.checked_plan(tiling, *asked, 1 if seed is None else seed, census)
            report = search_with_growers(plan, runner, keyword(starts or "soups"), growers)
        else:
            raise TileLifeError("--level is the size of a patch, and a periodic tiling has no end.")
    if as_csv:
        report.table(every_rule).print()
    else:
        print(json.dumps(report.to_json(every_rule)) if as_json else report.summary())

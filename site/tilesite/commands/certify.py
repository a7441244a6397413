from pathlib import Path
from typing import Annotated

import typer

from tilesite.commands import _options as shared

_STATUS = {"immortal": 0, "dies": 1, "repeats": 1, "refused": 1, "splits": 3, "unproved": 3}


def command(
    pattern: Annotated[
        Path | None,
        typer.Argument(
            metavar="[PATTERN]",
            show_default=False,
            help="A pattern file, - for standard input, or a name, as rhomb-glider.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Write the certificate, as .json."),
    ] = None,
    check: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check a certificate instead.")
    ] = None,
    as_json: shared.Json = False,
    counterexample: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="If some surroundings kill it, write them as .rle."),
    ] = None,
    part: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Take one part of a start that splits.")
    ] = None,
    rings: Annotated[
        int, typer.Option(min=0, max=12, metavar="N", help="The most rings of tiles about it.")
    ] = 6,
    generations: Annotated[
        str,
        typer.Option("--generations", "-n", metavar="N", help="How long to watch, if unproved."),
    ] = "10000",
    tiling: shared.Tiling = None,
    level: shared.Level = None,
    rule: shared.Rule = None,
    rule_folder: shared.RuleFolders = None,
    neighbours: shared.Neighbours = None,
) -> None:
    """Prove that a glider on an endless aperiodic tiling flies for ever, or check a proof.

    Exits with 0 if it is proved, 1 if it dies or repeats or a proof is refused, and 3 if undecided.
    """
    from tilelab.running import certifying
    from tilelab.running.loading import BoardOptions
    from tilelab.storage import check_output, write_files
    from tilelife.errors import TileLifeError
    from tilelife.patterns.writing import write_rle
    from tilelife.user_input import generations_in

    setting = BoardOptions(tiling, level, rule=rule, neighbours=neighbours)
    if check:
        if pattern or out or counterexample or part or setting != BoardOptions():
            raise TileLifeError("A certificate holds its own board, so --check takes only --json.")
        verdict = certifying.check_file(check)
    elif pattern:
        for path, suffix in ((out, ".json"), (counterexample, ".rle")):
            if path:
                check_output(path, [suffix])
        limits = rings, generations_in(generations), part
        verdict = certifying.certify_file(pattern, setting, rule_folder or [], *limits)
    else:
        raise TileLifeError("Give a PATTERN, as rhomb-glider, or a certificate after --check.")
    if out and verdict.certificate:
        write_files({out: verdict.certificate.encode()})
    elif out:
        typer.echo(f"There is no certificate, so {out} was not written.", err=True)
    if counterexample and verdict.counterexample:
        write_files({counterexample: write_rle(verdict.counterexample).encode()})
    print(certifying.as_json(verdict) if as_json else certifying.as_text(verdict, counterexample))
    raise typer.Exit(_STATUS[verdict.outcome])

from pathlib import Path
from typing import Annotated

import typer

from tilesite.commands import _options as shared


def command(
    box: Annotated[
        str, typer.Option(metavar="WxH", help="The lattice cells in which a phase must fit.")
    ],
    period: Annotated[
        int, typer.Option(min=1, max=512, help="Exactly this period. 1 is a still life.")
    ] = 1,
    shift: Annotated[
        str, typer.Option(metavar="I,J", help="The lattice cells that a ship moves in a period.")
    ] = "0,0",
    confined: Annotated[
        bool, typer.Option("--confined", help="Keep every phase to the box, or to its path.")
    ] = False,
    seconds: Annotated[
        float, typer.Option("--seconds", "--timeout", min=0, help="How long to try.")
    ] = 60,
    seed: Annotated[int, typer.Option(min=0, help="Another may find another object.")] = 1,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            "--out", "-o", metavar="FILE", help="Write the find as .rle, .png, .svg or .gif."
        ),
    ] = None,
    as_json: shared.Json = False,
    tiling: shared.Tiling = None,
    level: shared.Level = None,
    rule: shared.Rule = None,
    rule_folder: shared.RuleFolders = None,
    neighbours: shared.Neighbours = None,
    reading: shared.Reading = None,
    results: shared.Results = None,
    workers: shared.Workers = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Ask a SAT solver for a still life, an oscillator or a ship, or for proof that none fits."""
    import json

    from tilelab.finding.formula import Target
    from tilelab.finding.plans import Question
    from tilelab.progress import progress
    from tilelab.running.loading import BoardOptions, load_aloud
    from tilelab.running.outputs import Outputs
    from tilelab.search.runner import Runner

    wish = Target.read(period, shift, box, confined)
    outputs = Outputs(out or [], 800, "state", False, 1, 4)
    outputs.check(has_shapes=True, prints_json=as_json)
    setting = BoardOptions(tiling, level, rule=rule, neighbours=neighbours, reading=reading)
    board, _ = load_aloud(None, setting.empty(), rule_folder or [])
    runner = Runner(results, workers, scheduler, apart=True)
    with progress("Solving"):
        answer = Question(board, wish, seed).answer(runner, seconds)
    if answer.found and out:
        # Only a GIF is given a period to run, since after one a ship has left the box.
        for is_gif in (False, True):
            paths = [path for path in out if (path.suffix.lower() == ".gif") == is_gif]
            outputs._replace(paths=paths).run(
                answer.pattern.board(), answer.pattern, period * is_gif
            )
    text = json.dumps(answer.to_json()) if as_json else answer.summary(with_cells=not out)
    typer.echo(text, err=outputs.is_piping)

from pathlib import Path
from typing import Annotated

import typer


def command(
    row: Annotated[
        list[str],
        typer.Argument(metavar="ROW", show_default=False, help="The cells' states, as 0000000001."),
    ],
    steps: Annotated[
        int, typer.Option(min=0, metavar="N", help="How many steps of Rule 110 to run and print.")
    ] = 8,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            "--out",
            "-o",
            metavar="FILE",
            help="Write the start as .rle, .mc, .png or .svg; - prints it. May be repeated.",
        ),
    ] = None,
) -> None:
    """Build a row of circuits that plays Rule 110, under Conway's rule on 3.6.3.6, and run it."""
    from tilelab.logic.rule110 import STEP, Rule110Cell, states_in
    from tilelab.progress import progress
    from tilelab.running.outputs import Outputs

    outputs = Outputs(out or [], pixels=1600)
    outputs.check(has_shapes=True, prints_json=False)
    cell, states = Rule110Cell(), states_in(" ".join(row))
    with progress("Building"):
        pattern = cell.row(states)
        board = pattern.board("hashlife")
    outputs.run(board, pattern, 0)
    for line in (*pattern.comments, "generation  row"):
        typer.echo(line, err=outputs.is_piping)
    for step in range(steps + 1):
        board.step(STEP if step else 0)
        shown = "".join(map(str, cell.read(board, len(states))))
        typer.echo(f"{board.generation:>10}  {shown}", err=outputs.is_piping)

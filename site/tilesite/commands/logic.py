from typing import Annotated

import typer

from tilesite.commands import _options as shared


def command(
    expressions: Annotated[
        list[str],
        typer.Argument(
            metavar="EXPRESSION...",
            show_default=False,
            help="Each in quotes, as 'a & ~b'. Names are inputs, and the operators are ~ & ^ |.",
        ),
    ],
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="NAME=1", help="Make an input true. The rest are 0. May be repeated."
        ),
    ] = None,
    out: shared.Out = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON, with the cells, inputs and probes.")
    ] = False,
) -> None:
    """Lay out Boolean expressions as one pattern of Conway's rule on 3.6.3.6."""
    from tilelab.logic.machine import Machine
    from tilelab.logic.reporting import described, in_json, true_inputs, write
    from tilelab.running.outputs import Outputs

    outputs = Outputs(out or [], pixels=1600)
    outputs.check(has_shapes=True, prints_json=as_json)
    machine = Machine(expressions)
    true = true_inputs(settings or [], list(machine.inputs))
    write(machine, true, outputs)
    summary = in_json(machine, true) if as_json else described(machine, true, out or [])
    typer.echo(summary, err=outputs.is_piping)

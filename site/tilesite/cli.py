"""The `tilelife` command line."""

import io
import sys
from typing import Annotated

import typer

from tilelife.errors import TileLifeError
from tilesite import __version__
from tilesite.toolchain import plugins

USER_MISTAKE = 2


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tilelife {__version__}")
        raise typer.Exit


VersionOption = Annotated[
    bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
]


def application() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def tilelife(version: VersionOption = False) -> None:
        """Life on tilings: build the article, run patterns, search for gliders."""

    for name in plugins.names("commands"):
        app.command(name)(plugins.load("commands", name).command)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Run one command and exit. With no arguments, build."""
    arguments = sys.argv[1:] if arguments is None else arguments
    # Windows gives a file or a pipe its local code page, which lacks most letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    try:
        application()(arguments or ["build"], prog_name="tilelife")
    except (TileLifeError, OSError) as error:
        print(f"tilelife: {error}", file=sys.stderr)
        sys.exit(USER_MISTAKE)
    except ModuleNotFoundError as error:
        if error.name not in ("numba", "llvmlite"):
            raise
        advice = "On an Intel Mac, it is installed only with Python 3.11 to 3.13."
        print(f"tilelife: This needs Numba, which is missing. {advice}", file=sys.stderr)
        sys.exit(USER_MISTAKE)

from pathlib import Path
from typing import Annotated

import typer

from tilesite.commands import _options as shared

# Each k takes about three times as long as the last.
LARGEST_K = 10


def command(
    k: Annotated[int, typer.Option(min=1, max=LARGEST_K, help="How many kinds of vertex.")],
    as_json: shared.Json = False,
    write: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Also write the catalogue's files for 2 to k."),
    ] = None,
) -> None:
    """Compute the k-uniform tilings by regular polygons, from nothing."""
    import json

    from tilelab.enumeration.census import census, write_symbols
    from tilelab.progress import progress, tracked
    from tilelife.errors import LimitError
    from tilelife.tilings import symbol

    if write and k > symbol.LARGEST_K:
        raise LimitError(f"the catalogue's files stop at k = {symbol.LARGEST_K}")
    with progress("Enumerating"):
        by_k = census(k, lambda parts: tracked(parts, "Gluing vertices"))
    if write:
        write_symbols(by_k, write)
    if as_json:
        tilings = [{"id": entry.id, "vertices": entry.vertices} for entry in by_k[k]]
        counts = [len(entries) for entries in by_k.values()]
        print(json.dumps({"k": k, "count": len(tilings), "counts": counts, "tilings": tilings}))
        return
    for entry in by_k[k]:
        print(f"{entry.id:<12} {'; '.join(entry.vertices)}")
    print()
    for kinds, entries in by_k.items():
        print(f"k = {kinds}: {len(entries)} tilings")

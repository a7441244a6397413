"""The tilings' JSON files, which spare the browser deriving adjacency, and their index."""

import json
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from filelock import FileLock

from tilelab.storage import cache_folder
from tilelife.resolver import fingerprint_id
from tilelife.tilings import Tiling, catalogue_ids, tiling
from tilelife.tilings.facts import ORBIFOLDS
from tilelife.tilings.json_format import TilingJson
from tilelife.tilings.names import NAMES, is_dual, turns
from tilesite.toolchain import cache
from tilesite.toolchain.workers import share_out

INDEX = "catalogue/index.json"
# Even, so that a dual is computed straight after its tiling and by the same process.
BATCH = 40


class Summary(NamedTuple):
    """What the gallery searches and filters by."""

    id: str
    k: int | None
    group: str
    chiral: bool
    shapes: list[int]
    vertices: list[str]


def catalogue_files(draft: bool, own: Sequence[Tiling] = ()) -> dict[str, bytes]:
    """The files of the whole catalogue, and an index that lists the author's `own` tilings too.

    A draft has only the uniform tilings and their duals.
    """
    files, listed = _catalogue(draft)
    described = [each.to_json() for each in own]
    for one, each in zip(own, described, strict=True):
        files |= tiling_file(each)
        # The explorer may be given a pattern that knows this tiling by another id.
        files[f"tilings/{fingerprint_id(one.fingerprint)}.json"] = _compact(each)
    # A tiling that goes by two names is listed once.
    distinct = {repr((each["basis"], each["polygons"])): each for each in described}
    listed = [*map(_summary, distinct.values()), *listed]
    names = {**NAMES, **{each.id: (each.name,) for each in own}}
    return files | {INDEX: _compact(_index(listed, names))}


def summaries() -> list[Summary]:
    return _catalogue(draft=False)[1]


def _catalogue(draft: bool) -> tuple[dict[str, bytes], list[Summary]]:
    if draft:
        return _batch(catalogue_ids()[: len(NAMES)])
    code = cache.code_digest("tilelife.tilings", "tilelife.sizes", __name__)
    # Builds that start together wait for one of them to do the work.
    with FileLock(cache_folder() / "locks" / f"catalogue-{code}"):
        return cache.remember(("catalogue", code), _compute)


def _compute() -> tuple[dict[str, bytes], list[Summary]]:
    ids = catalogue_ids()
    batches = [ids[start : start + BATCH] for start in range(0, len(ids), BATCH)]
    files: dict[str, bytes] = {}
    listed: list[Summary] = []
    for batch_files, batch_listed in share_out(_batch, batches, f"Laying out {len(ids):,} tilings"):
        files |= batch_files
        listed += batch_listed
    return files, listed


def _batch(ids: list[str]) -> tuple[dict[str, bytes], list[Summary]]:
    described = [tiling(id).to_json() for id in ids]
    files = {path: data for each in described for path, data in tiling_file(each).items()}
    return files, list(map(_summary, described))


def tiling_file(described: TilingJson) -> dict[str, bytes]:
    return {f"tilings/{described['id']}.json": _compact(described)}


def _compact(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def _summary(described: TilingJson) -> Summary:
    facts = described["facts"]
    return Summary(
        described["id"],
        described["k"],
        facts["group"],
        facts["chiral"],
        [shape["sides"] for shape in facts["shapes"]],
        facts["vertices"],
    )


def _index(listed: list[Summary], names: dict[str, tuple[str, ...]]) -> dict[str, object]:
    """A row for each tiling that is not a dual, which holds its dual's shapes too.

    A dual has its tiling's group, and is known by its tiling's vertex configurations.
    """
    dual_shapes = {each.id[1:]: each.shapes for each in listed if each.k and is_dual(each.id)}
    primal = [each for each in listed if not (each.k and is_dual(each.id))]
    vertices = sorted({vertex for each in primal if each.k for vertex in each.vertices})
    chiral = {each.group for each in listed if each.chiral}
    return {
        "format": 1,
        "names": names,
        "groups": [[name, orbifold, name in chiral] for name, orbifold in ORBIFOLDS.items()],
        "vertices": list(map(_spellings, vertices)),
        "tilings": [
            [
                each.id,
                each.k,
                each.group,
                [vertices.index(vertex) for vertex in each.vertices if each.k],
                each.shapes,
                dual_shapes.get(each.id),
            ]
            for each in primal
        ],
    }


def _spellings(vertex: str) -> dict[str, object]:
    """What a reader may type for a vertex configuration, starting from any of its polygons."""
    ways = turns([int(sides) for sides in vertex.split(".")])
    return {
        "text": vertex,
        "digits": sorted({"".join(map(str, way)) for way in ways}),
        # Copying 3².4.3.4 from a web page often gives 32.4.3.4.
        "flattened": sorted(set(map(_flattened, ways))),
    }


def _flattened(way: list[int]) -> str:
    runs = [(sides, len(list(run))) for sides, run in groupby(way)]
    return ".".join(f"{sides}{power if power > 1 else ''}" for sides, power in runs)

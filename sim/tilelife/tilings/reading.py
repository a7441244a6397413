"""Reading a user's own tiling from JSON."""

import json
import re
import reprlib
from collections.abc import Mapping
from hashlib import sha256
from math import dist, floor, hypot

from tilelife.errors import LimitError, TilingError
from tilelife.tilings import loading
from tilelife.tilings.checks import check_cover, check_simple, place
from tilelife.tilings.geometry import (
    Basis,
    Point,
    Polygon,
    area,
    centroid,
    cross,
    moved,
    reduced,
    to_lattice,
    to_world,
)
from tilelife.tilings.json_format import FORMAT
from tilelife.tilings.names import PATCH_ALIASES, PATCH_IDS, catalogue_id, patch_key, safe_id
from tilelife.tilings.unit_cell import UnitCell
from tilelife.user_input import decoded

MOST_BYTES = 2_000_000
MOST_POLYGONS = 500
MOST_SIDES = 200
MOST_CORNERS = 10_000
MOST_NEIGHBOURS = 100
LARGEST_COORDINATE = 1e6
SHORTEST_VECTOR = 1e-6
# How many cells from cell (0, 0) a polygon's corner may lie.
MOST_CELLS_AWAY = 3
# The product of the basis vectors' lengths over the cell's area: 1 for a rectangle.
MOST_SKEW = 4

_EXAMPLE = '{"basis": [[2, 0], [1, 1]], "polygons": [[[0, 0], [2, 0], [2, 1], [0, 1]]]}'
_A_PATCH = "this is a patch, not a periodic tiling: choose a patch by its name, such as hat"


def read_tiling(
    data: object, default_name: str | None, read_site: loading.ReadSite | None
) -> UnitCell:
    fields = _parsed(data) if isinstance(data, str | bytes | bytearray) else data
    if not isinstance(fields, Mapping):
        raise TilingError(f"a tiling is a JSON object such as {_EXAMPLE}")
    if "hyperbolic" in fields and "basis" not in fields:
        raise TilingError(_A_PATCH)
    version = fields.get("format", FORMAT)
    if version != FORMAT:
        raise TilingError(
            f"this tiling is in format {version!r:.20}, and this tilelife reads format {FORMAT}"
        )
    for key in ("basis", "polygons"):
        if key not in fields:
            raise TilingError(f'the tiling has no "{key}": it should look like {_EXAMPLE}')
    basis, polygons = _compact(_basis(fields["basis"]), _polygons(fields["polygons"]))
    own = _named(
        basis, polygons, _text(fields, "id"), _text(fields, "name"), default_name, read_site
    )
    check_cover(own)
    for slot, neighbours in enumerate(own.corner):
        if len(neighbours) > MOST_NEIGHBOURS:
            raise LimitError(
                f"polygons[{slot}] has {len(neighbours)} neighbours; the limit is {MOST_NEIGHBOURS}"
            )
    return own


def _parsed(text: str | bytes | bytearray) -> object:
    if len(text) > MOST_BYTES:
        # Most patches are this large, and their files begin by saying what they are.
        if '"hyperbolic"' in str(text[:200]):
            raise TilingError(_A_PATCH)
        raise LimitError(f"a tiling's JSON may have {MOST_BYTES:,} bytes; this has {len(text):,}")
    try:
        return json.loads(
            decoded(text),
            object_pairs_hook=_without_repeats,
            parse_int=lambda digits: int(digits) if len(digits) < 20 else float(digits),
        )
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise TilingError(f"the tiling is not valid JSON: {_cause(error)} ({where})") from None
    except UnicodeDecodeError:
        raise TilingError("the tiling is not JSON text in UTF-8") from None
    except RecursionError:
        raise LimitError("the tiling's JSON is nested too deeply") from None


def _cause(error: json.JSONDecodeError) -> str:
    """The usual slips, which the parser reports only by what it expected to find."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not before + after:
        return "it is empty"
    if after.startswith("```"):
        return "remove the lines of ``` around it"
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    # Python 3.13 and later point at the comma, and earlier ones at the bracket.
    if re.match(r".?,\s*[\]}]", (before[-1:] or " ") + after):
        return "remove the comma before the closing bracket"
    if after.startswith(tuple("'‘“”")):
        return 'JSON needs straight double quotes, "like this"'
    return error.msg


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = {}
    for key, value in pairs:
        if key in fields:
            raise TilingError(f"the tiling gives {key!r:.40} twice")
        fields[key] = value
    return fields


def _list(value: object, label: str, holding: str) -> list[object]:
    if not isinstance(value, list | tuple) or not value:
        raise TilingError(f"{label} must be a list of {holding}")
    return list(value)


def _point(value: object, label: str) -> Point:
    match value:
        case [int() | float() as x, int() | float() as y] if bool not in (type(x), type(y)):
            if abs(x) <= LARGEST_COORDINATE and abs(y) <= LARGEST_COORDINATE:
                return float(x), float(y)
            raise TilingError(f"{label} must be finite and within ±{LARGEST_COORDINATE:,.0f}")
    raise TilingError(f"{label} must be two numbers, [x, y], not {reprlib.repr(value)}")


def _basis(value: object) -> Basis:
    vectors = _list(value, "basis", "two vectors, [[x, y], [x, y]]")
    if len(vectors) != 2:
        raise TilingError(f"basis must have two vectors, not {len(vectors)}")
    first, second = (_point(vector, f"basis[{n}]") for n, vector in enumerate(vectors))
    for n, vector in enumerate((first, second)):
        if hypot(*vector) < SHORTEST_VECTOR:
            raise TilingError(f"the basis is degenerate: basis[{n}] has no length")
    if abs(cross(first, second)) <= 1e-6 * hypot(*first) * hypot(*second):
        raise TilingError(
            f"the basis is degenerate: {place(first)} and {place(second)} are parallel"
        )
    return first, second


def _polygons(value: object) -> list[Polygon]:
    outlines = _list(value, "polygons", "one or more polygons")
    if len(outlines) > MOST_POLYGONS:
        raise LimitError(f"a cell may have {MOST_POLYGONS:,} polygons; this has {len(outlines):,}")
    lists = [_list(outline, f"polygons[{n}]", "corners") for n, outline in enumerate(outlines)]
    if (count := sum(map(len, lists))) > MOST_CORNERS:
        raise LimitError(f"a cell may have {MOST_CORNERS:,} corners in all; this has {count:,}")
    return [_polygon(corners, f"polygons[{n}]") for n, corners in enumerate(lists)]


def _polygon(values: list[object], label: str) -> Polygon:
    """Anticlockwise, without the repeated corner that drawing programs close a path with."""
    points = [_point(value, f"{label}[{n}]") for n, value in enumerate(values)]
    same = max(1e-5 * max(dist(points[0], point) for point in points), 1e-10)
    corners = [p for n, p in enumerate(points) if n == 0 or dist(p, points[n - 1]) > same]
    if dist(corners[0], corners[-1]) <= same:
        corners.pop()
    if len(corners) < 3:
        raise TilingError(f"{label} needs at least three different corners")
    if len(corners) > MOST_SIDES:
        raise LimitError(f"{label} has {len(corners)} sides; the limit is {MOST_SIDES}")
    check_simple(tuple(corners), label)
    return tuple(corners) if area(corners) > 0 else (corners[0], *corners[:0:-1])


def _compact(basis: Basis, polygons: list[Polygon]) -> tuple[Basis, list[Polygon]]:
    """As written, if the engine can run that. Otherwise the same tiling on a squarer cell."""
    skew = hypot(*basis[0]) * hypot(*basis[1]) / abs(cross(*basis))
    if skew <= MOST_SKEW and all(_near_cell(basis, polygon) for polygon in polygons):
        return basis, polygons
    basis = reduced(basis)
    gathered = []
    for slot, polygon in enumerate(polygons):
        a, b = to_lattice(basis, centroid(polygon))
        gathered.append(moved(polygon, to_world(basis, -floor(a), -floor(b))))
        if not _near_cell(basis, gathered[-1]):
            raise LimitError(
                f"polygons[{slot}] reaches more than {MOST_CELLS_AWAY} cells beyond its own: "
                "are the basis and the polygons in the same units?"
            )
    return basis, gathered


def _near_cell(basis: Basis, polygon: Polygon) -> bool:
    coordinates = [c for corner in polygon for c in to_lattice(basis, corner)]
    return min(coordinates) >= -MOST_CELLS_AWAY and max(coordinates) <= 1 + MOST_CELLS_AWAY


def _text(fields: Mapping[str, object], key: str) -> str | None:
    value = fields.get(key)
    if value is not None and not isinstance(value, str):
        raise TilingError(f'the tiling\'s "{key}" must be text')
    return " ".join((value or "").split())[:100] or None


def _named(
    basis: Basis,
    polygons: list[Polygon],
    id: str | None,
    name: str | None,
    default: str | None,
    read_site: loading.ReadSite | None,
) -> UnitCell:
    """Only the catalogue's own geometry keeps a catalogue id, as when a download comes back."""
    wanted = safe_id(id or default or name or "")
    taken = catalogue_id(wanted)
    if taken and (known := _known(taken, read_site)) and known == UnitCell(taken, basis, polygons):
        return known
    if taken or not wanted or patch_key(wanted) in (*PATCH_IDS, *PATCH_ALIASES.values()):
        wanted = f"{wanted or 'own'}-{sha256(repr((basis, polygons)).encode()).hexdigest()[:8]}"
    return UnitCell(wanted, basis, polygons, name=name or id or default)


def _known(id: str, read_site: loading.ReadSite | None) -> UnitCell | None:
    try:
        return loading.load(id, read_site)
    except TilingError:
        return None

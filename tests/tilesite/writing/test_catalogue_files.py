"""All 5,440 tilings, checked in the form in which the site serves them."""

import hashlib
import json
import re
from itertools import product
from math import dist

import pytest

from support.tilings import BRICKS, drawn_ids
from tilelife import Board, write_macrocell, write_rle
from tilelife.tilings import Tiling, catalogue_ids, tiling
from tilelife.tilings.checks import check_cover
from tilelife.tilings.geometry import area, cross, dot, edges
from tilelife.tilings.symbol import FOLDER, Symbol, stored_symbols
from tilesite.computing import catalogue
from tilesite.mistakes import BuildError
from tilesite.writing.runtime.wheel import wheel_sources

# How many different rotations and reflections each group has.
POINT_GROUP_ORDERS = {
    name: order
    for order, names in {
        1: "p1",
        2: "p2 pg pm cm",
        3: "p3",
        4: "pgg pmg pmm cmm p4",
        6: "p31m p3m1 p6",
        8: "p4g p4m",
        12: "p6m",
    }.items()
    for name in names.split()
}


@pytest.fixture(scope="module")
def files():
    return catalogue.catalogue_files(draft=False)


def test_every_tiling_is_sound_and_its_id_keeps_its_meaning(files):
    digest = hashlib.sha256()
    rows = {row[0]: row for row in json.loads(files[catalogue.INDEX])["tilings"]}
    for id in catalogue_ids():
        data = json.loads(files[f"tilings/{id}.json"])
        each = Tiling(id, data["basis"], data["polygons"])
        check_geometry(each)
        assert tuple(map(len, data["edge"])) == each.sides, id
        for adjacency in (data["edge"], data["corner"]):
            links = {(slot, *tile) for slot, tiles in enumerate(adjacency) for tile in tiles}
            assert links == {(to, -di, -dj, slot) for slot, di, dj, to in links}, id
        facts, dual = data["facts"], id.startswith("V")
        assert ("klein" in data["surfaces"]) == bool(re.search("[*×]", facts["orbifold"])), id
        _, k, group, _, *shapes = rows[id.removeprefix("V")]
        assert (k, group, shapes[dual]) == (data["k"], facts["group"], sorted({*each.sides})), id
        assert len(set(facts["kinds"]) if dual else facts["vertices"]) == k, id
        if not dual:
            assert all(abs(dist(*e) - 1) < 1e-9 for p in each.polygons for e in edges(p)), id
        if not dual and k > 1:
            symbol = Symbol.from_text(stored_symbols(k)[id])
            assert facts["orbifold"] == orbifold(symbol), id
            # Only a primitive cell holds each flag of the symbol just once in each orientation.
            assert 2 * sum(each.sides) == len(symbol.sides) * POINT_GROUP_ORDERS[group], id
        points = [point for polygon in (each.basis, *each.polygons) for point in polygon]
        rounded = [round(1000 * c + 0.1234) for point in points for c in point]
        digest.update(repr((id, each.sides, rounded)).encode())
    # Stored patterns rely on each id's basis, polygons and slot order: this must never change.
    assert digest.hexdigest()[:16] == "a39ce7623c71744c"


def check_geometry(each):
    """The basis is reduced, and the tiles fill the cell with no gap or overlap."""
    first, second = each.basis
    assert first[1] == 0 < second[1], each
    assert 2 * abs(dot(first, second)) - 1e-9 <= dot(first, first), each
    assert dot(first, first) <= dot(second, second) + 1e-9, each
    assert abs(sum(map(area, each.polygons)) - cross(first, second)) < 1e-8, each
    check_cover(each)


def orbifold(symbol):
    """The group's orbifold, from the symbol alone: no coordinates are involved."""
    sides, *s = symbol
    flags = range(len(sides))
    cones, corners = [], []
    for a, b in ((0, 1), (0, 2), (1, 2)):
        left = set(flags)
        while left:
            walk = [min(left)]
            while (following := s[b][s[a][walk[-1]]]) != walk[0]:
                walk.append(following)
            orbit = {*walk, *(s[a][f] for f in walk)}
            left -= orbit
            if a == 1:
                order = 360 // sum(180 - 360 // sides[f] for f in walk)
            else:
                order = (sides[walk[0]] if b == 1 else 2) // len(walk)
            on_mirror = any(f in (s[a][f], s[b][f]) for f in orbit)
            (corners if on_mirror else cones).extend([order] * (order > 1))
    signs, queue, orientable = {0: 1}, [0], True
    for f in queue:
        for other in {involution[f] for involution in s} - {f}:
            if other not in signs:
                signs[other] = -signs[f]
                queue.append(other)
            orientable &= signs[other] != signs[f]
    mirrored = any(involution[f] == f for involution, f in product(s, flags))
    cones, corners = ("".join(map(str, sorted(orders)[::-1])) for orders in (cones, corners))
    if not cones + corners:
        return [["××", "o"], ["*×", "**"]][mirrored][orientable]
    return cones + "*" * mirrored + corners + "×" * (not orientable)


def test_the_files_are_what_to_json_gives(files):
    for id in drawn_ids(10, seed=6):
        assert json.loads(files[f"tilings/{id}.json"]) == tiling(id).to_json()


def test_a_second_build_lays_out_nothing(files, monkeypatch):
    monkeypatch.delattr(catalogue, "share_out")
    monkeypatch.delattr(catalogue, "_batch")
    assert catalogue.catalogue_files(draft=False) == files


def test_the_bulk_is_small_in_the_repository_and_absent_from_the_browser(files):
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 2_000_000
    assert len(files[catalogue.INDEX]) < 200_000
    assert not any(b"k7-1000" in data for data in wheel_sources().values())


def test_the_share_that_can_be_flipped_is_the_share_of_symbols_with_a_flip(build, files):
    symbols = [Symbol.from_text(text) for k in range(2, 8) for text in stored_symbols(k).values()]
    # Ten of the eleven uniform tilings are their own mirror images.
    count = 10 + sum(bool(re.search("[*×]", orbifold(symbol))) for symbol in symbols)
    served = [files[f"tilings/{id}.json"] for id in catalogue_ids()[::2]]
    assert count == sum(b'"klein"' in data for data in served)
    page = build("{{ flippable-count }} of {{ catalogue-size }} is {{ flippable-share }}.")
    text = re.sub("<[^>]*>", "", page["index.html"].decode())
    assert f"{count:,} of 2,720 is {count / 2720:.0%}." in text


def figure(name):
    return f":::figure f\ntiling: {name}\nsoup: 0.3\nsurface: torus\nsize: 4x4\n\nA board.\n:::\n"


def served(site):
    return {path for path in site if re.match("tilings/.*json|catalogue/", path)}


def test_a_site_carries_only_the_tilings_that_it_asks_for(build):
    assert served(build("Words.")) == set()
    assert served(build(figure("k3-7"))) == {"tilings/k3-007.json"}


@pytest.mark.parametrize("name", ["wall", "bond", "tilings/wall.json"])
def test_an_author_s_tiling_goes_by_its_file_or_by_its_id(build, name):
    own = json.dumps(BRICKS | {"id": "bond"})
    site = build({"index.md": figure(name), "tilings/wall.json": own})
    [path] = served(site)
    assert [len(tiles) for tiles in json.loads(site[path])["edge"]] == [6]
    with pytest.raises(BuildError, match="unknown tiling"):
        build(figure(name))


@pytest.mark.parametrize("option", ["", "tiling: wall\n"])
@pytest.mark.parametrize("write", [write_rle, write_macrocell])
def test_a_pattern_saved_in_python_finds_the_author_s_tiling(build, write, option):
    board = Board(Tiling.from_json(BRICKS | {"name": "Stretcher bond"}))
    board.set_cells([(0, 0, 0), (1, 0, 0), (5, 2, 0)])
    site = build(
        {
            "index.md": f":::figure f\n{option}pattern: mine\n\nA board.\n:::\n",
            "patterns/mine.rle": write(board),
            "tilings/wall.json": json.dumps(BRICKS | {"name": "Renamed since"}),
        }
    )
    assert served(site) == {"tilings/wall.json"}


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"wall": BRICKS | {"basis": [[3, 0], [1, 1]]}}, r"wall.json.*gap at \("),
        ({"cairo": BRICKS}, "cairo.json.*catalogue's V3.3.4.3.4"),
        ({"a": BRICKS | {"id": "b"}, "b": BRICKS}, "b.json.*a.json is called 'b' too"),
    ],
)
def test_a_bad_tiling_is_reported_with_its_file(build, own, message):
    tilings = {f"tilings/{name}.json": json.dumps(data) for name, data in own.items()}
    with pytest.raises(BuildError, match=f"(?s){message}"):
        build({"index.md": "Words.", **tilings})

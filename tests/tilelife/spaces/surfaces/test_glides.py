import json
from math import hypot

import pytest

from support.quotient import middle, rounded
from tilelife.errors import LimitError, SurfaceError
from tilelife.sizes import format_size
from tilelife.spaces.surfaces import allowed_surfaces, seams
from tilelife.spaces.surfaces.diagram import axes
from tilelife.spaces.surfaces.glides import why_impossible
from tilelife.spaces.surfaces.gluing import surface
from tilelife.tilings import Tiling, tiling, uniform_tilings

SQUARE = tiling("square")


def test_only_the_snub_trihexagonal_tiling_and_its_dual_cannot_be_flipped():
    chiral = [t for t in uniform_tilings() if "klein" not in allowed_surfaces(t)]
    assert [t.id for t in chiral] == ["3.3.3.3.6", "V3.3.3.3.6"]
    for each in chiral:
        assert allowed_surfaces(each) == ("plane", "cylinder", "torus")
        assert why_impossible(each, "torus") is None
        for name in ("mobius", "klein"):
            with pytest.raises(SurfaceError, match="chiral") as refusal:
                surface(each, name, (4, 4))
            assert str(refusal.value) == why_impossible(each, name)


@pytest.mark.parametrize(("k", "total", "chiral"), [(2, 20, 1), (3, 61, 4)])
def test_the_known_numbers_of_chiral_tilings(k, total, chiral):
    assert sum(not seams(tiling(f"k{k}-{n:03}")) for n in range(1, total + 1)) == chiral


@pytest.mark.parametrize(
    ("id", "names"),
    [
        ("4.4.4.4", ["1,0", "1,1", "1,-1", "0,1"]),
        ("6.6.6", ["1,0", "1,1", "2,-1", "0,1", "1,-1", "1,-2"]),
        ("3.3.3.4.4", ["1,0", "1,-2"]),
    ],
)
def test_seams_keep_the_names_and_order_that_links_store(id, names):
    assert [seam.name for seam in seams(tiling(id))] == names


@pytest.mark.parametrize(
    ("id", "size", "seam", "tile", "name"),
    [
        ("4.4.4.4", (5, 4), None, (5, 0, 0), (0, 3, 0)),
        ("4.4.4.4", (5, 4), "0,1", (0, 5, 0), (3, 0, 0)),
        ("6.6.6", (5, 4), None, (5, 1, 0), (-3, 7, 0)),
    ],
)
def test_stored_patterns_keep_their_gluing(id, size, seam, tile, name):
    assert surface(tiling(id), "klein", size, seam).canonical(tile) == name


def mirror_image(point, family, slide):
    (px, py), (ax, ay) = family["point"], family["along"]
    x, y = point[0] - px, point[1] - py
    share = (x * ax + y * ay) / (ax * ax + ay * ay)
    return px + (2 * share + slide) * ax - x, py + (2 * share + slide) * ay - y


def maps_tiles_to_tiles(plane, family, slide):
    for polygon in plane.polygons:
        image = [mirror_image(corner, family, slide) for corner in polygon]
        target = plane.polygon(plane.tile_at(middle(image)))
        if set(map(rounded, image)) != set(map(rounded, target)):
            return False
    return True


@pytest.mark.parametrize("plane", uniform_tilings(), ids=lambda plane: plane.id)
def test_drawn_axes_are_what_they_claim_to_be(plane):
    for family in axes(plane):
        (x, y), (dx, dy) = family["point"], family["spacing"]
        for line in (family, family | {"point": (x + dx, y + dy)}):
            assert maps_tiles_to_tiles(plane, line, 0) == (family["kind"] == "mirror")
            assert family["kind"] == "mirror" or maps_tiles_to_tiles(plane, line, 0.5)


def test_the_snub_square_tilings_mirrors_miss_every_square():
    plane = tiling("3.3.4.3.4")
    crossed = set()
    for family in (family for family in axes(plane) if family["kind"] == "mirror"):
        (x, y), (ax, ay) = family["point"], family["along"]
        for n in range(50):
            point = x + ax * (n + 0.3) / 50, y + ay * (n + 0.3) / 50
            nudge = 1e-6 / hypot(ax, ay)
            left, right = (
                plane.tile_at((point[0] - side * ay, point[1] + side * ax))
                for side in (nudge, -nudge)
            )
            if left == right:
                crossed.add(plane.sides[left[2]])
    assert crossed == {3}


def test_a_tiling_typed_to_three_decimals_has_the_same_seams():
    exact = tiling("3.3.4.3.4")
    data = json.loads(json.dumps(exact.to_json()), parse_float=lambda text: round(float(text), 3))
    typed = Tiling.from_json({key: data[key] for key in ("basis", "polygons")} | {"id": "typed"})
    assert {(s.name, s.whole, s.half) for s in seams(typed)} == {
        (s.name, s.whole, s.half) for s in seams(exact)
    }
    assert surface(typed, "klein", (3, 2)).tiles() == surface(exact, "klein", (3, 2)).tiles()


def test_a_cell_larger_than_it_need_be_can_still_be_flipped():
    space = surface(SQUARE.on_sublattice((3, 0), (0, 2)), "klein", (2, 2))
    assert len({space.canonical(tile) for tile in space.tiles()}) == 24


@pytest.mark.parametrize("size", ["6x4", " 6 X 4 ", "6×4", "6,4", "(6, 4)", "6 by 4", [6.0, 4.0]])
def test_sizes_as_people_type_them(size):
    assert format_size(surface(SQUARE, "torus", size).size) == "6x4"


@pytest.mark.parametrize("size", [(6, 0), (6, None), (6, 99), "6", "6x0", 6])
def test_an_open_height_is_ignored(size):
    assert surface(SQUARE, "cylinder", size).size == (6, None)


@pytest.mark.parametrize("name", ["mobius", "Möbius", "Moebius strip", " MÖBIUS BAND "])
def test_names_as_people_type_them(name):
    assert surface(SQUARE, name, 4).name == "mobius"


@pytest.mark.parametrize("seam", ["0,1", " 0, -1", (0, 1), [0, 1], "Vertical"])
def test_seams_as_people_type_them(seam):
    assert surface(SQUARE, "klein", 4, seam).seam.name == "0,1"


@pytest.mark.parametrize(
    ("name", "size", "seam", "cause"),
    [
        ("donut", 4, None, "unknown surface"),
        ("projective plane", 4, None, "cannot be flat"),
        ("torus", None, None, "needs a size"),
        ("torus", (4, 0), None, "height of a torus must be more than 0"),
        ("torus", (4, None), None, "must be a number"),
        ("torus", (4, 4, 4), None, "a size is"),
        ("torus", (6.5, 4), None, "whole number"),
        ("torus", (float("nan"), 4), None, "more than 0"),
        ("torus", (True, 4), None, "must be a number"),
        ("torus", "6,5x4", None, "cannot read the size"),
        ("klein", (0, 4), None, "send a tile to itself"),
        ("klein", (6.25, 4), None, "whole or half"),
        ("klein", (6, 4.5), None, "whole number"),
        ("klein", (6.5, 4), None, "move whole cells"),
        ("klein", 4, "2,1", 'its seams are "1,0"'),
    ],
)
def test_refusals_name_their_cause(name, size, seam, cause):
    with pytest.raises(SurfaceError, match=cause):
        surface(SQUARE, name, size, seam)


@pytest.mark.parametrize("width", [16_385, 10**400, float("inf")])
def test_a_side_past_the_limit_is_refused(width):
    with pytest.raises(LimitError, match="16,384"):
        surface(SQUARE, "cylinder", (width, None))


@pytest.mark.parametrize("size", [(16_383.5, None), (6.5, 4), (16_384, 16_384)])
def test_a_size_survives_being_written_in_a_link(size):
    name = "klein" if size[1] else "mobius"
    assert surface(tiling("6.6.6"), name, format_size(size)).size == size

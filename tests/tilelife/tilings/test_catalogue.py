import json
from collections import Counter
from itertools import islice

import pytest

from support.tilings import drawn_ids, neighbours_by_brute_force
from tilelife.errors import TilingError
from tilelife.resolver import Resolver
from tilelife.tilings import Tiling, catalogue, catalogue_ids, tiling
from tilelife.tilings.facts import vertex_configurations, wallpaper_group
from tilelife.tilings.symbol import stored_symbols

SAMPLE = drawn_ids(12, seed=5)


def test_the_catalogue_holds_the_published_numbers_and_a_dual_of_each():
    ids = catalogue_ids()
    assert len(set(ids)) == len(ids) == 2 * 2720
    assert ids[1::2] == [f"V{id}" for id in ids[::2]]
    assert [len(stored_symbols(k)) for k in range(2, 8)] == [20, 61, 151, 332, 673, 1472]


def test_the_catalogue_yields_tilings_that_know_their_k():
    assert [(each.id, each.k) for each in islice(catalogue(), 20, 24)] == [
        ("3.3.3.3.6", 1),
        ("V3.3.3.3.6", 1),
        ("k2-001", 2),
        ("Vk2-001", 2),
    ]


def test_groups_of_the_uniform_tilings():
    names = Counter(wallpaper_group(tiling(id)).name for id in catalogue_ids()[:22:2])
    assert names == {"p6m": 6, "p4m": 2, "p4g": 1, "cmm": 1, "p6": 1}
    assert wallpaper_group(tiling("3.3.4.3.4"))[:2] == ("p4g", "4*2")
    assert vertex_configurations(tiling("cairo")) == ["5.5.5", "5.5.5.5"]


def test_chiral_tilings_are_as_many_as_in_the_published_lists():
    ids = [id for k in (2, 3) for id in stored_symbols(k)]
    assert Counter(tiling(id).k for id in ids if wallpaper_group(tiling(id)).chiral) == {2: 1, 3: 4}


@pytest.mark.parametrize("id", SAMPLE)
def test_neighbours_agree_with_comparing_every_pair_of_tiles(id):
    each = tiling(id)
    assert (each.edge, each.corner) == neighbours_by_brute_force(each)


@pytest.mark.parametrize("id", SAMPLE)
def test_a_download_comes_back_as_the_same_tiling(id):
    back = Tiling.from_json(json.dumps(tiling(id).to_json()))
    assert back == tiling(id)
    Resolver().register(back)


@pytest.mark.parametrize(
    ("typed", "id"), [("K2-1", "k2-001"), ("vk3_07", "Vk3-007"), ("k7–1472", "k7-1472")]
)
def test_numbered_ids_are_forgiving(typed, id):
    assert tiling(typed).id == id


@pytest.mark.parametrize(
    ("typed", "message"), [("k2-021", "last with k = 2 is k2-020"), ("k8-001", "stops at k = 7")]
)
def test_a_number_past_the_end_is_explained(typed, message):
    with pytest.raises(TilingError, match=message):
        tiling(typed)


def test_in_the_browser_tilings_and_their_adjacency_come_from_the_site():
    original = tiling("Vk3-007")
    data = original.to_json() | {"edge": original.to_json()["corner"]}
    asked = []

    def read(path):
        asked.append(path)
        if path != "tilings/Vk3-007.json":
            raise FileNotFoundError(path)
        return json.dumps(data).encode()

    page = Resolver(read_site=read)
    assert page.tiling("vk3-7") == original
    assert page.tiling("vk3-7").edge == original.corner
    for name in ("kagoem", "../secret"):
        with pytest.raises(TilingError, match="unknown tiling"):
            page.tiling(name)
    assert asked == ["tilings/Vk3-007.json", "tilings/kagoem.json"]

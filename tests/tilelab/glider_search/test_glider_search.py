"""Two-state gliders on aperiodic tilings: the stored finds, and small searches."""

from cmath import phase
from itertools import islice
from math import dist, tau
from random import Random
from re import findall, sub

import msgspec
import pytest

import tilelife
from tilelab.glider_findings import GliderFindings, best_glider, glider_findings
from tilelab.glider_search import campaign, soups
from tilelab.glider_search.beam import search
from tilelab.glider_search.course import TrackWindows
from tilelab.glider_search.design import design
from tilelab.glider_search.proofs import prove
from tilelab.glider_search.tracks import centre, ribbon
from tilelab.patch_search import kernel
from tilelab.patch_search.sites import ground
from tilelab.patch_search.stage import cells_of, set_cells
from tilelab.proving.atlas import Atlas
from tilelife.patterns.examples import EXAMPLES


def asked(records, job):
    return [{key: record[key] for key in job} for record in records]


def test_the_records_are_of_the_whole_campaign():
    found = glider_findings()
    for table, jobs in [
        ("designs", campaign.design_jobs()),
        ("random_rules", campaign.soup_jobs()),
        ("beams", campaign.beam_jobs()),
    ]:
        assert asked(found[table], jobs[0]) == jobs


@pytest.mark.parametrize(("tiling", "key"), campaign.GLIDERS.items())
def test_each_tilings_best_glider_is_in_the_library(tiling, key):
    glider, board = best_glider(tiling), EXAMPLES[key].on_level("endless").board()
    assert (glider["tiling"], glider["rule"]) == (board.tiling.id, str(board.rule))
    home = board.tiling.centre(min(board.cells()))
    for _ in range(150):
        board.step()
        assert glider["fewest"] <= board.population <= glider["most"]
    speed = dist(home, board.tiling.centre(min(board.cells()))) / 150
    assert speed == pytest.approx(glider["distance"] / glider["generations"], rel=0.1)


def test_the_spectre_glider_is_the_beams_and_travels():
    (record,) = (it for it in glider_findings()["proofs"] if it["tiling"] == "spectre")
    sight = EXAMPLES["plain-spectre-glider"].on_level("endless")
    assert (record["rule"], record["cells"]) == (sight.rule, sorted(sight.cells))
    assert record["verdict"] == "unproved" and "it can never die" in record["reason"]
    board, places, populations = sight.board(), [], set()
    for _ in range(1000):
        board.step()
        populations.add(board.population)
        places.append(centre(board.tiling, min(board.cells())) / board.tiling.tile_size)
    way = places[-1] - places[0]
    assert populations == {1, 2, 3, 4, 5} and round(abs(way) / 1000, 2) == 0.37
    # It turns, which is why no one heading proves it.
    assert max(abs(((it - places[0]) / way).imag * abs(way)) for it in places) > 20


@pytest.mark.parametrize("key", ["rhomb-glider", "kite-glider"])
def test_a_find_flies_by_the_rules_text_and_the_polygons_alone(key):
    """No ring, class or engine of ours is used: neighbours are ordered here, from their corners."""
    board = EXAMPLES[key].on_level("endless").board()
    plane = board.tiling
    birth, survival = (set(findall("[ceox]{7,}", it)) for it in EXAMPLES[key].rule.split("/"))

    def ring(tile):
        own = [complex(*it) for it in plane.polygon(tile)]
        middle, met = sum(own) / 4, []
        for other in plane.tiles_in(
            (middle.real - 4, middle.imag - 4, middle.real + 4, middle.imag + 4)
        ):
            its = [complex(*it) for it in plane.polygon(other)]
            shared = [(k, j) for k in range(4) for j in range(4) if abs(own[k] - its[j]) < 1e-5]
            if len(shared) == 2:
                (a, _), (b, _) = shared
                met.append((a if b == a + 1 else b, tau, other, "ex"))
            elif len(shared) == 1:
                ((k, j),) = shared
                turn = phase((its[j - 1] - own[k]) / (own[k - 1] - own[k])) % tau
                met.append((k, turn, other, "co"))
        return [it[2:] for it in sorted(met)]

    def lives(tile, live):
        word = "".join(letters[other not in live] for other, letters in ring(tile))
        readings = {way[k:] + way[:k] for way in (word, word[::-1]) for k in range(len(word))}
        return readings & (survival if tile in live else birth)

    first = live = set(board.cells())
    for _ in range(12):
        near = live | {other for tile in live for other, _ in ring(tile)}
        live = {tile for tile in near if lives(tile, live)}
        board.step()
        assert live == set(board.cells())
    assert min(dist(plane.centre(a), plane.centre(b)) for a in first for b in live) > 6


def test_a_small_design_gives_an_immortal_glider():
    job = {**campaign.LINE, "seed": 2, "steps": 100}
    found = design(job)
    start = {"rule": found["rule"], "cells": found["cells"], "rings": 4, "generations": 200}
    proof = prove({"tiling": job["tiling"], **start})
    assert proof["verdict"] == "immortal"
    assert proof["most"] <= job["population"] and proof["distance"] > 200


def test_a_beams_find_goes_the_distance_on_a_board():
    job = {**campaign.beam_jobs()[0], "width": 300, "distance": 12}
    found = search(job)
    board = tilelife.Board(tilelife.patch("spectre", "endless"), found["rule"])
    board.set_cells(found["cells"])
    plane, away = board.tiling, 0
    for _ in range(45):
        board.step()
        assert 0 < board.population <= job["population"]
        away = dist(*map(plane.centre, (found["cells"][0], min(board.cells())))) / plane.tile_size
        if away > 9:
            break
    assert away > 9
    # No tile is born further than the next one.
    assert search({**job, "speed": 3.0})["outcome"] == "open"


def test_a_design_tells_none_from_not_yet():
    job = {**campaign.RIBBONS, "tracks": 1, "steps": 40}
    # A lone tile has too few neighbours to give birth.
    assert design({**job, "population": 1})["outcome"] == "none"
    assert design({**job, "population": 4, "conflicts": 1})["outcome"] == "open"


def test_the_solver_was_shown_every_view_along_every_ribbon():
    atlas = Atlas("penrose-rhomb", 6)
    plane, course = atlas.plane, TrackWindows(atlas.plane, 1, 0)
    for middle in map(atlas.middle_of, atlas.balls):
        for side in range(4):
            before, facing = plane.across(middle, side)
            course.follow(islice(ribbon(plane, before, (facing + 2) % 4), 3))
            # An equation reads no further, so the ball settles it.
            read = plane.around(before, reach=3)
            assert max(dist(plane.centre(it), plane.centre(middle)) for it in read) < 6
    shown = glider_findings()["designs"][0]
    assert shown["surroundings"] == course.surroundings
    assert shown["equations"] == len(course.equations)


def test_a_random_rules_table_is_the_rule_that_would_be_reported():
    space, draw, stirred = soups.RuleSpace("hat", 3), Random(1), 0
    hats = tilelife.patch("hat", 3)
    for number in range(5):
        choices = space.drawn(1, number)
        board, world = tilelife.Board(hats, space.rule(choices)), space.world(choices)
        board.set_cells([tile for tile in hats.middle(30) if draw.random() < 0.5])
        set_cells(world, board.cells())
        for _ in range(3):
            board.step()
            kernel.step(world)
            assert cells_of(world) == board.cells()
        stirred += board.population
    assert stirred
    ground.cache_clear()


def test_the_numbers_are_the_records(build):
    wanted = {
        "two-state-glider tiling=hat of=most": "7",
        "two-state-glider tiling=hat of=flights": "1",
        "two-state-glider tiling=penrose-rhomb of=surroundings": "104",
        # Its rule is short enough to count, and spells no split.
        "two-state-glider tiling=penrose-kite-dart of=classes": str(
            len(findall("[ceox]{7,}", EXAMPLES["kite-glider"].rule))
        ),
        "arrangement-search of=rules": f"{sum(campaign.RANDOM_RULES.values()):,}",
        "arrangement-search of=designs": str(len(campaign.design_jobs()) + campaign.BEAMS),
        "arrangement-search tiling=spectre of=found": "1",
    }
    text = "; ".join(f"{{{{ {number} }}}}" for number in wanted)
    page = build({"index.md": f"---\ntitle: Gliders\n---\n\n{text}\n"})["index.html"].decode()
    assert "; ".join(wanted.values()) in sub("<[^>]*>", "", page)


def test_the_campaign_follows_its_designs_up_and_writes_what_the_build_reads(tmp_path):
    found = glider_findings()
    later = campaign.follow_ups(found)
    jobs = [plan.job for plan in later["proofs"]]
    assert jobs == asked(found["proofs"], jobs[0])
    assert [(plan.setting["patch"], str(plan.rule)) for plan in later["under-finds"]] == [
        (record["patch"], record["rule"]) for record in found["under_finds"]
    ]
    (tmp_path / "tilelab").mkdir()
    parts = *campaign.parts(), *later
    campaign.publish({part: found[part.replace("-", "_")] for part in parts}, tmp_path)
    written = (tmp_path / "tilelab/glider_findings.json").read_bytes()
    assert msgspec.json.decode(written, type=GliderFindings) == found

"""Two-state gliders on aperiodic tilings: the stored finds, and small searches."""

from cmath import phase
from itertools import islice
from math import dist, tau
from random import Random
from re import findall, sub

import msgspec
import pytest

import tilelife
from tilelab.glider_findings import GliderFindings, glider_findings, lasted
from tilelab.glider_search import campaign, soups
from tilelab.glider_search.course import TrackWindows
from tilelab.glider_search.design import design
from tilelab.glider_search.flights import fly
from tilelab.glider_search.tracks import TRACKS, plane_of
from tilelab.patch_search import kernel
from tilelab.patch_search.sites import ground
from tilelab.patch_search.stage import cells_of, set_cells
from tilelife.patterns.examples import EXAMPLES

SIGHTS = {
    "penrose-rhomb": "rhomb-glider",
    "penrose-kite-dart": "kite-glider",
    "hat": "plain-hat-glider",
}


def asked(records, job):
    return [{key: record[key] for key in job} for record in records]


def test_the_records_are_of_the_whole_campaign():
    found = glider_findings()
    flights = [
        job
        for name in campaign.RANDOM_RULES
        for job in campaign.flight_jobs(found["designs"], name)
    ]
    for table, jobs in [
        ("designs", campaign.design_jobs()),
        ("random_rules", campaign.soup_jobs()),
        ("flights", flights),
    ]:
        assert asked(found[table], jobs[0]) == jobs


@pytest.mark.parametrize("tiling", SIGHTS)
def test_each_find_flew_far_from_several_starts_and_is_in_the_library(tiling):
    flights = [it for it in glider_findings()["flights"] if it["tiling"] == tiling and lasted(it)]
    sight = EXAMPLES[SIGHTS[tiling]].on_level("endless")
    assert len(flights) >= 3
    assert sorted(sight.cells) in [it["cells"] for it in flights]
    for flight in flights:
        assert (flight["rule"], flight["flown"]) == (sight.rule, 100_000)
        assert flight["most"] <= 6
        start = fly({**flight, "generations": 150})
        assert flight["fewest"] <= start["fewest"] <= start["most"] <= flight["most"]
        assert start["distance"] / 150 == pytest.approx(flight["distance"] / 100_000, rel=0.1)


@pytest.mark.parametrize("tiling", SIGHTS)
def test_a_flight_in_legs_is_the_flight_on_a_board(tiling):
    sight = EXAMPLES[SIGHTS[tiling]].on_level("endless")
    board, cells, populations = sight.board(), sorted(sight.cells), [len(sight.cells)]
    for _ in range(300):
        board.step()
        populations.append(board.population)
    centre = board.tiling.centre
    assert fly({"tiling": tiling, "rule": sight.rule, "cells": cells, "generations": 300}) == {
        "flown": 300,
        "fewest": min(populations),
        "most": max(populations),
        "distance": int(min(dist(centre(cells[0]), centre(it)) for it in board.cells())),
    }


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


def test_a_small_design_gives_a_glider_that_flies_on_tracks_it_was_not_shown(monkeypatch):
    monkeypatch.setattr("tilelab.glider_search.design.STARTS", 1)
    job = {**campaign.LINE, "seed": 2, "steps": 100}
    result = design(job)
    assert (result["outcome"], len(result["starts"])) == ("found", 1)
    trip = {"tiling": job["tiling"], "rule": result["rule"], "generations": 90}
    flight = fly({**trip, "cells": result["starts"][0]})
    assert flight["most"] <= job["population"]
    assert flight["distance"] > 100


def test_a_design_tells_none_from_not_yet():
    job = {**campaign.RIBBONS, "tracks": 1, "steps": 40}
    # A lone tile has too few neighbours to give birth.
    assert design({**job, "population": 1})["outcome"] == "none"
    assert design({**job, "population": 4, "conflicts": 1})["outcome"] == "open"


def test_a_course_knows_only_the_tracks_that_it_has_followed():
    plane = plane_of("penrose-rhomb")
    track = list(islice(TRACKS["ribbon"](plane, Random(1)), 40))
    course = TrackWindows(plane, 1, 1, 0)
    course.follow(iter(track[:4]))
    assert set(course.entrance(iter(track[:4]))) == {track[0], *plane.contacts(track[0])}
    assert course.entrance(iter(track)) is None


def test_a_flight_that_dies_says_when():
    (flight,) = (it for it in glider_findings()["flights"] if not lasted(it))
    board = tilelife.Board(tilelife.patch(flight["tiling"], "endless"), flight["rule"])
    board.set_cells(flight["cells"])
    while board.population and board.generation < 1000:
        board.step()
    assert fly(flight)["flown"] == flight["flown"] == board.generation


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
        "two-state-glider tiling=hat of=starts": "4",
        "two-state-glider tiling=hat of=flights": "3",
        "two-state-glider tiling=hat of=generations": "100,000",
        # Its rule is short enough to count, and spells no split.
        "two-state-glider tiling=penrose-kite-dart of=classes": str(
            len(findall("[ceox]{7,}", EXAMPLES["kite-glider"].rule))
        ),
        "arrangement-search of=rules": f"{sum(campaign.RANDOM_RULES.values()):,}",
        "arrangement-search of=designs": str(len(campaign.design_jobs())),
        "arrangement-search tiling=spectre of=found": "0",
    }
    text = "; ".join(f"{{{{ {number} }}}}" for number in wanted)
    page = build({"index.md": f"---\ntitle: Gliders\n---\n\n{text}\n"})["index.html"].decode()
    assert "; ".join(wanted.values()) in sub("<[^>]*>", "", page)


def test_the_campaign_follows_its_designs_up_and_writes_what_the_build_reads(tmp_path):
    found = glider_findings()
    later = campaign.follow_ups(found)
    assert [plan.job for plan in later["flights"]] == asked(
        found["flights"], later["flights"][0].job
    )
    assert [(plan.setting["patch"], str(plan.rule)) for plan in later["under-finds"]] == [
        (record["patch"], record["rule"]) for record in found["under_finds"]
    ]
    (tmp_path / "tilelab").mkdir()
    parts = *campaign.parts(), *later
    campaign.publish({part: found[part.replace("-", "_")] for part in parts}, tmp_path)
    written = (tmp_path / "tilelab/glider_findings.json").read_bytes()
    assert msgspec.json.decode(written, type=GliderFindings) == found

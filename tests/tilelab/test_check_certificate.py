"""The checker passes the kept certificates, refuses spoilt ones, and agrees with the simulator."""

import ast
import json
import random
import re
import shutil
import subprocess
import sys
from itertools import pairwise, starmap
from pathlib import Path

import pytest

import tilelife
from support.captions import run
from tilelab import check_certificate
from tilelab.check_certificate import (
    TILINGS,
    BeyondRimError,
    CertificateError,
    Hierarchy,
    Plat,
    check,
    coronas,
    read_rule,
)
from tilelife.rules import parse_rule
from tilelife.rules.arrangements.classes import class_of
from tilelife.spaces.patches import exact, monotiles, penrose
from tilesite.computing.situations import Recogniser, kept_certificate

SOURCE = Path(check_certificate.__file__)
KEPT = sorted((SOURCE.parent / "certificates").glob("*.json"))


def kept(name):
    return json.loads((SOURCE.parent / "certificates" / f"{name}.json").read_text())


def refuses(given, cause=None):
    with pytest.raises(CertificateError, match=cause):
        check(json.dumps(given))


def coordinates(place):
    """Of a point as the simulator holds it."""
    digits, half = [], exact._WIDE_BASE // 2
    for _ in range(4):
        place, digit = divmod(place + half, exact._WIDE_BASE)
        digits.append(digit - half)
    return digits


def point(h, place):
    return h.reduced(sum(n * z for n, z in zip(coordinates(place), h.z, strict=False)))


def placement(plane, name):
    chunk, number = plane.chunk_of(name)
    shape, turn, place = chunk.supertile.tiles(chunk.turn)[number]
    return shape, turn, chunk.place + place


def piece(h, plane, name, reach):
    """The simulator's tiles about one of them, each with the checker's name for it."""
    placed = {it: placement(plane, it) for it in (name, *plane.around(name, "corner", reach))}
    return {it: (shape, turn, point(h, place)) for it, (shape, turn, place) in placed.items()}


def parts_of(h, sort, level):
    parts = h.cut(h.home(sort))
    for _ in range(level - 1):
        parts = [(sort, turn, h.later(places)) for sort, turn, places in parts]
    return {(sort, turn, places[0]) for sort, turn, places in parts}


def follow(name, board, generations):
    """The situation of each generation, on the simulator's own tiling and engine."""
    recogniser = Recogniser(kept_certificate(name), board)
    route = []
    for _ in range(generations):
        route.append(recogniser.situation_of(board.cells()))
        board.step()
    return route


def flying(name):
    return tilelife.library_pattern(name).on_level("endless").board()


def test_the_two_state_gliders_and_gouchers_have_certificates():
    assert {"goucher-glider", "rhomb-glider", "kite-glider", "hardy-hat-glider"} <= {
        path.stem for path in KEPT
    }


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_a_kept_certificate_passes(path):
    text = path.read_text()
    assert f"these {len(json.loads(text)['situations']):,} situations flies for ever" in check(text)


@pytest.mark.parametrize("name", [path.stem for path in KEPT if "." not in path.stem])
def test_a_certificate_is_about_the_librarys_glider(name):
    board, given = flying(name), kept(name)
    assert (board.tiling.id, str(board.rule)) == (given["tiling"], str(parse_rule(given["rule"])))
    assert board.neighbours == given["neighbours"]
    route = follow(name, board, 300)
    assert route[0][0] == 0 and len({number for number, _ in route}) > 10
    assert abs(route[-1][1] - route[0][1]) > 100


def test_it_stands_alone(tmp_path):
    nodes = list(ast.walk(ast.parse(SOURCE.read_text("utf-8"))))
    imported = {it.module for it in nodes if isinstance(it, ast.ImportFrom)}
    imported |= {name.name for it in nodes if isinstance(it, ast.Import) for name in it.names}
    allowed = sys.stdlib_module_names - {"math", "cmath", "importlib"}
    assert {name.partition(".")[0] for name in imported} <= allowed
    # An assertion would vanish under -O, and a division would bring in floating point.
    assert not any(isinstance(it, ast.Assert | ast.Div) for it in nodes)
    assert not any(type(getattr(it, "value", 0)) in (float, complex) for it in nodes)

    good = kept("kite-glider")
    (tmp_path / "good.json").write_text(json.dumps(good), "utf-8-sig")
    (tmp_path / "bad.json").write_text(json.dumps(good | {"heading": [0, 0, 0, 0]}))
    command = [sys.executable, "-I", "-S", "-O", shutil.copy(SOURCE, tmp_path)]
    done = subprocess.run(
        [*command, "good.json", "bad.json"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 1 and "good.json: On every legal penrose-kite-dart" in done.stdout
    assert re.fullmatch(r"bad.json is refused. Situation \d+ can stall.\n", done.stderr)


@pytest.mark.parametrize("name", ["penrose-rhomb", "penrose-kite-dart"])
def test_its_penrose_tilings_are_the_simulators(name):
    h, nest = Hierarchy(name), penrose.endless(name)
    for k, sort in enumerate(h.held):
        # The simulator cuts halves, and gives a whole tile to its upper half.
        for level in range(1, len(nest.levels)):
            halves, whole = nest.levels[level - 1], nest.levels[level][2 * k : 2 * k + 2]
            theirs = {
                (list(h.held)[halves.index(part) // 2], turn, point(h, place))
                for half in whole
                for part, turn, place in half.parts
                if halves.index(part) % 2 == 0
            }
            assert parts_of(h, sort, level) == theirs
    assert [it[0] for it in h.outlines] == [[point(h, c) for c in it] for it in nest.outlines]


@pytest.mark.parametrize("name", ["hat", "spectre"])
def test_its_monotiles_are_the_simulators_at_every_level(name):
    h = Hierarchy(name)
    nest = monotiles.endless(name)
    assert [it[0] for it in h.outlines] == [[point(h, c) for c in it] for it in nest.outlines]

    def sorts(level):
        names = "HTPF" if name == "hat" else (f"S{level % 2}", f"M{level % 2}")
        return dict(zip(nest.levels[level], names, strict=True))

    for supertile, sort in sorts(0).items():
        assert h.held[sort] == [(s, t, point(h, at)) for s, t, at in supertile.tiles(0)]
    for level in range(1, len(nest.levels)):
        for supertile, sort in sorts(level).items():
            theirs = {(sorts(level - 1)[it], t % 12, point(h, at)) for it, t, at in supertile.parts}
            assert parts_of(h, sort, level) == theirs


@pytest.mark.parametrize("name", TILINGS)
def test_its_list_has_every_neighbourhood_that_the_simulator_shows(name):
    h, clusters = coronas(name)

    def look(centre, tiles):
        return frozenset(h.turned((s, t, at - centre[2]), -centre[1]) for s, t, at in tiles)

    listed = set()
    for sort, cluster in clusters:
        level = 2 if "penrose" in name else 0
        plat = Plat(h, h.tiles(cluster, level), True)
        for tile in h.tiles(h.home(sort), level):
            listed.add(look(tile, {tile}.union(*map(plat.ring, plat.ring(tile)))))
    plane, shown = tilelife.patch(name, "endless"), set()
    for tile in plane.around(plane.tile_at((3e7, -4e7)), "corner", 11):
        near = piece(h, plane, tile, 2)
        shown.add(look(near[tile], near.values()))
    assert shown <= listed and len(shown) > 0.8 * len(listed)


def test_a_plat_does_not_guess_what_is_beyond_its_rim():
    h = Hierarchy("hat")
    wide = Plat(h, h.tiles(h.home("H"), 2), True)
    middle = next(tile for tile in sorted(wide.tiles) if all(map(wide.fan, h.corners(tile))))
    for gone in wide.ring(middle):
        holed = Plat(h, wide.tiles - {gone}, True)
        with pytest.raises(BeyondRimError):
            holed.ring(middle)
        with pytest.raises(BeyondRimError):
            holed.has([middle, gone], 0)


def random_rule(rng, words):
    """With counts, splits, classes and minus signs, in its canonical spelling."""

    def term(count):
        cases = {f"{edges}e" for edges in range(count + 1) if rng.random() < 0.3}
        for word in rng.choices(words, k=40):
            places = rng.sample(range(len(word)), count)
            cases.add(class_of(word, sum(1 << place for place in places)))
        return f"{count}{rng.choice(['', '-'])}({','.join(sorted(cases))})" * (count != 3) or "3"

    birth, survival = ("".join(map(term, counts)) for counts in ((1, 2, 3), (1, 2, 4)))
    return str(parse_rule(f"B{birth}/S0{survival}{rng.choice(['', '/C4'])}"))


@pytest.mark.filterwarnings("ignore:No tile here has the ring")
@pytest.mark.parametrize("name", TILINGS)
@pytest.mark.parametrize("neighbours", ["corner", "edge"])
def test_it_steps_as_the_simulator_does(name, neighbours):
    rng, h, plane = random.Random(name), Hierarchy(name), tilelife.patch(name, "endless")
    middle = plane.tile_at((-5e6, 2e6))
    names, soup = piece(h, plane, middle, 7), plane.around(middle, "corner", 5)
    plat = Plat(h, names.values(), neighbours == "corner")
    words = sorted({"".join("ce"[e] for e in plat.ring(names[it]).values()) for it in soup})
    rows = ["0,n1=2,n2<2->1;1,n0>3,n2<=1->2;any,n2>=1,n1>0->3;3->1", kept("goucher-glider")["rule"]]
    for text in [*rows, *(random_rule(rng, words) for _ in range(3))]:
        board = tilelife.Board(plane, text, neighbours=neighbours)
        board.set_cells({it: rng.randrange(board.rule.states) for it in soup if rng.random() < 0.7})
        live = {names[it]: state for it, state in board.cells().items()}
        board.step()
        after = plat.step(live, read_rule(text), set(live).union(*map(plat.ring, live)))
        assert after == {names[it]: state for it, state in board.cells().items()} != {}


@pytest.mark.parametrize("name", ["kite-glider", "rhomb-glider", "goucher-glider"])
def test_a_missing_situation_is_refused(name):
    given = kept(name)
    met = {number for number, _ in follow(name, flying(name), 200)[50:]}
    for number in random.Random(name).sample(sorted(met), 3):
        # With any that could stand in for it.
        live = sorted(given["situations"][number]["live"])
        rest = [it for it in given["situations"] if sorted(it["live"]) != live]
        refuses(given | {"situations": rest}, "not listed")


def test_a_changed_rule_is_refused_unless_the_flight_is_the_same():
    given, board, rng = kept("kite-glider"), flying("kite-glider"), random.Random(5)
    rule, unborn = given["rule"], set()
    for cells, after in pairwise(run(board, 30)):
        for tile in set().union(*map(board.tiling.around, cells)) - {*cells, *after}:
            ring = board.tiling.contacts(tile)
            if sum(it in cells for it in ring) == 2:
                unborn.add("".join("oxce"[2 * (it in cells) + ring[it]] for it in ring))
    for case in rng.sample(sorted(unborn), 3):
        refuses(given | {"rule": rule.replace("B2(", f"B2({case},")})
    for case in rng.sample(re.findall(r",[ecxo]+(?=[,)])", rule), 3):
        refuses(given | {"rule": re.sub(f"{case}(?=[,)])", "", rule, count=1)})

    # Six tiles never give one of them eight neighbours.
    check(json.dumps(given | {"rule": f"{rule}8"}))
    changed = flying("kite-glider")
    changed.set_rule(f"{rule}8")
    assert run(changed, 30)[-1] == board.cells()


def test_gouchers_loop_is_refused():
    plane = tilelife.patch("penrose-kite-dart", "endless")

    def history(head, tail):
        board = tilelife.Board(plane, "Goucher")
        board.set_cells({head: 1, tail: 2})
        return run(board, 20)

    starts = ((head, tail) for head in plane.middle(60) for tail in plane.around(head, "edge"))
    loop = next(it[:20] for it in starmap(history, starts) if it[0] == it[20] != it[10])
    # Each situation holds the whole track, so nothing is wrong but that the glider comes home.
    track = set().union(*loop)
    ground = sorted(track.union(*map(plane.around, track)))
    tiles = [[*it[:2], *coordinates(it[2])] for it in (placement(plane, name) for name in ground)]
    given = kept("goucher-glider") | {"tiling": plane.id, "tiles": tiles}
    for leads in range(20), random.Random(1).choices(range(10**6), k=20):
        given["situations"] = [
            {
                "live": [[ground.index(name), state] for name, state in cells.items()],
                "empty": [k for k, name in enumerate(ground) if name not in cells],
                "lead": lead,
            }
            for cells, lead in zip(loop, leads, strict=True)
        ]
        refuses(given, "can stall")


LONE = {"live": [[0, 1]], "empty": [], "lead": 0}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": "tilelife-search"}, "not a certificate"),
        ({"version": 2}, "only version 1"),
        ({"tiling": "square"}, "Choose from"),
        ({"tiling": ["hat"]}, "'tiling' is missing"),
        ({"neighbours": "edge"}, "can die"),
        ({"neighbours": 2}, "No such neighbours"),
        ({"rule": "B03/S23"}, "birth from nothing"),
        ({"rule": "0,n0>=10->1;1->1"}, "birth from nothing"),
        ({"rule": "B3/S23", "situations": [LONE]}, "can die"),
        ({"rule": "B/S0", "situations": [LONE]}, "can stall"),
        ({"rule": "B1/S0", "situations": [LONE]}, "not listed"),
        ({"rule": "Goucher"}, "neither rows"),
        ({"rule": "B2a/S12"}, "neither rows"),
        ({"rule": "B3,10/S23"}, "neither rows"),
        ({"rule": "B33(1e)/S23"}, "twice"),
        ({"heading": [float("nan")] * 4}, "Not 4 of"),
        ({"heading": [1.0, 0, 0, 0]}, "Not 4 of"),
        ({"heading": [10**40, 0, 0, 0]}, "Not 4 of"),
        ({"heading": [1, 0]}, "Not 4 of"),
        ({"tiles": [[2, 0, 0, 0, 0, 0]]}, "No such tile"),
        ({"tiles": [[0, -1, 0, 0, 0, 0]]}, "No such tile"),
        ({"tiles": [[0, 0, check_certificate.BASE, -1, 0, 0]]}, "Not 6 of"),
        ({"situations": []}, "List 1 to"),
        ({"situations": [7]}, "'live' is missing"),
        ({"situations": [LONE | {"live": []}]}, "needs live tiles"),
        ({"situations": [LONE | {"live": [[0, 0]]}]}, "needs live tiles"),
        ({"situations": [LONE | {"empty": [-1]}]}, "Not 2 of"),
        ({"situations": [LONE | {"empty": [0]}]}, "twice"),
        ({"situations": [LONE | {"lead": float("inf")}]}, "'lead' is missing"),
        ({"situations": [LONE | {"lead": True}]}, "Not 1 of"),
        (
            {"tiles": [[0] * 6, [1] + [0] * 5], "situations": [LONE | {"empty": [1]}]},
            "lies nowhere",
        ),
    ],
)
def test_nonsense_is_refused(changes, cause):
    refuses(kept("kite-glider") | changes, cause)


@pytest.mark.parametrize(
    "text", ["", "[]", "[" * 100_000, "9" * 5000, '{"rule": 1, "rule": 2}'], ids=len
)
def test_what_is_no_certificate_is_refused(text):
    with pytest.raises(CertificateError):
        check(text)


def test_a_situation_in_pieces_is_not_taken_for_absent(monkeypatch):
    monkeypatch.setattr(check_certificate, "MAX_CORE", 10)
    given = kept("kite-glider")
    given["situations"][0]["empty"].append(len(given["tiles"]))
    given["tiles"].append([0, 0, 900, 0, 0, 0])
    refuses(given, "too wide|not listed")

import cmath
import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations

from tilelab.lattice_search import records, shapes
from tilelife.analysis.objects import Form
from tilelife.analysis.ships import zoo
from tilelife.tilings import Tiling, tiling


def life_ships(id):
    return {
        find.ship.form.name: find.ship for find in zoo.finds_on(id) if find.ship.rule == "B3/S23"
    }


def test_the_table_has_every_ship_that_the_campaign_counted():
    searched = {row["tiling"]: row["ships"] for row in records.searches() if row["part"] == "life"}
    assert Counter(row["tiling"] for row in shapes.recorded()) == +Counter(searched)


def test_a_shape_does_not_depend_on_the_tilings_pose_or_cell():
    ship = next(iter(life_ships("3.3.3.4.4").values()))
    home = tiling(ship.tiling)
    (di, dj), period = ship.form.shift, ship.form.period
    # In this cell the ship takes three of its periods to come back to its own slots.
    larger = home.on_sublattice((3, 0), (0, 3))

    def posed(point):
        z = complex(*point).conjugate() * cmath.rect(1, 0.7)
        return z.real, z.imag

    polygons = [list(map(posed, polygon[::-1])) for polygon in larger.polygons]
    own = Tiling.of(type(home)("posed", tuple(map(posed, larger.basis)), polygons))
    cells = [own.tile_at(posed(home.centre(tile))) for tile in ship.form.cells]
    other = replace(ship, tiling="posed", home=own, form=Form(tuple(cells), 3 * period, (di, dj)))
    assert shapes.shape_of(other) == shapes.shape_of(ship)


def distances(ship):
    """Between the live tiles' centres, in each phase: another way to tell shapes apart."""
    sandbox, cells, phases = ship.world, ship.form.states, set()
    for _ in range(ship.form.period):
        centres = [complex(*sandbox.tiling.centre(tile)) for tile in cells]
        phases.add(tuple(sorted(round(abs(a - b), 4) for a, b in combinations(centres, 2))))
        cells = sandbox.step(cells)
    return frozenset(phases)


def test_ships_share_a_shape_just_when_their_tiles_lie_alike():
    by_shape, by_distances = defaultdict(set), defaultdict(set)
    for row in shapes.recorded():
        if row["tiling"].startswith("k4") and (ship := life_ships(row["tiling"]).get(row["name"])):
            assert shapes.shape_of(ship) == row["shape"]
            by_shape[row["shape"]].add(ship)
            by_distances[distances(ship)].add(ship)
    assert set(map(frozenset, by_shape.values())) == set(map(frozenset, by_distances.values()))
    assert max(map(len, by_shape.values())) > 2


def test_the_essays_numbers_are_those_of_the_manual(build):
    text = (
        "# Ships\n\n{{ distinct-ships duals=no }}; {{ distinct-ships }}; {{ most-shared-ship }}\n"
    )
    assert b"183; 364; 290" in re.sub(rb"<[^>]*>", b"", build(text)["index.html"])

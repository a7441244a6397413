import json
from collections import defaultdict

from support.ships import flies
from tilelife import read_pattern, tiling
from tilelife.analysis.ships import zoo
from tilelife.analysis.short_names import pattern_of
from tilelife.editing import translated
from tilelife.live.ships import cards, finds_on
from tilelife.resolver import DEFAULT


def test_every_recorded_ship_flies():
    finds = zoo.all_finds()
    assert len(finds) > 100
    for find in finds:
        ship = find.ship
        sandbox, start = ship.world, ship.form.states
        cells = start
        for _ in range(ship.form.period):
            cells = sandbox.step(cells)
        assert any(ship.form.shift)
        assert cells == translated(start, ship.form.shift), (ship.tiling, ship.form.name)
        assert ship.flies_in(sandbox.rule)
        assert find.plain_soups_with_it <= find.soups_with_it <= find.soups


def test_the_tables_read_back_as_they_were_written():
    tables = defaultdict(list)
    for find in zoo.all_finds():
        tables[zoo.table_of(find.ship.tiling)].append(find)
    for table, finds in tables.items():
        assert zoo.table_text(finds).encode() == zoo.read_packaged(table)


def test_the_command_lists_ships_that_fly_on_a_board(cli):
    ships = json.loads(cli("zoo", "--tiling", "cairo", "--json").out)["ships"]
    assert 48 in [ship["period"] for ship in ships]
    assert all(map(flies, ships))
    assert ships[0]["name"] in cli("zoo").out
    assert cli("zoo", "--tiling", "nowhere").code == 2


def test_the_command_lists_one_rules_finds_however_it_is_spelled(cli):
    def listed(*words):
        found = json.loads(cli("zoo", "--json", *words).out)
        return [(it["tiling"], it["rule"], it["name"]) for it in found["ships"] + found["growers"]]

    life = [each for each in listed("--tiling", "kagome") if each[1] == "B3/S23"]
    assert listed("--tiling", "kagome", "--rule", " 23/3") == life
    assert listed("--rule", "b2s35h") == listed("--tiling", "6.6.6", "--rule", "B2/S35") != []
    assert {name[0] for *_, name in life} == {"p", "g"}
    assert "gun-p54-7-19294ef9" in cli("zoo", "--rule", "B479/S045679").out
    assert "search --rule B3/S23V" in cli("zoo", "--rule", "B3/S23V").out
    assert "spelled for 6.6.6" in cli("zoo", "--rule", "B2/S35H", "--tiling", "cairo").err


def test_cards_and_the_library_carry_the_ships_own_tiles():
    finds = zoo.finds_on("4.8.8")
    dealt = cards("4.8.8", 2, 3)
    assert dealt["total"] == len(finds)
    for card, find in zip(dealt["cards"], finds[2:5], strict=True):
        assert set(read_pattern(card["fields"]["rle"]).cells) == set(find.ship.form.cells)
    board = pattern_of(finds_on("4.8.8", DEFAULT)[0].ship).board()
    assert set(board.cells()) == set(finds[0].ship.form.cells)
    assert board.tiling == tiling("4.8.8")
    assert finds_on("hat", DEFAULT) == []

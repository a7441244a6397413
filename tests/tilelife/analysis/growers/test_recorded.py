import pytest

from support.growers import check_grower
from tilelife import Board, read_pattern
from tilelife.analysis.growers.grower import Grower
from tilelife.analysis.growers.zoo import all_growers, read_table, table_text
from tilelife.analysis.identify import identify
from tilelife.analysis.separation import clusters, objects_in
from tilelife.errors import TileLifeError
from tilelife.live.growers import cards
from tilelife.live.library import shelves
from tilelife.scene import Scene

GROWERS = all_growers()


def test_they_are_on_ten_tilings_with_guns_on_three_besides_squares():
    assert len({grower.tiling for grower in GROWERS}) >= 10
    assert len({grower.tiling for grower in GROWERS if grower.kind == "gun"} - {"4.4.4.4"}) >= 3


@pytest.mark.parametrize("grower", GROWERS, ids=lambda it: f"{it.tiling}-{it.name}")
def test_the_reference_engine_proves_each(grower):
    check_grower(grower.to_json(), periods=2)


@pytest.mark.parametrize("gun", [it for it in GROWERS if it.kind == "gun"], ids=lambda it: it.name)
def test_a_gun_comes_back_whole_and_all_else_is_ships(gun):
    sandbox, run = gun.world, [gun.form.states]
    for _ in range(max(2, 48 // gun.form.period)):
        cells = run[-1]
        for _ in range(gun.form.period):
            cells = sandbox.step(cells)
        run.append(cells)
    assert run[-2].keys() < run[-1].keys()
    later = sandbox.phases(run[-1], gun.form.period + 1)
    assert [run[-1].keys() < it.keys() for it in later].index(True) == gun.source_period
    newest = dict(run[-1].items() - run[-2].items())
    cycles = [it for part in clusters(sandbox, newest, 4) for it in objects_in(sandbox, part)]
    assert cycles
    assert all(any(cycle.shift) for cycle in cycles)


def test_a_source_period_that_was_not_stored_is_worked_out():
    for grower in GROWERS[::5]:
        row = grower.to_json()
        assert row.pop("source_period") == Grower.from_json(row).source_period


def test_a_gun_that_fires_left_and_right_by_turns_is_no_rake():
    board = Scene.from_fields(cards("3.3.3.4.4", 0, 1)["cards"][0]["fields"]).board()
    assert identify(board, 300).description == "A gun of period 54. It gains 18 tiles each period."


def test_the_table_is_read_back_and_a_newer_one_is_refused():
    text = table_text(GROWERS)
    assert read_table(text.encode()) == GROWERS
    with pytest.raises(TileLifeError, match="another version"):
        read_table(text.replace('"version":1', '"version":2').encode())


def test_the_library_and_the_cards_hold_the_same_gun():
    gun = next(grower for grower in GROWERS if grower.kind == "gun")
    [shelf] = [it for it in shelves(Board(gun.tiling))["shelves"] if "Guns" in it["title"]]
    [card] = cards(gun.tiling, 0, 1)["cards"]
    for board in (
        read_pattern(shelf["entries"][0]["rle"]).board(),
        Scene.from_fields(card["fields"]).board(),
    ):
        before = board.population
        board.step(gun.form.period)
        assert board.population == before + gun.gain

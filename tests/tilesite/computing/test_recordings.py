"""What figures play before Python arrives."""

import json
from itertools import accumulate

from support.markup import Html
from support.sources import figure
from tilelife.live.session import Session
from tilesite.computing import recordings


def played(recording, laps=2):
    """The live tiles and the moment of each generation, read as the manual describes."""
    tiles = [tuple(tile) if isinstance(tile, list) else tile for tile in recording["tiles"]]
    cells, moments = {}, []
    for gaps in recording["changes"]:
        changes = (divmod(code, recording["geometry"]["states"]) for code in accumulate(gaps))
        cells = cells | {tiles[place]: state for place, state in changes}
        moments.append(cells := {tile: state for tile, state in cells.items() if state})
        yield cells, len(moments) - 1
    if repeat := recording["repeat"]:
        for lap in range(1, laps + 1):
            di, dj = (lap * cells for cells in repeat["shift"])
            for moment in range(repeat["start"] + 1, len(moments)):
                cells = moments[moment]
                if di or dj:
                    cells = {(i + di, j + dj, k): state for (i, j, k), state in cells.items()}
                yield cells, moment


def settings_in(page):
    """Of its figures' boards. A cell's has a number, and is never recorded."""
    found = [json.loads(board["data-settings"]) for board in Html(page).all("life-board")]
    return [settings for settings in found if "number" not in settings]


def test_every_recording_of_the_article_equals_the_engine(site_folder):
    checked = 0
    for folder in (site_folder / name for name in ("", "sequel", "primer", "zoo")):
        for settings in settings_in((folder / "index.html").read_bytes()):
            recording = json.loads((folder / settings["recording"]).read_bytes())
            board = Session(settings["fields"]).board
            assert recording["generation"] == board.generation
            for cells, moment in played(recording):
                assert cells == board.field.cells(), settings["recording"]
                assert recording["populations"][moment] == board.population
                assert (recording["rims"] and recording["rims"][moment]) == board.field.rim_reached
                board.step()
            checked += 1
    assert checked > 60


def recording_of(build, **options):
    files = build(figure(**options))
    (settings,) = settings_in(files["index.html"])
    return settings["recording"] and json.loads(files[settings["recording"].removeprefix("./")])


def test_a_ship_is_recorded_for_one_period_and_a_run_as_far_as_its_stop(build):
    ship = recording_of(build, pattern="glider")
    assert (len(ship["changes"]), ship["repeat"]) == (5, {"start": 0, "shift": [1, -1]})
    run = recording_of(build, pattern="r-pentomino", stop=30)
    assert (len(run["changes"]), run["repeat"]) == (31, None)


def test_a_busy_board_has_a_short_recording_and_a_huge_one_has_none(build):
    soup = {"rule": "B34/S34", "surface": "torus", "soup": 0.4, "span": 20}
    busy = recording_of(build, **soup, size="200x200")
    assert sum(map(len, busy["changes"][:-1])) <= recordings.MOST_CHANGES
    assert recording_of(build, **soup, size="1000x1000") is None

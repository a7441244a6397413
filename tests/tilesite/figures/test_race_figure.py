import pytest

from tilelife.live.race import Race
from tilesite.mistakes import BuildError


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("rule: B2/S/C3", "two-state"),
        ("rule: B03/S23", "without B0"),
        ("size: 512x512", "too many for the reference"),
        ("tiling: hat", "cannot be made a torus"),
    ],
)
def test_a_race_that_cannot_be_run_is_refused(build, option, cause):
    with pytest.raises(BuildError, match=cause):
        build(f"---\ntitle: Race\n---\n\n:::figure race\nkind: race\n{option}\n\nA race.\n:::\n")


def test_a_lane_that_ends_on_the_wrong_board_is_noticed():
    race = Race("3.4.6.4", "B34/S234", [9, 7], 0.4, 1)
    start = race.course()["states"]
    for lane in ("reference", "bigint"):
        race.run(lane, 0.001)
    assert race.agree(0, start)
    assert not race.agree(1, start)

"""What the build says to the author of a railway that cannot be shown."""

import pytest

from support.sources import figure
from tilesite.mistakes import BuildError

LONE_BLADE = "x = 1, y = 1, rule = Railway@{7,3}, tilelife = 1, level = 2\n  H!"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"speed": 3}, "Give a railway on a hyperbolic patch"),
        ({"pattern": "glider"}, "Give a railway on a hyperbolic patch"),
        ({"pattern": "railway-crossing", "counter": "yes"}, "comes to a flip-flop"),
        ({"rle": LONE_BLADE}, "tile 0 needs one closed partner"),
    ],
)
def test_a_mistake_is_named(build, options, message):
    with pytest.raises(BuildError, match=message):
        build(figure(kind="railway", **options))

"""What the build says to an author who asks for a proof that there is not."""

import pytest

from support.sources import figure
from tilesite.mistakes import BuildError


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (figure(kind="situations"), "'pattern' is required"),
        (figure(kind="situations", pattern="goucher-loop"), "Did you mean 'goucher-glider'"),
        ("{{ certificate pattern=../certificates/kite-glider of=most }}", "Unknown pattern"),
    ],
)
def test_a_mistake_is_named(build, source, message):
    with pytest.raises(BuildError, match=message):
        build(source)

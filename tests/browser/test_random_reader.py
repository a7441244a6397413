"""Random sequences of all that a reader can do on a page of figures, held to a model.

TILELIFE_READINGS=20x60 makes a long run: twenty seeds, of sixty actions each.
"""

import os
from random import Random

import pytest

from support.reader import PAGES, Reader

SEEDS, ACTIONS = map(int, os.environ.get("TILELIFE_READINGS", "1x8").split("x"))


@pytest.fixture(scope="module")
def figures(mini_site):
    return mini_site(PAGES)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_readout_stays_true_and_nothing_is_lost(page, problems, figures, seed):
    reader = Reader(page, figures, Random(seed))
    reader.check()
    reader.run(ACTIONS)
    if not reader.is_down:
        reader.do(reader.outage)
        reader.do(reader.type)
    reader.do(reader.outage)
    page.close()
    problems[:] = [it for it in problems if not any(own in it for own in ("503", "a crash"))]

"""For a long run, set TILELIFE_WANDER to some seeds, such as `1 2 3`."""

import os

import pytest

from support.wanderer import Wanderer

SEEDS = os.environ.get("TILELIFE_WANDER", "").split()


@pytest.mark.parametrize("seed", SEEDS or ["0"])
def test_whatever_a_reader_does_the_page_stays_true(explorer, shared_explorer, seed):
    try:
        Wanderer(explorer, shared_explorer[1], seed).wander(rounds=3 if SEEDS else 1)
    finally:
        explorer.page.evaluate("localStorage.clear()")

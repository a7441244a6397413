"""What every page owes its readers."""

import pytest
from playwright.sync_api import expect

from support.browsers import axe_violations

ARTICLES = ["", "sequel/", "primer/", "experiments/"]
PHONE = {"width": 360, "height": 740}


@pytest.mark.parametrize("address", ARTICLES)
def test_an_article_is_accessible_in_both_schemes_and_fits_a_phone(new_page, site, address):
    page = new_page(viewport=PHONE, reduced_motion="reduce")
    page.goto(site + address)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert axe_violations(page) == []
    page.emulate_media(color_scheme="dark")
    assert axe_violations(page) == []


@pytest.mark.parametrize("address", ARTICLES)
def test_without_scripts_and_on_paper_every_board_has_its_poster(new_page, site, address):
    page = new_page(java_script_enabled=False)
    page.goto(site + address)
    boards = page.locator("life-board").count()
    widths = page.locator("life-board .poster").evaluate_all(
        "all => all.map(poster => poster.complete && poster.naturalWidth)"
    )
    assert len(widths) == boards > 0
    assert all(widths)
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)

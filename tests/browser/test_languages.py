"""A page translates what Python says just as the build does."""

import re

import pytest
from playwright.sync_api import expect

from support.refusals import slipped_scenes
from support.sources import figure
from tilelife.errors import TileLifeError
from tilelife.live.lesson import vet
from tilesite.reading.words import words_of
from tilesite.toolchain.language import Language, speaking, translated

BOARD = ":::figure\nkind: board\nrle: 2o!\ncontrols: step, count, rule\n\nText.\n:::\n"
CURVES = ":::figure\nkind: curves\n\nText.\n:::\n"


def site(mini_site, code, text, words=""):
    return mini_site({"index.md": text, "site.toml": f'language = "{code}"', "words.toml": words})


def refuse(page, rule):
    page.locator("input[name=rule]").fill(rule)
    page.keyboard.press("Enter")
    return page.locator(".knobs .note")


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_refusals_are_those_of_the_build(page, mini_site, code):
    page.goto(site(mini_site, code, BOARD))
    rules = [fields["rule"] for fields in slipped_scenes(15, seed=code)]
    for rule in "B3/S23:T", "B2/S/C3History", "B03/S2/C3", "B2(1e1c1e)/S", *rules:
        try:
            vet({"rule": rule, "rle": "2o!"})
        except TileLifeError as error:
            with speaking(Language(code, words_of(code))):
                expected = translated(error.message)
            assert expected != str(error)
            expect(refuse(page, rule)).to_have_text(expected)


def test_an_authors_plurals_and_a_refusal_that_they_half_translated(page, mini_site):
    words = """
"{count} alive" = { one = "jedna", few = "{count} żywe", many = "{count} żywych", other = "?" }
"Rule {rule}, character {place}: {cause}." = "Reguła {rule}, znak {place}: {cause}."
"unexpected {character}" = "zbędne {character}"
"""
    page.goto(site(mini_site, "pl", BOARD, words))
    readout = page.locator(".readout")
    expect(readout).to_have_text("generation 0 · 2 żywe")
    page.get_by_role("button", name="Step").click()
    expect(readout).to_have_text("generation 1 · 0 żywych")
    expect(refuse(page, "B3/S23!")).to_have_text("Reguła 'B3/S23!', znak 7: zbędne '!'.")
    expect(refuse(page, "B3/S23:T")).to_have_text(
        "Rule 'B3/S23:T', character 9: expected the grid's width, but the rule ends."
    )


def test_charts_and_a_runtime_that_is_missing(page, mini_site):
    url = site(mini_site, "de", f"{CURVES}\n{figure()}")
    page.goto(url)
    chart = page.locator(".charts > svg").first
    built = chart.get_attribute("aria-label")
    assert built.startswith("Mittleres Feld: Dichte danach. Bei Dichte 0,5: vorhergesagt 0,273")
    page.get_by_label("Regel").fill("B36/S23")
    expect(chart).to_have_accessible_name(re.compile("Bei Dichte 0,5: vorhergesagt 0,328"))

    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.reload()
    page.get_by_label("Regel").fill("B3/S2")
    expect(page.locator(".refusal")).to_have_text(
        "Python konnte nicht starten. Der Server antwortete für pyodide.asm.wasm mit 404. "
        "Erneut versuchen"
    )

"""The cards light up as the glider meets their situations."""

from playwright.sync_api import expect

import tilelife
from support.boards import has
from support.sources import figure
from tilesite.computing.situations import Recogniser, kept_certificate


def test_the_lit_card_is_the_gliders_situation(page, mini_site):
    options = {"pattern": "kite-glider | rhomb-glider", "label": "Kites | Rhombs", "stop": 30}
    page.goto(mini_site(figure(kind="situations", speed=60, **options)))
    kites, rhombs = page.locator("life-board").all()
    expect(rhombs).to_be_hidden()
    page.get_by_role("radio", name="Kites").press("ArrowRight")
    expect(kites).to_be_hidden()

    proof = kept_certificate("rhomb-glider")
    model = tilelife.library_pattern("rhomb-glider").on_level("endless").board()
    recogniser, route = Recogniser(proof, model), []
    for _ in range(31):
        route.append(recogniser.situation_of(model.cells())[0])
        model.step()

    def shows(generation):
        met = list(dict.fromkeys(route[: generation + 1]))
        card, count = met.index(route[generation]), len(proof.situations)
        has(rhombs, generation=generation)
        said = f"Situation {card + 1} of {count} · {len(met)} met so far"
        expect(rhombs.locator(".met")).to_have_text(said)
        y, x = divmod(card, int(rhombs.locator(".cards svg").get_attribute("data-columns")))
        expect(rhombs.locator(".now")).to_have_attribute("transform", f"translate({x} {y})")

    for name, generation in ("Step", 1), ("Step", 2), ("Play", 30), ("Reset", 0):
        rhombs.get_by_role("button", name=name, exact=True).click()
        shows(generation)
    has(kites, generation=0)

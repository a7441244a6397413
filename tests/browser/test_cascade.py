"""The build's reading of an author's colours, against the browser's own."""

import random

from tilesite.mistakes import Mistakes
from tilesite.reading.settings import Settings
from tilesite.reading.source import Source
from tilesite.reading.styling import read_styling

AROUND = ["@layer a", "@layer b", "@layer a.b", "@layer", "@media (prefers-color-scheme: dark)"]
LIVE = """(css) => {
  document.head.innerHTML = `<style>${css}</style>`;
  return getComputedStyle(document.body).getPropertyValue("--live");
}"""


def sheet(chance):
    rules = ["@layer first { html { --live: #000000; --brand: #000001 } }"]
    rules += ["@layer b, a;"] * chance.randrange(2)
    for number in range(2, 7):
        name = chance.choice(["--live", "--live", "--brand"])
        value = "var(--brand)" if name == "--live" and chance.random() < 0.3 else f"#00000{number}"
        selector = chance.choice([":root", ":root", "html", "html", "body", "html, :root"])
        rule = f"{selector} {{ {name}: {value} {chance.choice(['', '', '!important'])} }}"
        for around in chance.sample(AROUND, chance.randrange(3)):
            rule = f"{around} {{ {rule} }}"
        rules.append(rule)
    return "\n".join(rules)


def styling_of(css, sources):
    source = Source(sources({"a.css": css, "site.toml": ""}))
    return read_styling(Settings(css=["a.css"], theme="auto"), source, Mistakes(""))


def test_posters_get_the_colour_that_wins_in_the_browser(page, sources):
    sheets = [sheet(random.Random(seed)) for seed in range(60)]
    read = [styling_of(css, sources).palette.colours["live"] for css in sheets]
    for number, scheme in enumerate(["light", "dark"]):
        page.emulate_media(color_scheme=scheme)
        for css, colours in zip(sheets, read, strict=True):
            assert page.evaluate(LIVE, css) == colours[number], css


def test_a_rule_that_posters_cannot_follow_does_not_colour_the_page(page, sources):
    css = ":root { --live: #ff0000 } @layer a { html > body { --live: blue !important } }"
    assert page.evaluate(LIVE, styling_of(css, sources).css) == "#ff0000"

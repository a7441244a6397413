"""Every word that we add to a page has a translation, and an author can change any of them."""

import re
import tomllib

import pytest

from support.markup import Html
from support.sources import CHECKOUT, figure
from tilelife.errors import TileLifeError
from tilelife.live.lesson import vet
from tilelife.sizes import TITLES
from tilelife.spaces.patches.kinds import APERIODIC
from tilelife.tilings.names import NAMES
from tilelife.tilings.shapes import SHAPES
from tilesite.mistakes import BuildError
from tilesite.reading.words import words_of
from tilesite.toolchain import cache, deno, language, plugins
from tilesite.toolchain.language import HOLE, Language, speaking
from tilesite.writing.bundle import bundle

SITE = CHECKOUT / "site/tilesite"
CALL = re.compile(r'\bphrase\(\s*"([^"]+)"')
# The explorer, the gallery and the zoo are in English, and the preview speaks to the author.
IN_ENGLISH = re.compile(r"explorer|tilings\.html|zoo\.html|preview\.html|waiting\.html")
LOOKED_UP = ("names", "simulator")
# Only a fault of ours can show these.
EXCUSED = {
    "The board has not been opened.",
    "The page has no {}.",
    "This page was built without cells.",
}


def phrases_in_the_code():
    files = (path for path in cache.files_under(SITE) if path.suffix in (".py", ".ts", ".html"))
    return {english for path in files for english in CALL.findall(path.read_text("utf-8"))}


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_every_phrase_is_translated_and_none_is_left_over(code):
    """If this fails on new words, add them to each file in site/tilesite/words/."""
    words, sections = words_of(code), language.sections()
    names = {*TITLES.values(), *SHAPES.values(), *(names[0] for names in NAMES.values())}
    names |= {kind.name for kind in APERIODIC.values()}
    used = phrases_in_the_code() | names | {key for name in LOOKED_UP for key in sections[name]}
    assert set(words) == used
    for english, text in words.items():
        general = text if isinstance(text, str) else text["other"]
        assert set(HOLE.findall(general)) == set(HOLE.findall(english)) - {"places"}


def test_no_template_has_words_of_its_own():
    for path in (SITE / "templates").rglob("*.html"):
        if not IN_ENGLISH.search(path.relative_to(SITE).as_posix()):
            jinja = r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|<(script|style)\b.*?</\1>"
            page = re.sub(jinja, "", path.read_text("utf-8"), flags=re.DOTALL)
            spoken = re.findall(r'\b(?:aria-label|title|alt|placeholder)="([^"]*)"', page)
            text = re.sub(r"<[^>]*>|&\w+;", "", page) + " ".join(spoken)
            assert re.findall(r"[A-Za-z]{2,}", text) == [], path.name


@pytest.mark.parametrize(
    ("locale", "numbers", "items"),
    [
        ("en", "1,234,567 0.50 38%", "2, 3 and 4"),
        ("de", "1.234.567 0,50 38\xa0%", "2, 3 und 4"),
        ("fr", "1\u202f234\u202f567 0,50 38\xa0%", "2, 3 et 4"),
        ("es", "1.234.567 0,50 38\xa0%", "2, 3 y 4"),
        ("en_IN", "12,34,567 0.50 38%", "2, 3 and 4"),
    ],
)
def test_numbers_and_lists(locale, numbers, items):
    with speaking(Language(locale)):
        assert language.renumbered("1,234,567 0.50 38%") == numbers
        assert language.listed([2, 3, 4]) == items
        assert re.sub(r"\D", "", language.grouped(7**99)) == str(7**99)


def test_a_page_in_german(build):
    text = '"So" {{ population soup=1 soup-size=40x40 }}, [@fig:glider].[^a]\n\n[^a]: Ja.\n\n'
    text += figure(point="neighbours")
    page = Html(build({"index.md": text, "site.toml": 'language = "de-DE"'})["index.html"])
    assert page.all("p")[0].text.startswith("„So“ 1.600, Abbildung\xa01.")
    assert page.one(id="notes").text == "Anmerkungen"
    assert page.one(class_="readout").text == "Generation 0 · 0 lebend"
    summary = "Dieses Quadrat hat 8 Nachbarn: 4 über Kanten, 4 über Ecken."
    assert page.one(class_="summary").text == summary


def test_an_author_changes_a_word_and_it_stays_text(build):
    files = {"index.md": figure(), "words.toml": '"{count} alive" = "<i>{count}</script>"'}
    page = Html(build(files)["index.html"])
    assert page.one(class_="readout").text == "generation 0 · <i>5</script>"


def test_an_author_adds_a_language(build, cli, capsys):
    files = {"index.md": figure(), "site.toml": 'language = "it"'}
    assert b">Play<" in build(files)["index.html"]
    assert "no words for the language 'it'" in capsys.readouterr().err
    printed = cli("words").out
    assert tomllib.loads(printed)["boards"]["Play"] == "Play"
    words = printed.replace('= "Play"', '= "Avvia"')
    assert b">Avvia<" in build(files | {"words.toml": words})["index.html"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('Pley = "Los"', "2: We write no 'Pley'. Did you mean 'Play'"),
        ('"Figure {number}" = "Bild {nummer}"', "2: .* must have {number} in braces"),
        ("Play = 3", '2: Write it as "Play" = '),
        ("Play = Los", "2: .*straight quotes"),
        ('"{count} alive" = { one = "a", more = "b", other = "c" }', "2: The plural forms are"),
        ('"{count} alive" = { one = "{n}", other = "c" }', "2: .* must have {count} in braces"),
        ("format = 2", "Upgrade tilelife"),
    ],
)
def test_a_mistake_in_the_words(build, line, message):
    with pytest.raises(BuildError, match=message):
        build({"index.md": "Text", "words.toml": f"\n{line}\n"})


def test_an_english_page_carries_no_words(build):
    files = build(figure())
    assert b"site-words" not in files["index.html"]
    assert not any("translation" in name for name in files)


@pytest.mark.parametrize(
    "rule",
    [
        *("xyz", "was ist das?", "B3", "23", "B3/S23!", "B3/S23,", "B33/S2", "B3/S2-4", "B0/S2/C3"),
        *("B3/S23/C999", "B3/S23H", "B3/S23V", "B3-z/S23", "B3/S2x", "3:B3/S2", "W30", "R2,C2"),
    ],
)
def test_what_a_student_may_type_is_refused_in_their_language(rule):
    """The simulator's sentences are known by their English, so rewording one undoes this."""
    with pytest.raises(TileLifeError) as refusal:
        vet({"tiling": "3.4.6.4", "neighbours": "corner", "rule": rule})
    with speaking(Language("es", words_of("es"))):
        said = language.translated(refusal.value.message)
    assert not {"the", "and", "or", "is", "for", "Rule", "in", "expected"} & set(said.split()), said


def test_no_script_of_a_figure_has_a_sentence_of_its_own():
    entries = {f"figures/{kind}" for kind in plugins.names("figures")}
    entries |= {"pages/article", "pages/embed", "lesson/knobs", "lesson/links", "python/worker"}
    entries |= {"cells/cell"}
    known = {re.sub(r"\{\w+\}", "{}", english) for english in words_of("de")}
    found = set()
    for name in bundle(entries).inputs():
        if name.endswith(".ts") and "node_modules" not in name:
            code = re.sub(r"(?s)/\*.*?\*/|// [^\n]*", "", (deno.WEB / name).read_text("utf-8"))
            for _, text in re.findall(r"([\"`])([A-Z][a-z]+ [^\n]*?)\1", code):
                found.add(re.sub(r"\$?\{[^}]*\}", "{}", text))
    assert found - known <= EXCUSED

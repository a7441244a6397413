"""What the simulator says is wholly translated or wholly English, and a count has its plural."""

import re
import tomllib

import pytest

from support.markup import Html
from support.refusals import slipped_scenes
from support.sources import CHECKOUT, figure
from tilelife.errors import TileLifeError
from tilelife.live.lesson import vet
from tilelife.messages import Message
from tilesite.reading.words import words_of
from tilesite.toolchain.language import Language, english, phrase, speaking, translated

RELEASED = CHECKOUT / "tests/releases/98073a1/article/words.toml"
# None is a word of German, Spanish or French.
ENGLISH = re.compile(
    r"\b(the|and|is|are|of|not|to|for|with|has|but|by|be|it|one|only|this|rule|count|state|tile"
    r"|grid's|squares|hexagons|edge|corner|normalized|neighbours|expected|more|letters)\b(?<!\.rule)"
)


def said_of(fields):
    try:
        return vet(fields)
    except TileLifeError as error:
        assert english(error.message.wording) == str(error)
        return [error.message.wording]


@pytest.fixture(scope="module")
def sentences():
    return [(fields, said) for fields in slipped_scenes(600) for said in said_of(fields)]


def left_in_english(sentences, language):
    left = []
    with speaking(language):
        for fields, said in sentences:
            if (text := translated(said)) == english(said):
                left.append(text)
            else:
                assert not ENGLISH.search(text.replace(fields["rule"].strip(), "")), text
    return left


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_a_slip_is_answered_wholly_in_the_readers_language(sentences, code):
    left = left_in_english(sentences, Language(code, words_of(code)))
    assert len(sentences) > 400 and len(left) < len(sentences) / 50, left


def test_an_earlier_releases_words_still_serve_and_the_rest_is_english(sentences):
    sections = tomllib.loads(RELEASED.read_text("utf-8"))
    del sections["format"]
    words = {key: text for section in sections.values() for key, text in section.items()}
    left = left_in_english(sentences, Language("it", words))
    assert 0 < len(left) < len(sentences) / 2


@pytest.mark.parametrize(
    ("fields", "german"),
    [
        ({"rule": "B3/S23:T"}, "erwartet wurde die Breite des Gitters, aber die Regel endet."),
        ({"rule": "B2/S/C3History"}, "History folgt auf eine Regel mit zwei Zuständen"),
        ({"rule": "B03/S2/C3"}, "enthält B0: Eine Kachel ohne lebende Nachbarn"),
        ({"rule": "B03/S2/C3", "tiling": "hat", "level": "endless"}, "eine endlose Parkettierung"),
        ({"rule": "6:B3/S2", "tiling": "3.4.6.4"}, "Kacheln mit 3 oder 4 Seiten"),
        # What the reader typed is no word of ours, and no number either.
        ({"rule": "B1010/S2"}, "Zeichen 2: 1010 kann eine Anzahl sein"),
        ({"rule": "square"}, "Keine Regel heißt 'square'"),
    ],
)
def test_in_german(fields, german):
    with speaking(Language("de", words_of("de"))):
        assert german in translated(*said_of(fields))


def test_one_missing_word_leaves_the_whole_in_english():
    [said], words = said_of({"rule": "B3/S23:T"}), words_of("de")
    del words["the grid's width"]
    with speaking(Language("de", words)):
        assert translated(said) == english(said)
    with speaking(Language("en", {"the grid's width": "a width"})):
        assert translated(said).endswith("character 9: expected a width, but the rule ends.")


@pytest.mark.parametrize(
    ("count", "form"), [(0, "many"), (1, "one"), (22, "few"), (12, "many"), (1002, "few")]
)
def test_polish_plurals(count, form):
    forms = {name: name for name in ("one", "few", "many", "other")}
    with speaking(Language("pl", {"{count} alive": forms, "{rule} at {number}": forms})):
        assert phrase("{count} alive", count=count) == form
        assert translated(Message("{rule!s} at {number:,}", "23", count)) == form


def test_plurals_go_out_and_come_back_through_an_authors_file(build, cli):
    words = cli("words", "fr").out.replace("{count} vivantes", "{count} éveillées")
    files = {"index.md": figure(), "site.toml": 'language = "fr"', "words.toml": words}
    assert Html(build(files)["index.html"]).one(class_="readout").text.endswith("5 éveillées")
    with speaking(Language("fr", words_of("fr"))):
        assert [phrase("{count} edges", count=n) for n in (0, 2)] == ["0 arête", "2 arêtes"]

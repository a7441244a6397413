"""What would run without end, or fail without saying where."""

import pytest

from support.sources import figure
from tilesite.mistakes import BuildError
from tilesite.toolchain.language import Language, renumbered, speaking

SEEDS = {"rule": "B2/S", "soup": "0.3"}


@pytest.mark.parametrize("options", [{"generation": 100_000}, {"stop": 10_000, "show": "curve"}])
@pytest.mark.parametrize("limit", ["MAX_POPULATION", "MAX_WORK"])
def test_a_figure_that_grows_without_end_is_named(build, monkeypatch, options, limit):
    monkeypatch.setattr(f"tilesite.computing.stepping.{limit}", 5_000)
    monkeypatch.setattr("tilesite.computing.recordings.MOST_GENERATIONS", 2)
    with pytest.raises(BuildError, match=r"index.md:4: By generation \d+, the figure 'seeds'"):
        build(figure("seeds", **SEEDS, **options))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#C Mine\nx = 3, y = 3\nbo$2b?$3o!", r"patterns/mine.rle:3: Column \d"),
        ("x = 3, y = 3, rule = B3/Q\nbo$2bo$3o!", "patterns/mine.rle:1: "),
    ],
)
def test_a_mistake_in_a_pattern_file_is_placed_there_once(build, text, message):
    figures = figure("a", pattern="mine") + figure("b", pattern="mine")
    with pytest.raises(BuildError, match=f"^1 mistake .*\n.*{message}"):
        build({"index.md": figures, "patterns/mine.rle": text})


@pytest.mark.parametrize("file", ["site.toml", "words.toml"])
@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("[" * 1000 + "]" * 1000, "2: .* nest too deeply"),
        ("{a=" * 1000 + "1" + "}" * 1000, "2: .* nest too deeply"),
        ("9" * 5000, "1: A number .* too long"),
    ],
    ids=["lists", "tables", "digits"],
)
def test_toml_that_python_cannot_read(build, file, value, message):
    with pytest.raises(BuildError, match=f"{file}:{message}"):
        build({"index.md": "Text", file: f"format = 1\nnav = {value}"})


@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        ("de_CH", "1'234'567.50"),
        ("it_CH", "1'234'567.50"),
        ("de", "1.234.567,50"),
        ("hi", "12,34,567.50"),
    ],
)
def test_every_separator_is_kept(locale, expected):
    with speaking(Language(locale)):
        assert renumbered("1,234,567.50").replace("’", "'") == expected

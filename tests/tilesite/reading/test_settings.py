import pytest

from tilesite.mistakes import BuildError, Mistakes
from tilesite.reading.settings import read_settings
from tilesite.reading.source import Source


def test_every_wrong_setting_is_reported_at_its_line(tmp_path):
    advice = {
        "format = true": "Write it as format = 1.",
        "title = 3": 'Write it as title = "text in quotes".',
        'authors = "Ann"': 'Write it as authors = ["a list", "of texts"].',
        'nav = ["index.md", 2]': 'Write it as nav = ["a list", "of texts"].',
        'url = "example.org"': 'Write it as url = "https://example.org/life/", a full address.',
        'catalogue = "some"': 'Write it as catalogue = "all" or "uniform".',
        'theme = ""': 'Write it as theme = "auto", "light" or "dark".',
        'lgo = "a.png"': "There is no setting 'lgo'. Did you mean 'logo'?",
    }
    (tmp_path / "site.toml").write_text("\n".join([*advice, 'language = "de"']))
    mistakes = Mistakes("here")
    assert read_settings(Source(tmp_path), mistakes).language == "de"
    with pytest.raises(BuildError) as refusal:
        mistakes.raise_if_any()
    expected = [f"here/site.toml:{n}: {text}" for n, text in enumerate(advice.values(), 1)]
    assert str(refusal.value).split("\n")[1:] == expected

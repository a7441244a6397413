"""An author's style sheets, logo and theme."""

import re

import pytest

from support.markup import Html, broken_links
from support.sources import figure
from tilesite.mistakes import BuildError


@pytest.fixture
def styled(build):
    def make(css, settings="", **more):
        site = f'css = ["look/mine.css"]\n{settings}'
        return build({"index.md": figure(), "site.toml": site, "look/mine.css": css, **more})

    return make


def fetch(files, tag, attribute, **attributes):
    url = Html(files["index.html"]).one(tag, **attributes)[attribute]
    return files[url.removeprefix("./")].decode()


def live_colours(files):
    """On a light page and on a dark one, as the poster has them, checked against the page's."""
    poster = fetch(files, "img", "src", class_="poster")
    light = re.search(r'fill="(#\w+)"[^>]*class="fill-live', poster)[1]
    dark = re.search(r"\.fill-live\{fill:(#\w+)", poster)[1]
    sheet = fetch(files, "link", "href", rel="stylesheet")
    assert re.findall(r"--live:(#\w+)!important", sheet) == [light, dark]
    return [light, dark]


@pytest.mark.parametrize(
    ("css", "light", "dark"),
    [
        (":root { --live: #F00 }", "#ff0000", "#ff0000"),
        (
            "\ufeffhtml{--brand: Teal; /* ours */ --live: var(--brand) !important}",
            "#008080",
            "#008080",
        ),
        (":root { --live: light-dark(rgb(0, 0, 255), hsl(120 100% 50%)) }", "#0000ff", "#00ff00"),
        ("@media (prefers-color-scheme: dark) { :root { --live: gold } }", "#1f4f8f", "#ffd700"),
        (
            ":root { --live: red; @media (prefers-color-scheme:light) { --live: blue } }",
            "#0000ff",
            "#ff0000",
        ),
        (":root { --live: var(--focus) }", "#b83c16", "#ff8f66"),
        (":root { --live: oklch(62.8% 0.2577 29.23) }", "#ff0000", "#ff0000"),
    ],
)
def test_one_override_recolours_page_and_poster(styled, css, light, dark):
    assert live_colours(styled(css)) == [light, dark]


def test_colours_do_not_leak_into_the_next_build(styled, build):
    styled(":root { --live: red }")
    assert "#1f4f8f" in fetch(build(figure()), "img", "src", class_="poster")


def test_the_sheet_comes_after_ours_and_brings_its_files(styled):
    css = 'h1 { background: url("a b.png") } @font-face { src: url(../f.woff2) }'
    more = {"look/a b.png": b"1", "f.woff2": b"2", "logo.svg": "<svg/>"}
    files = styled(css, 'logo = "logo.svg"', **more)
    sheet = fetch(files, "link", "href", rel="stylesheet")
    own = sheet[sheet.index("h1 { background") :]
    assert ".prose" not in own
    urls = re.findall(r'url\("(.*?)"\)', own)
    assert [files["assets/" + url.replace("%20", " ")] for url in urls] == [b"1", b"2"]
    assert fetch(files, "img", "src", alt="") == "<svg/>"
    assert list(broken_links(files)) == []


@pytest.mark.parametrize(
    ("css", "settings", "message"),
    [
        ("\n:root { --live: reed }", "", "mine.css:2: Posters need --live .* not 'reed'"),
        (":root { --live: #ff000080 }", "", "one opaque colour"),
        (":root { --live: var(--live) }", "", "Posters need --live"),
        ("a { color: red } }", "", "not valid CSS"),
        ("a { background: url(gone.png) }", "", "no file 'look/gone.png'"),
        ("a { background: url(../../up.png) }", "", "outside the source folder"),
        ("a { background: url(https://example.org/a.png) }", "", "on another site"),
        ('@import "other.css";', "", "List that sheet under css"),
        ("a{" * 5000, "", "nested too deeply"),
        ("", 'logo = "index.md"', "site.toml:2: A logo is a picture"),
        ("", 'theme = "sepia"', '"auto", "light" or "dark"'),
    ],
    ids=lambda value: value[:30],
)
def test_mistakes(styled, css, settings, message):
    with pytest.raises(BuildError, match=message):
        styled(css, settings)


@pytest.mark.parametrize(
    ("css", "theme"),
    [("--paper: white", "light"), ("--paper: black", "dark"), ("--accent: teal", None)],
)
def test_colours_that_suit_one_scheme_are_shown_in_that_one(styled, capsys, css, theme):
    page = styled(f":root {{ {css} }}")["index.html"].decode()
    assert re.findall(r'<html[^>]* data-theme="(\w+)"', page) == ([theme] if theme else [])
    assert "warning" not in capsys.readouterr().err


def test_warnings(styled, capsys):
    styled(":root { --paper: white } .note { --live: red }", 'theme = "auto"')
    warnings = capsys.readouterr().err
    assert "On a dark page, --ink is hard to see on --paper" in warnings
    assert "do not follow this --live" in warnings
    styled(":root { --paper: white }", 'theme = "light"')
    assert capsys.readouterr().err == ""

"""Sources as people save them, and sites that hold what their authors ask for and no more."""

import unicodedata

import pytest

from support.markup import Html, broken_links
from support.sources import figure, read_folder
from tilesite.commands.new import STARTER
from tilesite.markdown import document
from tilesite.pipeline import build_site
from tilesite.reading.source import Source

CLEAN = {name: data.decode() for name, data in read_folder(STARTER).items()} | {
    "café 生命.md": "# Жизнь é\n[Home](index.md)\n\n:::include _é.md\n",
    "_é.md": figure("é", "حياة", pattern="é x"),
    "patterns/é x.cells": ".O.\nOOO\n",
}


def decomposed(text):
    return unicodedata.normalize("NFD", text)


SAVED = {
    "byte-order mark": lambda name, text: (name, "\ufeff" + text),
    "CRLF": lambda name, text: (name, text.replace("\n", "\r\n")),
    "no last newline": lambda name, text: (name, text.rstrip()),
    "blank lines around": lambda name, text: (name, f"\n\n{text}\n\n"),
    "a space ends each line": lambda name, text: (name, text.replace("\n", " \n")),
    "names from macOS": lambda name, text: (decomposed(name), text),
    "decomposed text": lambda name, text: (name, decomposed(text)),
}


@pytest.mark.parametrize("habit", SAVED)
def test_however_it_is_saved_the_site_is_the_same(build, habit):
    litter = {".DS_Store": "\0", "._index.md": "\0", "index.md~": "old", ".git/a.md": "[@no]"}
    saved = dict(SAVED[habit](name, text) for name, text in CLEAN.items())
    assert build(saved | litter) == build(CLEAN)


def test_names_in_any_script_are_addresses(build):
    files = build(CLEAN)
    assert Html(files["café 生命/index.html"]).one("h1").text == "Жизнь é"
    assert list(broken_links(files)) == []


def test_prose_alone_carries_no_runtime_and_no_tilings(build):
    files = build("Just {{ degree tiling=square }} words.")
    top = {name.split("/")[0] for name in files} - {"index.html", "assets", ".nojekyll"}
    assert top == {"404.html", "favicon.svg", "licences.txt", "sitemap.xml"}
    assert b"Pyodide" not in files["licences.txt"]


def test_a_figure_brings_its_own_tiling_and_no_other_page(build):
    files = build(figure(tiling="kagome", soup=0.3, surface="torus", size="4x4"))
    assert [name for name in files if name.startswith("tilings/")] == ["tilings/3.6.3.6.json"]
    assert [name for name in files if name.endswith("index.html")] == ["index.html"]
    assert b"explorer/" not in files["index.html"]
    assert b"\nthree " not in files["licences.txt"]


def test_an_explorer_can_do_without_the_large_catalogue(sources):
    explorer = "---\nlayout: explorer\n---"
    files = build_site(sources({"index.md": explorer, "site.toml": 'catalogue = "uniform"'}))
    assert "tilings/V3.4.6.4.json" in files
    assert "tilings/k2-001.json" not in files


def test_a_changed_pattern_changes_its_figure(build):
    page = figure(pattern="mine")
    for rle, population in (("3o!", "3"), ("4o!", "4")):
        files = build({"index.md": page, "patterns/mine.rle": rle})
        assert Html(files["index.html"]).one("life-board")["data-population"] == population


def test_a_hundred_pages_are_each_read_once_and_stay_small(build, monkeypatch):
    def site(pages):
        text = "---\ntitle: Page\n---\n[Next]({}.md)\n\n" + figure()
        return {"index.md": "", **{f"{n}.md": text.format((n + 1) % pages) for n in range(pages)}}

    small = build(site(10))
    read, original = [], Source.text
    monkeypatch.setattr(
        Source, "text", lambda self, name: read.append(name) or original(self, name)
    )
    large = build(site(100))
    assert sorted(read) == sorted(site(100))
    assert len(large["5/index.html"]) < 1.01 * len(small["5/index.html"])
    assert large["sitemap.xml"].count(b"<loc>") == 101


def test_includes_that_multiply_are_refused(cli, sources, tmp_path):
    files = {f"_{n}.md": f":::include _{n + 1}.md\n" * 10 for n in range(9)}
    folder = sources({"index.md": ":::include _0.md", "_9.md": "Text", **files})
    refused = cli("build", folder, "--out", tmp_path / "out")
    assert refused.code == 2
    assert f"{document.MAX_INCLUDES:,} files" in refused.err

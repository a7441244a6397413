"""A thesis's whole library, in the manner of each tool that keeps one. The entries are invented."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from support.markup import Html

FOLDER = Path(__file__).parent / "libraries"
LIBRARIES = {
    "bibtex": {
        "Orm98": "Gliders on any tiling: the “easy” case Jörg van der Orm, Luis de la Peña Jr., "
        "Ø. Løv · 1998 · Journal of Tiles, 12(3), 101–119",
        "Tal01": "Counting still lifes in LaTeX Ida Tál, et al. · 2001 · Rhombus & Sons",
        "Wu03": "Soups of H2O and Ca2+ Mei Wu · 2003 · Tile Institute · "
        "ftp://ftp.example.org/pub/~wu/soups.ps.gz",
        "Ek05": "Ash Åsa Ek · 2005 · Lund",
    },
    "biblatex": {
        "part": "On “rings”: A note on Life Íñigo Núñez, Tiles and Stones Society · 2011–2013 · "
        "Pavages, Éditions du Pavé, 3-1–3-9",
        "site": "A census Chidi Okoye · 2020 · example.org/a%20b?x=1&y=2#top",
        "hal": "Seams Bríd O'Neil · 2019 · Annales · HAL:hal-0123",
    },
    "better-biblatex": {
        "bergHexagonalSoups2021": "Hexagonal Soups of CO2 in E. Coli Ann van Berg, Bo Chan · 2021 "
        "· Tiles & Time, 4(2), e17 · doi:10.1000/S0-1(21)00-X",
        "kingRims2018": "Rims Mo King Jr., 李明, Ken Sato · 2018 · University of Here and There",
    },
    "mendeley": {
        "Muller2016": "Growth in vitro at 5% Jiří Müller, João Gonçalves · 2016 · Physics & Play, "
        "1–9 · doi:10.1000/tile_16 · arXiv:1601.00001 · example.org/~jm/a%20b",
        "O'Hara2009a": "Knots® and Conway's rule Una O'Hara · 2009",
    },
    "jabref": {
        "Diaz_2014": "Guns — and eaters Eva Díaz, Győző Nagy · 2014 · Proc. 3rd Workshop on Tiles, "
        "Tile Guild, 7–12",
        "Wiki": "The tile wiki Accessed 2 May 2020 · example.org/wiki/Main_Page",
    },
    "arxiv": {
        "lee2023gliders": "Gliders of speed c/4 on the Möbius strip Ann Lee, Bo van Dam, Cy Dee · "
        "2023 · arXiv:2301.00002",
        "https://doi.org/10.48550/arxiv.nlin/0501001": "Old rules Uma Rao · 2005 · arXiv · "
        "doi:10.48550/ARXIV.NLIN/0501001 · arxiv.org/abs/nlin/0501001",
    },
    "dblp": {
        "DBLP:conf/tiles/AmariB19": "A SAT Search for Ships in O(n2) Steps Jean-Luc Amari, "
        "Zoë Béla · 2019 · Tiles 2019, Oslo, June 3-5, 14:1–14:12 · doi:10.1000/978-3_14",
        "DBLP:journals/corr/abs-2001-00003": "Oscillators Omar Haddad · 2020 · "
        "CoRR, abs/2001.00003 · arXiv:2001.00003",
    },
}


@pytest.fixture
def thesis(build):
    def cited(tool):
        text = " ".join(f"[@{key}]" for key in LIBRARIES[tool])
        return build({"index.md": text, "references.bib": (FOLDER / f"{tool}.bib").read_bytes()})

    return cited


@pytest.mark.parametrize("tool", LIBRARIES)
def test_a_library_prints_whole_and_keeps_its_notes_private(thesis, tool, capsys):
    html = thesis(tool)["index.html"]
    page = Html(html)
    printed = {key: page.one(id=f"reference:{key.lower()}").text for key in LIBRARIES[tool]}
    assert {key: " ".join(text.split()) for key, text in printed.items()} == LIBRARIES[tool]
    assert b"private" not in html
    assert capsys.readouterr().err == ""


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
@pytest.mark.parametrize("tool", ["better-biblatex", "arxiv", "dblp"])
def test_names_and_years_are_those_that_pandoc_reads(thesis, tool):
    command = ["pandoc", "--from=biblatex", "--to=csljson", FOLDER / f"{tool}.bib"]
    page = Html(thesis(tool)["index.html"])
    items = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert len(items) == len(LIBRARIES[tool])
    for item in items:
        printed = page.one(id=f"reference:{item['id'].lower()}").text
        parts = ("given", "dropping-particle", "non-dropping-particle", "family", "literal")
        for person in item["author"]:
            assert " ".join(person[part] for part in parts if part in person) in printed
        assert f"· {item['issued']['date-parts'][0][0]}" in printed

"""Citations in each of Pandoc's forms, and what only looks like one."""

import json
import re
import shutil
import subprocess

import pytest

from support.markup import Html, broken_links
from support.sources import figure
from tilesite.mistakes import BuildError

LIBRARY = """
@book{a, author = {Ann van Berg}, title = {A}, year = 2001}
@book{b, author = {Bo Chan and Cy Dee}, title = {B}, year = 2002}
@book{c:2.x, author = {Eve Fox and Gus Hay and Ida Jay}, title = {C}, year = 2003}
@book{d!, title = {Nameless}, year = 2004}
"""
# a, b and c:2.x are numbers 1, 2 and 3.
FORMS = {
    "[@a; @b; @c:2.x]": "[1, 2, 3]",
    "[see @a, p. 3]": "[see 1, p. 3]",
    "[see @a, pp. 33--35 and *passim*; also @b, chap. 1]": (
        "[see 1, pp. 33–35 and passim; also 2, chap. 1]"
    ),
    "[@a, p. 120; @b; @c:2.x]": "[1, p. 120; 2; 3]",
    "[@a, 3]": "[1, p. 3]",
    "[@a 2, 3; @b, 7-9]": "[1, pp. 2, 3; 2, pp. 7–9]",
    "[@a, 2nd edition]": "[1, 2nd edition]",
    "[@a{ii, iv}, with a map]": "[1, ii, iv, with a map]",
    "[@a, {pp. iv, vi} and more]": "[1, pp. iv, vi and more]",
    "[@a and elsewhere]": "[1 and elsewhere]",
    "[e.g., @a;\n@b]": "[e.g., 1; 2]",
    "[@a, eq. $x$ and `]`]": "[1, eq. x and ]]",
    "Berg says [-@a].": "Berg says [1].",
    "[see -@a, p. 3]": "[see 1, p. 3]",
    "As @a shows, and @b.": "As van Berg [1] shows, and Chan and Dee [2].",
    "@c:2.x: (@a), *@b*": "Fox et al. [3]: (van Berg [1]), Chan and Dee [2]",
    "@a's rule": "van Berg [1]’s rule",
    "@a [p. 33] says": "van Berg [1, p. 33] says",
    "@a [p. 33; @b] says": "van Berg [1, p. 33; 2] says",
    "@a [a link](index.md)": "van Berg [1] a link",
    "@{d!} and [@{d!}]": "Nameless [4] and [4]",
    "me@a and me.too@b.org": "me@a and me.too@b.org",
    r"`@a` and \@a and [me@a] @ home": "@a and @a and [me@a] @ home",
}


@pytest.fixture
def paragraphs(build):
    def printed(text, **others):
        files = build({"index.md": text, "references.bib": LIBRARY, **others})
        assert list(broken_links(files)) == []
        return [p.text.replace("\xa0", " ") for p in Html(files["index.html"]).all("p")]

    return printed


def test_every_form(paragraphs, capsys):
    assert dict(zip(FORMS, paragraphs("\n\n".join(FORMS)), strict=True)) == FORMS
    assert capsys.readouterr().err == ""


def cited_in(node):
    if isinstance(node, dict) and node.get("t") == "Cite":
        return [(it["citationId"], it["citationMode"]["t"]) for it in node["c"][0]]
    parts = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    return [found for part in parts for found in cited_in(part)]


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_pandoc_finds_the_same_keys_and_names_the_same_authors(build):
    text = "\n\n".join(FORMS)
    run = subprocess.run(["pandoc", "--to=json"], input=text.encode(), capture_output=True)
    html = build({"index.md": text, "references.bib": LIBRARY})["index.html"].decode()
    marks = r'(\xa0)?(?:<span class="citation[^>]*>\[)?<a href="#reference:([^"]+)"'
    ours = [re.findall(marks, paragraph) for paragraph in re.findall("(?s)<p>.*?</p>", html)]
    theirs = map(cited_in, json.loads(run.stdout)["blocks"])
    assert [[(key, bool(named)) for named, key in found] for found in ours] == [
        [(key, mode == "AuthorInText") for key, mode in found] for found in theirs
    ]


def test_the_spellings_of_latex_and_of_earlier_pages(paragraphs):
    text = r"[@a, @b] [@d!, p. 1] [@a: 5] \citet[p.~3]{a} \citep[see][12]{a,b} \parencite[cf.][]{b}"
    assert paragraphs(text) == [
        "[1, 2] [3, p. 1] [1, p. 5] van Berg [1, p. 3] [see 1; 2, p. 12] [cf. 2]"
    ]


def test_a_handle_is_printed_as_typed_with_a_warning(paragraphs, capsys):
    typed = ["Ask @bob_ or @sec-team [today] [or @bb; -@cc].", "https://example.org/@a"]
    assert paragraphs("\n\n".join([*typed, "[Follow @a](index.md)"])) == [*typed, "Follow @a"]
    warnings = capsys.readouterr().err
    assert re.findall(r"index.md:1: warning: .*? '(.*?)'", warnings) == ["bob_", "team", "bb", "cc"]
    assert "Did you mean 'b'?" in warnings


def test_quartos_references(paragraphs):
    text = (
        "@eq-line, @sec-one and @Fig-tile. [@fig-tile; @eq-line], [Fig. @fig-tile], [-@eq-line], "
        "[see @fig-tile], [@a; @fig-tile]\n\n## One {#sec-one}\n\n$$ y = x $$ {#eq-line}\n\n"
        "![A tile](t.png){#fig-tile}"
    )
    assert paragraphs(f"---\nnumber-sections: true\n---\n{text}", **{"t.png": b"png"})[0] == (
        "Equation 1, Section 1 and Figure 1. Figure 1, Equation 1, Fig. 1, 1, see Figure 1, "
        "[1, Figure 1]"
    )


def test_a_description_keeps_the_name_and_drops_the_brackets(build):
    text = figure(caption="As @a drew it [see @b, p. 2]")
    embed = Html(build({"index.md": text, "references.bib": LIBRARY})["embed-glider.html"])
    assert embed.one("meta", name="description")["content"] == "As van Berg drew it"


def test_a_page_may_name_its_own_libraries(paragraphs):
    text = "---\nbibliography: [names.bib, refs/own.bib]\n---\n@z, @a"
    files = {"names.bib": "@string{zed = {Zed}}", "refs/own.bib": "@misc{z, author = zed}"}
    assert paragraphs(text, **files) == ["Zed [1], van Berg [2]"]
    for name, advice in ("own.json", "Export it"), ("onw.bib", "no file 'onw.bib'"):
        with pytest.raises(BuildError, match=f"index.md:2: .*{advice}"):
            paragraphs(f"---\nbibliography: {name}\n---")


def test_only_the_first_misspelt_keys_search_the_library(build):
    library = "".join(f"@misc{{key{n}, title = {{T}}}}\n" for n in range(1000))
    with pytest.raises(BuildError, match=r"^1000 mistakes") as refusal:
        build({"index.md": "".join(f"[@kye{n}]\n" for n in range(1000)), "references.bib": library})
    assert str(refusal.value).count("Did you mean") == 10

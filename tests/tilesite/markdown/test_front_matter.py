"""Front matter as other generators have it written."""

import re

import pytest

from support.markup import Html
from support.sources import figure
from tilesite.mistakes import BuildError

HEADS = {
    "format execute": """---
title: "Life \\ud83d\\ude00"
author:
  - name: Ann Berg
    affiliations: [{name: Lund}]
  - name: {given: Bo, family: Chan}
date: 2026-01-02
toc: false
format:
  html: {code-fold: true}
execute:
  echo: false
---""",
    "output": """---
title: Life 😀
author: [Ann Berg, Bo Chan]
date: "2026-01-02"
output:
  html_document: default
...""",
    "layout tags comments": """---
layout: post
title: Life 😀
authors: [Ann Berg, Bo Chan]
date: 2026-01-02
tags: [life]
comments: true
published: true
---""",
    "weight": """+++
title = 'Life 😀'
author = ["Ann Berg", "Bo Chan"]
date = 2026-01-02T10:00:00+01:00
draft = false
weight = 3
+++""",
}


@pytest.mark.parametrize("unknown", HEADS)
def test_what_does_no_harm_is_a_warning(build, capsys, unknown):
    page = Html(build(f"{HEADS[unknown]}\nText")["index.html"])
    assert page.one("h1").text == "Life 😀"
    assert [p.text for p in page.all("p")] == ["Ann Berg, Bo Chan · 2026-01-02", "Text"]
    places = re.findall(r"index.md:(\d+): warning", capsys.readouterr().err)
    lines = HEADS[unknown].split("\n")
    assert [re.match(r"\w+", lines[int(n) - 1])[0] for n in places] == unknown.split()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("---\ndarft: true\n---", "Did you mean 'draft'"),
        ("---\ndraft: maybe\n---", "yes or no"),
        ("---\npassword: x\n---", "Write draft: true"),
        ("---\ntitle: {a: b}\n---", "text or a list"),
        ('---\ntitle: "\\ud83d"\n---', "half a character"),
        ('---\ntitle: "\\UFFFFFFFF"\n---', "not valid YAML"),
        ("+++\ndraft: true\n+++", "not valid TOML"),
        (f"+++\na = {'[' * 2000}\n+++", "not valid TOML"),
    ],
    ids=lambda text: text[:20],
)
def test_what_could_do_harm_is_a_mistake(build, text, words):
    with pytest.raises(BuildError, match=f"index.md:2: .*{words}"):
        build(text)


def test_each_page_has_its_own_language(build):
    text = '"So" [@a, 3] [@fig:glider]\n\n' + figure()
    files = build(
        {
            "index.md": text,
            "de.md": f"---\nlang: de-AT\n---\n{text}",
            "references.bib": "@misc{a, title = {T}}",
            "words.toml": '"References" = "Reading"',
        }
    )
    for folder, tag, words, heading in [
        ("", "en", "“So” [1, p. 3] Figure\xa01", "Reading"),
        ("de/", "de-AT", "„So“ [1, S. 3] Abbildung\xa01", "Literatur"),
    ]:
        page, embed = Html(files[f"{folder}index.html"]), Html(files[f"{folder}embed-glider.html"])
        assert page.one("html")["lang"] == embed.one("html")["lang"] == tag
        assert words in [p.text for p in page.all("p")]
        assert page.one(id="references").text == heading
    assert "Abbildung" in Html(files["de/index.html"]).one(id="site-words").text

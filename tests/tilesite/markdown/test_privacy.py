"""Comments and drafts never reach a built site."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.markup import Html, broken_links
from support.sources import figure
from tilesite.markdown.comments import without_comments
from tilesite.markdown.syntax import parser
from tilesite.mistakes import BuildError, Place
from tilesite.pipeline import build_site

COMMENTS = [
    "<!-- SECRET -->",
    "<!--SECRET-->",
    "<!— SECRET —>",
    "<!-- a <!-- SECRET --> SECRET -->",
    "<!-- `SECRET -->",
    "%%SECRET%%",
    "{>> SECRET <<}",
    "{{/* SECRET */}}",
    "{/* SECRET */}",
    "{% comment %}SECRET{% endcomment %}",
    r"\begin{comment}SECRET\end{comment}",
]
TABLE = "@RULE {}\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n"


def leaks(files):
    found = (re.search(b"(?i)secret.{0,40}", name.encode() + data) for name, data in files.items())
    return [(name, at[0]) for name, at in zip(files, found, strict=True) if at]


def html(text):
    lines = without_comments([(Place("a.md"), line) for line in text.split("\n")])
    return parser().render("\n".join(line for _, line in lines))


def test_no_comment_reaches_any_file(build):
    hidden = " ".join(COMMENTS)
    page = f"""---
title: 'Life {hidden}' # SECRET
description: 'About {hidden}'
subtitle: 100%% <!-- SECRET -->
authors: ['Ann {hidden}']
---
## Heading {hidden} $x % SECRET$

Text {hidden} ![Alt {hidden}](a.png "Title {hidden}") [notes](_notes.md)[^n] [@a, p. 1 {hidden}]
[//]: # (SECRET)
<!-- ![](secret.png) [@secret] -->

| a {hidden} |
|---|
| b <!-- SECRET | SECRET --> |

:::note Note {hidden}
In %% SECRET

SECRET %% it.
:::

$$
x % SECRET
$$

<!--
:::include _secret.md
```
-->
:::include _notes.md

[^n]: Note {hidden}

"""
    shown = figure(caption=f"Caption {hidden}", pattern=f"glider {hidden}\n{hidden}", alt=hidden)
    files = build(
        {
            "index.md": page + shown,
            "site.toml": f"title = 'Site {hidden}'\ndescription = 'Of {hidden}'\n"
            "url = 'https://example.org/'\ncss = ['a.css']",
            "_notes.md": f"---\n# SECRET\n---\nNotes {hidden}",
            "_secret.md": "SECRET",
            "a.css": "/* SECRET */ h1 { /* SECRET */ color: red }",
            "references.bib": "@misc{a, title = {A\n% SECRET\n}, % SECRET\n annote = {SECRET}}\n"
            "@misc{secret, title = {SECRET}}",
            "a.png": b"png",
            "secret.png": b"SECRET",
        }
    )
    assert leaks({name: data for name, data in files.items() if "pyodide" not in name}) == []
    assert Html(files["index.html"]).one("title").text == "Life · Site"


@pytest.mark.parametrize(
    ("text", "same_as"),
    [
        ("a <!-- x --> b <!-- y -->.", "a b."),
        ("a <!-- x --> \nb", "a\nb"),
        ("a <!-- x\n\ny --> b", "a b"),
        ("a\n%% x %%\nb", "a\nb"),
        ("a\n<!-- x -->\nb", "a\n\nb"),
        ("- a\n  <!-- x -->\n- %%y%% b", "- a\n- b"),
        ("- a\n\n<!-- -->\n\n- b", "- a\n\n* b"),
        ("|a|\n|-|\n<!-- |x| -->\n|b|", "|a|\n|-|\n|b|"),
        ("> a <!-- x\n> y --> b", "> a b"),
        ("<!--\n```\n-->\na <!-- x -->\n```\nb\n```", "a\n```\nb\n```"),
        ("`a` <!-- ` --> `b` \\` <!-- x --> `", "`a` `b` \\` `"),
        ("It costs $5 %% x %% or $6", "It costs $5 or $6"),
    ],
)
def test_what_is_left_reads_as_if_there_were_no_comment(text, same_as):
    assert html(text) == parser().render(same_as)


@pytest.mark.parametrize(
    "form",
    [
        "`` {} ``",
        "```\n{}\n```",
        "    {}",
        "> - ~~~\n>   {}\n>   ~~~",
        ":::note\n```\n{}\n```\n:::",
    ],
)
def test_code_keeps_its_comments(form):
    for comment in COMMENTS:
        assert html(form.format(comment)) == parser().render(form.format(comment))


def test_latexs_own_comments_do_not_pair_up():
    text = "$$\na %% one\n$$\n\nKept, and $b %% two\nc$ kept."
    assert html(text) == parser().render(text)


PIECES = [
    "word ",
    "\n",
    "\n\n",
    "> ",
    "- ",
    "# ",
    "*",
    "`code` ",
    "|a|\n|-|\n",
    "[",
    "](a)",
    "$x$ ",
]


@given(st.lists(st.sampled_from(PIECES + COMMENTS + ["<!--\nSECRET\n\n```\n-->"]), max_size=12))
def test_no_arrangement_shows_a_comment(pieces):
    printed = html("".join(pieces))
    assert "SECRET" not in printed
    assert "\ufdd0" not in printed
    assert printed.count("word") == pieces.count("word ") or "|" in "".join(pieces)


def test_a_comment_that_never_ends(build, capsys):
    with pytest.raises(BuildError, match=r"index.md:3: This comment is never closed"):
        build("A\n\n<!-- SECRET")
    assert b"100%% sure" in build("I am 100%% sure")["index.html"]
    assert "index.md:1: warning: %% opens no comment" in capsys.readouterr().err


def test_mistakes_keep_their_lines(build):
    with pytest.raises(BuildError, match=r"index.md:5: .*'nobody'"):
        build("<!--\n\n-->\nA %%x%%\n[@nobody]")


@pytest.mark.parametrize(
    "head",
    [
        "---\ndraft: true\n---",
        "---\nDraft: Yes # for now\n...",
        "---\npublished: false\n---",
        '+++\ntitle = "T"\ndraft = true\n[params]\nmath = true\n+++',
        "+++ draft = true +++",
        '{\n  "draft": true\n}',
        "<!-- A licence -->\n\n---\ndraft: true\n---",
    ],
)
def test_a_draft_is_left_out_with_all_that_only_it_uses(build, head):
    files = build(
        {
            "site.toml": 'url = "https://example.org/"\nnav = ["index.md", "secret.md"]',
            "index.md": ":::include sections/*.md",
            "sections/a.md": "Shown",
            "sections/b.md": f"{head}\nSECRET",
            "secret.md": f"{head}\nSECRET ![](a.png) [@unfinished]",
            "a.png": b"SECRET",
        }
    )
    assert leaks(files) == []
    assert b"Shown" in files["index.html"]


def test_a_table_that_only_a_draft_names_is_left_out(build):
    files = build(
        {
            "index.md": figure(rule="Shown", rle="o!") + "<!-- rule: Hushed -->",
            "plan.md": "---\ndraft: true\n---\n" + figure(pattern="next"),
            "patterns/next.rle": "x = 1, y = 1, rule = Planned\no!",
            **{f"rules/{n}.rule": TABLE.format(n) for n in ("Shown", "Hushed", "Planned", "Spare")},
        }
    )
    tables = {data.split()[1] for name, data in files.items() if name.endswith(".rule")}
    assert tables & {b"Shown", b"Hushed", b"Planned", b"Spare"} == {b"Shown", b"Spare"}


@pytest.mark.parametrize("target", ["plan.md", "plan/", "/plan/index.html#a", "plan", "_part.md"])
def test_a_link_to_a_draft_is_reported(build, target):
    draft = "---\ndraft: true\n---\n## A"
    with pytest.raises(BuildError, match=r"index.md:1: This leads to \w+.md, a draft"):
        build({"index.md": f"[It]({target})", "plan.md": draft, "_part.md": draft})


def test_a_draft_cannot_be_built_alone_or_as_the_front_page(sources):
    folder = sources("---\ndraft: true\n---")
    for only in None, "index.md":
        with pytest.raises(BuildError, match=r"^1 mistake.*\n.*index.md:1: .*draft"):
            build_site(folder, draft=True, only=only)


def test_a_preview_shows_drafts_and_marks_them(sources):
    draft = "+++\ndraft = true\n+++\nUnfinished"
    pages = {"index.md": "[It](a.md)", "a.md": draft, "b.md": ":::include _c.md", "_c.md": draft}
    files = build_site(sources(pages), draft=True, with_unpublished=True)
    assert list(broken_links(files)) == []
    for name, count in ("index.html", 0), ("a/index.html", 1), ("b/index.html", 1):
        assert len(Html(files[name]).all(id="preview:draft")) == count
        assert files[name].count(b"Unfinished") == count

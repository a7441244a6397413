"""Mistakes in the sources: each with its file, line and likely fix, and all in one report."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.sources import figure, read_folder, write_sources
from tilesite.mistakes import BuildError
from tilesite.pipeline import build_site


def report(build, files):
    """The report's lines, as {"file:line": message}."""
    with pytest.raises(BuildError) as refusal:
        build(files)
    return dict(re.findall(r"^.*?/source\d+/(.+?:\d+): (.*)", str(refusal.value), re.MULTILINE))


def test_every_mistake_is_in_one_report(build):
    found = report(
        build,
        {
            "site.toml": 'title = "T"\ntitel = "T"\nnav = ["idnex.md"]',
            "references.bib": "@misc{bays, title={T}}\n@misc{a, title={T} year=1}\n"
            "@misc{bays, title={U}}"
            "\n@misc{later, title={V}}",
            "index.md": "---\nlayuot: article\n---\nOne\ntwo [@bayes] [@later; @a; @bays]\n"
            "[x](otehr.md)\n\n"
            + figure("a", tiling="kagme", rule="B3/Q", soup="lots", colur="shape")
            + ":::include sections/part.md",
            "sections/part.md": "\n" + figure("b", pattern="glidre"),
            "other.md": "[x](index.md#nowhere)\n{{ poplation }}",
        },
    )
    expected = {
        "site.toml:2": "'title'?",
        "site.toml:3": "'index.md'?",
        "references.bib:2": "commas",
        "references.bib:3": "repeated",
        "index.md:2": "'layout'?",
        "index.md:5": "'bays'?",
        "index.md:6": "'other.md'?",
        "index.md:9": "'kagome'?",
        "index.md:10": "Q",
        "index.md:11": "lots",
        "index.md:12": "'colour'?",
        "sections/part.md:3": "'glider'?",
        "other.md:1": "#nowhere",
        "other.md:2": "'population'?",
    }
    assert found.keys() == expected.keys()
    assert [place for place, words in expected.items() if words not in found[place]] == []


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("---\ntitle: Life: a game\n---", 2, "quotes"),
        ("---\ntitle: A", 1, "never ends"),
        ("\n:::figure a\npattern: glider\n", 2, "never closed"),
        (":::figrue a\n:::", 1, "'figure'?"),
        ("Text\n\n:::", 3, "closes nothing"),
        (":::figure a\npattern: glider\nA caption\n:::", 3, "blank line"),
        (":::figure a\n\nrule: B3/S23\n:::", 3, "in the caption"),
        (":::figure a\nseed: 1\nseed: 2\n:::", 3, "twice"),
        (figure() + figure(), 6, "Two figures"),
        (figure("main"), 1, "Rename"),
        (figure("../a"), 1, "cannot name"),
        (figure(kind="bored"), 2, "'board'?"),
        (figure(pattern="glider", generation=10**9), 3, "at most"),
        ("[@fig:none]", 1, "no figure"),
        ("A[^x]", 1, "never written"),
        ("A\n\n[^x]: Note", 3, "Nothing refers"),
        ("A[^x]\n\n[^x]: Note\n\n    :::figure\n    :::", 5, "cannot hold"),
        ("$\\frca{1}{2}$", 1, "\\frca"),
        ("$a^$", 1, "cannot be read"),
        ("## A {#x}\n## B {#x}", 2, "taken"),
        ("![a](https://example.org/a.png)", 1, "another site"),
        (":::include index.md", 1, "include each other"),
        (":::code os.system", 1, "not in tilelife"),
        ("{{ degree tiling=3.4.6.4 }}", 1, "sides="),
        ("caf\xe9".encode("latin-1"), 1, "UTF-8"),
        ("text".encode("utf-16-le"), 1, "UTF-8"),
        pytest.param("a" * 2_000_001, 1, "limit of 2 MB", id="too long"),
    ],
)
def test_a_mistake_names_its_line_and_fix(build, text, line, words):
    assert words in report(build, {"index.md": text})[f"index.md:{line}"]


def test_pages_cannot_share_an_address(build):
    found = report(build, {"index.md": "", "a.md": "", "a/index.md": ""})
    assert "share an address" in found["a/index.md:1"]


def test_a_newer_source_format_is_refused(build):
    with pytest.raises(BuildError, match="Upgrade"):
        build({"index.md": "", "site.toml": "format = 2"})


@pytest.mark.parametrize(
    "template", [":::include {}.md", "![a]({}.md)", "{{{{ population pattern={}.rle }}}}"]
)
def test_nothing_outside_the_source_folder_is_read(tmp_path, sources, template):
    folder = sources({"index.md": "", "patterns/own.rle": "o!"})
    write_sources(tmp_path, {"outside.md": "Private", "outside.rle": "3o!"})
    (folder / "_link.md").symlink_to(tmp_path / "outside.md")
    (folder / "_link.rle").symlink_to(tmp_path / "outside.rle")
    for path in ("../outside", "../../outside", "..\\\\outside", tmp_path / "outside", "/_link"):
        write_sources(folder, template.format(path))
        with pytest.raises(BuildError, match=r"outside the source|no file|no pattern|nowhere"):
            build_site(folder, draft=True)


def test_a_failed_build_exits_with_2_and_leaves_the_site(cli, sources, tmp_path):
    folder, out = sources("Good"), tmp_path / "out"
    assert cli("build", folder, "--out", out).code == 0
    before = read_folder(out)
    write_sources(folder, "[@nobody]")
    failed = cli("build", folder, "--out", out)
    assert (failed.code, failed.out) == (2, "")
    assert "index.md:1" in failed.err
    assert read_folder(out) == before


PIECES = [
    *("\n", "\n\n", "    ", "> ", "- ", "# ", "---", "```", "|a|\n|-|", "word", "\\", "$", "$$"),
    *(":::", ":::note", ":::figure", ":::include ", ":::code ", "[^a]", "[^a]: ", "[@", "]", "["),
    *("{{", "}}", "{#a}", "{.b}", "](", ")", "![", "http://[", "<!--", "-->", "title: ", "\t"),
]


def test_any_text_builds_or_is_reported(tmp_path):
    @settings(max_examples=150)
    @given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
    def check(text):
        # The mistake in site.toml stops each build before its slower half.
        write_sources(tmp_path, {"index.md": text, "site.toml": "unknown = 1"})
        with pytest.raises(BuildError, match=r"site\.toml:1"):
            build_site(tmp_path, draft=True)

    check()

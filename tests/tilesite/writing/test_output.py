"""The output folder: what the build may replace or remove, and what it leaves if it is stopped."""

import json
import os
from errno import ENOSPC
from itertools import count
from pathlib import Path

import pytest

from support.sources import read_folder, write_sources
from tilelife.errors import TileLifeError
from tilesite.mistakes import BuildError
from tilesite.writing.output import MANIFEST, write_site

# Each page holds the name of the asset that it loads.
OLD = {"index.html": b"assets/1", "gone/deep/index.html": b"assets/1", "assets/1": b"one"}
NEW = {"index.html": b"assets/2", "new/index.html": b"assets/2", "assets/2": b"two"}
THEIRS = {"CNAME": b"example.org", ".git/HEAD": b"ref", "assets/mine.png": b"mine"}


def site_in(out):
    return {name: data for name, data in read_folder(out).items() if name != MANIFEST}


def test_deleted_pages_go_and_other_peoples_files_stay(tmp_path):
    write_site(OLD, tmp_path)
    write_sources(tmp_path, THEIRS)
    write_site(NEW, tmp_path)
    assert site_in(tmp_path) == NEW | THEIRS
    assert not (tmp_path / "gone").exists()


def test_a_file_that_we_did_not_write_is_never_replaced(tmp_path):
    write_sources(tmp_path, {"index.html": "theirs"})
    with pytest.raises(BuildError, match="did not write it"):
        write_site(NEW, tmp_path)
    assert read_folder(tmp_path) == {"index.html": b"theirs"}


def test_our_own_damaged_file_is_mended(tmp_path):
    write_site(NEW, tmp_path)
    write_sources(tmp_path, {"assets/2": "cut sh"})
    write_site(NEW, tmp_path)
    assert site_in(tmp_path) == NEW


def test_nothing_outside_the_output_is_touched(tmp_path):
    out, other = tmp_path / "out", write_sources(tmp_path / "other", {"1": "kept"})
    write_sources(out, {MANIFEST: json.dumps({"format": 1, "files": ["../other/1", "assets/1"]})})
    (out / "assets").symlink_to(other)
    with pytest.raises(BuildError, match="outside the output"):
        write_site(NEW, out)
    write_site({"index.html": b""}, out)
    assert read_folder(other) == {"1": b"kept"}


@pytest.mark.parametrize(("manifest", "words"), [("{", "damaged"), ('{"format": 2}', "Upgrade")])
def test_an_unreadable_manifest_removes_nothing(tmp_path, manifest, words):
    write_site(OLD, tmp_path)
    write_sources(tmp_path, {MANIFEST: manifest})
    with pytest.raises(BuildError, match=words):
        write_site(NEW, tmp_path)
    assert site_in(tmp_path) == OLD


@pytest.mark.parametrize("out", [".", "..", "patterns/..", "../link"])
def test_the_sources_are_refused_as_output(cli, sources, out):
    folder = sources({"index.md": "Text", "patterns/a.rle": "o!"})
    (folder.parent / "link").symlink_to(folder)
    before = read_folder(folder)
    refused = cli("build", folder, "--out", folder / out)
    assert refused.code == 2
    assert "holds, the sources" in refused.err
    assert read_folder(folder) == before


ARTICLE = {
    "index.md": "![A tile](art/tile.svg)",
    "art/tile.svg": "<svg/>",
    "notes/one.md": "One",
    "patterns/ships/a.rle": "o!",
}


@pytest.mark.parametrize("only", [(), ("--only", "notes/one.md")])
@pytest.mark.parametrize(
    "out", ["patterns", "patterns/ships", "tilings", "sections", "art", "notes", "../link/art"]
)
def test_a_folder_that_the_sources_use_is_refused_as_output(cli, sources, out, only):
    folder = sources(ARTICLE)
    (folder.parent / "link").symlink_to(folder)
    before = read_folder(folder)
    refused = cli("build", folder, "--out", folder / out, *only)
    assert refused.code == 2
    assert "would hide" in refused.err
    assert read_folder(folder) == before


def test_a_folder_of_files_for_the_host_may_be_the_output(cli, sources):
    folder = sources(ARTICLE | {"docs/CNAME": "example.org"})
    assert cli("build", folder, "--out", folder / "docs").code == 0
    assert {"CNAME", "index.html"} <= site_in(folder / "docs").keys()


def test_building_one_page_keeps_the_others(cli, sources, tmp_path):
    folder, out = sources(ARTICLE | {"two.md": "First draft"}), tmp_path / "out"
    cli("build", folder, "--out", out)
    whole = site_in(out)
    write_sources(folder, {"two.md": "Second draft"})
    assert cli("build", folder, "--out", out, "--only", "two.md").code == 0
    after = site_in(out)
    assert b"Second draft" in after["two/index.html"]
    assert [name for name in whole if after.get(name) != whole[name]] == ["two/index.html"]

    (folder / "notes/one.md").unlink()
    assert cli("build", folder, "--out", out).code == 0
    assert not (out / "notes").exists()


def test_output_inside_the_sources_is_not_built_again(cli, sources):
    folder = sources({"index.md": "[Notes](README.md)", "README.md": "Notes"})
    built = []
    for _ in range(2):
        assert cli("build", folder, "--out", folder / "public").code == 0
        built.append(read_folder(folder / "public"))
    assert built[0] == built[1]


class Killed(BaseException):
    pass


def write_until(last, files, out):
    """Write the site, but die in place of change number `last`. Says whether it got to the end."""
    changes = count()

    def fragile(method):
        def change(*arguments, **options):
            if next(changes) >= last:
                raise Killed
            return method(*arguments, **options)

        return change

    with pytest.MonkeyPatch.context() as patch:
        for name in ("write_bytes", "write_text", "replace", "unlink", "rmdir"):
            patch.setattr(Path, name, fragile(getattr(Path, name)))
        try:
            write_site(files, out)
        except Killed:
            return False
    return True


def test_killed_at_any_moment_every_page_is_whole(tmp_path):
    for last in count():
        out = tmp_path / str(last)
        write_site(OLD, out)
        finished = write_until(last, NEW, out)
        left = site_in(out)
        assert "index.html" in left
        for asset in (data.decode() for name, data in left.items() if name.endswith(".html")):
            assert left[asset] == (OLD | NEW)[asset]
        write_site(OLD, out)
        assert site_in(out) == OLD
        if finished:
            break
    assert last > len(NEW) + len(OLD)


@pytest.fixture
def case_blind(tmp_path, monkeypatch):
    """A folder as on macOS and Windows, where any spelling finds a file, and renaming respells."""
    out = tmp_path / "out"

    def found(path):
        text = str(path)
        if not text.startswith(f"{out}/"):
            return text
        folder = found(path.parent)
        there = os.listdir(folder) if os.access(folder, os.X_OK) else []  # noqa: PTH208
        name = next((each for each in there if each.lower() == path.name.lower()), path.name)
        return f"{folder}/{name}"

    def rename(old, new):
        os.rename(old, f"{found(new.parent)}/{new.name}")  # noqa: PTH104

    monkeypatch.setattr(Path, "__fspath__", found)
    monkeypatch.setattr(Path, "rename", rename)
    return out


@pytest.mark.parametrize("text", [b"page", b"edited"])
def test_a_name_may_change_its_case(case_blind, monkeypatch, text):
    write_site({"assets/Photo.png": b"1", "Notes/index.html": b"page", "Notes/A": b""}, case_blind)
    assert (case_blind / "ASSETS/PHOTO.PNG").exists()
    renamed = {"assets/photo.png": b"1", "notes/index.html": text, "notes/a": b""}
    write_site(renamed, case_blind)
    monkeypatch.undo()
    assert site_in(case_blind) == renamed


def test_a_full_disk_names_the_file(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fail)
    with pytest.raises(TileLifeError, match="assets/1 cannot be written: No space"):
        write_site(OLD, tmp_path)

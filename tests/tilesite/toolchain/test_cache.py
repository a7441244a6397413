"""The same sources give the same bytes, whatever state the cache is in."""

import os
import shutil
import subprocess
import sys

import pytest

from support.sources import CHECKOUT, read_folder
from tilelab.storage import cache_folder
from tilesite.commands.new import STARTER
from tilesite.pipeline import build_site
from tilesite.toolchain import cache, deno
from tilesite.writing.output import MANIFEST


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TILELIFE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_fresh_cache_gives_the_same_bytes_without_a_network(tmp_path):
    expected = build_site(STARTER)
    # The packages are installed, nothing is computed, and no other program is to be found.
    packages = deno.packages().parent
    installed = tmp_path / "cache" / packages.relative_to(cache_folder())
    shutil.copytree(packages, installed, symlinks=True, ignore=shutil.ignore_patterns("tmp*"))
    elsewhere = {"TILELIFE_CACHE": "cache", "PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    environment = os.environ | elsewhere | {"PATH": "", "LC_ALL": "C"}
    shutil.copytree(STARTER, tmp_path / "moved")
    command = [sys.executable, CHECKOUT / "build.py", "build", "moved"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    assert b"Fetching" not in done.stderr
    built = read_folder(tmp_path / "_site")
    assert built.keys() - {MANIFEST} == expected.keys()
    assert [name for name in expected if built[name] != expected[name]] == []


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-1], lambda data: data.replace(b"ash", b"gun")]
)
def test_a_damaged_result_is_computed_again(own_cache, damage):
    assert cache.remember(("key",), lambda: "ash") == "ash"
    assert cache.remember(("key",), lambda: "not needed") == "ash"
    [entry] = own_cache.glob("results/*")
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.remember(("key",), lambda: "again") == "again"


def test_damaged_packages_are_installed_again(tmp_path, monkeypatch):
    module, installs = tmp_path / "node_modules" / "a.js", []

    def fetch(project):
        installs.append(project)
        module.parent.mkdir(exist_ok=True)
        module.write_text("whole")

    monkeypatch.setattr(deno, "_install", fetch)
    install = deno._installed.__wrapped__
    install(tmp_path)
    install(tmp_path)
    assert len(installs) == 1
    module.write_text("cut")
    install(tmp_path)
    assert module.read_text() == "whole"


def test_the_least_recently_used_results_are_dropped(own_cache, monkeypatch):
    for key in "abc":
        cache.remember((key,), lambda: bytes(1000))
    for entry in own_cache.glob("results/*"):
        os.utime(entry, (0, 0))
    cache.remember(("a",), lambda: None)
    monkeypatch.setattr(cache, "SIZE_LIMIT", 1500)
    cache.prune()
    assert [cache.remember((key,), lambda: None) for key in "abc"] == [bytes(1000), None, None]

"""The package as users install it, away from the checkout, and the Makefile's first checks."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile

import pytest
from packaging.requirements import Requirement

from support.sources import CHECKOUT, IS_DRAFT, read_folder
from tilesite.commands.new import STARTER

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation")


def run(*command, folder):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if command[0] != sys.executable:  # Only pip may want another program, which is git.
        environment["PATH"] = ""
    subprocess.run(command, cwd=folder, env=environment, check=True)


def install(requirement, folder):
    """The `tilelife` of a new environment, which borrows only our dependencies from this one."""
    venv.create(folder / "env")
    [packages] = folder.glob("env/lib/*/site-packages")
    # A folder named in a .pth file is searched, but its own .pth files, the checkout's, are not.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    options = (*OFFLINE, "--ignore-installed", "--no-compile")
    run(*PIP, "--python", "env/bin/python", "install", *options, requirement, folder=folder)
    return folder / "env/bin/tilelife"


def test_the_wheel_builds_the_same_article_as_the_checkout(tmp_path, site_folder):
    run(*PIP, "wheel", *OFFLINE, CHECKOUT, folder=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if "node_modules" in name]
    run(install(wheel, tmp_path), "build", *["--draft"] * IS_DRAFT, folder=tmp_path)
    built, expected = read_folder(tmp_path / "_site"), read_folder(site_folder)
    assert built.keys() == expected.keys()
    assert [name for name in expected if built[name] != expected[name]] == []


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="This is not a git checkout.")
def test_an_install_from_git_has_the_article_and_the_starter(tmp_path, site_folder):
    tilelife = install(f"git+{CHECKOUT.as_uri()}", tmp_path)
    run(tilelife, "build", "--only", "primer.md", *["--draft"] * IS_DRAFT, folder=tmp_path)
    assert b"<life-board" in (tmp_path / "_site/primer/index.html").read_bytes()
    run(tilelife, "new", "mine", folder=tmp_path)
    assert read_folder(tmp_path / "mine").keys() == read_folder(STARTER).keys()


@pytest.mark.parametrize(
    ("system", "machine", "python", "offered", "taken"),
    [
        ("darwin", "x86_64", "3.13", "0.62.1", True),
        ("darwin", "x86_64", "3.13", "0.63.0", False),
        ("darwin", "x86_64", "3.14", "0.62.1", False),
        ("darwin", "arm64", "3.14", "0.63.0", True),
        ("linux", "x86_64", "3.14", "0.63.0", True),
    ],
)
def test_numba_is_asked_for_only_where_it_has_wheels(system, machine, python, offered, taken):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    host = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    numba = [each for each in map(Requirement, project["dependencies"]) if each.name == "numba"]
    assert any(each.marker.evaluate(host) and offered in each.specifier for each in numba) == taken


def test_without_numba_a_search_says_so(tmp_path):
    program = "import sys, tilesite.cli; sys.modules['numba'] = None; tilesite.cli.main()"
    command = [sys.executable, "-c", program, "search", "--tiling", "cairo", "--rule", "B346/S23"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert "needs Numba" in done.stderr


@pytest.mark.parametrize(
    ("target", "python", "named"),
    [("prerequisites", "no-python", "Python 3.11"), ("node", sys.executable, "npm")],
)
def test_make_names_a_missing_prerequisite(tmp_path, target, python, named):
    command = [
        shutil.which("make"),
        "-f",
        CHECKOUT / "Makefile",
        target,
        f"PYTHON={python}",
    ]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode
    assert done.stderr.startswith(named)


@pytest.mark.parametrize(("target", "wants_node"), [("serve", False), ("lint", True)])
def test_only_contributors_need_node(target, wants_node):
    command = ["make", "--dry-run", "--always-make", target]
    recipe = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=True)
    assert ("npm" in recipe.stdout) == wants_node

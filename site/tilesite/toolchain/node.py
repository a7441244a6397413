"""Node and the pinned npm packages, installed on first use into the user's cache folder."""

import shutil
import subprocess
import sys
from functools import cache as once
from pathlib import Path

from filelock import FileLock

from tilelab.storage import cache_folder
from tilesite.mistakes import BuildError
from tilesite.toolchain import cache

WEB = Path(__file__).parent.parent / "web"
MANIFESTS = ("package.json", "package-lock.json")
SEAL = "installed"


def run(program: str, *arguments: str | Path, folder: Path, given: bytes = b"") -> bytes:
    """The standard output of node or npm."""
    found = shutil.which(program)
    if found is None:
        raise BuildError(
            f"Building a site needs {program}, which is not on PATH. Install Node.js 20 or later, "
            "with npm, from https://nodejs.org or your package manager."
        )
    done = subprocess.run([found, *arguments], cwd=folder, input=given, capture_output=True)
    if done.returncode:
        output = done.stderr.decode(errors="replace")[-4000:]
        raise BuildError(f"{program} {arguments[0]} failed:\n{output}")
    return done.stdout


@once
def packages_digest() -> str:
    return cache.digest(*((WEB / name).read_bytes() for name in MANIFESTS))[:16]


def packages() -> Path:
    """A node_modules folder with the packages as npm left them; reinstalled if it has changed."""
    return _installed(_project())


def install_if_absent() -> None:
    """So that a first build says what it lacks before its long computations, not after."""
    if not (_project() / SEAL).exists():
        _installed.cache_clear()  # The cache may be deleted while `tilelife serve` runs.
        packages()


def _project() -> Path:
    return cache_folder() / "npm" / packages_digest()


@once
def _installed(project: Path) -> Path:
    modules, seal = project / "node_modules", project / SEAL
    project.mkdir(parents=True, exist_ok=True)
    with FileLock(project / "lock"):
        if not (seal.is_file() and seal.read_bytes() == _checksum(modules)):
            print("Installing the front end's packages with npm…", file=sys.stderr)
            for name in MANIFESTS:
                shutil.copyfile(WEB / name, project / name)
            flags = ("--omit=dev", "--ignore-scripts", "--prefer-offline", "--no-audit")
            run("npm", "ci", *flags, folder=project)
            seal.write_bytes(_checksum(modules))
    return modules


def _checksum(modules: Path) -> bytes:
    try:
        return cache.folder_digest(modules).encode()
    except OSError:
        return b"unreadable"

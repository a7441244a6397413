"""Deno, which runs our JavaScript tools, and the pinned npm packages, which it installs."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import cache as once
from importlib.metadata import files
from pathlib import Path

from filelock import FileLock

from tilelab.storage import cache_folder
from tilesite.mistakes import BuildError
from tilesite.toolchain import cache

WEB = Path(__file__).parent.parent / "web"
LOCK = WEB / "package-lock.json"
SEAL = "installed"


def run(
    tool: Path,
    *arguments: str | Path,
    reads: Sequence[Path] = (),
    works_in: Path | None = None,
    given: bytes = b"",
) -> bytes:
    """What a script prints. It may read below `reads`, write in `works_in`, and do nothing else."""
    writes = [works_in] if works_in else []
    leave = {"read": [*reads, *writes], "write": writes}
    with tempfile.TemporaryDirectory() as store:
        running = command(Path(store), leave, tool, *arguments)
        return output_of(tool.name, running, works_in or WEB, given, _environment(Path(store)))


def command(store: Path, leave: dict[str, list[Path]], *arguments: str | Path) -> list[str | Path]:
    """One that runs a script with only this leave. `store` is an empty folder for Deno's use."""
    # On the command line, a comma in a folder's name would part it in two.
    config = store / "deno.json"
    config.write_text(json.dumps({"permissions": {"default": leave}}, default=str))
    alone = "--no-lock", "--no-npm", "--no-remote", "--no-prompt", "--ignore-env"
    return [
        _program(),
        "--quiet",
        "run",
        "--config",
        config,
        "--permission-set",
        *alone,
        *arguments,
    ]


def settings(store: Path) -> dict[str, str]:
    return {"DENO_DIR": str(store), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}


def output_of(
    job: str,
    command: Sequence[str | Path],
    folder: Path,
    given: bytes = b"",
    environment: dict[str, str] | None = None,
) -> bytes:
    done = subprocess.run(command, cwd=folder, input=given, env=environment, capture_output=True)
    if done.returncode:
        raise BuildError(f"{job} failed:\n{done.stderr.decode(errors='replace')[-4000:].strip()}")
    return done.stdout


def _environment(store: Path) -> dict[str, str]:
    # A school's or a firm's proxy has its certificate in the system's store.
    return {"DENO_TLS_CA_STORE": "mozilla,system", **os.environ, **settings(store)}


@once
def _program() -> Path:
    """Where pip put it. The package's own finder misses it if one environment extends another."""
    installed = files("deno") or []
    return next(Path(file.locate()) for file in installed if file.name in ("deno", "deno.exe"))


@once
def packages_digest() -> str:
    return cache.digest(LOCK.read_bytes())[:16]


def packages() -> Path:
    """A node_modules folder with the packages as they were installed; again if it has changed."""
    return _installed(_project())


def install_if_absent() -> None:
    if not (_project() / SEAL).exists():
        _installed.cache_clear()  # The cache may be deleted while `tilelife serve` runs.
        packages()


def _project() -> Path:
    return cache_folder() / "deno" / packages_digest()


@once
def _installed(project: Path) -> Path:
    modules, seal = project / "node_modules", project / SEAL
    project.mkdir(parents=True, exist_ok=True)
    with FileLock(project / "lock"):
        if not (seal.is_file() and seal.read_bytes() == _checksum(modules)):
            print("Fetching Pyodide, the fonts and the front end's packages…", file=sys.stderr)
            shutil.rmtree(modules, ignore_errors=True)
            _install(project)
            seal.write_bytes(_checksum(modules))
    return modules


def _install(project: Path) -> None:
    for name, content in _manifests().items():
        (project / name).write_text(json.dumps(content))
    layout = "--node-modules-dir=manual", "--node-modules-linker=hoisted"
    job = "Fetching the packages, for which a first build needs the network,"
    # The packages are hard links into this store, so one that was kept would share their damage.
    with tempfile.TemporaryDirectory(dir=project) as store:
        installing = _program(), "--quiet", "install", "--frozen-lockfile", *layout
        output_of(job, installing, project, environment=_environment(Path(store)))


def _manifests() -> dict[str, object]:
    """npm's lock file in Deno's format, less the contributors' tools.

    Deno can import it too, but then installs those tools, and takes the registry's checksums.
    """
    locked = json.loads(LOCK.read_bytes())["packages"]
    wanted = locked.pop("")["dependencies"]
    specifiers = {f"npm:{name}@{version}": version for name, version in wanted.items()}
    pinned = {
        f"{path.removeprefix('node_modules/')}@{about['version']}": {
            "integrity": about["integrity"],
            **{
                key: list(about[key])
                for key in ("dependencies", "optionalDependencies", "os", "cpu")
                if key in about
            },
        }
        for path, about in locked.items()
        if not about.get("dev")
    }
    workspace = {"packageJson": {"dependencies": list(specifiers)}}
    lock = {"version": "5", "specifiers": specifiers, "npm": pinned, "workspace": workspace}
    return {"package.json": {"dependencies": wanted}, "deno.lock": lock}


def _checksum(modules: Path) -> bytes:
    """Of each file's size and date, since reading them all would take a second of every build."""
    listing = []
    for folder, _, names in os.walk(modules):
        for name in names:
            status = Path(folder, name).lstat()
            listing.append((name, status.st_size, int(status.st_mtime)))
    return cache.digest(sorted(listing)).encode()

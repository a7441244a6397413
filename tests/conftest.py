import os
from itertools import count
from types import SimpleNamespace

import pytest
from filelock import FileLock
from hypothesis import settings

from support.sources import ARTICLE, IS_DRAFT, write_sources
from tilelife import use_rule_folders

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def cli(capsys):
    """Run the command line in this process: `cli("run", file)` has .code, .out and .err."""
    from tilesite.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stopped.value.code, out=out, err=err)

    return run


@pytest.fixture
def wasmtime(monkeypatch):
    from tilelab.wasm_host import wasmtime_host

    monkeypatch.setattr("tilelife.engine.emitter.hosts._host", wasmtime_host)
    # As in a browser, where boards do not begin on big integers.
    monkeypatch.setattr("tilelife.engine.emitter.rent.START_SECONDS", 0)


@pytest.fixture
def sources(tmp_path):
    """Write a new source folder from index.md's text, or from {file name: content}."""
    numbers = count()
    return lambda files: write_sources(tmp_path / f"source{next(numbers)}", files)


@pytest.fixture
def build(sources):
    """Build such sources as a draft, in memory, into {path: bytes}. Mistakes raise BuildError."""
    from tilesite.pipeline import build_site

    return lambda files: build_site(sources(files), draft=True)


@pytest.fixture(scope="session")
def hosted_folder(tmp_path_factory):
    """The folder that browser tests serve. Under xdist, every worker has the same one."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "hosted"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def site_folder(hosted_folder):
    """The article, built once for the whole run. TILELIFE_DRAFT=1 leaves out the catalogue."""
    from tilesite.pipeline import build_site
    from tilesite.writing.output import write_site

    out = hosted_folder / "some" / "path"
    with FileLock(hosted_folder / "lock"):
        if not out.exists():
            write_site(build_site(ARTICLE, draft=IS_DRAFT), out)
    return out


@pytest.fixture
def rule_folder(tmp_path):
    """An empty folder in which the default resolver looks for rule tables."""
    use_rule_folders(tmp_path)
    yield tmp_path
    use_rule_folders()

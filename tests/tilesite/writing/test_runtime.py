"""The trimmed library and the wheel, run in Pyodide under Deno."""

import hashlib
import io
import json
import posixpath
import re
import zipfile
from pathlib import Path

import pytest

from support import features
from support.sources import write_sources
from tilelife.analysis.ships import zoo
from tilelife.live.parts import PARTS
from tilesite.toolchain import deno
from tilesite.writing.runtime import runtime
from tilesite.writing.runtime.compiler import run_in_pyodide
from tilesite.writing.runtime.wheel import wheel_sources

# Every import statement on one line, those inside functions too.
IMPORT = re.compile(r"(?m)^ *((?:from [\w.]+ )?import [\w., ]+)$")
# Named only in annotations, or by what a notebook calls.
DESKTOP = re.compile(
    r"from (numpy|scipy|tilelab|tilelife\.(arrays|engine\.relays\.warming|spaces\.nodes))\b"
)
# A failed import may be caught and worked around, so each one that reaches the end is noted.
TOUR = """
import json, pathlib, sys

class Missing:
    names = set()
    def find_spec(self, name, path=None, target=None):
        self.names.add(name)

sys.meta_path.append(Missing())
sys.path[:0] = ["tilelife.whl", "."]
import tilelife.live.parts
read_part = lambda part: pathlib.Path(f"{{part}}.zip").read_bytes()
sys.meta_path.insert(0, tilelife.live.parts.PartFinder(read_part))
for statement in {imports!r}:
    exec(statement, {{}})
import features, tilelife.analysis.ships.zoo as zoo
zoo.read_packaged = lambda table: pathlib.Path(zoo.SITE_FOLDER, table).read_bytes()
print(json.dumps([features.tour({modules!r}), sorted(Missing.names)]))
"""
FIRST_STEPS = """
import sys
sys.path.insert(0, "tilelife.whl")
import tilelife
from tilelife.live import bridge
from tilelife.live.session import Session
bridge.connect(lambda path: 404, '{"parts": {}, "tables": {}}')
for fields in ({}, {"surface": "torus", "size": "16x16"}):
    session = Session({"rule": "B3/S23", "rle": "bo$2bo$3o!", **fields})
    session.advance(8)
    session.show(-1, None, "state")
    print(session.board.population)
"""


def names_in(archive):
    return zipfile.ZipFile(io.BytesIO(archive)).namelist()


@pytest.fixture(scope="module")
def parts():
    built = runtime()
    return {part: built.files.get(path) for part, path in built.paths.items()}


def test_the_trimmed_library_covers_every_feature(parts, tmp_path):
    sources = {name: data.decode() for name, data in wheel_sources().items()}
    modules = [name[:-3].removesuffix("/__init__") for name in sources if name.endswith(".py")]
    modules = [name.replace("/", ".") for name in modules]
    imports = sorted({each for text in sources.values() for each in IMPORT.findall(text)})
    imports = [each for each in imports if not DESKTOP.match(each)]
    tour = Path(features.__file__).read_text("utf-8")
    ships = {f"{zoo.SITE_FOLDER}k1.tsv": zoo.read_packaged("k1.tsv")}
    code = {"tilelife.whl": parts["wheel"], **{f"{part}.zip": parts[part] for part in PARTS}}
    write_sources(tmp_path, {**code, "features.py": tour, **ships})
    script = TOUR.format(imports=imports, modules=modules)
    results, missing = json.loads(run_in_pyodide(script, parts["stdlib"], tmp_path))
    assert json.loads(results) == json.loads(features.tour(modules))
    stock = names_in((deno.packages() / "pyodide/python_stdlib.zip").read_bytes())
    in_stock = {name[:-3].removesuffix("/__init__").replace("/", ".") for name in stock}
    assert in_stock.intersection(missing) == set()


def test_a_board_on_a_lattice_needs_only_the_wheel(parts, tmp_path):
    write_sources(tmp_path, {"tilelife.whl": parts["wheel"]})
    assert run_in_pyodide(FIRST_STEPS, parts["stdlib"], tmp_path).split() == ["5", "5"]


def test_nothing_is_left_for_the_browser_to_compile(parts):
    for part in ("stdlib", "wheel", *PARTS):
        suffixes = {posixpath.splitext(name)[1] for name in names_in(parts[part])}
        assert ".pyc" in suffixes
        assert ".py" not in suffixes


def test_the_lock_file_names_the_wheel_and_its_source_lies_beside_it(parts):
    package = json.loads(parts["lock"])["packages"]["tilelife"]
    folder, name = posixpath.split(runtime().paths["wheel"])
    assert package["file_name"] == name
    assert package["sha256"] == hashlib.sha256(parts["wheel"]).hexdigest()
    source = runtime().files[f"{folder}/tilelife-{package['version']}-py3-none-any.whl"]
    assert "tilelife/board.py" in names_in(source)

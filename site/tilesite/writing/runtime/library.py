"""The part of Python's standard library that Pyodide and tilelife can reach, byte-compiled.

The stock library ships as source, and compiling it is most of Pyodide's start-up.
"""

import ast
import json
import tempfile
from collections.abc import Iterable
from pathlib import Path

from tilesite.writing.runtime.compiler import byte_compile, run_in_pyodide
from tilesite.writing.runtime.wheel import unzipped, zipped

# What C code, or the library's own functions, import only when they are called.
IMPORTED_LATE = (
    "_ast_unparse",
    "_pylong",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.latin_1",
    "encodings.raw_unicode_escape",
    "encodings.unicode_escape",
    "encodings.utf_8_sig",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_32",
    "encodings.utf_32_be",
    "encodings.utf_32_le",
    "traceback",
)
# What the library imports at start-up if it is there, and can do without.
OPTIONAL = ("bz2.py", "compression/zstd/", "lzma.py", "ssl.py")
# Pyodide's C core reads its docstrings.
NEEDS_DOCSTRINGS = ("_pyodide/",)

# It runs inside Pyodide, and prints every file of the library that is loaded by then.
# A frozen module has no such origin: it is part of the interpreter.
SURVEY = """
import contextlib, importlib, json, sys

for name in {names!r}:
    with contextlib.suppress(ImportError):  # Not a module, or one for the desktop only.
        importlib.import_module(name)
specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
print(json.dumps([str(spec.origin).partition(".zip/")[2] for spec in specs if spec]))
"""


def imported_modules(sources: Iterable[bytes]) -> list[str]:
    """Every name outside tilelife that these sources may import, in functions too."""
    names = set()
    for statement in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(statement, ast.Import):
            names |= {alias.name for alias in statement.names}
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            # `from a import b` imports a, and a.b if that is a module.
            names |= {f"{statement.module}.{alias.name}" for alias in statement.names}
    return sorted(name for name in names if not name.startswith("tilelife"))


def whole_library(stock: bytes, trimmed: bytes) -> bytes:
    """For a reader's own code: `trimmed`, which starts quickly, and every other module's source."""
    compiled = unzipped(trimmed)
    rest = {name: data for name, data in unzipped(stock).items() if f"{name}c" not in compiled}
    return zipped(rest | compiled)


def trimmed_library(stock: bytes, modules: Iterable[str]) -> bytes:
    sources = {
        name: data for name, data in unzipped(stock).items() if not name.startswith(OPTIONAL)
    }
    with tempfile.TemporaryDirectory() as folder:
        script = SURVEY.format(names=[*modules, *IMPORTED_LATE])
        loaded = json.loads(run_in_pyodide(script, zipped(sources, level=0), Path(folder)))
    used = {name: source for name, source in sources.items() if name in loaded}
    return zipped(byte_compile(used, stock, NEEDS_DOCSTRINGS))

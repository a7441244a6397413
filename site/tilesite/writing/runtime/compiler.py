"""Byte-compiling, done by the runtime itself: byte code suits only the Python that wrote it."""

import json
import tempfile
from pathlib import Path

from tilesite.toolchain import deno

# It runs inside Pyodide. The header marks the code as not to be checked against any source.
COMPILE = """
import json, marshal
from importlib.util import MAGIC_NUMBER

header = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
with open("job.json") as job:
    for number, (name, source, optimize) in enumerate(json.load(job)):
        with open(f"{number}.pyc", "wb") as compiled:
            compiled.write(header + marshal.dumps(compile(source, name, "exec", optimize=optimize)))
"""


def run_in_pyodide(script: str, library: bytes, folder: Path) -> str:
    """What a script prints when run in `folder` by Pyodide with this standard library."""
    folder, pyodide = folder.resolve(), deno.packages() / "pyodide"
    (folder / "library.zip").write_bytes(library)
    (folder / "script.py").write_text(script, encoding="utf-8")
    arguments = deno.WEB / "tools/pyodide.mjs", pyodide, folder / "library.zip", "script.py"
    return deno.run(*arguments, reads=[pyodide], works_in=folder).decode()


def byte_compile(
    sources: dict[str, bytes], library: bytes, keep_docstrings: tuple[str, ...] = ()
) -> dict[str, bytes]:
    """A .pyc for each source. Only paths with the given prefixes keep docstrings and asserts."""
    job = [
        (name, source.decode(), 0 if name.startswith(keep_docstrings) else 2)
        for name, source in sources.items()
    ]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "job.json").write_text(json.dumps(job))
        run_in_pyodide(COMPILE, library, folder)
        return {f"{name}c": (folder / f"{n}.pyc").read_bytes() for n, name in enumerate(sources)}

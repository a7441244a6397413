"""Compiles a search's inner loops with Numba."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from inspect import getfile
from pathlib import Path
from typing import TypeVar, cast

from numba import njit
from numba.core import config
from numba.core.dispatcher import Dispatcher
from numba.extending import is_jitted

from tilelab.storage import cache_folder
from tilelife.errors import TileLifeError

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compiles once, into Numba's cache on disk; with nowhere to keep that, once a run."""
    # Numba watches a kernel's own file, but not those of its helpers and constants. It files
    # a kernel under its name, so the name takes in every file beside it.
    function.__qualname__ += f"_{_digest(Path(getfile(function)).parent)}"
    compiled = njit(nogil=True, error_model="numpy")(function)
    if is_jitted(compiled):
        with suppress(RuntimeError, TileLifeError):
            _keep(compiled)
    return cast(Function, compiled)


def _keep(compiled: Dispatcher) -> None:
    """Where Numba can write in none of its own places, as on some clusters, it is lent ours."""
    try:
        compiled.enable_caching()
    except RuntimeError:
        vars(config)["CACHE_DIR"] = str(cache_folder() / "numba")
        compiled.enable_caching()


def helper(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references to its many arrays."""
    compiling = njit(nogil=True, error_model="numpy", _nrt=False)  # type: ignore[call-overload]
    return cast(Function, compiling(function))


@cache
def _digest(folder: Path) -> str:
    sources = [Path(__file__), *sorted(folder.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]

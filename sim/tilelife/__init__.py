"""Life on any tiling. Standard library only: the same code runs in CPython and in Pyodide."""

from importlib import import_module
from typing import TYPE_CHECKING

from tilelife.board import Board
from tilelife.errors import (
    LimitError,
    PatternError,
    RuleError,
    SurfaceError,
    TileLifeError,
    TilingError,
)
from tilelife.resolver import DEFAULT as _DEFAULT
from tilelife.rules import AnyRule
from tilelife.rules.counting.rule import CountingRule as Rule
from tilelife.rules.named_tables import read_table
from tilelife.tilings import Tiling, catalogue

if TYPE_CHECKING:
    from tilelife.analysis.census.result import Census, census
    from tilelife.analysis.identify import identify
    from tilelife.analysis.identity import Identity
    from tilelife.patterns import Pattern, library_pattern, read_pattern, write_macrocell, write_rle
    from tilelife.spaces.named_patches import patch

__version__ = "0.1.0"

parse_rule = _DEFAULT.rule
register = _DEFAULT.register
tiling = _DEFAULT.tiling
use_rule_folders = _DEFAULT.use_rule_folders

__all__ = [
    "AnyRule",
    "Board",
    "Census",
    "Identity",
    "LimitError",
    "Pattern",
    "PatternError",
    "Rule",
    "RuleError",
    "SurfaceError",
    "TileLifeError",
    "Tiling",
    "TilingError",
    "catalogue",
    "census",
    "identify",
    "library_pattern",
    "parse_rule",
    "patch",
    "read_pattern",
    "read_table",
    "register",
    "tiling",
    "use_rule_folders",
    "write_macrocell",
    "write_rle",
]

# Imported on first use, since every import delays a page's first step.
_HOMES = {
    "analysis.census.result": ("Census", "census"),
    "analysis.identify": ("identify",),
    "analysis.identity": ("Identity",),
    "patterns": ("Pattern", "library_pattern", "read_pattern", "write_macrocell", "write_rle"),
    "spaces.named_patches": ("patch",),
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"tilelife.{home}"), name)
        raise AttributeError(f"module 'tilelife' has no attribute {name!r}")

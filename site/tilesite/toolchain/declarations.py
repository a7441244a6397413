"""Writes what `tilelife.live` offers as TypeScript, so that a page's calls are type-checked."""

import inspect
import json
import pkgutil
import sys
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import tilelife.live
from tilelife.live import OFFERED
from tilelife.tilings.geometry import Point, Rect, Tile

PATH = Path(__file__).parents[1] / "web/python/declarations.ts"

_HEADER = """\
// Generated from the signatures in tilelife.live by `make declarations`. Do not edit.

/** An attribute of an object that lives in the worker, passed as an argument. */
export interface Part<Class extends string> {
  $handle: number;
  part: Lowercase<Class>;
}
"""
_PLAIN: dict[object, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    bytes: "Uint8Array",
    NoneType: "null",
}
_ALIASES: dict[object, str] = {Point: "Point", Rect: "Rect", Tile: "LatticeTile"}


class _Writer:
    def __init__(self) -> None:
        self.named: dict[str, str] = {}
        # A type may hold itself.
        self._begun: set[type] = set()

    def type_of(self, hint: object) -> str:
        if name := _ALIASES.get(hint):
            self.named[name] = f"export type {name} = {self._spelled_out(hint)};"
            return name
        if isinstance(hint, type) and is_typeddict(hint):
            if hint in self._begun:
                return hint.__name__
            self._begun.add(hint)
            keys = get_type_hints(hint, include_extras=True)
            body = "".join(
                f"  {key}{'?' * (get_origin(each) is NotRequired)}: {self.type_of(each)};\n"
                for key, each in keys.items()
            )
            text = f"{_comment(hint)}export interface {hint.__name__} {{\n{body}}}"
            if self.named.setdefault(hint.__name__, text) != text:
                raise TypeError(f"Two types are named {hint.__name__}.")
            return hint.__name__
        return _PLAIN.get(hint) or self._spelled_out(hint)

    def _spelled_out(self, hint: object) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            # A list in Python may stand for a tuple, since JSON has only the one.
            return self.type_of(parts[1])
        if origin is NotRequired:
            return self.type_of(parts[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type_of, parts)))
        if origin is tuple and parts[-1] is not ...:
            return f"[{', '.join(map(self.type_of, parts))}]"
        if origin and issubclass(origin, Mapping):
            return f"Record<string, {self.type_of(parts[1])}>"
        if origin:
            item = self.type_of(parts[0])
            return f"({item})[]" if "|" in item else f"{item}[]"
        if isinstance(hint, type) and hint is not object:
            return f'Part<"{hint.__name__}">'
        raise TypeError(f"{hint} cannot cross the bridge.")

    def arguments(self, function: Callable[..., object]) -> str:
        hints = get_type_hints(function, include_extras=True)
        keys = [
            f"{name}{'?' * (parameter.default is not parameter.empty)}: {self.type_of(hints[name])}"
            for name, parameter in inspect.signature(function).parameters.items()
            if name not in ("self", "resolver")
        ]
        return f"{{ {'; '.join(keys)} }}" if keys else "Record<never, never>"

    def signature(self, name: str, function: Callable[..., object]) -> str:
        result = self.type_of(get_type_hints(function, include_extras=True)["return"])
        return f'"{name}": {{ arguments: {self.arguments(function)}; result: {result} }};\n'

    def methods(self, owner: type, prefix: str = "") -> Iterator[str]:
        """A class's annotated attributes are its parts, whose methods are named through them."""
        for name, method in inspect.getmembers(owner, inspect.isfunction):
            if method in OFFERED:
                yield self.signature(prefix + name, method)
        for name, part in get_type_hints(owner).items():
            if part.__module__.startswith(tilelife.live.__name__):
                yield from self.methods(part, f"{prefix}{name}.")


def declarations() -> str:
    writer, functions, classes = _Writer(), [], []
    prefix = f"{tilelife.live.__name__}."
    for found in pkgutil.walk_packages(tilelife.live.__path__, prefix):
        for name, target in vars(import_module(found.name)).items():
            if not (callable(target) and target in OFFERED and target.__module__ == found.name):
                continue
            path = f"{found.name.removeprefix(prefix)}.{name}"
            if isinstance(target, type):
                arguments = writer.arguments(vars(target)["__init__"])
                methods = "".join(f"      {line}" for line in writer.methods(target))
                body = f"    arguments: {arguments};\n    methods: {{\n{methods}    }};\n"
                classes.append(f'  "{path}": {{\n{body}  }};\n')
            else:
                functions.append(f"  {writer.signature(path, target)}")
    blocks = [
        *(writer.named[name] for name in sorted(writer.named)),
        f"export interface Functions {{\n{''.join(functions)}}}",
        f"export interface Classes {{\n{''.join(classes)}}}",
    ]
    return "\n".join([_HEADER, *(f"{block}\n" for block in blocks)])


def _comment(shape: type) -> str:
    return f"/** {' '.join(shape.__doc__.split())} */\n" if shape.__doc__ else ""


if __name__ == "__main__":
    if "--check" not in sys.argv:
        PATH.write_text(declarations(), "utf-8")
    elif PATH.read_text("utf-8") != declarations():
        sys.exit(f"{PATH.name} is out of date. Run `make declarations`.")

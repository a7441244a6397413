"""Carries out a page's orders: JSON in, JSON out, with bytes passed beside it."""

import json
import sys
import warnings
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from itertools import count
from operator import attrgetter
from typing import Protocol, TypedDict

from tilelife.errors import TileLifeError
from tilelife.live import OFFERED
from tilelife.live.parts import PartFinder
from tilelife.messages import wording_of
from tilelife.resolver import Resolver
from tilelife.rules.folders import Folder


class JsBytes(Protocol):
    def to_bytes(self) -> bytes: ...


class Order(TypedDict):
    """`name` is counted from this package, or from the object with `handle`. None closes that."""

    handle: int | None
    name: str | None
    arguments: dict[str, object]


class Listing(TypedDict):
    """Paths in the site: of our parts by their names, and of the author's tables by theirs."""

    parts: dict[str, str]
    tables: dict[str, str]


class Bridge:
    """One page's objects, and its resolver, which takes tilings and tables from the site.

    `fetch` gives a file as a Uint8Array, or else an HTTP status. `listing` is a `Listing`, as JSON.
    """

    def __init__(self, fetch: Callable[[str], JsBytes | int], listing: str) -> None:
        self._fetch = fetch
        self._listed: Listing = json.loads(listing)
        self._objects: dict[int, object] = {}
        self._handles = count()
        tables = self._listed["tables"]
        where = "among the files dropped on this page, in the site's rules folder"
        folder = Folder(where, tables.keys, cache(lambda name: self._read_listed(tables[name])))
        self.resolver = Resolver([folder], self.read_site_file)

    def read_part(self, part: str) -> bytes:
        return self._read_listed(self._listed["parts"][part])

    def _read_listed(self, path: str) -> bytes:
        try:
            return self.read_site_file(path)
        except FileNotFoundError:
            raise TileLifeError(
                "{file!s} is no longer on the site. Reload the page.", path
            ) from None

    def read_site_file(self, path: str) -> bytes:
        """The file at `path`, counted from the site's root."""
        answer = self._fetch(path)
        if answer == 404:
            raise FileNotFoundError(path)
        if isinstance(answer, int):
            if not answer:
                raise TileLifeError("{file!s} could not be fetched. Check your connection.", path)
            raise TileLifeError(
                "{file!s} could not be fetched. The server answered {status}.", path, answer
            )
        return answer.to_bytes()

    def dispatch(self, order: str, blobs: Iterable[tuple[str, JsBytes]]) -> tuple[str, list[bytes]]:
        """Answer one order. Returned bytes travel beside the JSON, which holds their place."""
        returned: list[bytes] = []

        def set_aside(value: object) -> dict[str, int]:
            if not isinstance(value, bytes):
                raise TypeError(f"a page cannot be sent a {type(value).__name__}")
            returned.append(value)
            return {"$bytes": len(returned) - 1}

        try:
            value = self._carry_out(
                json.loads(order), {name: blob.to_bytes() for name, blob in blobs}
            )
            return json.dumps({"value": value}, default=set_aside), returned
        except TileLifeError as error:
            return json.dumps({"error": wording_of(error.message), "mistake": True}), []
        except MemoryError:
            return json.dumps({"error": "The browser ran out of memory.", "mistake": True}), []
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return json.dumps({"error": f"{type(error).__name__}: {error}", "mistake": False}), []

    def _carry_out(self, order: Order, blobs: dict[str, bytes]) -> object:
        handle, name = order["handle"], order["name"]
        if name is None:
            del self._objects[handle or 0]
            return None
        if handle is None:
            module, _, last = name.rpartition(".")
            target = getattr(import_module(f"tilelife.live.{module}"), last)
        else:
            target = attrgetter(name)(self._objects[handle])
        if getattr(target, "__func__", target) not in OFFERED:
            raise TypeError(f"{name} is not offered to pages")
        arguments = {key: self._argument(given) for key, given in order["arguments"].items()}
        function = vars(target)["__init__"] if isinstance(target, type) else target
        if "resolver" in function.__annotations__:
            arguments["resolver"] = self.resolver
        value = target(**arguments, **blobs)
        if isinstance(target, type):
            self._objects[handle := next(self._handles)] = value
            return handle
        return value

    def _argument(self, value: object) -> object:
        """An array arrives as a tuple, and a handle as the part of its object that it names."""
        match value:
            case {"$handle": int(handle), "part": str(part)}:
                return attrgetter(part)(self._objects[handle])
            case dict(fields):
                return {key: self._argument(each) for key, each in fields.items()}
            case list(items):
                return tuple(map(self._argument, items))
        return value


def connect(fetch: Callable[[str], JsBytes | int], listing: str) -> Bridge:
    """Start a page's Python, which from now on imports our other parts from the site."""
    bridge = Bridge(fetch, listing)
    sys.meta_path.insert(0, PartFinder(bridge.read_part))
    # The explorer shows these itself, and no reader sees the console.
    warnings.simplefilter("ignore", UserWarning)
    return bridge

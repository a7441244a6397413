"""What runs a WebAssembly module. A browser can; on the desktop, tilelab lends wasmtime.

That is reached by name when it is first needed, since it is not of the standard library.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Literal, Protocol

from tilelife.errors import LimitError


class Instance(Protocol):
    """A running module, with a memory of its own."""

    def call(self, name: str, *arguments: float) -> int: ...

    def read(self, address: int, size: int) -> bytes: ...

    def write(self, address: int, data: bytes) -> None: ...

    def size(self) -> int: ...


Program = Callable[[], Instance]
"""A compiled module. Each call starts an instance."""

Host = Callable[[bytes], Program]

# The smallest module that needs SIMD: its one function has a vector for a variable.
_PROBE = bytes.fromhex("0061736d 01000000 01040160 0000 03020100 0a060104 01017b0b")


class _BrowserInstance:
    def __init__(self, js: ModuleType, module: object) -> None:
        try:
            self._exports = js.WebAssembly.Instance.new(module).exports
        except import_module("pyodide.ffi").JsException as error:
            if error.name != "RangeError":
                raise
            raise LimitError("the browser has no memory left for another board") from None
        self._memory, self._bytes = self._exports.memory, js.Uint8Array

    def call(self, name: str, *arguments: float) -> int:
        return int(getattr(self._exports, name)(*arguments) or 0)

    def read(self, address: int, size: int) -> bytes:
        data: bytes = self._bytes.new(self._memory.buffer, address, size).to_bytes()
        return data

    def write(self, address: int, data: bytes) -> None:
        self._bytes.new(self._memory.buffer, address, len(data)).assign(data)

    def size(self) -> int:
        return int(self._memory.buffer.byteLength)


def _browser_host() -> Host | None:
    js = import_module("js")

    def array(code: bytes) -> object:
        copy = js.Uint8Array.new(len(code))
        copy.assign(code)
        return copy

    def host(code: bytes) -> Program:
        module = js.WebAssembly.Module.new(array(code))
        return lambda: _BrowserInstance(js, module)

    return host if js.WebAssembly.validate(array(_PROBE)) else None


_host: Host | Literal["unsought"] | None = (
    _browser_host() if sys.platform == "emscripten" else "unsought"
)


def may_have_host() -> bool:
    """False once it is known that there is none. Unlike `current_host`, it loads nothing."""
    return _host is not None


def current_host() -> Host | None:
    if _host == "unsought":
        try:
            import_module("tilelab.wasm_host").use_wasmtime()
        except (ImportError, OSError, RuntimeError):  # Not installed, or not for this machine.
            use_host(None)
    return _host if callable(_host) else None


def use_host(host: Host | None) -> None:
    """Run the boards made from now on with this host. With None, they use big integers."""
    global _host
    _host = host

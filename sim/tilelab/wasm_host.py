"""Runs the engine's WebAssembly modules on the desktop, through wasmtime."""

import sys
from weakref import finalize

import wasmtime

from tilelife.engine.emitter.hosts import Program, use_host
from tilelife.errors import LimitError


def _config() -> wasmtime.Config:
    config = wasmtime.Config()
    # A forked worker inherits no threads, and would wait for ever on those that these two start.
    config.parallel_compilation = config.macos_use_mach_ports = False
    if _has_few_addresses():
        # Each board would reserve 4 GB of addresses, which spares it a check on every access.
        config.memory_reservation, config.memory_guard_size = 0, 2**16
        config.memory_reservation_for_growth = 2**24
    return config


def _has_few_addresses() -> bool:
    """As under `ulimit -v`."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


# Made on import, which happens once however many threads ask.
_ENGINE = wasmtime.Engine(_config())


def use_wasmtime() -> None:
    """Lend boards the back end that they would have in a browser. The first to need it asks."""
    use_host(wasmtime_host)


def wasmtime_host(code: bytes) -> Program:
    module = wasmtime.Module(_ENGINE, code)

    def program() -> _Instance:
        return _Instance(module)

    # A cached program may outlive wasmtime's own globals at exit, and would then fail noisily.
    finalize(program, module.close)
    return program


class _Instance:
    def __init__(self, module: wasmtime.Module) -> None:
        # A store frees nothing until it goes, so each instance has its own.
        self._store = wasmtime.Store(_ENGINE)
        try:
            self._exports = wasmtime.Instance(self._store, module, []).exports(self._store)
        except wasmtime.WasmtimeError as error:
            raise LimitError("this process has no memory left for another board") from error
        memory = self._exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        self._memory, self._view = memory, memoryview(b"")

    def call(self, name: str, *arguments: float) -> int:
        function = self._exports[name]
        assert isinstance(function, wasmtime.Func)
        return int(function(self._store, *arguments) or 0)

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._bytes()[address : address + size])

    def write(self, address: int, data: bytes) -> None:
        self._bytes()[address : address + len(data)] = data

    def _bytes(self) -> memoryview:
        """The memory moves only when it grows."""
        if len(self._view) != self.size():
            self._view = memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")
        return self._view

    def size(self) -> int:
        return int(self._memory.data_len(self._store))

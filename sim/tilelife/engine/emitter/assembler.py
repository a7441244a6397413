"""WebAssembly statements, functions and modules, in the binary format."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from tilelife.engine.emitter import opcodes as op
from tilelife.engine.emitter.opcodes import I32
from tilelife.engine.emitter.values import Assignable, Value, typed, unsigned

PAGE = 2**16
_TYPES, _FUNCTIONS, _MEMORY, _EXPORTS, _CODE, _DATA = 1, 3, 5, 7, 10, 11


def _sized(data: bytes) -> bytes:
    return unsigned(len(data)) + data


def _listed(items: Iterable[bytes]) -> bytes:
    items = list(items)
    return unsigned(len(items)) + b"".join(items)


class Function:
    """A function being written. Calling it gives the instructions that call it."""

    def __init__(self, index: int, name: str, takes: Sequence[int], gives: int | None) -> None:
        self.index, self.name, self.takes, self.gives = index, name, takes, gives
        self.locals: list[tuple[int, int]] = []
        self.code = bytearray()
        self._variables = 0
        self._end_of_when: int | None = None
        self.parameters = [self._variable(type) for type in takes]

    def __call__(self, *arguments: Value | int) -> Value:
        given = (typed(it, type).code for it, type in zip(arguments, self.takes, strict=True))
        return Value(b"".join(given) + op.CALL + unsigned(self.index), self.gives or 0)

    def _variable(self, type: int) -> Assignable:
        number = unsigned(self._variables)
        self._variables += 1
        return Assignable(op.LOCAL_GET + number, type, b"", op.LOCAL_SET + number)

    def let(self, value: Value | int, type: int | None = None) -> Assignable:
        """A new variable."""
        type = type or (value.type if isinstance(value, Value) else I32)
        self.locals.append((1, type))
        variable = self._variable(type)
        self.set(variable, value)
        return variable

    def set(self, place: Assignable, value: Value | int) -> None:
        self.code += place.before + typed(value, place.type).code + place.after

    def do(self, call: Value) -> None:
        self.code += call.code + (op.DROP if call.type else b"")

    def give(self, value: Value | int | None = None) -> None:
        self.code += (b"" if value is None else typed(value, self.gives or I32).code) + op.RETURN

    def zero(self, address: Value | int, size: Value | int) -> None:
        self.code += b"".join(typed(it, I32).code for it in (address, 0, size)) + op.MEMORY_FILL

    def copy(self, to: Value, source: Value, size: int) -> None:
        self.code += to.code + source.code + typed(size, I32).code + op.MEMORY_COPY

    @contextmanager
    def when(self, condition: Value) -> Iterator[None]:
        self.code += condition.code + op.IF + op.NO_RESULT
        yield
        self.code += op.END
        self._end_of_when = len(self.code)

    @contextmanager
    def otherwise(self) -> Iterator[None]:
        if self._end_of_when != len(self.code):
            raise RuntimeError("`otherwise` must come straight after a `when`")
        self.code[-1:], self._end_of_when = op.ELSE, None
        yield
        self.code += op.END

    @contextmanager
    def repeat(self, condition: Value) -> Iterator[None]:
        """A while loop. The test is repeated at the foot, which saves a jump each time round."""
        self.code += condition.code + op.IF + op.NO_RESULT + op.LOOP + op.NO_RESULT
        yield
        self.code += condition.code + op.BR_IF + unsigned(0) + op.END + op.END

    @contextmanager
    def count(self, start: Value | int, stop: Value | int, step: int = 1) -> Iterator[Assignable]:
        counter = self.let(start)
        with self.repeat(counter < stop):
            yield counter
            self.set(counter, counter + step)


class Module:
    """Functions and a memory. The host sees `memory`, and each function that has a name."""

    def __init__(self, memory_bytes: int) -> None:
        self.reserve(memory_bytes)
        self.functions: list[Function] = []
        self.data: list[tuple[int, bytes]] = []
        """What the memory holds to begin with, by address."""

    def reserve(self, memory_bytes: int) -> None:
        self.pages = -(-memory_bytes // PAGE)

    def function(self, *takes: int, gives: int | None = None, name: str = "") -> Function:
        self.functions.append(Function(len(self.functions), name, takes, gives))
        return self.functions[-1]

    def encode(self) -> bytes:
        types, bodies, exports = [], [], [_sized(b"memory") + b"\2\0"]
        for it in self.functions:
            results = bytes((it.gives,) if it.gives else ())
            types.append(op.FUNCTION_TYPE + _sized(bytes(it.takes)) + _sized(results))
            variables = _listed(unsigned(count) + bytes((type,)) for count, type in it.locals)
            bodies.append(_sized(variables + it.code + op.END))
            if it.name:
                exports.append(_sized(it.name.encode()) + b"\0" + unsigned(it.index))
        sections = {
            _TYPES: types,
            _FUNCTIONS: [unsigned(it.index) for it in self.functions],
            _MEMORY: [b"\0" + unsigned(self.pages)],
            _EXPORTS: exports,
            _CODE: bodies,
            _DATA: [b"\0" + typed(at, I32).code + op.END + _sized(it) for at, it in self.data],
        }
        encoded = (bytes((id,)) + _sized(_listed(items)) for id, items in sections.items())
        return b"\0asm\1\0\0\0" + b"".join(encoded)

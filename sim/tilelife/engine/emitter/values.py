"""WebAssembly expressions, written with Python's operators.

A `Value` holds the instructions that compute it, so using one twice computes it twice.
"""

from collections.abc import Callable

I32, I64, F64, V128 = 0x7F, 0x7E, 0x7C, 0x7B
SIMD = b"\xfd"

_LOAD = {I32: b"\x28", I64: b"\x29", V128: SIMD + b"\x00"}
_STORE = {I32: b"\x36", I64: b"\x37", V128: SIMD + b"\x0b"}
_CONVERT = {
    (I64, I32): b"\xa7",
    (I32, I64): b"\xac",
    (F64, I64): b"\xb0",
    (I64, F64): b"\xb9",
    (I64, V128): SIMD + b"\x12",
}


def unsigned(number: int) -> bytes:
    """LEB128, the format's way of writing numbers."""
    if number < 0x80:
        return bytes((number,))
    return bytes((number & 0x7F | 0x80,)) + unsigned(number >> 7)


def signed(number: int) -> bytes:
    if -0x40 <= number < 0x40:
        return bytes((number & 0x7F,))
    return bytes((number & 0x7F | 0x80,)) + signed(number >> 7)


def _operator(
    i32: int, i64: int, v128: int | None = None, result: int | None = None
) -> Callable[["Value", "Value | int"], "Value"]:
    opcodes = {I32: bytes((i32,)), I64: bytes((i64,))}
    if v128 is not None:
        opcodes[V128] = SIMD + unsigned(v128)

    def apply(a: "Value", b: "Value | int") -> "Value":
        return Value(a.code + typed(b, a.type).code + opcodes[a.type], result or a.type)

    return apply


def _shift(i32: int, i64: int, v128: int) -> Callable[["Value", "Value | int"], "Value"]:
    scalar = _operator(i32, i64)

    def apply(a: "Value", bits: "Value | int") -> "Value":
        if bits == 0:
            return a
        if a.type != V128:
            return scalar(a, bits)
        return Value(a.code + typed(bits, I32).code + SIMD + unsigned(v128), V128)

    return apply


class Value:
    """The right operand takes the left's type. `>>` brings in zeros; the rest is signed.

    A vector is two 64-bit lanes, which shift separately.
    """

    def __init__(self, code: bytes, type: int) -> None:
        self.code, self.type = code, type

    __add__ = _operator(0x6A, 0x7C)
    __sub__ = _operator(0x6B, 0x7D)
    __mul__ = _operator(0x6C, 0x7E)
    __floordiv__ = _operator(0x6D, 0x7F)
    __mod__ = _operator(0x6F, 0x81)
    __and__ = _operator(0x71, 0x83, 0x4E)
    __or__ = _operator(0x72, 0x84, 0x50)
    __xor__ = _operator(0x73, 0x85, 0x51)
    __lshift__ = _shift(0x74, 0x86, 0xCB)
    __rshift__ = _shift(0x76, 0x88, 0xCD)
    __lt__ = _operator(0x48, 0x53, result=I32)
    __gt__ = _operator(0x4A, 0x55, result=I32)
    __ge__ = _operator(0x4E, 0x59, result=I32)
    equals = _operator(0x46, 0x51, result=I32)
    differs = _operator(0x47, 0x52, result=I32)

    def __invert__(self) -> "Value":
        return self ^ -1

    def ones(self) -> "Value":
        """How many bits of a 64-bit number are set."""
        return Value(self.code + b"\x7b", I64)

    def lowest_bit(self) -> "Value":
        return Value(self.code + b"\x7a", I64)

    def bit_length(self) -> "Value":
        return typed(64, I64) - Value(self.code + b"\x79", I64)

    def either_lane(self) -> "Value":
        low, high = (Value(self.code + SIMD + bytes((0x1D, lane)), I64) for lane in (0, 1))
        return low | high

    def spread(self) -> "Value":
        """The lowest 16 bits, as a vector of bytes that are 0 or 255."""
        places = _vector(bytes(1 << bit for bit in range(8)) * 2)
        splat = typed(self, I32).code + SIMD + b"\x10"
        swizzled = Value(splat + _vector(bytes(8) + b"\1" * 8).code + SIMD + b"\x0e", V128)
        return Value((swizzled & places).code + places.code + SIMD + b"\x23", V128)


class Assignable(Value):
    """A value that can be set, by putting the new one between `before` and `after`."""

    def __init__(self, code: bytes, type: int, before: bytes, after: bytes) -> None:
        self.code, self.type, self.before, self.after = code, type, before, after


def _vector(data: bytes) -> Value:
    return Value(SIMD + b"\x0c" + data, V128)


def typed(value: Value | int, type: int) -> Value:
    """A constant or a conversion. A vector gets the number in both lanes."""
    if isinstance(value, Value):
        if value.type == type:
            return value
        return Value(value.code + _CONVERT[value.type, type], type)
    if type == V128:
        return _vector((value % 2**64).to_bytes(8, "little") * 2)
    return Value((b"\x41" if type == I32 else b"\x42") + signed(value), type)


def memory(address: Value | int, offset: int = 0, type: int = I32) -> Assignable:
    before, where = typed(address, I32).code, b"\0" + unsigned(offset)
    return Assignable(before + _LOAD[type] + where, type, before, _STORE[type] + where)


def byte(address: Value, offset: int = 0) -> Value:
    return Value(address.code + b"\x2d\0" + unsigned(offset), I32)


def top_bits(vector: Value) -> Value:
    """The highest bit of each of the 16 bytes."""
    return Value(vector.code + SIMD + b"\x64", I32)


def choose(condition: Value, a: Value, b: Value | int) -> Value:
    return Value(a.code + typed(b, a.type).code + condition.code + b"\x1b", a.type)


def least(a: Value, b: Value | int) -> Value:
    return choose(a < b, a, b)


def greatest(a: Value, b: Value | int) -> Value:
    return choose(a > b, a, b)


def low_bits(count: Value) -> Value:
    """A 64-bit mask of 1 to 64 bits."""
    return typed(-1, I64) >> typed(64, I32) - count


PAGES = Value(b"\x3f\0", I32)
"""The size of the memory, in pages of 64 KB."""


def grow(pages: Value) -> Value:
    """Add to the memory. The value is -1 if the host has no more."""
    return Value(pages.code + b"\x40\0", I32)

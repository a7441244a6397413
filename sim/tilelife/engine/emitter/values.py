"""WebAssembly expressions, written with Python's operators.

A `Value` holds the instructions that compute it, so using one twice computes it twice.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from struct import pack
from typing import NoReturn

from tilelife.engine.emitter import opcodes as op
from tilelife.engine.emitter.opcodes import F64, I32, I64, V128

VECTOR = 16
IN_EVERY_BYTE = 0x0101010101010101

_Operator = Callable[["Value", "Value | int"], "Value"]


@lru_cache(maxsize=4096)
def unsigned(number: int) -> bytes:
    """LEB128, the format's way of writing numbers."""
    if number < 0x80:
        return bytes((number,))
    return bytes((number & 0x7F | 0x80,)) + unsigned(number >> 7)


def signed(number: int) -> bytes:
    if -0x40 <= number < 0x40:
        return bytes((number & 0x7F,))
    return bytes((number & 0x7F | 0x80,)) + signed(number >> 7)


def _unary(opcodes: dict[int, bytes]) -> Callable[["Value"], "Value"]:
    return lambda a: Value(a.code + opcodes[a.type], a.type)


def _binary(opcodes: dict[int, bytes], result: int | None = None) -> _Operator:
    return lambda a, b: Value(a.code + typed(b, a.type).code + opcodes[a.type], result or a.type)


def _shift(opcodes: dict[int, bytes]) -> _Operator:
    def apply(a: "Value", bits: "Value | int") -> "Value":
        if isinstance(bits, int) and not bits:
            return a
        count = typed(bits, I32 if a.type == V128 else a.type)
        return Value(a.code + count.code + opcodes[a.type], a.type)

    return apply


class Value:
    """The right operand takes the left's type. `>>` brings in zeros; the rest is signed.

    A vector is two 64-bit lanes, which shift separately.
    """

    def __init__(self, code: bytes, type: int) -> None:
        self.code, self.type = code, type

    def __bool__(self) -> NoReturn:
        raise TypeError("a Value is not known until the module runs: use `when`, `&` or `|`")

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("a Value is not known until the module runs: use `equals` or `differs`")

    __add__ = _binary(op.ADD)
    __sub__ = _binary(op.SUB)
    __mul__ = _binary(op.MUL)
    __truediv__ = _binary(op.DIV)
    __floordiv__ = _binary(op.DIV_S)
    __mod__ = _binary(op.REM_S)
    __and__ = _binary(op.AND)
    __or__ = _binary(op.OR)
    __xor__ = _binary(op.XOR)
    __lshift__ = _shift(op.SHL)
    __rshift__ = _shift(op.SHR_U)
    __lt__ = _binary(op.LT_S, I32)
    __gt__ = _binary(op.GT_S, I32)
    __ge__ = _binary(op.GE_S, I32)
    equals = _binary(op.EQ, I32)
    differs = _binary(op.NE, I32)
    ones = _unary(op.POPCNT)
    lowest_bit = _unary(op.CTZ)
    leading_zeros = _unary(op.CLZ)
    rounded_up = _unary(op.CEIL)

    def __invert__(self) -> "Value":
        return self ^ -1

    def bit_length(self) -> "Value":
        return typed(64, I64) - self.leading_zeros()

    def either_lane(self) -> "Value":
        low, high = (Value(self.code + op.I64X2_EXTRACT_LANE + unsigned(n), I64) for n in (0, 1))
        return low | high

    def spread(self) -> "Value":
        """The lowest 16 bits, as a vector of bytes that are 0 or 255."""
        splat = typed(self, I32).code + op.I16X8_SPLAT
        swizzled = Value(splat + _BYTE_OF_EACH_BIT + op.I8X16_SWIZZLE, V128)
        return bytes_equal(swizzled & _EACH_BIT, _EACH_BIT)


class Assignable(Value):
    """A value that can be set, by putting the new one between `before` and `after`."""

    def __init__(
        self, code: bytes, type: int, before: bytes, after: bytes, offset: int = 0
    ) -> None:
        self.code, self.type, self.before, self.after = code, type, before, after
        self.offset = offset


@lru_cache(maxsize=4096)
def _constant(number: int, type: int) -> Value:
    if type == V128:
        return Value(op.CONST[type] + (number % 2**64).to_bytes(8, "little") * 2, type)
    return Value(op.CONST[type] + (pack("<d", number) if type == F64 else signed(number)), type)


def typed(value: Value | int, type: int) -> Value:
    """A constant or a conversion. A vector gets the number in both lanes."""
    if not isinstance(value, Value):
        return _constant(value, type)
    return value if value.type == type else Value(value.code + op.CONVERT[value.type, type], type)


_EACH_BIT = typed(0x8040201008040201, V128)
_BYTE_OF_EACH_BIT = op.CONST[V128] + bytes(8) + b"\1" * 8


def _place(address: Value | int, offset: int, type: int, load: bytes, store: bytes) -> Assignable:
    # The zero promises no alignment.
    before, where = typed(address, I32).code, b"\0" + unsigned(offset)
    return Assignable(before + load + where, type, before, store + where, offset)


def stored(address: Value | int, offset: int = 0, type: int = I32) -> Assignable:
    return _place(address, offset, type, op.LOAD[type], op.STORE[type])


def byte(address: Value | int, offset: int = 0) -> Assignable:
    return _place(address, offset, I32, op.I32_LOAD8_U, op.I32_STORE8)


def short(address: Value | int, offset: int = 0) -> Assignable:
    return _place(address, offset, I32, op.I32_LOAD16_U, op.I32_STORE16)


def top_bits(vector: Value) -> Value:
    """The highest bit of each of the 16 bytes."""
    return Value(vector.code + op.I8X16_BITMASK, I32)


def bytes_equal(vector: Value, other: Value | int) -> Value:
    """255 in each byte that is the same in both, and 0 in the others."""
    return Value(vector.code + typed(other, V128).code + op.I8X16_EQ, V128)


def shuffled(a: Value, b: Value, places: Sequence[int]) -> Value:
    """The bytes at these places in two vectors laid end to end."""
    return Value(a.code + b.code + op.I8X16_SHUFFLE + bytes(places), V128)


def choose(condition: Value, a: Value, b: Value | int) -> Value:
    return Value(a.code + typed(b, a.type).code + condition.code + op.SELECT, a.type)


def least(a: Value, b: Value | int) -> Value:
    return choose(a < b, a, b)


def greatest(a: Value, b: Value | int) -> Value:
    return choose(a > b, a, b)


def low_bits(count: Value) -> Value:
    """A 64-bit mask of 1 to 64 bits."""
    return typed(-1, I64) >> typed(64, I32) - count


PAGES = Value(op.MEMORY_SIZE, I32)
"""The size of the memory, in pages of 64 KB."""


def grow(pages: Value) -> Value:
    """Add to the memory. The value is -1 if the host has no more."""
    return Value(pages.code + op.MEMORY_GROW, I32)

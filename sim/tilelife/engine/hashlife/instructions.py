"""The instructions that only the tree needs: floats, 16-bit rows, and shuffles."""

from collections.abc import Sequence

from tilelife.engine.emitter.values import (
    F64,
    I32,
    I64,
    SIMD,
    V128,
    Assignable,
    Value,
    typed,
    unsigned,
)

NONE = Value(b"\x44" + bytes(8), F64)
RETURN = b"\x0f"


def _place(address: Value | int, offset: int, type: int, load: bytes, store: bytes) -> Assignable:
    before, where = typed(address, I32).code, b"\0" + unsigned(offset)
    return Assignable(before + load + where, type, before, store + where)


def real(address: Value | int, offset: int = 0) -> Assignable:
    return _place(address, offset, F64, b"\x2b", b"\x39")


def short(address: Value | int, offset: int = 0) -> Assignable:
    return _place(address, offset, I32, b"\x2f", b"\x3b")


def to_real(whole: Value | int) -> Value:
    return typed(typed(whole, I64), F64)


def plus(first: Value, *others: Value) -> Value:
    return Value(first.code + b"".join(other.code + b"\xa0" for other in others), F64)


def times(a: Value, b: Value) -> Value:
    return Value(a.code + b.code + b"\xa2", F64)


def over(a: Value, b: Value) -> Value:
    return Value(a.code + b.code + b"\xa3", F64)


def rounded_up(number: Value) -> Value:
    return typed(Value(number.code + b"\x9b", F64), I64)


def is_some(number: Value) -> Value:
    return Value(number.code + NONE.code + b"\x62", I32)


def shuffled(a: Value, b: Value, places: Sequence[int]) -> Value:
    """The bytes at these places in two vectors laid end to end."""
    return Value(a.code + b.code + SIMD + b"\x0d" + bytes(places), V128)


def zipped(a: Value, b: Value, lane: int) -> list[Value]:
    """Two vectors that hold the lanes of `a` and `b` in turn. A lane is so many bytes."""
    places = [
        source + start + at
        for start in range(0, 16, lane)
        for source in (0, 16)
        for at in range(lane)
    ]
    return [shuffled(a, b, places[:16]), shuffled(a, b, places[16:])]

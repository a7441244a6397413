"""Names for places in a module's memory: the members of records, and variables."""

from tilelife.engine.emitter.opcodes import F64, I32, I64
from tilelife.engine.emitter.values import Assignable, Value, stored

_BYTES = {I32: 4, I64: 8, F64: 8}


class Member:
    """A number in a record, or an array of them. Call it with the record's address."""

    offset: int

    def __init__(self, type: int = I32, length: int = 1) -> None:
        self.type, self.length, self.width = type, length, _BYTES[type]

    def __call__(self, record: Value | int, index: int = 0) -> Assignable:
        if not 0 <= index < self.length:
            raise IndexError(f"an array of {self.length} has no item {index}")
        return stored(record, self.offset + self.width * index, self.type)


class Record:
    """A subclass's members lie in the order in which they are written, from `start` to `size`."""

    size: int

    def __init_subclass__(cls, start: int = 0) -> None:
        cls.size = start
        for member in vars(cls).values():
            if isinstance(member, Member):
                member.offset = cls.size
                cls.size += member.width * member.length


def members(count: int, type: int = I32) -> list[Member]:
    return [Member(type) for _ in range(count)]


def variables(start: int, count: int, type: int = I32) -> list[Assignable]:
    """Numbers that every function can see. Python finds each at its `offset`."""
    return [stored(0, start + _BYTES[type] * index, type) for index in range(count)]

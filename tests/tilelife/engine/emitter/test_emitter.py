"""The emitter refuses what would quietly go wrong, and what it writes means what Python's does."""

import math
import operator
import random
import struct

import pytest

from tilelab.wasm_host import wasmtime_host
from tilelife.engine.emitter.assembler import Module
from tilelife.engine.emitter.opcodes import F64, I32, I64, V128
from tilelife.engine.emitter.records import Member, Record, members, variables
from tilelife.engine.emitter.values import Value, byte, short, stored, top_bits, typed


def started(module):
    return wasmtime_host(module.encode())()


@pytest.mark.parametrize(
    "mistake",
    [
        lambda a, b: a == b,
        lambda a, b: a != 0,
        lambda a, b: operator.eq(0, a),
        lambda a, b: not a,
        lambda a, b: a and b,
        lambda a, b: 0 < a < b,
        lambda a, b: min(a, b),
        lambda a, b: a in [b],
    ],
)
def test_python_cannot_decide_by_an_emitted_value(mistake):
    a, b = Module(0).function(I32, I32).parameters
    for left in (a, a + 1):
        with pytest.raises(TypeError, match="not known until the module runs"):
            mistake(left, b)


def test_otherwise_belongs_to_the_when_that_it_is_level_with():
    module = Module(0)
    f = module.function(I32, I32, gives=I32, name="choose")
    a, b = f.parameters
    result = f.let(0)
    with f.when(a):
        with f.when(b):
            f.set(result, 1)
        with f.otherwise():
            f.set(result, 2)
    with f.otherwise(), f.when(b):
        f.set(result, 3)
    f.give(result)
    call = started(module).call
    assert [call("choose", a, b) for a in (1, 0) for b in (1, 0)] == [1, 2, 3, 0]


@pytest.mark.parametrize("before", ["nothing", "a statement", "a loop", "an otherwise"])
def test_otherwise_must_come_straight_after_a_when(before):
    f = Module(0).function(I32)
    (a,) = f.parameters
    if before != "nothing":
        with f.repeat(a) if before == "a loop" else f.when(a):
            pass
    if before == "a statement":
        f.set(a, 0)
    if before == "an otherwise":
        with f.otherwise():
            pass
    with pytest.raises(RuntimeError, match="straight after"), f.otherwise():
        pass


@pytest.mark.parametrize(("type", "bits"), [(I32, 32), (I64, 64)])
def test_operators_agree_with_pythons(type, bits):
    plain = ["add", "sub", "mul", "and_", "or_", "xor", "lshift", "lt", "gt", "ge"]
    cases = [(getattr(operator, name),) * 2 for name in plain] + [
        (Value.equals, operator.eq),
        (Value.differs, operator.ne),
        (operator.rshift, lambda a, b: a % 2**bits >> b),
        (operator.floordiv, lambda a, b: abs(a) // b * (-1 if a < 0 else 1)),
        (operator.mod, lambda a, b: abs(a) % b * (-1 if a < 0 else 1)),
    ]
    draw, half = random.Random(bits), 2 ** (bits - 1)
    numbers = [0, 5, 63, 64, -64, -65, half - 1, -half]
    numbers += [draw.randrange(-half, half) for _ in range(8)]
    module, expected = Module(0), []
    for emitted, meant in cases:
        for a in numbers:
            b = 5 if a == 5 else draw.randrange(1, bits)
            module.function(gives=type, name=str(len(expected))).give(emitted(typed(a, type), b))
            expected.append((meant(a, b) + half) % 2**bits - half)
    call = started(module).call
    assert [call(str(n)) for n in range(len(expected))] == expected


def test_floats_bits_and_vectors():
    number = 0b1011_0000_0110_1000
    bits = typed(number, I64)
    cases = [
        (((typed(7, F64) + 4) * 3 / 2).rounded_up(), math.ceil((7 + 4) * 3 / 2)),
        (bits.ones(), number.bit_count()),
        (bits.lowest_bit(), 3),
        (bits.bit_length(), number.bit_length()),
        (top_bits(bits.spread()), number),
        ((typed(bits, V128) << 9 >> 2).either_lane(), number << 7),
    ]
    module = Module(0)
    for n, (value, _) in enumerate(cases):
        module.function(gives=I64, name=str(n)).give(value)
    call = started(module).call
    assert [call(str(n)) for n in range(len(cases))] == [meant for _, meant in cases]


def test_a_loop_may_run_no_times():
    module = Module(0)
    f = module.function(I32, gives=I32, name="sum")
    total = f.let(0)
    with f.count(2, f.parameters[0], 3) as n:
        f.set(total, total + n)
    f.give(total)
    call = started(module).call
    assert [call("sum", n) for n in range(12)] == [sum(range(2, n, 3)) for n in range(12)]


def test_records_and_variables_lie_as_a_struct_does():
    class Sample(Record, start=4):
        first, second = members(2)
        row = Member(I64, length=2)
        weight = Member(F64)

    layout, module = struct.Struct("<2i2qd2iBxH"), Module(256)
    f = module.function(name="fill")
    places = [Sample.first(96), Sample.second(96), Sample.row(96), Sample.row(96, 1)]
    places += [Sample.weight(96), *variables(96 + Sample.size, 2), byte(140), short(140, 2)]
    # Backwards, so that a store which is too wide spoils its neighbour.
    f.set(stored(144), -1)
    for n, place in reversed(list(enumerate(places, 1))):
        f.set(place, n)
    instance = started(module)
    instance.call("fill")
    assert instance.read(100, layout.size + 4) == layout.pack(*range(1, 10)) + b"\xff" * 4
    with pytest.raises(IndexError):
        Sample.row(96, 2)

from itertools import product
from random import Random

import pytest

from support.logic import adder, by_python, random_expression
from tilelab.logic.circuit import LogicCircuit
from tilelife import LimitError, TileLifeError


def chain(gates):
    return "x0" + "".join(f" ^ x{n % 15 + 1}" for n in range(gates))


def test_expressions_mean_what_they_do_in_python():
    random = Random(1)
    for _ in range(200):
        texts = [random_expression(random, [*"abcd01", "True"], random.randrange(9)) for _ in "ab"]
        circuit = LogicCircuit(texts)
        known = {0, *circuit.inputs.values()}
        for gate in circuit.gates:
            assert {circuit.plain(gate.left), circuit.plain(gate.right)} <= known
            known.add(circuit.plain(gate.truth))
        assert set(map(circuit.plain, circuit.outputs)) <= known
        for row, bits in enumerate(product((0, 1), repeat=len(circuit.inputs))):
            expected = by_python(texts, dict(zip(circuit.inputs, reversed(bits), strict=True)))
            assert [bool(truth >> row & 1) for truth in circuit.outputs] == expected, texts


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("a and b", 3, "write & for AND"),
        ("a OR b", 3, "write | for OR"),
        ("not a", 1, "write ~ for NOT"),
        ("!a", 1, "write ~ for NOT"),
        ("¬a", 1, "write ~ for NOT"),
        ("a && b", 3, "write & for AND"),
        ("a ∧ b", 3, "write & for AND"),
        ("a xor b", 3, "write ^"),
        ("a != b", 3, "write ^"),
        ("a+b", 2, "| for OR, or ^"),
        ("a' & b", 2, "~ before a name"),
        ("sum = a ^ b", 5, "outputs have no names"),
        ("a, b", 2, "an argument of its own"),
        ("a[0]", 2, "a0"),
        ("a & true", 5, "write True"),
        ("a & 2", 5, "only numbers are 0 and 1"),
        ("a b", 3, "one of & ^ | is missing"),
        ("a(b | c)", 2, "one of & ^ | is missing"),
        ("a ~ b", 3, "one of & ^ | is missing"),
        ("a & ", 4, "missing after the &"),
        ("a & | b", 5, "missing after the &"),
        ("()", 2, "missing after the ("),
        ("^", 1, "in quotes"),
        ("a & (b | (c)", 5, "never closed"),
        ("a & b)", 6, "closes no bracket"),
        ("", 1, "empty"),
        ("  ", 1, "empty"),
        ("a @ b", 3, "'@' is neither"),
        ("a\u200b", 2, r"'\u200b' is neither"),
        ("__import__('os')", 11, "is missing"),
        pytest.param("(" * 50_000 + "a", 50_000, "never closed", id="deep"),
    ],
)
def test_a_mistake_has_its_column_and_cause(text, column, cause):
    with pytest.raises(TileLifeError) as refused:
        LogicCircuit(["a", text])
    first, shown, mark = str(refused.value).split("\n")
    assert first.startswith(f"Expression 2, column {column}: ")
    assert cause in first
    if text[column - 1 : column].strip().isprintable():
        assert shown[len(mark) - 1 : len(mark)].strip() == text[column - 1 : column].strip()


def test_spacing_nesting_and_accents_change_nothing():
    plain = LogicCircuit(["é & ~b"])
    for text in (
        "\té\u00a0&\r\n~b ",
        "e\u0301&" + "~" * 9_999 + "b",
        "(" * 9_999 + "é&~b" + ")" * 9_999,
    ):
        typed = LogicCircuit([text])
        assert (typed.inputs, typed.outputs) == (plain.inputs, plain.outputs)


def test_what_is_shared_or_idle_costs_no_gate():
    assert len(LogicCircuit(adder(8)).gates) == 2 + 7 * 5
    assert len(LogicCircuit(["a & b", "b & a", "~(~a | ~b)", "~a | ~b"]).gates) == 1
    idle = LogicCircuit(["a & b | a & ~b", "c | ~c"])
    assert (list(idle.inputs), idle.gates) == (["a", "b", "c"], [])


@pytest.mark.parametrize("carry", ["a & b | a & c | b & c", "a & b | c & (a | b)"])
def test_a_carry_uses_the_sums_gates_however_it_is_spelled(carry):
    circuit = LogicCircuit(["a ^ b ^ c", carry])
    assert len(circuit.gates) == 5
    assert circuit.gates[-1].truth in (0b11101000, 0b00010111)


def test_the_limits_are_exact():
    assert len(LogicCircuit([chain(200), chain(199), chain(200)]).inputs) == 16
    for texts, limit in (
        ([chain(201)], "more gates than the limit of 200"),
        ([chain(15), "y"], "17 inputs, and the limit is 16"),
        (["a"] * 201, "limit is 200"),
        (["~" * 100_000 + "a"], "limit is 100,000"),
    ):
        with pytest.raises(LimitError, match=limit):
            LogicCircuit(texts)

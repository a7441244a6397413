"""An error carries its template, values and place, to another process too."""

import pickle

import pytest

from tilelife.analysis.short_names import UnclearNameError
from tilelife.errors import Position, RuleError, TileLifeError
from tilelife.messages import Message
from tilelife.patterns import read_pattern
from tilelife.rules import parse_rule
from tilelife.rules.named_tables import read_table
from tilelife.scene import Scene


def refusal(read, given):
    with pytest.raises(TileLifeError) as caught:
        read(given)
    return caught.value


def test_a_message_is_its_english_and_keeps_its_parts():
    message = Message("{text!r} is not {what}: {most:,}", "{what}", "a count", 1000)
    assert message == "'{what}' is not a count: 1,000"
    assert message.wording == {
        "text": "{text} is not {what}: {most}",
        "values": {"text": "'{what}'"},
        "words": {"what": "a count", "most": "1,000"},
    }
    assert str(RuleError("no values, so no {holes}")) == "no values, so no {holes}"


def test_an_error_knows_where_it_lies():
    assert refusal(parse_rule, "B3/S23!").position == Position(1, 7)
    assert refusal(read_pattern, "x = 3, y = 1\n2o?!").position == Position(2, 3)
    table = refusal(lambda text: read_table(text, "A.rule"), "@RULE A\n@TABLE\nn_states:1\n")
    assert table.position == Position(3, file="A.rule")
    assert str(table) == f"A.rule, line 3: {table.cause}."


def test_errors_pickle_whole():
    for error in (
        refusal(parse_rule, "B3/S23:T{x}"),
        refusal(Scene.from_fields, {"rule": "B3", "size": "{}"}),
        UnclearNameError("Two {records} have it.", "rule"),
    ):
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
        assert copy.message.wording == error.message.wording

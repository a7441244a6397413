"""A machine's names and wires, and what the build says of a mistake in one."""

from itertools import product
from math import dist

import pytest

from support.sources import figure
from tilesite.computing.machines import ShownMachine
from tilesite.computing.signals import written_out
from tilesite.mistakes import BuildError

DOUBLING = "".join(f"\n  _x{n + 1} = _x{n} & _x{n}" for n in range(60))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"speed": 3}, "'logic' is required"),
        (
            {"logic": "\n  x = a\n  sum = a + b"},
            "Line 2 of logic, column 9: `.` is not an operator",
        ),
        ({"logic": "\n  x = y & a\n  y = b"}, "Line 2 of logic needs a name of its own"),
        ({"logic": "a = ~a"}, "since a is taken"),
        ({"logic": "a"}, "since a is taken"),
        ({"logic": "_x = a"}, "at least one expression"),
        ({"logic": DOUBLING}, "written out, has .* characters"),
        ({"logic": "~a", "set": "b=1"}, "No input is called 'b'. They are a."),
        ({"logic": "a0 & a1", "set": "a=4"}, "from 0 to 3"),
        ({"logic": "~a", "numbers": "a"}, "called a0, a1"),
    ],
)
def test_a_mistake_is_named(build, options, message):
    with pytest.raises(BuildError, match=message):
        build(figure(kind="logic", **options))


def test_a_name_stands_for_its_whole_expression():
    assert written_out(["_x = a | b", "y=_x & x", "~y"]) == {
        "_x": "a | b",
        "y": "(a | b) & x",
        "~y": "~((a | b) & x)",
    }


def test_a_wire_has_ships_where_the_page_looks_just_when_its_label_is_true():
    shown = ShownMachine(["sum = a ^ b", "carry = a & b"])
    found = set()
    for a, b in product((0, 1), repeat=2):
        on = ["a"] * a + ["b"] * b
        meanings = {"a": a, "b": b, "sum": a ^ b, "carry": a & b, "a NOR b": not a | b}
        board, settings = shown.settled(on), shown.settings(on)
        for _ in range(6):
            board.step(13)
            live = [board.tiling.centre(tile) for tile in board.cells()]
            for lane in settings["lanes"]:
                first = (board.generation - lane["time"]) % 78 / 2
                for wire, lap in product(lane["wires"], range(9)):
                    gone = first + lap * settings["spacing"]
                    is_clear = max(wire["from"] + 6, 11) < gone < wire["to"] - 6
                    if is_clear and wire["label"] in meanings:
                        place = [
                            x + gone * dx
                            for x, dx in zip(lane["start"], lane["heading"], strict=True)
                        ]
                        has_ship = min(dist(place, it) for it in live) < 1.5
                        assert has_ship == meanings[wire["label"]]
                        assert (
                            has_ship == int(settings["truths"][wire["truth"]], 16) >> a + 2 * b & 1
                        )
                        found.add((wire["label"], has_ship))
    assert found >= set(product(("sum", "carry"), (False, True)))

"""A machine for Boolean expressions, with a switch for each input and a lamp for each output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from tilelab.logic.machine import Machine
from tilelife.board import Board
from tilelife.scene import fields_of
from tilesite.computing.boards import stage_board
from tilesite.computing.context import Figure
from tilesite.computing.machines import INPUT, OUTPUT, ShownMachine, Tag
from tilesite.reading.options import Options

OPTIONS = "logic", "set", "numbers", "aspect", "speed", "autoplay"
CONTROLS = "play step reset explorer count"
# The time in which a change reaches the outputs, unless the figure is given a speed.
SECONDS = 6
LEAST_SPEED = 24
# A machine with more live tiles than this waits for Python, since its recording would be large.
MOST_RECORDED = 500


@dataclass(frozen=True)
class Terminal:
    """An input or an output, as the figure opens."""

    name: str
    is_input: bool
    is_on: bool
    tag: Tag

    @property
    def colour(self) -> str:
        return INPUT if self.is_input else OUTPUT


@dataclass(frozen=True)
class Numeral:
    """A number's bits, the greatest first, or a lone input or output."""

    name: str
    bits: Sequence[Terminal]
    is_number: bool = False

    @property
    def is_input(self) -> bool:
        return self.bits[0].is_input

    @property
    def total(self) -> int:
        return sum(bit.is_on << place for place, bit in enumerate(reversed(self.bits)))


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    with options.at("logic"):
        shown = ShownMachine(options.lines("logic"))
    machine = shown.machine
    on = set(_set_inputs(options, machine))
    board = shown.settled(on)
    terminals = _terminals(shown, board, on)
    line = list(_line(options, terminals))
    aspect = options.decimal("aspect", 2, 0.2, 10) if "aspect" in options else None
    poster = shown.poster(board, on, aspect)
    usual = {"speed": str(max(LEAST_SPEED, ceil(machine.settled_by / SECONDS)))}
    scene = options.with_values(usual | options | fields_of(board) | {"controls": CONTROLS})
    records = board.population <= MOST_RECORDED
    staged = stage_board(figure, scene, poster=poster, records=records)
    if not records:
        staged.settings |= {"autoplay": False, "playsWithPython": options.flag("autoplay")}
    staged.settings |= shown.settings(on) | {"whole": staged.settings["view"]}
    has_numbers = any(digits.is_number for _, digits in line)
    return {"staged": staged, "terminals": terminals, "line": line, "has_numbers": has_numbers}


def _set_inputs(options: Options, machine: Machine) -> Iterator[str]:
    """Those that start true. `a=6` sets the bits a1 and a2."""
    for setting in options.text("set", "").replace(",", " ").replace(" = ", "=").split():
        name, _, value = setting.partition("=")
        bits = [name] if name in machine.inputs else _bits_of(name, list(machine.inputs))
        if not bits:
            message = f"No input is called {name!r}. They are {', '.join(machine.inputs)}."
            raise options.error("set", message)
        if value not in map(str, range(2 ** len(bits))):
            message = f"Give {name} a value from 0 to {2 ** len(bits) - 1}, as {name}=1."
            raise options.error("set", message)
        yield from (bit for place, bit in enumerate(bits) if int(value) >> place & 1)


def _bits_of(number: str, names: Sequence[str]) -> list[str]:
    """The least comes first."""
    bits: list[str] = []
    while (bit := f"{number}{len(bits)}") in names:
        bits.append(bit)
    return bits


def _terminals(shown: ShownMachine, board: Board, on: set[str]) -> list[Terminal]:
    inputs = [(name, True, name in on) for name in shown.machine.inputs]
    outputs = [(name, False, any(map(board.state, probe))) for name, probe in shown.probes.items()]
    return [Terminal(*it, tag) for it, tag in zip(inputs + outputs, shown.tags(), strict=True)]


def _line(options: Options, terminals: list[Terminal]) -> Iterator[tuple[str, Numeral]]:
    """What stands over the board, each with the sign before it. `numbers` come first."""
    left = {it.name: it for it in terminals}
    sign = ""
    for word in options.text("numbers", "").split():
        bits = [left.pop(bit) for bit in reversed(_bits_of(word, list(left)))]
        if len({bit.is_input for bit in bits}) == 1:
            yield sign, Numeral(word, bits, is_number=True)
        elif word.isidentifier():
            message = f"A number needs inputs, or else outputs, called {word}0, {word}1 and so on."
            raise options.error("numbers", message)
        sign = "" if bits else word
    was_input = False
    for it in left.values():
        yield "→" * (was_input and not it.is_input), Numeral(it.name, [it])
        was_input = it.is_input

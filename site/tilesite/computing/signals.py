"""The names that a figure gives to a machine's outputs and wires."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from tilelab.logic.circuit import Truth
from tilelab.logic.expressions import CONSTANTS, postfix
from tilelab.logic.machine import Machine
from tilelife.errors import TileLifeError

_NAMING = re.compile(r"\s*([^\W\d]\w*)\s*=(?!=)")


def written_out(lines: Sequence[str]) -> dict[str, str]:
    """Each line's expression in the inputs alone, by its name. A line with none is its own name."""
    written: dict[str, str] = {}
    taken = set(CONSTANTS)
    for number, line in enumerate(lines, 1):
        found = _NAMING.match(line)
        name, title = found[1] if found else line, f"Line {number} of logic"
        # Blanks stand for the name, so that a mistake keeps its column.
        text = line[found.end() :].rjust(len(line)) if found else line
        taken.update(postfix(text, title))
        if name in taken or name in written:
            raise TileLifeError(f"{title} needs a name of its own, since {name} is taken.")
        written[name] = re.sub(
            r"\w+", lambda it: f"({written[it[0]]})" if it[0] in written else it[0], text.strip()
        )
        # Names within names may multiply its length.
        postfix(written[name], f"{title}, written out,")
    return written


def is_output(name: str) -> bool:
    return not (name.startswith("_") and name.isidentifier())


def spellings(machine: Machine, written: Mapping[str, str]) -> Iterator[tuple[Truth, str]]:
    """Short ways to write a signal, the plainest first. A constant goes without."""
    true, operands = machine.circuit.true, dict(machine.circuit.inputs)
    outputs = dict(zip(filter(is_output, written), machine.circuit.outputs, strict=True))
    operands |= {it[1:]: machine.truth_of(written[it]) for it in written if not is_output(it)}
    yield from ((true, ""), (0, ""))
    yield from ((truth, name) for name, truth in (*operands.items(), *outputs.items()))
    yield from ((truth ^ true, f"NOT {name}") for name, truth in operands.items())
    for (one, left), (other, right) in combinations(operands.items(), 2):
        yield left & right, f"{one} AND {other}"
        yield left | right, f"{one} OR {other}"
        yield left ^ right, f"{one} XOR {other}"
        yield true ^ (left & right), f"{one} NAND {other}"
        yield true ^ (left | right), f"{one} NOR {other}"
        yield true ^ left ^ right, f"{one} XNOR {other}"
        yield left & ~right, f"{one} AND NOT {other}"
        yield right & ~left, f"{other} AND NOT {one}"
    yield from ((it ^ true, f"NOT {name}") for name, it in outputs.items() if name.isidentifier())

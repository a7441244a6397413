"""Reads a @TABLE section, or a .table file."""

import re
from itertools import chain, product
from math import prod
from operator import itemgetter

from tilelife.errors import LimitError, RuleError
from tilelife.rules.tables.compiling import Case, tree_of
from tilelife.rules.tables.limits import MAX_CASES, MAX_LISTED, MAX_STATES
from tilelife.rules.tables.lines import Section, number
from tilelife.rules.tables.neighbourhoods import NEIGHBOURHOODS, TableNeighbourhood
from tilelife.rules.tables.tree import HERE, DecisionTree
from tilelife.user_input import name_key

_SETTINGS = ("n_states", "neighborhood", "symmetries")
_SETTING = re.compile(r"(?i)(n_states|neighbou?rhood|symmetries)\s*[:=]\s*(.*)")
_VARIABLE = re.compile(r"(?i)var\s+([^\s={},]*)(.*)")
_ENTRY = re.compile(r"\{[^{}]*\}|[^\s,]+")


def read_table_section(section: Section) -> tuple[TableNeighbourhood, DecisionTree]:
    table = _Table()
    with section.reading() as lines:
        for line in (line.rstrip("; \t") for line in lines):
            if not line:
                continue
            if setting := _SETTING.match(line):
                table.set(setting[1].lower().replace("ou", "o"), setting[2])
            elif variable := _VARIABLE.match(line):
                table.declare(*variable.groups())
            else:
                table.add(line)
        table.begin()
        reads = HERE, *table.neighbourhood.around
        return table.neighbourhood, tree_of(table.cases, list(table.sets), reads, table.permute)


class _Table:
    neighbourhood: TableNeighbourhood

    def __init__(self) -> None:
        self.cases: list[Case] = []
        self.sets: dict[frozenset[int], str] = {}
        self._states_listed = 0
        self._given: dict[str, str] = {}
        self._variables: dict[str, list[int]] = {}
        self._terms: dict[str, str] = {}

    def set(self, key: str, value: str) -> None:
        if self._given.get(key, value) != value:
            raise RuleError(f"{key} is given twice, with different values")
        self._given[key] = value
        if key == "n_states":
            self._states = number(value, key, 2, MAX_STATES)
        elif key == "neighborhood":
            known = {each.name: each for each in NEIGHBOURHOODS}
            self.neighbourhood = known[_one_of("the neighborhood", value, list(known))]
        elif "neighborhood" not in self._given:
            raise RuleError("the neighborhood must come before its symmetries")
        else:
            what = f"the symmetries of {self.neighbourhood.name}"
            symmetry = _one_of(what, value, list(self.neighbourhood.symmetries))
            self.permute = symmetry == "permute"
            self._images = [
                itemgetter(0, *(place + 1 for place in order), -1)
                for order in self.neighbourhood.orders(symmetry)
            ]

    def begin(self) -> None:
        if self.sets:
            return
        if missing := [key for key in _SETTINGS if key not in self._given]:
            raise RuleError(f"the table must begin by giving {' and '.join(missing)}")
        self._term(list(range(self._states)))
        self._terms = {str(state): self._term([state]) for state in range(self._states)}

    def declare(self, name: str, listed: str) -> None:
        self.begin()
        if not name:
            raise RuleError("a variable needs a name and its states, as in var a={0,1}")
        self._variables[name] = self._listed(listed)
        self._terms[name] = self._term(self._variables[name])

    def add(self, line: str) -> None:
        self.begin()
        entries = self._entries(line)
        *inputs, output = entries
        terms = [self._terms.get(entry) or self._term(self._values(entry)) for entry in inputs]
        named = [entry for entry in entries if entry in self._variables]
        # Where two values of a line's variables both match, Golly's order decides.
        bound = sorted({name for name in named if named.count(name) > 1}, reverse=True)
        if output not in bound and len(self._values(output)) > 1:
            raise RuleError(
                f"the next state is {output[:30]}, which has several values and is not an input"
            )
        choices = [self._variables[name] for name in bound]
        if len(self.cases) + prod(map(len, choices)) * len(self._images) > MAX_CASES:
            raise LimitError(
                f"written out, its variables and symmetries pass the limit of {MAX_CASES:,} "
                "transitions. A variable that is used twice in a line has one value in both places"
            )
        case = [*terms, chr(self._values(output)[0])]
        places = [(at, bound.index(entry)) for at, entry in enumerate(entries) if entry in bound]
        for values in product(*choices):
            for at, variable in places:
                case[at] = chr(values[variable] + (at < len(inputs)))
            if self.permute:
                self.cases.append("".join([case[0], *sorted(case[1:-1]), case[-1]]))
            else:
                self.cases += ["".join(image(case)) for image in self._images]

    def _entries(self, line: str) -> list[str]:
        entries, needed = _ENTRY.findall(line), len(self.neighbourhood.around) + 2
        first = entries[0].partition(";")[0] if entries else ""
        if len(first) > 1 and first.isdigit() and "," not in line and self._states <= 10:
            entries[:1] = first
        # Words after a whole transition are a remark, but more states are a miscount.
        if len(entries) < needed or (entries[needed:] and entries[needed] in self._terms):
            raise RuleError(
                f"a {self.neighbourhood.name} transition has {needed} entries (the tile, "
                f"{needed - 2} neighbours and the next state), and {line[:40]!r} has {len(entries)}"
            )
        return entries[:needed]

    def _values(self, entry: str) -> list[int]:
        if entry in self._variables:
            return self._variables[entry]
        if entry[0] == "{":
            return self._listed(entry)
        if not entry.lstrip("+")[:1].isdigit():
            raise RuleError(f"{entry[:30]!r} is not a state, and no variable above has this name")
        return [number(entry, "a state", 0, self._states - 1)]

    def _listed(self, text: str) -> list[int]:
        entries = dict.fromkeys(re.findall(r"[^\s={},]+", text))
        if not entries:
            raise RuleError("this lists no states. A variable looks like var a={0,1}")
        parts = list(map(self._values, entries))
        self._states_listed += sum(map(len, parts))
        if self._states_listed > MAX_LISTED:
            raise LimitError(f"the variables list more than the limit of {MAX_LISTED:,} states")
        return list(dict.fromkeys(chain(*parts)))

    def _term(self, states: list[int]) -> str:
        return self.sets.setdefault(frozenset(states), chr(len(self.sets)))


def _one_of(what: str, value: str, choices: list[str]) -> str:
    for choice in choices:
        if name_key(choice) == name_key(value):
            return choice
    raise RuleError(f"{what} must be one of {', '.join(choices)}, not {value[:30]!r}")

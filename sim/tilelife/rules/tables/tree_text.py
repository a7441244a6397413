"""Reads a @TREE section, or a .tree file."""

import re

from tilelife.errors import RuleError
from tilelife.rules.tables import neighbourhoods as to
from tilelife.rules.tables.limits import MAX_STATES
from tilelife.rules.tables.lines import Section, number
from tilelife.rules.tables.neighbourhoods import MOORE, VON_NEUMANN, TableNeighbourhood
from tilelife.rules.tables.tree import HERE, DecisionTree, Node, check_size, node_of

_SETTINGS = {"num_states": (2, MAX_STATES), "num_neighbors": (4, 8), "num_nodes": (1, 10**9)}
_READS = to.NW, to.NE, to.SW, to.SE, to.N, to.W, to.E, to.S, HERE
_NUMBERS = re.compile(r"[0-9\s]*")


def read_tree_section(section: Section) -> tuple[TableNeighbourhood, DecisionTree]:
    given: dict[str, int] = {}
    # By depth, which counts up from the states; and for each, its nodes' places by their numbers.
    levels: list[list[Node]] = [[] for _ in range(len(_READS) + 1)]
    places: list[dict[str, int]] = [{} for _ in levels]
    count = depth = 0
    with section.reading() as lines:
        for line in lines:
            key, equals, value = map(str.strip, line.partition("="))
            if equals:
                if key not in _SETTINGS.keys() - given.keys():
                    raise RuleError(f"a tree begins with {', '.join(_SETTINGS)}, each given once")
                given[key] = number(value, key, *_SETTINGS[key])
                if key == "num_neighbors" and given[key] % 4:
                    raise RuleError(f"{key} must be 4 or 8")
                continue
            states, neighbours, nodes = _settings(given)
            if not count:
                check_size(nodes, states)
                places[0] = {str(state): state for state in range(states)}
            first, *branches = line.split()
            if len(branches) != states or not _NUMBERS.fullmatch(line):
                raise RuleError(
                    f"a node is {states + 1} numbers: its depth, and one for each state"
                )
            if count == nodes:
                raise RuleError(f"there are more nodes than num_nodes, which is {nodes:,}")
            depth = number(first, "a node's depth", 1, neighbours + 1)
            places[depth][str(count)] = len(levels[depth])
            try:
                levels[depth].append(node_of(list(map(places[depth - 1].__getitem__, branches))))
            except KeyError as error:
                what = f"an earlier node of depth {depth - 1}" if depth > 1 else "one of the states"
                raise RuleError(f"{error.args[0][:30]} is not {what}") from None
            count += 1
        states, neighbours, nodes = _settings(given)
        if count < nodes:
            raise RuleError(f"the tree has {count:,} of its {nodes:,} nodes, so it may be cut off")
        if depth <= neighbours:
            raise RuleError(f"the last node must be the root, of depth {neighbours + 1}")
    tree = DecisionTree(states, _READS[-depth:], [levels[depth][-1:], *levels[depth - 1 : 0 : -1]])
    return MOORE if neighbours == 8 else VON_NEUMANN, tree


def _settings(given: dict[str, int]) -> list[int]:
    if missing := [key for key in _SETTINGS if key not in given]:
        raise RuleError(f"the tree must begin by giving {' and '.join(missing)}")
    return [given[key] for key in _SETTINGS]

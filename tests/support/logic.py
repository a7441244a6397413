"""Expressions for `tilelife logic`, and a check of a machine by what its JSON promises."""

from tilelife import Board


def adder(bits):
    sums, carry = ["a0 ^ b0"], "a0 & b0"
    for k in range(1, bits):
        sums.append(f"(a{k} ^ b{k}) ^ ({carry})")
        carry = f"a{k} & b{k} | (a{k} ^ b{k}) & ({carry})"
    return [*sums, carry]


def random_expression(random, names, gates, operators="&^|"):
    """With brackets only now and then, so that precedence matters."""
    if not gates:
        return "~" * random.choice((0, 0, 1, 2)) + random.choice(names)
    left = random.randrange(gates)
    parts = (random_expression(random, names, n, operators) for n in (left, gates - 1 - left))
    return random.choice(("{}", "({})", "~({})")).format(
        f" {random.choice(operators)} ".join(parts)
    )


def by_python(expressions, values):
    return [bool(eval(f"({text})", {}, values) & 1) for text in expressions]


def started(machine, values, engine="auto"):
    cells = set(map(tuple, machine["cells"]))
    for name, tiles in machine["inputs"].items():
        assert 0 < len(tiles) <= 40
        if values[name]:
            cells ^= set(map(tuple, tiles))
    board = Board(machine["tiling"], machine["rule"], engine=engine)
    board.set_cells(cells)
    return board


def answers(machine, board):
    """Once settled, the whole pattern must repeat, and a probe be always or never empty."""
    board.step(machine["settled_by"])
    first, seen = board.cells(), set()
    for generations in (1, 37, machine["period"] - 38):
        board.step(generations)
        cells = board.cells()
        seen.add(tuple(any(tuple(t) in cells for t in it["probe"]) for it in machine["outputs"]))
    assert cells == first
    [read] = seen
    return list(read)

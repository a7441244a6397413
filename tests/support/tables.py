"""Seeded rule tables and trees, as the text of their files."""

NEIGHBOURS = {"vonNeumann": 4, "Moore": 8, "hexagonal": 6, "oneDimensional": 2}
ON_SQUARES = ["none", "permute", "reflect_horizontal", "rotate4", "rotate4reflect"]
SYMMETRIES = {
    "vonNeumann": ON_SQUARES,
    "Moore": [*ON_SQUARES, "rotate8", "rotate8reflect"],
    "hexagonal": ["none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"],
    "oneDimensional": ["none", "permute", "reflect"],
}

# Each live tile takes one step to the east, and moves on a state.
DRIFT = """@RULE Drift
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
var d={a}
a,b,c,d,1,2
a,b,c,d,2,1
a,b,c,d,0,0
@COLORS
1 200 30 90
2 20 160 60
@NAMES
1 <b>tick</b>
2 tock
"""


def random_table(random, name, neighbourhood, symmetry, states, lines, variables=0.7):
    """Lines overlap, and bind their variables, so that order matters. An empty plane stays so."""
    size = NEIGHBOURS[neighbourhood] + 1
    text = [f"@RULE {name}", "@TABLE", f"n_states:{states}", f"neighborhood:{neighbourhood}"]
    text.append(f"symmetries:{symmetry}")
    # Golly lists every order of a line under permute, so few of the sets may differ.
    sets = [random.sample(range(states), random.randint(2, states)) for _ in range(3)]
    names = [f"{letter}{n}" for letter in "aBc" for n in range(8)]
    random.shuffle(names)
    text += [f"var {it}={{{','.join(map(str, random.choice(sets)))}}}" for it in names]
    text.append(",".join("0" * (size + 1)))
    for _ in range(lines):
        entries = random.sample(names, size)
        entries = [
            it if random.random() < variables else random.randrange(states) for it in entries
        ]
        if random.random() < 0.3:
            entries[random.randrange(size)] = random.choice(entries)
        result = random.choice(entries) if random.random() < 0.3 else random.randrange(1, states)
        text.append(",".join(map(str, [*entries, result])))
    return "\n".join([*text, ""])


def random_tree(random, name, neighbours, states, width):
    nodes, below = [], range(states)
    for depth in range(1, neighbours + 2):
        level = [[random.choice(below) for _ in range(states)] for _ in range(width)]
        level[0][0] = below[0]
        level = level[:1] if depth > neighbours else level
        below = range(len(nodes), len(nodes) + len(level))
        nodes += [" ".join(map(str, [depth, *node])) for node in level]
    header = [f"num_states={states}", f"num_neighbors={neighbours}", f"num_nodes={len(nodes)}"]
    return "\n".join([f"@RULE {name}", "@TREE", *header, *nodes, ""])


def machine_table(random, name, symmetry, states=23, lines=200, busiest=0.3):
    """As the builders of machines write: a line names a few neighbours, and lets the rest be
    anything, or anything but a signal. Empty tiles and wire have the most lines."""
    text = [f"@RULE {name}", "@TABLE", f"n_states:{states}", "neighborhood:Moore"]
    text.append(f"symmetries:{symmetry}")
    every = range(states)
    sets = {"any": every, "calm": set(every) - {1}, "still": set(every) - {1, 4, 7}}
    sets |= {kind: random.sample(every[1:], 3) for kind in ("wire", "arm")}
    for kind, members in sets.items():
        text += [f"var {kind}{n}={{{','.join(map(str, members))}}}" for n in range(8)]
    for _ in range(lines):
        rest = random.choice(["any", "any", "any", "calm", "still"])
        around = [f"{rest}{n}" for n in range(8)]
        for n in random.sample(range(8), random.randint(2, 4)):
            around[n] = random.choice([f"wire{n}", f"arm{n}", *random.choices(every[1:], k=4)])
        own = random.choice([0, 3] if random.random() < busiest else every)
        text.append(",".join(map(str, [own, *around, random.choice(every)])))
    return "\n".join([*text, ""])

"""Boiling patches: the kernel beside a plain JavaScript loop over adjacency lists, and the page.

The two take turns at 100 generations, and must agree on every tile at generation 20.
"""

import json
from itertools import accumulate, chain, product
from statistics import median

from benchmarks import explorer_page
from tilelife import Board, patch
from tilesite.computing.patch_tables import table_files

# The patch, the rule, and how JavaScript adds a neighbour's state into the key of its table.
SOUPS = [
    (("spectre", 6), "B24/S234", "key += now[lists[n]]"),
    (("penrose-rhomb", 10), "B34/S234", "key += now[lists[n]]"),
    (("penrose-rhomb", 10), "Goucher", "key += weights[now[lists[n]]]"),
    (("spectre", 6), "B2-(1e)4/S234", "key = 2 * key + now[lists[n]]"),
]
CHECKED_GENERATION = 20
LOOP = """async (generations) => {
  const course = await (await fetch("course.json")).json();
  const { states } = course;
  const [starts, lists, tables, weights] = ["starts", "lists", "tables", "weights"].map(
    (name) => Int32Array.from(course[name]),
  );
  const fates = Uint8Array.from(course.fates);
  function step(now, next) {
    for (let tile = 0; tile < now.length; tile++) {
      let key = 0;
      for (let n = starts[tile], end = starts[tile + 1]; n < end; n++) ADD;
      next[tile] = fates[tables[tile] + key * states + now[tile]];
    }
  }
  let [now, next] = [Uint8Array.from(course.soup), Uint8Array.from(course.soup)];
  const run = (count) => {
    const began = performance.now();
    for (let n = 0; n < count; n++, [now, next] = [next, now]) step(now, next);
    return (1000 * count * now.length) / (performance.now() - began);
  };
  run(generations);
  window.lap = () => run(100);
  return now.join("");
}"""


def course(board, add):
    """The lists, and a table of fates for each kind of tile, for the JavaScript to look up."""
    states, automaton = board.rule.states, board.automaton
    lists, weights = list(board.adjacency().values()), [0] * states
    most = max(map(len, lists))
    counted = next(iter(automaton.transitions.values())).counted or {}
    for place, state in enumerate(counted):
        weights[state] = (most + 1) ** place

    def surroundings(degree):
        """In the order of their keys."""
        if "2 * key" in add:
            return product((0, 1), repeat=degree)
        return (
            [
                state
                for state, count in zip(counted, counts[::-1], strict=True)
                for _ in range(count)
            ]
            for counts in product(range(most + 1), repeat=len(counted))
        )

    fates, tables = [], {}
    for kind, transition in automaton.transitions.items():
        tables[kind] = len(fates)
        around = surroundings(kind[1])
        fates += [transition.next_state(own, each) for each in around for own in range(states)]
    return {
        "states": states,
        "starts": [0, *accumulate(map(len, lists))],
        "lists": list(chain.from_iterable(lists)),
        "tables": [tables[kind] for kind in automaton.kinds],
        "weights": weights,
        "fates": fates,
        "soup": list(board.view()),
    }


def rows(browser, folder, origin, python):
    for (name, level), rule, add in SOUPS:
        ground = patch(name, level)
        ((path, table),) = table_files(ground.kind, level).items()
        (folder / "site" / path).parent.mkdir(exist_ok=True)
        (folder / "site" / path).write_bytes(table)
        python.run(f"served[{path!r}] = bytes.fromhex({table.hex()!r})")
        board = Board(ground, rule)
        board.fill_soup(0.38, 1)
        (folder / "course.json").write_text(json.dumps(course(board, add)))

        with browser.new_page() as page:
            page.goto(origin)
            theirs = page.evaluate(LOOP.replace("ADD", add), CHECKED_GENERATION)
            ours = python.call("in_pyodide.start_patch", name, level, rule, CHECKED_GENERATION)
            assert ours == theirs, f"{rule} on {name}: JavaScript disagrees"
            laps = [(python.call("in_pyodide.patch_lap"), page.evaluate("lap()")) for _ in range(7)]
        rate, baseline = map(median, zip(*laps, strict=True))
        work = f"{name} {level}, {ground.count:,} tiles, {rule}"
        yield (
            f"{work}: kernel alone",
            f"{rate / 1e6:.0f} M tiles/s",
            f"JavaScript, {baseline / 1e6:.0f} M",
            f"{rate / baseline:.1f}× as fast",
            "1×",
            rate >= baseline,
        )
        fields = {"tiling": name, "level": str(level), "rule": rule, "soup": "0.38"}
        speed = explorer_page.generations_a_second(browser, f"{origin}site/", fields)
        yield f"{work}: explorer", f"{speed:.0f} generations/s", None, None, "60", speed >= 60

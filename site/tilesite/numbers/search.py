"""What the campaign searched and found. The build reads its records, and never searches."""

from collections import Counter
from collections.abc import Mapping
from typing import cast

from tilelab.lattice_search import records, shapes
from tilelife.analysis.ships import wording
from tilelife.analysis.ships.zoo import all_finds
from tilelife.tilings.names import is_dual, usual_id
from tilesite.computing.context import Context
from tilesite.computing.findings import READINGS, k_of, searches, sweeps
from tilesite.computing.ships import SHIP_OPTIONS, chosen_find
from tilesite.numbers import quantity
from tilesite.toolchain.language import translated

COUNTS = (
    *("rules", "soups-run", "bounded", "undecided", "with-glider", "pass-2005", "pass-1994"),
    "ships",
)
SELECTION = "part", "count", "tiling", "k", "duals"


def _narrowed(context: Context, part: str) -> list[records.SearchRow]:
    options, rows = context.options, searches(part)
    if "tiling" in options:
        id = context.resolver.tiling(options["tiling"]).id
        rows = [row for row in rows if row["tiling"] == id]
    if "k" in options:
        rows = [row for row in rows if str(k_of(row["tiling"])) in options.words("k")]
    if "duals" in options:
        rows = [row for row in rows if is_dual(row["tiling"]) == options.flag("duals")]
    if not rows:
        raise options.error("part", "That part of the campaign searched no such tiling.")
    return rows


def _selected(context: Context) -> list[int]:
    options = context.options
    parts = dict.fromkeys(row["part"] for row in records.searches())
    rows = _narrowed(context, options.choice("part", parts))
    count = options.choice("count", COUNTS, "rules").replace("-", "_")
    return [cast(Mapping[str, int], row)[count] for row in rows]


@quantity(*SELECTION)
def searched(context: Context) -> int:
    """The total of a count over some of the campaign's searches."""
    return sum(_selected(context))


@quantity(*SELECTION)
def searches_with(context: Context) -> int:
    """In how many of those searches, which is mostly one a tiling, the count is not zero."""
    return sum(map(bool, _selected(context)))


TILINGS = "tiling", "k", "duals"


def _homes(context: Context) -> Counter[str]:
    """For each shape of Life's ships, on how many of the chosen tilings it flew."""
    chosen = {row["tiling"] for row in _narrowed(context, shapes.PART)}
    flights = {(row["shape"], row["tiling"]) for row in shapes.recorded()}
    return Counter(shape for shape, id in flights if id in chosen)


@quantity(*TILINGS)
def distinct_ships(context: Context) -> int:
    """How many ships Life gave in the catalogue, if congruent ones are counted once."""
    return len(_homes(context))


@quantity(*TILINGS)
def most_shared_ship(context: Context) -> int:
    """On how many tilings the most widespread of those ships flew."""
    return max(_homes(context).values(), default=0)


PASSING = "test", "reading", "tiling"


def _passes(context: Context) -> list[int]:
    options = context.options
    swept = sweeps(options.choice("reading", READINGS, "absolute"))
    if "tiling" in options:
        id = usual_id(context.resolver.tiling(options["tiling"]).id)
        swept = [sweep for sweep in swept if sweep.tiling == id]
        if not swept:
            raise options.error("tiling", f"The campaign has no such sweep of {id}.")
    return [sweep.passes(options.choice("test", ("1994", "2005"), "1994")) for sweep in swept]


@quantity(*PASSING)
def passing_rules(context: Context) -> int:
    """How many rules passed Bays's test in any search of the uniform tilings and their duals."""
    return sum(_passes(context))


@quantity(*PASSING)
def passing_tilings(context: Context) -> int:
    """How many of those tilings have a rule that passed."""
    return sum(map(bool, _passes(context)))


@quantity()
def zoo_size(context: Context) -> int:
    """How many ships are on record."""
    return len(all_finds())


@quantity(*SHIP_OPTIONS, "fact")
def ship(context: Context) -> str:
    """A fact about a ship on record."""
    facts = wording.facts(chosen_find(context.options, context.resolver))
    return translated(facts[context.options.choice("fact", facts, "period")])

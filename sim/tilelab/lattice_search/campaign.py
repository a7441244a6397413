"""The searches whose results the site publishes."""

from tilelab.lattice_search.arena import Terrain
from tilelab.lattice_search.plans import LatticePlan
from tilelab.search.sweeps import rule_count
from tilelife.tilings import catalogue_ids, uniform_tilings
from tilelife.tilings.names import HEXAGONAL, SQUARE, TRIANGULAR, is_dual

LIFE = "B3/S23"
CAIRO, DELTOIDAL, FLORET = "V3.3.4.3.4", "V3.4.6.4", "V3.3.3.3.6"

# The rules in which others have reported a glider.
REPORTED = {
    SQUARE: [LIFE],
    TRIANGULAR: [
        *("B4/S456", "B45/S23", "B45/S34", "B456/S45", "B3/S27", "B456/S34"),
        *("B3/S278", "B3/S2", "B4/S35", "B46/S24", "B46/S246"),
    ],
    HEXAGONAL: ["B2/S35"],
    CAIRO: ["B346/S23"],
    "3.6.3.6": [LIFE],
    "3.3.4.3.4": [LIFE],
    "3.3.3.4.4": [LIFE],
    "4.8.8": ["B2/S2"],
    "3.12.12": ["B2/S2"],
    "4.6.12": ["B2/S2"],
    "3.4.6.4": ["B3/S235"],
    "3.3.3.3.6": ["B3,7/S2,5,6,10"],
}


def parts() -> dict[str, list[LatticePlan]]:
    """The plans of each part, in the order in which the parts run."""
    degrees = {home.id: Terrain(home, "corner").degrees for home in uniform_tilings()}
    every_rule = {id: rule_count(max(degrees[id])) for id in degrees}
    mixed = [id for id in degrees if len(set(degrees[id])) > 1]
    hard = DELTOIDAL, FLORET, HEXAGONAL
    ids = catalogue_ids()
    up_to_three = [id for id in ids if not is_dual(id) and (id[0] != "k" or id[1] in "23")]
    return {
        "reported": [
            LatticePlan(id, rule, soups=30_000) for id in REPORTED for rule in REPORTED[id]
        ],
        "sweep": [LatticePlan(id, rules=min(every_rule[id], 100_000)) for id in degrees],
        "normalized": [LatticePlan(id, rules=16_384, reading="normalized") for id in mixed],
        "per-shape": [LatticePlan(id, rules=8192, reading="per-shape") for id in mixed],
        "life": [LatticePlan(id, LIFE, soups=1000) for id in ids],
        "harder": [
            LatticePlan(DELTOIDAL, rules=every_rule[DELTOIDAL]),
            LatticePlan(FLORET, rules=every_rule[FLORET], soups=1024),
            *(LatticePlan(id, rules=4096, soups=4096) for id in hard),
        ],
        "life-again": [LatticePlan(id, LIFE, soups=50_000) for id in up_to_three],
        "closer": [LatticePlan(id, rules=1024, soups=2048) for id in degrees if id not in hard],
    }

"""The recorded ships and growers, and the rules that passed Bays's test."""

from collections import Counter

from tilelab.lattice_search import records
from tilelife.analysis.growers.grower import Grower
from tilelife.analysis.growers.zoo import all_growers
from tilelife.analysis.ships.zoo import Find, all_finds
from tilelife.live import growers
from tilelife.live.ships import card
from tilelife.scene import fragment_of
from tilelife.tilings.names import NAMES, TWINS
from tilesite.computing.context import Context, Figure
from tilesite.computing.findings import READINGS, k_of, sweeps, title_of
from tilesite.computing.growers import stage_grower
from tilesite.computing.ships import serve_ships, stage_ship
from tilesite.reading.options import Options

OPTIONS = ()
ANCHORS = "ships", "growers", "rules"

RULES_SHOWN = 12
CARD_OPTIONS = {"controls": "play step", "colour": "shape"}


def render(context: Context) -> dict[str, object]:
    context.needs_catalogue()
    serve_ships(context)
    finds = [find for find in all_finds() if find.ship.tiling not in TWINS]
    best = {find.ship.tiling: find for find in reversed(finds)}
    first_growers = {grower.tiling: grower for grower in reversed(all_growers())}
    explorer = context.page_url("explorer")

    def soup_link(row: records.Row) -> str:
        fields = {name: row[name] for name in ("tiling", "rule", "reading")}
        return f"{explorer}#{fragment_of(fields | {'soup': '0.35', 'play': '1'})}"

    return {
        "cards": [_card(context, best[id]) for id in NAMES if id in best],
        "groups": _menu(Counter(find.ship.tiling for find in finds)),
        "grower_cards": [
            _grower_card(context, first_growers[id]) for id in NAMES if id in first_growers
        ],
        "grower_groups": _menu(Counter(grower.tiling for grower in all_growers())),
        "explorer": explorer,
        "readings": {
            reading: [
                (sweep, [(row, soup_link(row)) for row in sweep.passing[:RULES_SHOWN]])
                for sweep in sweeps(reading)
            ]
            for reading in READINGS
        },
        "passing": context.file(
            "ships/passing.tsv", (records.FOLDER / records.PASSING).read_bytes()
        ),
    }


def _menu(counts: Counter[str]) -> dict[str, list[tuple[str, str, int]]]:
    groups: dict[str, list[tuple[str, str, int]]] = {}
    for id in [*(id for id in NAMES if id in counts), *(id for id in counts if id not in NAMES)]:
        group = f"{k_of(id)}-uniform and duals" if k_of(id) > 1 else "Uniform and duals"
        groups.setdefault(group, []).append((id, title_of(id), counts[id]))
    return groups


def _figure(context: Context, name: str, description: str) -> Figure:
    options = Options(context.options.place).with_values(CARD_OPTIONS)
    return context.figure(options, name, description)


def _grower_card(context: Context, grower: Grower) -> dict[str, object]:
    figure = _figure(context, f"grower-{grower.tiling}", f"A {grower.kind} of {grower.rule}.")
    return growers.card(grower) | {"board": stage_grower(figure, figure.options, grower, 340)}


def _card(context: Context, find: Find) -> dict[str, object]:
    figure = _figure(context, f"ship-{find.ship.tiling}", f"A ship of {find.ship.rule}.")
    return card(find) | {"board": stage_ship(figure, figure.options, find.ship, 340)}

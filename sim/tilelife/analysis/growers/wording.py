"""A grower in words, as the command line, the zoo and the explorer all say it."""

from collections.abc import Sequence

from tilelife.analysis.growers.grower import Grower
from tilelife.analysis.ships.wording import aligned, rule_in_words
from tilelife.analysis.speed import rounded


def title(grower: Grower) -> str:
    return f"{grower.kind.capitalize()} of period {grower.source_period}"


def facts(grower: Grower) -> dict[str, str]:
    return {
        "name": grower.name,
        "rule": rule_in_words(grower),
        "kind": grower.kind,
        "period": str(grower.form.period),
        "source_period": str(grower.source_period),
        "gain": str(grower.gain),
        "tiles": str(len(grower.form.cells)),
        "speed": rounded(grower.speed),
    }


def grower_table(growers: Sequence[Grower]) -> list[str]:
    columns = ["name", "rule", "kind", "source_period", "period", "gain", "speed"]
    rows = [[grower.tiling, *map(facts(grower).__getitem__, columns)] for grower in growers]
    return aligned(["tiling", *columns], rows)

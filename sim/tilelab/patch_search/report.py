"""A search's outcome, as JSON or in words."""

from typing import NamedTuple

from tilelab.patch_results import Found, Traveller
from tilelab.spreadsheets import Table


class PatchReport(NamedTuple):
    found: Found
    command: str

    def to_json(self, every_rule: bool = False) -> Found:
        return self.found

    def table(self, every_rule: bool = False) -> Table:
        return Table.of(list(Traveller.__annotations__), self.found["ships"])

    def summary(self) -> str:
        return summary(self.found)


def summary(found: Found) -> str:
    subject = found.get("rule") or f"{found['rules']:,} of {found['possible_rules']:,} rules"
    lines = [
        f"{subject} on {found['patch']}, level {found['level']}: {found['soups']:,} soups.",
        f"{found['settled']:,} settled, {found['grew']:,} grew, {found['travelled']:,} travelled "
        f"and {found['undecided']:,} were left undecided.",
    ]
    if periods := [str(each["period"]) for each in found.get("oscillators", ())]:
        lines.append(f"Oscillator periods: {', '.join(periods)}.")
    for ship in found["ships"]:
        period = f", period {ship['period']}" if ship["period"] else ""
        cells = " ".join(f"{tile}:{state}" for tile, state in ship["cells"])
        lines.append(
            f"Glider in {ship['rule']}{period}: crossed the patch in {ship['generations']:,} "
            f"generations with at most {ship['largest_population']} tiles alive, from {cells}"
        )
    if not found["ships"]:
        lines.append("No glider was found.")
    return "\n".join(lines)

"""The outcome of the recorded searches for two-state gliders on aperiodic patches."""

from tilelab.patch_findings import findings
from tilelife.spaces.patches.kinds import kind_of
from tilesite.computing.context import Figure

OPTIONS = ()


def render(figure: Figure) -> dict[str, object]:
    sweeps = {record["patch"]: record for record in findings()["sweeps"]}
    names = {name: kind_of(name).name.removeprefix("Penrose ").capitalize() for name in sweeps}
    return {
        "rows": [(names[life["patch"]], life, sweeps[life["patch"]]) for life in findings()["life"]]
    }

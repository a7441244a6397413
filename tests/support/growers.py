from tilelife.analysis.found import searchable_rule
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.editing import translated
from tilelife.tilings import tiling


def check_grower(grower, periods=3):
    """Holds a grower, as JSON, to its gain in every period, by the reference engine."""
    rule = searchable_rule(grower["rule"])
    sandbox = PlaneSandbox(tiling(grower["tiling"]), rule, grower["neighbours"], grower["reading"])
    period, (di, dj) = grower["period"], grower["shift"]
    periods = max(periods, 24 // period)
    run = [dict.fromkeys(map(tuple, grower["cells"]), 1)]
    for _ in range(periods * period):
        run.append(sandbox.step(run[-1]))
    gains = [len(later) - len(now) for now, later in zip(run, run[period:], strict=False)]
    assert set(gains[::period]) == {grower["gain"]}
    assert gains[period:] == gains[:-period]
    assert grower["gain"] > 0
    assert (grower["kind"] == "gun") == ((di, dj) == (0, 0))
    # Some of the source is where its shift says, period after period.
    assert set.intersection(
        *(set(translated(run[n * period], (-n * di, -n * dj))) for n in range(1, periods + 1))
    )

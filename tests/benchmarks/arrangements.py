"""The rows for Hensel rules: soups against QuickLife, and the time to start a new rule.

A new rule is timed on squares, for five with from two to forty exceptions. The first also loads
the code that reads them.
"""

from statistics import median

# Few exceptions, on a soup that settles and on one that boils; then some at nearly every count.
SOUPS = ["B3/S2-i34q", "B2-a/S12", "B34-q/S34", "B3-jknr4ity5ijk6i8/S23-a4city6c7c"]
NEW_RULES = [
    "B2n3/S23-q",
    "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
    "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8",
    "B2c3-cekq4ikt5i8/S2-in3-acky4aijry5eiky6i/C5",
    "B2i34cj6a7c8/S2-i3-a4ceit6in",
]


def rows(benchmarks):
    times = benchmarks.python.call("in_pyodide.rule_changes", "square", NEW_RULES)
    yield (
        "a new Hensel rule and its first generation",
        f"{1000 * median(times):.0f} ms",
        None,
        f"{1000 * max(times):.0f} ms at worst",
        "200 ms",
        max(times) < 0.2,
    )
    for rule in SOUPS:
        fields = {"tiling": "square", "rule": rule, "soup": "0.38", "soup-size": "1024x1024"}
        yield from benchmarks.against_golly(f"1024×1024 soup, {rule}", fields, 1000, explorer=1)

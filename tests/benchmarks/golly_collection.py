"""Runs every pattern of Golly's collection here and in bgolly, and compares the populations.

    PYTHONPATH=sim:tests python tests/benchmarks/golly_collection.py [FOLDER [SUFFIX...]]

Exits with 1 if any differs. A file that we refuse is listed with the message that users see.
"""

import sys
from collections import Counter
from pathlib import Path

from support.golly import RULES, bgolly_population
from tilelife import use_rule_folders
from tilelife.errors import TileLifeError
from tilelife.patterns import read_pattern

GENERATIONS = 100
SUFFIXES = (".rle", ".lif", ".mc")
# A phrase of each message, and the cause under which the summary counts it.
CAUSES = {
    "was looked for": "a rule that is built into Golly, with no table",
    "sphere": "sphere, cross-surface or shifted seam",
    "cross-surface": "sphere, cross-surface or shifted seam",
    "shifted": "sphere, cross-surface or shifted seam",
    "one-dimensional": "one-dimensional rule",
    "walls": "plane with walls",
    "B0": "B0 with a background that cannot be hidden",
    "the range is": "range above the limit",
    "cells, and the limit": "more cells than the limit",
}


def outcome(path):
    use_rule_folders(path.parent, RULES)
    try:
        pattern = read_pattern(path.read_bytes())
        board = pattern.board()
        board.step(GENERATIONS)
    except TileLifeError as error:
        cause = next((cause for words, cause in CAUSES.items() if words in str(error)), "other")
        return f"refused: {cause}", str(error)
    theirs = bgolly_population(path, GENERATIONS)
    verdict = "same population" if board.population == theirs else "DIFFERENT"
    return verdict, f"{board.population:,} here, {theirs:,} in bgolly"


def main(folder="/usr/share/golly/Patterns", *suffixes):
    suffixes = suffixes or SUFFIXES
    paths = [
        p for p in sorted(Path(folder).rglob("*")) if p.name.removesuffix(".gz").endswith(suffixes)
    ]
    if not paths:
        sys.exit(f"No patterns under {folder}. Install Debian's golly package, or name a folder.")
    counts = Counter()
    for path in paths:
        verdict, detail = outcome(path)
        counts[verdict] += 1
        print(f"{path.relative_to(folder)}: {verdict}: {detail}", file=sys.stderr)
    for verdict, count in [("files", len(paths)), *counts.most_common()]:
        print(f"{count:4} {verdict}")
    sys.exit("DIFFERENT" in counts)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Well-known patterns on periodic tilings."""

from dataclasses import replace
from functools import cache

from tilelife.patterns.pattern import Pattern
from tilelife.patterns.reading import read_pattern
from tilelife.tilings.names import SQUARE

# Key, name, cells, and what the pattern does. Tests hold each to its description.
_CLASSICS = (
    ("block", "Block", "2o$2o!", "The smallest still life."),
    ("beehive", "Beehive", "b2o$o2bo$b2o!", "A still life of six tiles."),
    ("loaf", "Loaf", "b2o$o2bo$bobo$2bo!", "A still life of seven tiles."),
    ("boat", "Boat", "2o$obo$bo!", "A still life of five tiles."),
    ("tub", "Tub", "bo$obo$bo!", "A still life of four tiles."),
    ("eater", "Eater", "2o$obo$2bo$2b2o!", "A still life that can swallow a glider unharmed."),
    ("blinker", "Blinker", "3o!", "The smallest oscillator, of period 2."),
    ("toad", "Toad", "b3o$3o!", "An oscillator of period 2."),
    ("beacon", "Beacon", "2o$2o$2b2o$2b2o!", "An oscillator of period 2."),
    (
        "pulsar",
        "Pulsar",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
        "2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
        "An oscillator of period 3.",
    ),
    ("figure-eight", "Figure eight", "3o$3o$3o$3b3o$3b3o$3b3o!", "An oscillator of period 8."),
    ("pentadecathlon", "Pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!", "An oscillator of period 15."),
    ("glider", "Glider", "bo$2bo$3o!", "The smallest spaceship, of period 4. It moves diagonally."),
    ("lwss", "Lightweight spaceship", "o2bo$4bo$o3bo$b4o!", "A spaceship of period 4."),
    ("mwss", "Middleweight spaceship", "2bo$o3bo$5bo$o4bo$b5o!", "A spaceship of period 4."),
    ("hwss", "Heavyweight spaceship", "2b2o$o4bo$6bo$o5bo$b6o!", "A spaceship of period 4."),
    (
        "gosper-gun",
        "Gosper glider gun",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
        "10bo5bo7bo$11bo3bo$12b2o!",
        "Makes a glider every 30 generations, for ever.",
    ),
    ("r-pentomino", "R-pentomino", "b2o$2o$bo!", "Five tiles that settle at generation 1,103."),
    ("acorn", "Acorn", "bo$3bo$2o2b3o!", "Seven tiles that settle at generation 5,206."),
    ("diehard", "Diehard", "6bo$2o$bo3b3o!", "Seven tiles that vanish at generation 130."),
    (
        "highlife-replicator",
        "HighLife's replicator",
        "x=5,y=5,rule=B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!",
        "Becomes two copies of itself in 12 generations.",
    ),
    (
        "brians-brain-ship",
        "Brian's Brain ship",
        "x=2,y=2,rule=B2/S/C3\nBA$BA!",
        "A spaceship of period 1.",
    ),
    (
        "hexagonal-glider",
        "Bays's hexagonal glider",
        "x=7,y=7,rule=B2/S35H\n2bo$bo2bo$o$2bo2bo$4bo$2bo3bo$4bo!",
        "A spaceship of period 5.",
    ),
    (
        "triangular-glider",
        "Bays's triangular glider",
        "x=4,y=3,rule=B4/S456L\nb3o$4o$2bo!",
        "A spaceship of period 3.",
    ),
    (
        "cairo-glider",
        "Bays's Cairo glider",
        "x=12,y=3,rule=B346/S23@V3.3.4.3.4\n9bo$2obobo2bo2bo$7bo3bo!",
        "A spaceship of period 48.",
    ),
    (
        "wireworld-diodes",
        "WireWorld diodes",
        "x=16,y=7,rule=WireWorld\n10.2C$7.BA2C.CBAC$.BA3.C3.2C$C2.3C$.2C3.C3.2C$7.BAC.5C$10.2C!",
        "An oscillator of period 6: a clock feeds two diodes, and only one lets its electrons by.",
    ),
)


@cache
def classics() -> dict[str, Pattern]:
    """Each pattern by its key, such as "gosper-gun". Its first comment says what it does."""
    return {key: _pattern(*entry) for key, *entry in _CLASSICS}


def _pattern(name: str, text: str, description: str) -> Pattern:
    pattern = read_pattern(text)
    return replace(
        pattern,
        name=name,
        comments=(description,),
        tiling=pattern.tiling or SQUARE,
        rule=pattern.rule or "B3/S23",
    )

"""What tilings are called, and the ways in which people type those names."""

import re

SQUARE, HEXAGONAL, TRIANGULAR = "4.4.4.4", "6.6.6", "3.3.3.3.3.3"

# The first name is the one shown.
NAMES: dict[str, tuple[str, ...]] = {
    "4.4.4.4": ("square", "squares", "quadrille"),
    "6.6.6": ("hexagonal", "hex", "hexagon", "hexagons", "honeycomb", "hextille"),
    "3.3.3.3.3.3": ("triangular", "triangle", "triangles", "deltille"),
    "3.6.3.6": ("trihexagonal", "kagome", "hexadeltille"),
    "4.8.8": ("truncated square", "truncated quadrille"),
    "3.12.12": ("truncated hexagonal", "truncated hextille"),
    "4.6.12": ("truncated trihexagonal", "great rhombitrihexagonal"),
    "3.4.6.4": ("rhombitrihexagonal", "small rhombitrihexagonal"),
    "3.3.4.3.4": ("snub square", "snub quadrille"),
    "3.3.3.4.4": ("elongated triangular",),
    "3.3.3.3.6": ("snub trihexagonal", "snub hexagonal", "snub hextille"),
    "V3.6.3.6": ("rhombille", "tumbling blocks"),
    "V4.8.8": ("tetrakis square", "tetrakis", "kisquadrille"),
    "V3.12.12": ("triakis triangular", "triakis", "kisdeltille"),
    "V4.6.12": ("kisrhombille",),
    "V3.4.6.4": ("deltoidal trihexagonal", "deltoidal", "tetrille"),
    "V3.3.4.3.4": ("Cairo pentagonal", "Cairo"),
    "V3.3.3.4.4": ("prismatic pentagonal", "prismatic"),
    "V3.3.3.3.6": ("floret pentagonal", "floret"),
    "V4.4.4.4": ("dual of square",),
    "V6.6.6": ("dual of hexagonal",),
    "V3.3.3.3.3.3": ("dual of triangular",),
}
# The dual of a regular tiling is a regular tiling again: the same tiles, under a second id.
TWINS = {"V4.4.4.4": "4.4.4.4", "V6.6.6": "3.3.3.3.3.3", "V3.3.3.3.3.3": "6.6.6"}

# Patches are made on a higher floor. Their names are here so that no user's tiling takes one.
PATCH_IDS = ("penrose-rhomb", "penrose-kite-dart", "robinson", "hat", "spectre", "penrose-ribbons")
PATCH_ALIASES = {
    "penrose": "penrose-rhomb",
    "penrose-rhombs": "penrose-rhomb",
    "kite-dart": "penrose-kite-dart",
    "hats": "hat",
    "spectres": "spectre",
    "specter": "spectre",
    "heptagrid": "{7,3}",
    "pentagrid": "{5,4}",
}

_SUPERSCRIPTS = str.maketrans({digit: f"^{n}." for n, digit in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")})


def usual_id(id: str) -> str:
    """The first id of these tiles, which differs only for one of the `TWINS`."""
    return TWINS.get(id, id)


def is_dual(id: str) -> bool:
    """For an id of the catalogue."""
    return id.startswith("V")


def turns(sides: list[int]) -> list[list[int]]:
    """The polygons round a vertex, from each start and in both directions."""
    return [way[n:] + way[:n] for way in (sides, sides[::-1]) for n in range(len(sides))]


def least_turn(sides: list[int]) -> list[int]:
    return min(turns(sides))


def vertex_configuration(sides: list[int]) -> str:
    return ".".join(map(str, least_turn(sides)))


def catalogue_id(text: str) -> str | None:
    """The id that a name, vertex configuration or loosely typed id stands for, if any."""
    words = _words(text)
    for id, names in NAMES.items():
        if words in map(_words, names):
            return id
    typed = text.strip().lower()
    prefix = "V" if typed.startswith("v") else ""
    typed = typed.removeprefix("v").strip()
    if numbered := re.fullmatch(r"k([2-9])[-_ ‐‑–−]([0-9]{1,4})", typed):
        return f"{prefix}k{numbered[1]}-{int(numbered[2]):03}"
    id = prefix + _configuration(typed)
    return id if id in NAMES else None


def patch_key(name: str) -> str:
    key = re.sub(r"(?<=[a-z])[\s_]+", "-", name.strip().lower())
    return PATCH_ALIASES.get(key, key)


def safe_id(text: str) -> str:
    """What is left of a name once it is fit for a file name, a URL and a pattern file."""
    return re.sub(r"[^A-Za-z0-9._]+", "-", text.removesuffix(".json")).strip("-._")[:50]


def suggestion(text: str, others: list[str]) -> str | None:
    from difflib import get_close_matches

    known = {name.lower(): name for id in NAMES for name in (id, *NAMES[id])}
    known |= {name.lower(): name for name in others}
    matches = get_close_matches(text.strip().lower(), known, n=1)
    return known[matches[0]] if matches else None


def _words(text: str) -> str:
    return re.sub(r"[\s_-]", "", text.lower()).removesuffix("tiling")


def _configuration(text: str) -> str:
    """3^2.4.3.4, 3².4.3.4 and (4, 3, 4, 3, 3) all give 3.3.4.3.4; anything else gives ''."""
    sides: list[int] = []
    for term in re.split(r"[\s.,·]+", text.translate(_SUPERSCRIPTS).strip("()[] .")):
        power = re.fullmatch(r"([0-9]{1,2})(?:\^([1-6]))?", term)
        if not power or len(sides) > 6:
            return ""
        sides += [int(power[1])] * int(power[2] or 1)
    return vertex_configuration(sides)

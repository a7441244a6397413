"""The people in an `author` or `editor` field, as BibTeX and biblatex spell them."""

import re
from typing import NamedTuple

from pybtex.bibtex.utils import split_tex_string
from pybtex.database import Person

PART = re.compile(r'(?i)"?([a-z-]+)\s*=\s*(.*?)"?')
LINEAGE = re.compile(r"(?i)\{?(?:jr|sr|jnr|snr|junior|senior|fils|filho|neto|[ivx]+|\d\w\w)\.?\}?")
INITIAL = re.compile(r"[^\W\d]\.")
ELISIONS = ("'", "’", "-")
AND_OTHERS = re.compile(r"(?i),?\s+(?:and\s+)?\{?et\.?[ ~]al\.?\}?$")


class PersonName(NamedTuple):
    """Both are still LaTeX."""

    full: str
    family: str


OTHERS = PersonName("et al.", "")


def read_names(field: str, problems: list[str]) -> list[PersonName]:
    names = split_tex_string(AND_OTHERS.sub(" and others", field), r"(?i) and(?= )")
    return [_name(name, problems) for name in names if name.strip(", ")]


def _name(typed: str, problems: list[str]) -> PersonName:
    if typed == "others":
        return OTHERS
    parts = [part for part in split_tex_string(typed, ",") if part]
    keyed = {found[1].lower(): found[2] for found in map(PART.fullmatch, _quoted(typed)) if found}
    if keyed.keys() & {"family", "given"}:
        given, prefix, family, suffix = (
            keyed.get(part, "") for part in ("given", "prefix", "family", "suffix")
        )
        family = f"{prefix}{'' if prefix.endswith(ELISIONS) else ' '}{family}".strip()
        return PersonName(f"{given} {family} {suffix}", family or given)
    if len(parts) == 3 and LINEAGE.fullmatch(parts[2]) and not LINEAGE.fullmatch(parts[1]):
        parts = [parts[0], parts[2], parts[1]]
    if len(parts) == 2 and re.fullmatch(r"[JS]n?r\.?|II+|IV", parts[1]) and " " in parts[0]:
        return PersonName(" ".join(parts), _name(parts[0], problems).family)
    if _is_several(typed, parts):
        problems.append(f"seems to have several people in {typed[:60]!r}. Put `and` between names")
        return PersonName(typed, parts[0])
    person = Person(", ".join(parts))
    family = person.prelast_names + person.last_names
    full = person.bibtex_first_names + family + person.lineage_names
    return PersonName(" ".join(full), " ".join(family))


def _quoted(typed: str) -> list[str]:
    """An extended name's parts. One that holds a comma is in quotes or braces."""
    braced = re.sub(r'(?<!\\)"(\w+)=(.*?)(?<!\\)"', r"\1={\2}", typed)
    return list(split_tex_string(braced, ","))


def _is_several(typed: str, parts: list[str]) -> bool:
    if len(parts) > 3 or len(split_tex_string(typed, r"; | \\?& ")) > 1:
        return True
    if len(parts) == 3:
        return not LINEAGE.fullmatch(parts[1])
    return len(parts) == 2 and any(map(INITIAL.match, parts[0].split()))

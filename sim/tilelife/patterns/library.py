"""What a pattern's name means: a classic, an example, an object's full name or a find in a zoo."""

from dataclasses import replace

from tilelife.errors import PatternError
from tilelife.patterns.apgcode import APGCODE
from tilelife.patterns.classics import classics
from tilelife.patterns.pattern import Pattern
from tilelife.patterns.reading import read_pattern
from tilelife.patterns.writing import write_rle
from tilelife.resolver import DEFAULT, Resolver
from tilelife.tilings.names import SQUARE
from tilelife.user_input import name_key


def library_pattern(
    name: str,
    *,
    tiling: str | None = None,
    rule: str | None = None,
    reading: str | None = None,
    resolver: Resolver = DEFAULT,
) -> Pattern:
    """The pattern that `tilelife run` starts from, given this name and these options.

    The options overrule the pattern's own, and choose among the zoo's finds that share a name.
    """
    if not isinstance(name, str):
        raise PatternError(f"A pattern's name is text, such as 'glider', not {name!r:.40}.")
    if (text := library_text(name, tiling, rule, reading, resolver)) is None:
        from difflib import get_close_matches

        close = get_close_matches(name.lower()[:80], keyed(), n=1)
        hint = f"Did you mean {close[0]!r}?" if close else f"It has {', '.join(keyed())}."
        raise PatternError(f"The library has no pattern called {name[:80]!r}. {hint}")
    pattern = read_pattern(text, tiling=tiling, rule=rule, resolver=resolver)
    return replace(
        pattern,
        tiling=pattern.tiling or SQUARE,
        rule=pattern.rule or "B3/S23",
        reading=reading or pattern.reading,
    )


def library_text(
    name: str,
    tiling: str | None,
    rule: str | None,
    reading: str | None,
    resolver: Resolver,
    on_patch: bool = False,
) -> str | None:
    """The file that a name stands for, if any.

    A glider would leave its patch, so it is on the endless tiling unless wanted `on_patch`.
    """
    from tilelife.patterns.examples import GLIDERS, roomiest_level

    # xs4_33.rle is a file's name, though the tiles and the rule in a full name may hold dots.
    if APGCODE.match(name) and "." not in name.partition("/")[0].partition(":")[0]:
        return name
    if "/" in name:
        return None
    for key, pattern in keyed().items():
        if name_key(name) in (name_key(key), name_key(pattern.name or key)):
            is_roaming = key in GLIDERS and not on_patch
            return write_rle(pattern.on_level(roomiest_level(pattern)) if is_roaming else pattern)
    from tilelife.analysis.short_names import Wish, recorded_pattern

    found = recorded_pattern(name, Wish(tiling, rule, reading, overrules=True), resolver)
    return write_rle(found) if found else None


def keyed() -> dict[str, Pattern]:
    """The classics and the examples, each by its key."""
    from tilelife.patterns.examples import EXAMPLES

    return classics() | EXAMPLES

"""Numbers from the kept certificates that gliders fly for ever."""

from tilesite.computing.context import Context
from tilesite.computing.situations import certified_pattern, kept_certificate
from tilesite.numbers import quantity


@quantity("pattern", "of")
def certificate(context: Context) -> int:
    """How many situations a glider's certificate lists, or the most live tiles in any."""
    kept = kept_certificate(certified_pattern(context.options))
    sizes = [len(situation.live) for situation in kept.situations]
    counts = {"situations": len(sizes), "most": max(sizes)}
    return counts[context.options.choice("of", counts)]

"""A column of prose with figures, notes and references."""

from tilesite.computing.context import Context

OPTIONS = "contents", "numbered"


def render(context: Context) -> dict[str, object]:
    return {
        "show_contents": context.options.flag("contents", default=True),
        "numbered": context.options.flag("numbered"),
    }

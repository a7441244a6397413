"""One module for each kind of figure.

A module declares `OPTIONS`, the names of its options, and `render(figure)`, which
gives the variables for templates/figures/<kind>.html. Pages that use the kind also load
web/figures/<kind>.ts and .css, where those exist.
"""

COMMON_OPTIONS = "kind", "width", "alt"
WIDTHS = ("text", "wide", "full")

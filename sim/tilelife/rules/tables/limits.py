"""The stated limits of a rule table. docs/limits.md lists them."""

MAX_STATES = 256

MAX_LISTED = 1_000_000
"""The states of all its variables, added up."""

MAX_CASES = 300_000
"""Transitions, once bound variables and symmetries are written out."""

MAX_BRANCHES = 16_000_000
"""A tree's nodes, times its states."""

MAX_WORK = 40_000_000
"""Nodes made, and cases sorted into them, while a table is compiled."""

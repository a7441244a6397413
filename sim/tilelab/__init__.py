"""Desktop-only work: enumerating tilings, searching for gliders, drawing pictures."""

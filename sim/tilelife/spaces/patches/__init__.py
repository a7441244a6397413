"""Patches: finite pieces of aperiodic and hyperbolic tilings."""

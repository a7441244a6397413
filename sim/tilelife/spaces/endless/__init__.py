"""Endless tilings: the whole of an aperiodic or hyperbolic one, made as it is needed."""

"""Proof that a glider on an endless aperiodic tiling flies for ever."""

"""Engines that hand their tiles from one engine to another, as `auto` does."""

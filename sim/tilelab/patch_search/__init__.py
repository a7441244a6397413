"""Looks for gliders on patches, where nothing repeats, by seeing what travels far."""

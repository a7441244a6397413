"""Runs the cells of a page or a console, for the reader and for the build alike."""

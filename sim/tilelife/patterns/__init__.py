"""Patterns: reading the files that people have, writing RLE and macrocells, and a small library."""

from tilelife.patterns.library import library_pattern
from tilelife.patterns.macrocell_writing import write_macrocell
from tilelife.patterns.pattern import Pattern
from tilelife.patterns.reading import read_pattern
from tilelife.patterns.writing import write_rle

__all__ = ["Pattern", "library_pattern", "read_pattern", "write_macrocell", "write_rle"]

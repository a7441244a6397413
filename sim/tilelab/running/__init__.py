"""What `tilelife run` does: load a pattern on its board, step it, and write the results."""

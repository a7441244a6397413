"""The engine `bigint`: a circuit run on Python's integers, which needs no WebAssembly."""

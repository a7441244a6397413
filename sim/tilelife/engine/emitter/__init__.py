"""Writes WebAssembly modules from Python, and finds a host to run them."""

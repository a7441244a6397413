"""The engine `endless`, for tilings with neither a lattice nor a rim."""

"""The engine `graph`, for patches and graphs: in Python, or in a module written for each."""

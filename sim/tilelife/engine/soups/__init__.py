"""A module in which a soup lives its whole life, and its ash is cut into pieces."""

"""Logic under Conway's rule on 3.6.3.6, with streams of ships as signals."""

"""What the engines on a lattice share: blocks of bits, circuits, soups and quadtrees."""

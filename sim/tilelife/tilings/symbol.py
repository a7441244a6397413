"""Delaney–Dress symbols, and the files in which the catalogue keeps them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from tilelife.errors import TilingError

FOLDER = Path(__file__).parent / "data"
HEADER = "# tilelife symbols, format 1. Remake with: tilelife enumerate --k 7 --write FOLDER"
LARGEST_K = 7
_FIRST_LETTER = ord("(")


class Symbol(NamedTuple):
    """A tiling's flags up to symmetry. A flag is a vertex, an edge at it, and a side of that edge.

    `sides` is the number of sides of each flag's polygon. The involutions lead to the other end of
    the edge (s0), the polygon's other edge at this vertex (s1) and the other side of the edge (s2).
    """

    sides: tuple[int, ...]
    s0: tuple[int, ...]
    s1: tuple[int, ...]
    s2: tuple[int, ...]

    @property
    def is_chiral(self) -> bool:
        """No symmetry flips just when every involution takes a left-handed flag to a right one."""
        is_left, queue = {0: True}, [0]
        for flag in queue:
            for other in (self.s0[flag], self.s1[flag], self.s2[flag]):
                if other not in is_left:
                    is_left[other] = not is_left[flag]
                    queue.append(other)
                elif is_left[other] == is_left[flag]:
                    return False
        return True

    def to_text(self) -> str:
        """Four words with a character per flag: the sides in hexadecimal, then the involutions."""
        involutions = ("".join(chr(_FIRST_LETTER + flag) for flag in s) for s in self[1:])
        return " ".join(["".join(f"{n:x}" for n in self.sides), *involutions])

    @classmethod
    def from_text(cls, text: str) -> "Symbol":
        sides, *involutions = text.split()
        s0, s1, s2 = (tuple([ord(letter) - _FIRST_LETTER for letter in s]) for s in involutions)
        return cls(tuple([int(n, 16) for n in sides]), s0, s1, s2)


@cache
def stored_symbols(k: int) -> dict[str, str]:
    """The text of each k-uniform tiling's symbol, by id."""
    header, *lines = (FOLDER / f"k{k}.txt").read_text(encoding="ascii").splitlines()
    if header != HEADER:
        raise TilingError(f"k{k}.txt is not in format 1, the one that this tilelife reads")
    return dict(line.split(" ", 1) for line in lines)

"""Golly's bounded grids, the :T30,20 at the end of a rule, as our surfaces."""

from typing import NamedTuple

from tilelife.rules.scanner import Scanner

MAX_SIDE = 2_000_000_000
_MOST_LONG_RANGE_CELLS = 100_000_000

_REFUSED = {
    "p": "a plane with walls (:P) is not one of our surfaces",
    "c": "the cross-surface (:C) cannot be flat, so it is not one of our surfaces",
    "s": "the sphere (:S) cannot be flat, so it is not one of our surfaces",
}


class Grid(NamedTuple):
    """In Golly's cells. A side of 0 is open; `star` is "width" or "height" on a Klein bottle."""

    width: int
    height: int
    star: str | None = None

    def __str__(self) -> str:
        stars = ["*" * (self.star == side) for side in ("width", "height")]
        return f":{'K' if self.star else 'T'}{self.width}{stars[0]},{self.height}{stars[1]}"

    @property
    def surface(self) -> str:
        return "klein" if self.star else "torus" if self.width and self.height else "cylinder"

    def suits_range(self, reach: int) -> bool:
        """Golly's Larger than Life has only tori, and widens any side under twice the range."""
        return (
            not self.star
            and min(self.width, self.height) >= 2 * reach
            and self.width * self.height <= _MOST_LONG_RANGE_CELLS
        )

    def size_and_seam(self, of_triangles: bool) -> tuple[tuple[int, int | None], str | None]:
        """Our width runs along the seam, which is upright where Golly's top meets its bottom."""
        # A rectangular lattice cell of triangles is two of them wide and two rows high.
        width, height = (side // 2 if of_triangles else side for side in (self.width, self.height))
        if self.star == "width" or not width:
            return (height, width or None), "1,-2" if of_triangles else "0,1"
        return (width, height or None), "1,0" if self.star or (of_triangles and height) else None


def read_grid(scanner: Scanner) -> Grid | None:
    """What follows the colon. `:T0,0` is the plane."""
    start = scanner.at
    letter = scanner.expect("[tkpcs]", "T for a torus or K for a Klein bottle")
    if letter in _REFUSED and not (letter == "p" and scanner.sees("0(,0)?$")):
        raise scanner.error(
            "{cause}. Remove it to run on the open plane", _REFUSED[letter], at=start
        )
    width, width_star = _side(scanner, "the grid's width")
    height, height_star = _side(scanner, "the grid's height") if scanner.take(",") else (width, "")
    if letter != "k":
        if width_star or height_star:
            raise scanner.error("only a Klein bottle (:K) has a starred side", at=start)
        return Grid(width, height) if width or height else None
    if width_star and height_star:
        raise scanner.error(
            "a Klein bottle needs a star on one side only, as in :K30*,20", at=start
        )
    if not (width and height):
        raise scanner.error("a Klein bottle has no open side, so neither can be 0", at=start)
    return Grid(width, height, "width" if width_star else "height")


def _side(scanner: Scanner, what: str) -> tuple[int, str]:
    side = scanner.number(what, 0, MAX_SIDE), scanner.take(r"\*")
    if not scanner.take(r"[-+]0+(?!\d)") and scanner.sees("[-+]"):
        raise scanner.error("shifted seams are not supported")
    return side

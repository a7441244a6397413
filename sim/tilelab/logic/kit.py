"""What circuits are made of: a ship, a gun of period 78, an eater and a reflector.

A *stream* is a `Voyage` and its like every `PERIOD` generations. Courses go round by 60 degrees,
from course 0, which heads (0, -1).
"""

from tilelab.reactions import Fleet, Voyage
from tilelife.analysis.sandbox import States, plane_under
from tilelife.board import Board
from tilelife.editing import transformed, translated
from tilelife.tilings import Tile

TILING, RULE = "3.6.3.6", "B3/S23"
PERIOD = 78

# Each is placed for the stream of Voyage(0).
SHIP = ((0, 0, 0), (0, 0, 2), (0, 1, 0), (1, 0, 2))
EATER = (
    (-1, -4, 1), (0, -4, 0), (0, -4, 1), (0, -4, 2), (1, -4, 0), (1, -4, 1), (1, -3, 2), (2, -4, 0),
    (2, -4, 1), (3, -4, 2),
)  # fmt: skip
# An oscillator of period 3, which turns a ship by 120 degrees.
REFLECTOR = (
    (-2, -3, 1), (-1, -3, 0), (-1, -3, 1), (-1, -3, 2), (0, -3, 0), (0, -3, 1), (0, -2, 2),
    (1, -6, 1), (1, -5, 0), (1, -5, 1), (1, -5, 2), (1, -4, 0), (1, -4, 1), (1, -3, 0), (1, -3, 1),
    (2, -4, 0), (2, -4, 1), (2, -4, 2), (2, -3, 0), (2, -2, 2), (3, -5, 1), (3, -4, 0), (4, -4, 2),
)  # fmt: skip
REFLECTED = Voyage(4, 0, 0, 11)
# Two guns of period 13, whose streams destroy each other but for one ship in six.
GUN = (
    (-14, 16, 1), (-13, 16, 0), (-13, 16, 1), (-13, 16, 2), (-12, 16, 0), (-12, 16, 1),
    (-12, 17, 2), (-11, 15, 1), (-11, 16, 1), (-11, 17, 0), (-11, 17, 1), (-11, 18, 0),
    (-11, 18, 1), (-11, 18, 2), (-11, 19, 0), (-10, 15, 0), (-10, 15, 2), (-10, 16, 2),
    (-10, 19, 2), (-8, 13, 0), (-7, 12, 0), (-7, 12, 2), (-6, 12, 2), (-5, 9, 1), (-4, 8, 1),
    (-4, 9, 0), (-4, 9, 2), (-3, 9, 2), (-3, 15, 1), (-3, 16, 0), (-3, 16, 2), (-2, 14, 1),
    (-2, 15, 0), (-1, 7, 1), (-1, 13, 1), (-1, 15, 2), (0, 6, 1), (0, 6, 2), (0, 7, 0), (0, 8, 2),
    (0, 9, 1), (0, 10, 0), (0, 10, 1), (0, 10, 2), (0, 13, 0), (0, 13, 1), (0, 13, 2), (1, 6, 2),
    (1, 10, 2), (1, 13, 1), (1, 13, 2), (2, 13, 0), (2, 13, 1), (3, 13, 2),
)  # fmt: skip


class Kit:
    """`mirrored` puts a part's bulk on the other side of its lane."""

    def __init__(self) -> None:
        self.fleet = Fleet(plane_under(Board(TILING, RULE)), dict.fromkeys(SHIP, 1))
        sandbox = self.fleet.sandbox
        self._gun = sandbox.phases(dict.fromkeys(GUN + SHIP, 1), PERIOD)
        self._reflector = sandbox.phases(dict.fromkeys(REFLECTOR, 1), 3)
        self._poses = {
            (image.course, turn.flips): (turn, image)
            for turn in sandbox.turns
            for image in [self.fleet.turned(Voyage(0), turn)]
        }

    def gun(self, stream: Voyage, mirrored: bool = False) -> set[Tile]:
        """In generation 0. Its ships are those that reach the stream's cell after that."""
        age = self._age(stream, mirrored) % PERIOD
        last = stream._replace(time=-(-stream.time % PERIOD))
        gone = self.fleet.cells([last, last.moved(time=-PERIOD)])
        return self._placed(self._gun[age], stream, mirrored) - gone.keys()

    def eater(self, stream: Voyage, mirrored: bool = False) -> set[Tile]:
        """A still life that takes each ship just past the stream's cell, at whatever time."""
        return self._placed(dict.fromkeys(EATER, 1), stream, mirrored)

    def reflector(self, stream: Voyage, mirrored: bool = False) -> set[Tile]:
        """In generation 0. It turns the stream at its cell, clockwise unless mirrored."""
        return self._placed(self._reflector[self._age(stream, mirrored) % 3], stream, mirrored)

    def beside(self, stream: Voyage, other: Voyage, mirrored: bool = False) -> Voyage:
        """The voyage that is to the stream as `other` is to Voyage(0)."""
        turn, image = self._poses[stream.course, mirrored]
        shift = stream.i - image.i, stream.j - image.j, stream.time - image.time
        return self.fleet.turned(other, turn).moved(*shift)

    def _age(self, stream: Voyage, mirrored: bool) -> int:
        return self._poses[stream.course, mirrored][1].time - stream.time

    def _placed(self, cells: States, stream: Voyage, mirrored: bool) -> set[Tile]:
        turn, image = self._poses[stream.course, mirrored]
        return set(translated(transformed(cells, turn), (stream.i - image.i, stream.j - image.j)))

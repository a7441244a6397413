"""The census of one board, as a program asks for it."""

from dataclasses import dataclass

from tilelife.analysis.census.taking import Surveyor
from tilelife.analysis.census.tally import CensusTally, CountedObject
from tilelife.analysis.work import finished
from tilelife.board import Board, copy_of
from tilelife.user_input import whole

_MOST_SHOWN = 8


@dataclass(frozen=True)
class Census:
    """What there was at `generation`, commonest first, even if the pattern had not `settled`.

    `left_over` counts the live tiles that are in no object.
    """

    objects: tuple[CountedObject, ...]
    generation: int
    settled: bool
    left_over: int
    rim_reached: bool
    description: str

    @property
    def counts(self) -> dict[str, int]:
        """How many there are of each object, by a name that `library_pattern` opens."""
        return {each.full_name: each.count for each in self.objects}

    def __repr__(self) -> str:
        listed = [f"{it.count:,} × {it.nickname or it.name}" for it in self.objects[:_MOST_SHOWN]]
        listed += ["..."] * (len(self.objects) > _MOST_SHOWN)
        return f"<Census: {self.description} {', '.join(listed)}".rstrip() + ">"


def census(board: Board, limit: int | None = None) -> Census:
    """Runs a copy of the board until it settles, or for `limit` generations, and counts."""
    runner, tally = copy_of(board, "census"), CensusTally()
    surveyor = Surveyor(runner, None if limit is None else whole(limit, "`limit`"))
    tally.add(ash := finished(surveyor.survey(runner)))
    return Census(
        tuple(tally.objects(surveyor.sandbox.setting)),
        ash.generation,
        ash.settled,
        ash.left_over,
        ash.rim_reached,
        tally.sentences(ash.generation),
    )

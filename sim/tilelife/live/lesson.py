"""What a lesson asks: whether a reader's rule can run, and whether their pattern meets a goal."""

from typing import Literal, TypedDict

from tilelife.analysis.identify import Identifier
from tilelife.analysis.rhythm import PROOF, settling
from tilelife.analysis.work import Work, within
from tilelife.board import Board
from tilelife.live import offered
from tilelife.live.typed_rule import typed_rule
from tilelife.messages import Message, Wording, wording_of
from tilelife.resolver import DEFAULT, Resolver
from tilelife.scene import Fields, Scene, SceneError

LEAST_TRIED = 500
# An exploding rule would take minutes to run to the end, and never comes back.
MOST_ALIVE = 50_000


class Goal(TypedDict):
    """`fewest` and `most` count the tiles at the start."""

    kind: Literal["still life", "oscillator", "spaceship", "lasts"]
    period: int | None
    generations: int
    fewest: int
    most: int | None


class Verdict(TypedDict):
    solved: bool
    sentences: list[Wording]


@offered
def vet(fields: Fields, resolver: Resolver = DEFAULT) -> list[Wording]:
    """Raises if the scene cannot be, and gives any doubts about its rule."""
    try:
        return list(map(wording_of, Scene.from_fields(fields, resolver).board().warnings))
    except SceneError as error:
        if "rule" in error.mistakes and fields.get("rule"):
            typed_rule(fields["rule"].strip(), resolver)
        raise


@offered
class Trial:
    """Judges an attempt, a slice of time at a go."""

    def __init__(self, fields: Fields, goal: Goal, resolver: Resolver = DEFAULT) -> None:
        board = Scene.from_fields(fields, resolver).board()
        board.generation = 0
        self._steps = _judge(board, goal)

    @offered
    def advance(self, seconds: float) -> Verdict | None:
        return within(seconds, self._steps)


def _judge(board: Board, goal: Goal) -> Work[Verdict]:
    if not (tiles := board.population):
        return {"solved": False, "sentences": ["The board is empty."]}
    solved, outcome = yield from _run(board, goal)
    said, most, least = [outcome], goal["most"] or tiles, goal["fewest"]
    if tiles > most:
        fault = "It has too many tiles: {count:,}, where the most is {most:,}."
        said.append(Message(fault, tiles, most))
    if tiles < least:
        fault = "It has too few tiles: {count:,}, where the least is {least:,}."
        said.append(Message(fault, tiles, least))
    return {"solved": solved and least <= tiles <= most, "sentences": list(map(wording_of, said))}


def _run(board: Board, goal: Goal) -> Work[tuple[bool, str]]:
    must_last = goal["kind"] == "lasts"
    # The identifier is sure of a cycle that closes within a third of its limit.
    limit = max(LEAST_TRIED, goal["generations"] + PROOF, 3 * (goal["period"] or 0))
    identifier, populations = Identifier(board, limit, in_full=False), [board.population]
    while not (identity := identifier.advance(0)):
        if board.generation < identifier.searched:
            board.step()
            populations.append(board.population)
        if board.population > MOST_ALIVE:
            return must_last, Message("It grows past {count:,} tiles.", MOST_ALIVE)
        yield
    if identity.gain:
        return must_last, "It grows for ever."
    start, period = identity.start, identity.period
    if start is None:
        if (start := settling(populations)) is None:
            return must_last, Message("It is still changing at generation {number:,}.", limit)
        text = "Its population settles at generation {number:,}, but its parts keep moving."
        return must_last and start >= goal["generations"], Message(text, start)
    lasted = must_last and start >= goal["generations"]
    if identity.kind == "empty":
        return lasted, Message("It dies out at generation {number:,}.", start)
    noun = {
        "still life": "a still life",
        "oscillator": Message("an oscillator of period {number:,}", period),
        "spaceship": Message("a ship of period {number:,}", period),
    }[identity.kind]
    if start:
        text = Message("It changes, and at generation {number:,} becomes {thing}.", start, noun)
        return lasted, text
    solved = identity.kind == goal["kind"] and goal["period"] in (None, period)
    return solved, Message("It is {thing}.", noun)

"""Four small charts of a rule: what the mean field predicts, beside what a soup does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import TypedDict

from tilelife.analysis.mean_field import MeanField
from tilelife.analysis.measuring import Sample
from tilelife.board import Board
from tilelife.errors import LimitError
from tilelife.live import offered
from tilelife.live.typed_rule import typed_rule
from tilelife.messages import Message, Wording, wording_of
from tilelife.resolver import DEFAULT, Resolver
from tilelife.scene import Scene

Points = Iterable[tuple[float, float]]

MOST_NEIGHBOURS = 450
GENERATIONS = 60
DEFECT_GENERATIONS = 12
DEFECTS = 40


class Chart(TypedDict):
    """The SVG is made only of numbers and fixed words. `label` says it to a screen reader."""

    svg: str
    label: Wording


class Curves(TypedDict):
    weight: str
    sensitivity: str
    charts: list[Chart]


def mean_field_of(board: Board) -> MeanField:
    rule = board.rule.need_counts(
        "These curves are for rules of birth and survival, with two states.", 2
    )
    kinds = _finite(board).automaton.kinds
    degrees = [degree for _, degree in kinds]
    if max(degrees) > MOST_NEIGHBOURS:
        raise LimitError(
            "These curves are for tiles with up to {count} neighbours.", MOST_NEIGHBOURS
        )
    return MeanField(degrees, rule.counts(kinds, board.reading))


@offered
def of_fields(fields: Mapping[str, str], resolver: Resolver = DEFAULT) -> Curves:
    if rule := fields.get("rule", "").strip():
        typed_rule(rule, resolver)
    # A torus, because the plane refuses some rules with B0.
    scene = Scene.from_fields({"surface": "torus", **fields}, resolver)
    return of_board(scene.board())


@offered
def of_board(board: Board) -> Curves:
    theory, sample = mean_field_of(board), Sample(_finite(board))
    densities = sample.densities(0.5, GENERATIONS)
    predicted = accumulate(range(GENERATIONS), lambda p, _: theory.density(p), initial=0.5)
    spread = sample.spread(1, DEFECT_GENERATIONS, DEFECTS)
    tenths = [n / 10 for n in range(11)]
    return {
        "weight": f"{theory.density(0.5):.3f}",
        "sensitivity": f"{theory.sensitivity:.2f}",
        "charts": [
            _chart(
                ("Mean field", "density now", "density next"),
                (1, 1),
                _graph(theory.density, 1),
                [sample.densities(p, 1) for p in tenths],
                diagonal=True,
            ),
            _chart(
                ("Density of a soup", "generation", "density"),
                (GENERATIONS, 1),
                enumerate(predicted),
                list(enumerate(densities))[::4],
            ),
            _chart(
                ("Derrida curve", "share flipped", "share that differ"),
                (1, 1),
                _graph(theory.derrida, 1),
                [(d, sample.share_that_differ(d)) for d in (0.02, 0.1, 0.2, 0.35, 0.5, 0.75, 1)],
                diagonal=True,
            ),
            _chart(
                ("Spread of one flip", "generation", "tiles that differ"),
                (DEFECT_GENERATIONS, _round_above(1.2 * max(spread))),
                _graph(lambda time: theory.sensitivity**time, DEFECT_GENERATIONS),
                enumerate(spread),
            ),
        ],
    }


def _finite(board: Board) -> Board:
    """Its default patch stands in for an endless tiling, whose tiles cannot be counted."""
    if not board.space.endless:
        return board
    return Board(
        board.resolver.ground(board.tiling.id),
        board.rule,
        neighbours=board.neighbours,
        reading=board.reading,
    )


def _graph(function: Callable[[float], float], end: float) -> Points:
    return [(x, function(x)) for x in (end * n / 80 for n in range(81))]


def _round_above(value: float) -> int:
    return next(top for n in range(9) for k in (1, 2, 5) if (top := int(k * 10**n)) >= value)


def _chart(
    words: tuple[str, str, str],
    ends: tuple[int, int],
    predicted: Points,
    measured: Iterable[Sequence[float]],
    diagonal: bool = False,
) -> Chart:
    """SVG for web/ships/curves.css to colour. The plot is 150 by 120, and clips its curve."""
    (title, across, up), (right, top) = words, ends
    predicted, measured = list(predicted), list(measured)

    def place(x: float, y: float) -> tuple[float, float]:
        return round(150 * x / right, 1), round(120 - 120 * min(y / top, 10), 1)

    line = " ".join("{},{}".format(*place(*point)) for point in predicted)
    dots = "".join('<circle cx="{}" cy="{}" r="2.6"/>'.format(*place(*point)) for point in measured)
    middle = min(measured, key=lambda point: abs(point[0] - right / 2))
    expected = min(predicted, key=lambda point: abs(point[0] - middle[0]))
    spoken = "{title}: {up}. At %s {x:.2g}: predicted {theory:.3g}, measured {sample:.3g}."
    label = Message(spoken % across, title, up, middle[0], expected[1], middle[1])
    svg = (
        '<svg viewBox="-26 -26 184 170" role="img" aria-label="">'
        f'<text class="chart-title" x="0" y="-11">{title}</text>'
        '<rect width="150" height="120" rx="2"/>'
        + '<path class="diagonal" d="M0 120 150 0"/>'
        * diagonal
        + f'<svg width="150" height="120"><polyline points="{line}"/></svg>{dots}'
        f'<text x="-4" y="8" text-anchor="end">{top}</text><text x="-8" y="133">0</text>'
        f'<text x="150" y="135" text-anchor="end">{right}</text>'
        f'<text x="75" y="135" text-anchor="middle">{across}</text>'
        f'<text transform="translate(-8 66) rotate(-90)" text-anchor="middle">{up}</text></svg>'
    )
    return {"svg": svg, "label": wording_of(label)}

"""SVG pictures of part of the world, in the palette's colours."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from tilelife.drawing.palette import Colours, colour, when_dark
from tilelife.drawing.rects import cells_covering
from tilelife.tilings import Point, Tiling
from tilelife.tilings.geometry import Rect

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


def _number(value: float, places: int = 1) -> str:
    return f"{value:.{places}f}".rstrip("0").rstrip(".")


class Picture:
    """The world rectangle `rect`, drawn `width` pixels wide. Colours are the palette's names.

    With `dark` left as None the picture follows the reader's colour scheme.
    """

    def __init__(self, rect: Rect, width: float = 720, dark: bool | None = None) -> None:
        self.rect = rect
        self.scale = width / (rect[2] - rect[0])
        self.width, self.height = width, (rect[3] - rect[1]) * self.scale
        self.own: Colours = {}
        self._dark = dark
        self._parts: list[str] = []
        self._paints: set[tuple[str, str]] = set()

    def polygons(
        self,
        polygons: Iterable[Sequence[Point]],
        fill: str | None = None,
        stroke: str | None = None,
        *,
        line: float = 1,
        opacity: float = 1,
        dashed: bool = False,
    ) -> None:
        """Where two of the polygons overlap, the fill has a hole."""
        path = "".join(self._path(polygon) + "z" for polygon in polygons)
        self._add_path(path, fill, stroke, line, opacity, dashed)

    def lines(
        self, lines: Iterable[Sequence[Point]], stroke: str, line: float = 1, dashed: bool = False
    ) -> None:
        self._add_path("".join(map(self._path, lines)), None, stroke, line, 1, dashed)

    def text(self, at: Point, text: str, fill: str = "ink", size: float = 14) -> None:
        x, y = map(_number, self._pixel(at))
        self._parts.append(
            f'<text x="{x}" y="{y}" dy=".35em" font-size="{_number(size)}" '
            f"{self._paint(fill, None)}>{text.translate(_ESCAPES)}</text>"
        )

    def ring(self, at: Point, pixels: float, stroke: str, line: float = 2) -> None:
        x, y = map(_number, self._pixel(at))
        self._parts.append(
            f'<circle cx="{x}" cy="{y}" r="{_number(pixels)}" stroke-width="{line:g}" '
            f"{self._paint(None, stroke)}/>"
        )

    def background(self, fill: str = "dead") -> None:
        self._parts.append(f'<rect width="100%" height="100%" {self._paint(fill, None)}/>')

    def grid(self, tiling: Tiling, line: float = 1) -> None:
        """Outline every tile. One cell is drawn, and repeated by reference."""
        i, j, width, height = cells_covering(tiling, self.rect)
        cell = "".join(
            self._path(tiling.polygon((i, j, slot))) + "z" for slot in range(len(tiling.polygons))
        )
        name = f"grid{len(self._parts)}"

        def repeats(part: str, vector: Point, count: int) -> str:
            dx, dy = vector[0] * self.scale, -vector[1] * self.scale
            return "".join(
                f'<use href="#{name}{part}" x="{_number(n * dx, 2)}" y="{_number(n * dy, 2)}"/>'
                for n in range(1, count)
            )

        self._parts.append(
            f'<g {self._paint(None, "grid")} stroke-width="{_number(line, 2)}">'
            f'<g id="{name}row"><path id="{name}cell" d="{cell}"/>'
            f"{repeats('cell', tiling.basis[0], width)}</g>"
            f"{repeats('row', tiling.basis[1], height)}</g>"
        )

    def svg(self) -> str:
        width, height = _number(self.width), _number(self.height)
        darkened = "".join(
            f".{part}-{name}{{{part}:{colour(name, True, self.own)}}}"
            for part, name in sorted(self._paints)
        )
        style = f"<style>{when_dark(darkened)}</style>"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" stroke-linejoin="round" stroke-linecap="round" '
            'fill-rule="evenodd" text-anchor="middle" font-family="sans-serif" font-weight="600">'
            f"{style if self._dark is None else ''}{''.join(self._parts)}</svg>"
        )

    def _pixel(self, point: Point) -> Point:
        return (point[0] - self.rect[0]) * self.scale, (self.rect[3] - point[1]) * self.scale

    def _path(self, points: Sequence[Point]) -> str:
        # Rounded before the differences are taken, so that errors cannot add up along the path.
        pixels = [(round(x, 1), round(y, 1)) for x, y in map(self._pixel, points)]
        moves = (f"{_number(b[0] - a[0])} {_number(b[1] - a[1])}" for a, b in pairwise(pixels))
        return f"M{_number(pixels[0][0])} {_number(pixels[0][1])}l{' '.join(moves)}"

    def _add_path(
        self,
        path: str,
        fill: str | None,
        stroke: str | None,
        line: float,
        opacity: float,
        dashed: bool,
    ) -> None:
        if path:
            dashes = ' stroke-dasharray="4 5"' if dashed else ""
            self._parts.append(
                f'<path {self._paint(fill, stroke)} stroke-width="{_number(line, 2)}" '
                f'fill-opacity="{opacity:g}"{dashes} d="{path}"/>'
            )

    def _paint(self, fill: str | None, stroke: str | None) -> str:
        paints = [(part, name) for part, name in (("fill", fill), ("stroke", stroke)) if name]
        self._paints.update(paints)
        values = {"fill": "none"} | {
            part: colour(name, bool(self._dark), self.own) for part, name in paints
        }
        classes = " ".join(f"{part}-{name}" for part, name in paints)
        return " ".join(f'{key}="{value}"' for key, value in {**values, "class": classes}.items())

"""The shape of a tiling's JSON. docs/formats.md says what each key means."""

from typing import Annotated, TypedDict

from tilelife.tilings.geometry import Basis, Point, Polygon

FORMAT = 1


class ShapeFacts(TypedDict):
    sides: int
    count: int
    edge: list[int]
    corner: list[int]


class TilingFacts(TypedDict):
    group: str
    orbifold: str
    chiral: bool
    vertices: list[str]
    shapes: list[ShapeFacts]
    kinds: list[int]
    focus: Annotated[list[float], Point]


class TilingJson(TypedDict):
    format: int
    id: str
    name: str
    k: int | None
    basis: Annotated[list[list[float]], Basis]
    polygons: Annotated[list[list[list[float]]], list[Polygon]]
    edge: list[list[list[int]]]
    corner: list[list[list[int]]]
    surfaces: list[str]
    facts: TilingFacts

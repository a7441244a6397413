/** Where a patch's tiles lie: each is an outline, turned and then carried to its centre. */

import { contains } from "../board/polygons";
import type { EndlessGeometry, Look, PatchGeometry, Point, Rect } from "../board/types";
import { numbers } from "./endless/motions";

/** The colour of one byte of a frame, on a tile of this shape. */
export function shapeColour(
  { deadColours, shapeColours }: PatchGeometry | EndlessGeometry,
  value: number,
  shape: number,
  { palette, colour }: Look,
): string {
  return value ? palette.fill(value, colour, shapeColours[shape]) : palette.get(deadColours[shape]);
}

export class Layout {
  protected readonly xs: Float64Array;
  protected readonly ys: Float64Array;
  protected readonly turns: Float64Array;
  /** The furthest that a corner lies from its tile's centre. */
  readonly radius: number;
  readonly sides: number;
  /** Counts the drags, each of which moves the tiles under a still camera. */
  moves = 0;

  constructor(readonly geometry: PatchGeometry) {
    this.xs = numbers(geometry.xs);
    this.ys = numbers(geometry.ys);
    this.turns = numbers(geometry.turns);
    this.radius = Math.max(...geometry.outlines.flat().map((corner) => Math.hypot(...corner)));
    this.sides = geometry.outlines[0].length;
  }

  /** The tiles that may show in `rect`, at `scale` pixels to the unit. */
  near([left, bottom, right, top]: Rect, _scale: number): number[] {
    const { xs, ys, radius } = this;
    const tiles = [];
    for (let tile = 0; tile < xs.length; tile++) {
      if (xs[tile] < left - radius || xs[tile] > right + radius) continue;
      if (ys[tile] >= bottom - radius && ys[tile] <= top + radius) tiles.push(tile);
    }
    return tiles;
  }

  corners(tile: number): Point[] {
    const [x, y] = [this.xs[tile], this.ys[tile]];
    return this.turned(tile).map(([dx, dy]) => [x + dx, y + dy]);
  }

  /** The tile's boundary, smooth at this scale. */
  outline(tile: number, _scale: number): Point[] {
    return this.corners(tile);
  }

  /** The side that leaves this corner, with both of its ends. */
  side(tile: number, corner: number, _scale: number): Point[] {
    const corners = this.corners(tile);
    return [corners[corner], corners[(corner + 1) % this.sides]];
  }

  tileAt(point: Point): number | null {
    const nearby = this.near([...point, ...point], Infinity);
    return nearby.find((tile) => contains(this.outline(tile, Infinity), point)) ?? null;
  }

  protected turned(tile: number): Point[] {
    const { outlines, shapes } = this.geometry;
    const cos = Math.cos(this.turns[tile]);
    const sin = Math.sin(this.turns[tile]);
    return outlines[shapes[tile]].map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
  }
}

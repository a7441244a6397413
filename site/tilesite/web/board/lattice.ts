import { boundsOf, contains, coordinates, cornersOf } from "./polygons";
import type { CellWindow, LatticeTile, Look, PeriodicGeometry, Point, Rect } from "./types";

/** Where a periodic tiling's tiles lie on the page. */
export class Lattice {
  readonly basis: [Point, Point];
  readonly polygons: Point[][];
  /** How far the polygons of cell (0, 0) stretch, in lattice coordinates. */
  readonly spread: Rect;
  /** The side of a square with the area of an average tile. */
  readonly tileSize: number;

  constructor({ basis, polygons }: Pick<PeriodicGeometry, "basis" | "polygons">) {
    this.basis = basis;
    this.polygons = polygons;
    const area = basis[0][0] * basis[1][1] - basis[0][1] * basis[1][0];
    this.spread = boundsOf(polygons.flat().map((corner) => this.toLattice(corner)));
    this.tileSize = Math.sqrt(Math.abs(area) / polygons.length);
  }

  toWorld(i: number, j: number): Point {
    const [u, v] = this.basis;
    return [i * u[0] + j * v[0], i * u[1] + j * v[1]];
  }

  toLattice(point: Point): Point {
    return coordinates(point, ...this.basis);
  }

  outline([i, j, slot]: LatticeTile): Point[] {
    const [dx, dy] = this.toWorld(i, j);
    return this.polygons[slot].map(([x, y]) => [x + dx, y + dy]);
  }

  /** Every cell with a tile that may show in `rect`, rounded out to whole samples. */
  cover(rect: Rect, shrink = 1): CellWindow {
    const [left, bottom, right, top] = boundsOf(cornersOf(rect).map((p) => this.toLattice(p)));
    const down = (value: number) => Math.floor(Math.ceil(value) / shrink) * shrink;
    const up = (value: number) => Math.ceil((Math.floor(value) + 1) / shrink) * shrink;
    const [i, j] = [down(left - this.spread[2]), down(bottom - this.spread[3])];
    const [width, height] = [up(right - this.spread[0]) - i, up(top - this.spread[1]) - j];
    return { i, j, width, height, shrink };
  }

  *tiles({ i, j, width, height }: CellWindow): Generator<LatticeTile> {
    for (let slot = 0; slot < this.polygons.length; slot++) {
      for (let row = j; row < j + height; row++) {
        for (let column = i; column < i + width; column++) yield [column, row, slot];
      }
    }
  }

  /** The tile whose polygon holds the point, which is not always the one with the nearest centre. */
  tileAt(world: Point): LatticeTile | null {
    // Nudged, so that a point exactly on an edge is not lost between two roundings of it.
    const point: Point = [world[0] + 1.3e-6, world[1] + 0.7e-6];
    for (const tile of this.tiles(this.cover([...point, ...point]))) {
      if (contains(this.outline(tile), point)) return tile;
    }
    return null;
  }
}

/** For each slot, the polygon whose colour it takes. */
export function huesOf({ polygons, kindColours }: PeriodicGeometry, { colour }: Look): number[] {
  return colour === "kind" ? kindColours : polygons.map(({ length }) => length);
}

/** The tiles of a window that are not in state 0, each with its byte. */
export function liveTiles(
  { i, j, width, height }: CellWindow,
  states: Uint8Array,
): [LatticeTile, number][] {
  const live: [LatticeTile, number][] = [];
  for (let index = 0; index < states.length; index++) {
    if (!states[index]) continue;
    const row = Math.floor(index / width);
    live.push([[i + (index % width), j + (row % height), Math.floor(row / height)], states[index]]);
  }
  return live;
}

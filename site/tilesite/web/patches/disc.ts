/** A hyperbolic patch in the Poincaré disc, seen through an isometry that dragging changes. */

import type { Painter, Point, Pose, Rect } from "../board/types";
import { Layout } from "./layout";

/** In pixels: the radius of the smallest tile drawn, and the longest straight piece of an arc. */
export const SMALLEST = 0.6;
const PIECE = 6;
const MOST_PIECES = 24;
/** The circle is infinitely far away, so a pointer on it or past it holds a point this far out. */
const FURTHEST_GRIP = 0.97;

const times = ([a, b]: Point, [c, d]: Point): Point => [a * c - b * d, a * d + b * c];
export const negated = ([x, y]: Point): Point => [-x, -y];
const scaled = ([x, y]: Point, by: number): Point => [x * by, y * by];

/** The translation that takes the middle of the disc to `centre`: (z + c) / (1 + c̄z). */
export function carry([x, y]: Point, [cx, cy]: Point): Point {
  const real = 1 + cx * x + cy * y;
  const imaginary = cx * y - cy * x;
  const size = real * real + imaginary * imaginary;
  return times([x + cx, y + cy], [real / size, -imaginary / size]);
}

/** Points along the shortest path between two, without its start. */
function geodesic(from: Point, to: Point, scale: number, most = MOST_PIECES): Point[] {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) * scale;
  if (length <= PIECE) return [to];
  const pieces = Math.min(most, Math.ceil(length / PIECE));
  const end = carry(to, negated(from));
  return Array.from({ length: pieces }, (_, k) => carry(scaled(end, (k + 1) / pieces), from));
}

/** A polygon with these corners, whose sides are geodesics. */
export const arcs = (corners: Point[], scale: number, most?: number): Point[] =>
  corners.flatMap((to, k) => geodesic(corners[(k || corners.length) - 1], to, scale, most));

export function grip(point: Point): Point {
  return scaled(point, Math.min(1, FURTHEST_GRIP / Math.hypot(...point)));
}

export const announcePose = ({ canvas }: Painter) =>
  canvas.dispatchEvent(new Event("pose", { bubbles: true }));

export class Disc extends Layout {
  /** The view brings this point of the patch to the middle, and then turns it by `spin`. */
  private middle: Point = [0, 0];
  private spin: Point = [1, 0];
  private readonly reach = Math.hypot(this.xs.at(-1) ?? 0, this.ys.at(-1) ?? 0);

  /** Slides the plane along the geodesic between two points. */
  drag(from: Point, to: Point): void {
    const held = grip(from);
    const shift = carry(grip(to), negated(held));
    const slide = (point: Point, by: Point) => carry(carry(carry(point, negated(held)), by), held);
    const middle = this.unseen(slide([0, 0], negated(shift)));
    const [x, y] = slide(this.seen(carry([0.5, 0], middle)), shift);
    this.pose = [...middle, Math.atan2(y, x)];
  }

  get pose(): Pose {
    return [...this.middle, Math.atan2(this.spin[1], this.spin[0])];
  }

  /** A pose outside the patch is ignored. */
  set pose([x, y, angle]: Pose) {
    if (!(Math.hypot(x, y) <= this.reach && Number.isFinite(angle))) return;
    this.middle = [x, y];
    this.spin = [Math.cos(angle), Math.sin(angle)];
    this.moves++;
  }

  override near([left, bottom, right, top]: Rect, scale: number): number[] {
    const tiles = [];
    for (let tile = 0; tile < this.xs.length; tile++) {
      const [x, y] = this.seen([this.xs[tile], this.ys[tile]]);
      const squared = x * x + y * y;
      // How far the tile's circumcircle reaches from its centre, on the side of the middle.
      const radius = (this.radius * (1 - squared)) / (1 - this.radius * Math.sqrt(squared));
      if (radius * scale < SMALLEST || x < left - radius || x > right + radius) continue;
      if (y >= bottom - radius && y <= top + radius) tiles.push(tile);
    }
    return tiles;
  }

  override corners(tile: number): Point[] {
    const centre: Point = [this.xs[tile], this.ys[tile]];
    return this.turned(tile).map((corner) => this.seen(carry(corner, centre)));
  }

  override outline(tile: number, scale: number): Point[] {
    return arcs(this.corners(tile), scale);
  }

  override side(tile: number, corner: number, scale: number): Point[] {
    const [from, to] = super.side(tile, corner, scale);
    return [from, ...geodesic(from, to, scale)];
  }

  private seen(point: Point): Point {
    return times(carry(point, negated(this.middle)), this.spin);
  }

  private unseen(point: Point): Point {
    return carry(times(point, [this.spin[0], -this.spin[1]]), this.middle);
  }
}

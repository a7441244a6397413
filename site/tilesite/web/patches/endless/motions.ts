/** Records of tiles, as `tilelife.drawing.views.endless` sends them, and the motions that they hold. */

import type { Point } from "../../board/types";

/** The numbers in a record: a shape, and then a motion. */
export const RECORD = 5;

/** The complex a and b of z → az + b, or in the disc of z → (az + b) / (b̄z + ā). */
export type Motion = [number, number, number, number];
export const STILL: Motion = [1, 0, 0, 0];

export const numbers = (bytes = new Uint8Array() as Uint8Array): Float64Array =>
  new Float64Array(bytes.slice().buffer);

export const motionAt = (records: Float64Array, at: number): Motion => [
  records[at + 1],
  records[at + 2],
  records[at + 3],
  records[at + 4],
];

export function composed([a, b, c, d]: Motion, [e, f, g, h]: Motion): Motion {
  return [
    a * e - b * f + c * g + d * h,
    a * f + b * e + d * g - c * h,
    a * g - b * h + c * e + d * f,
    a * h + b * g + d * e - c * f,
  ];
}

export function moved([x, y]: Point, [a, b, c, d]: Motion): Point {
  const [re, im] = [a * x - b * y + c, a * y + b * x + d];
  const [u, v] = [c * x + d * y + a, c * y - d * x - b];
  return [(re * u + im * v) / (u * u + v * v), (im * u - re * v) / (u * u + v * v)];
}

export const undone = ([a, b, c, d]: Motion): Motion => [a, -b, -c, -d];

export function sliding([x, y]: Point): Motion {
  const size = 1 / Math.sqrt(1 - x * x - y * y);
  return [size, 0, x * size, y * size];
}

/** Points and polygons: measuring, picking and drawing them. */

import type { Camera } from "./camera";
import type { Point, Rect } from "./types";

/** How many of `u` and of `v` make up a point. */
export function coordinates([x, y]: Point, u: Point, v: Point): Point {
  const area = u[0] * v[1] - u[1] * v[0];
  return [(x * v[1] - y * v[0]) / area, (y * u[0] - x * u[1]) / area];
}

export function moved([x, y]: Point, [dx, dy]: Point, times: number): Point {
  return [x + dx * times, y + dy * times];
}

export function contains(polygon: Point[], [x, y]: Point): boolean {
  let inside = false;
  polygon.forEach(([x1, y1], index) => {
    const [x2, y2] = polygon[(index + 1) % polygon.length];
    if (y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) inside = !inside;
  });
  return inside;
}

export function centreOf(polygon: Point[]): Point {
  const mean = (axis: 0 | 1) => polygon.reduce((sum, p) => sum + p[axis], 0) / polygon.length;
  return [mean(0), mean(1)];
}

export function boundsOf(points: Point[]): Rect {
  const rect: Rect = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    rect[0] = Math.min(rect[0], x);
    rect[1] = Math.min(rect[1], y);
    rect[2] = Math.max(rect[2], x);
    rect[3] = Math.max(rect[3], y);
  }
  return rect;
}

export function cornersOf([left, bottom, right, top]: Rect): Point[] {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

/** Adds a world polygon to a path in screen coordinates. */
export function trace(path: CanvasPath, polygon: Point[], camera: Camera): void {
  // A line back to the start, because Chromium's closePath costs as much as the whole path so far.
  path.moveTo(...camera.toScreen(polygon[polygon.length - 1]));
  for (const corner of polygon) path.lineTo(...camera.toScreen(corner));
}

/** Draws the polygons' outlines, and with a `tint` fills them at that opacity. */
export function strokeAll(
  context: CanvasRenderingContext2D,
  polygons: Point[][],
  camera: Camera,
  colour: string,
  width: number,
  tint = 0,
): void {
  context.beginPath();
  for (const polygon of polygons) trace(context, polygon, camera);
  context.fillStyle = context.strokeStyle = colour;
  context.lineWidth = width;
  context.globalAlpha = tint;
  if (tint) context.fill();
  context.globalAlpha = 1;
  context.stroke();
}

/** Fills the polygons a colour at a time, leaving out those that have none. */
export function fillEach(
  context: CanvasRenderingContext2D,
  polygons: Point[][],
  camera: Camera,
  colourOf: (index: number) => string | null,
): void {
  const paths = new Map<string, Path2D>();
  polygons.forEach((polygon, index) => {
    const colour = colourOf(index);
    if (colour === null) return;
    const path = paths.get(colour) ?? new Path2D();
    paths.set(colour, path);
    trace(path, polygon, camera);
  });
  for (const [colour, path] of paths) {
    context.fillStyle = colour;
    context.fill(path);
  }
}

export type Size = Pick<Camera, "width" | "height">;

/** Gives a canvas so many pixels to each CSS pixel, and returns its width and height. */
export function fitCanvas(canvas: HTMLCanvasElement, size: Size, ratio: number): Point {
  const width = Math.max(1, Math.round(size.width * ratio));
  const height = Math.max(1, Math.round(size.height * ratio));
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  return [width, height];
}

/** Sizes a canvas for the stage, clears it, and returns a context that draws in CSS pixels. */
export function freshContext(canvas: HTMLCanvasElement, camera: Size): CanvasRenderingContext2D {
  const [width, height] = fitCanvas(canvas, camera, devicePixelRatio);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.setTransform(width / camera.width, 0, 0, height / camera.height, 0, 0);
  context.clearRect(0, 0, camera.width, camera.height);
  context.lineJoin = "round";
  context.lineCap = "round";
  return context;
}

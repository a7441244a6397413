/** What is drawn over a flat board to explain its surface. tilelife.drawing.seams does posters. */

import type { Camera } from "../board/camera";
import type { LifeBoard } from "../board/life-board";
import { boundsOf, coordinates, cornersOf, moved, strokeAll } from "../board/polygons";
import type { Overlay, Point } from "../board/types";
import type { Axes, Diagram, Side } from "../python/declarations";

type Context = CanvasRenderingContext2D;

const SEAM_COLOURS = ["focus", "neighbour"];
const AXIS_COLOURS = { mirror: "shape-5", glide: "birth" };
const DASHES = [6, 6];
/** In pixels. */
const ARROW = 13;
const ARROW_SPACING = 300;
const CLOSEST_LINES = 9;

/** An overlay that is handed the board's surface as it is at each drawing. */
function onSurface(
  board: LifeBoard,
  draw: (surface: Diagram, ...rest: Parameters<Overlay>) => void,
): Overlay {
  return (...rest) => board.geometry?.kind === "periodic" && draw(board.geometry.surface, ...rest);
}

/** The seams with their gluing arrows, and the line about which a flipped seam turns the board. */
export function seamOverlay(board: LifeBoard): Overlay {
  return onSurface(board, (surface, context, camera, { palette }) => {
    const { origin, along, across, open } = surface.domain;
    if (surface.sheets === 2) {
      const start = moved(origin, across, open[1] ? 0 : 0.5);
      context.strokeStyle = palette.get(AXIS_COLOURS.glide);
      context.lineWidth = 1.25;
      context.setLineDash(DASHES);
      strokeLine(context, camera, start, along, [0, 1]);
      context.setLineDash([]);
    }
    for (const side of surface.seams.toReversed()) {
      context.strokeStyle = context.fillStyle = palette.get(SEAM_COLOURS[side.arrows - 1]);
      drawSide(context, camera, side);
    }
  });
}

/** The rows and columns of lattice cells, with the one in the middle of the view picked out. */
export function cellOverlay(board: LifeBoard): Overlay {
  return onSurface(board, ({ cell: [u, v], domain: { origin } }, context, camera, { palette }) => {
    context.strokeStyle = palette.get("accent");
    context.globalAlpha = 0.7;
    strokeFamily(context, camera, origin, u, v);
    strokeFamily(context, camera, origin, v, u);
    const [i, j] = coordinates(moved([camera.x, camera.y], origin, -1), u, v).map((count) =>
      Math.floor(count + 0.01),
    );
    const corners = cornersOf([i, j, i + 1, j + 1]).map(([a, b]) =>
      moved(moved(origin, u, a), v, b),
    );
    strokeAll(context, [corners], camera, palette.get("accent"), 2, 0.16);
  });
}

/** Mirrors are solid, and glide axes dashed. */
export function axesOverlay(families: () => Axes[]): Overlay {
  return (context, camera, { palette }) => {
    for (const { kind, point, along, spacing } of families()) {
      context.strokeStyle = palette.get(AXIS_COLOURS[kind]);
      context.lineWidth = Math.min(1.75, (Math.hypot(...spacing) * camera.scale) / 24);
      context.setLineDash(kind === "glide" ? DASHES : []);
      strokeFamily(context, camera, point, along, spacing);
    }
  };
}

function drawSide(context: Context, camera: Camera, { from, to, arrows, endless }: Side): void {
  const way = moved(to, from, -1);
  context.lineWidth = 2.25;
  const [first, last] = strokeLine(context, camera, from, way, endless ? null : [0, 1]);
  const pixels = Math.hypot(...way) * camera.scale;
  const count = endless ? pixels / ARROW_SPACING : Math.max(1, Math.round(pixels / ARROW_SPACING));
  const size = endless ? ARROW : Math.min(ARROW, pixels / 5);
  const phase = endless ? count / 2 : 0.5;
  for (let n = Math.ceil(first * count - phase); n + phase <= last * count; n++) {
    context.save();
    context.translate(...camera.toScreen(moved(from, way, (n + phase) / count)));
    context.rotate(Math.atan2(-way[1], way[0]));
    context.beginPath();
    for (let head = 0; head < arrows; head++) {
      const back = (head - arrows / 2) * size;
      context.moveTo(back, -0.55 * size);
      context.lineTo(back + size, 0);
      context.lineTo(back, 0.55 * size);
    }
    context.fill();
    context.restore();
  }
}

/** Strokes start + t·way as far as it is in view, and gives that range of t. */
export function strokeLine(
  context: Context,
  camera: Camera,
  start: Point,
  way: Point,
  limits: Point | null,
): Point {
  const [low, , high] = viewIn(camera, start, way, [-way[1], way[0]]);
  const range: Point = [Math.max(low, limits?.[0] ?? low), Math.min(high, limits?.[1] ?? high)];
  if (range[0] < range[1]) {
    // Keeps the dashes fixed to the board as it is dragged.
    context.lineDashOffset = (range[0] * Math.hypot(...way) * camera.scale) % (2 * DASHES[0]);
    context.beginPath();
    for (const t of range) context.lineTo(...camera.toScreen(moved(start, way, t)));
    context.stroke();
  }
  return range;
}

function strokeFamily(context: Context, camera: Camera, start: Point, way: Point, spacing: Point) {
  if (Math.hypot(...spacing) * camera.scale < CLOSEST_LINES) return;
  const [, low, , high] = viewIn(camera, start, way, spacing);
  for (let n = Math.ceil(low); n <= high; n++) {
    strokeLine(context, camera, moved(start, spacing, n), way, null);
  }
}

/** The bounds of the view, in coordinates along `u` and `v` from `origin`. */
function viewIn(camera: Camera, origin: Point, u: Point, v: Point) {
  return boundsOf(cornersOf(camera.rect).map((p) => coordinates(moved(p, origin, -1), u, v)));
}

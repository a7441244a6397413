/** A painter for an endless tiling: it knows where tiles lie, and has a brush to draw them. */

import type { Camera } from "../../board/camera";
import { contains } from "../../board/polygons";
import type {
  CellWindow,
  EndlessGeometry,
  Frame,
  Look,
  Painter,
  Point,
  Tile,
} from "../../board/types";
import { motionAt, numbers, RECORD, STILL } from "./motions";

export interface Brush {
  readonly canvas: HTMLCanvasElement;
  draw(camera: Camera, look: Look): void;
  dispose?(): void;
}

/** However far the camera, a live tile of the plane has a radius of this many pixels. */
const SMALLEST_LIVE = 2;

export abstract class Land implements Painter {
  readonly canvas: HTMLCanvasElement;
  protected readonly brush: Brush;
  /** Every tile about the view, and the live ones, which have a value each in `states`. */
  ground: Float64Array = new Float64Array();
  live: Float64Array = new Float64Array();
  states: Uint8Array = new Uint8Array();
  /** What is done to every record before the camera sees it. */
  view = STILL;
  /** The furthest that a corner lies from its tile's centre. */
  readonly radius: number;
  protected frame: Frame | null = null;

  constructor(
    readonly geometry: EndlessGeometry,
    brushFor: (land: Land) => Brush,
  ) {
    this.radius = Math.max(...geometry.outlines.flat().map((corner) => Math.hypot(...corner)));
    this.brush = brushFor(this);
    this.canvas = this.brush.canvas;
  }

  abstract window(camera: Camera): CellWindow;
  abstract tileAt(world: Point): Tile | null;
  abstract outline(tile: Tile): Point[];
  /** The outline of the record that starts `at`, in the world. Empty if it is too small to see. */
  abstract polygon(records: Float64Array, at: number, scale: number): Point[];
  /** The width of the lines between tiles, in CSS pixels. */
  abstract lineWidth(scale: number): number;
  protected abstract adopt(frame: Frame): void;

  draw(frame: Frame, camera: Camera, look: Look): void {
    this.show(frame);
    this.brush.draw(camera, look);
  }

  dispose(): void {
    this.brush.dispose?.();
  }

  /** The value of the record that starts `at`, in `ground` or `live`. */
  valueAt(records: Float64Array, at: number): number {
    return (records === this.live && this.states[at / RECORD]) || 0;
  }

  /** How many times its true size a tile is drawn. */
  growth(scale: number): number {
    return this.geometry.curved ? 1 : Math.max(1, SMALLEST_LIVE / (this.radius * scale));
  }

  protected show(frame: Frame): void {
    if (frame === this.frame || !frame.visible) return;
    [this.frame, this.live, this.states] = [frame, numbers(frame.visible.live), frame.states];
    this.adopt(frame);
  }
}

/** The dead tiles are drawn while they are this many pixels across, and no more than so many. */
const SMALLEST_GROUND = 4;
const MOST_GROUND = 30_000;
/** A window reaches at least this share of the longer side beyond the view. */
export const MARGIN = 1 / 12;

export class FlatLand extends Land {
  private readonly chunks = this.geometry.chunks.map((bytes) => numbers(bytes));
  private groundKey = "";

  /** With a margin, and in round numbers, so that a moving camera seldom needs another. */
  window(camera: Camera): CellWindow {
    const [left, bottom, right, top] = camera.rect;
    const step =
      2 ** Math.max(2, Math.ceil(Math.log2(Math.max(right - left, top - bottom) * MARGIN)));
    const [i, j] = [left, bottom].map((side) => (Math.floor(side / step) - 1) * step);
    const [x, y] = [right, top].map((side) => (Math.ceil(side / step) + 1) * step);
    const pixels = this.geometry.tileSize * camera.scale;
    const isNear =
      pixels >= SMALLEST_GROUND && camera.width * camera.height <= MOST_GROUND * pixels ** 2;
    return { i, j, width: x - i, height: y - j, shrink: isNear ? 1 : 2 };
  }

  /** Python takes any point inside a tile for its name, so one that is not drawn has one too. */
  tileAt(world: Point): Point {
    const at = this.find(world);
    const [x, y] = at < 0 ? world : [this.ground[at + 3], this.ground[at + 4]];
    return [Math.round(x * this.geometry.perEdge), Math.round(y * this.geometry.perEdge)];
  }

  outline(tile: Tile): Point[] {
    const inside = (tile as Point).map((part) => part / this.geometry.perEdge) as Point;
    const at = this.find(inside);
    return at < 0 ? [inside] : this.polygon(this.ground, at);
  }

  polygon(records: Float64Array, at: number): Point[] {
    const [cos, sin, dx, dy] = motionAt(records, at);
    const outline = this.geometry.outlines[records[at]];
    return outline.map(([x, y]) => [x * cos - y * sin + dx, x * sin + y * cos + dy]);
  }

  lineWidth(scale: number): number {
    return Math.min(1, (this.radius * scale) / 14);
  }

  protected adopt({ window, visible }: Frame): void {
    const key = JSON.stringify(window);
    if (key === this.groundKey) return;
    this.groundKey = key;
    const placed = numbers(visible?.ground);
    let size = 0;
    for (let at = 0; at < placed.length; at += RECORD) size += this.chunks[placed[at]].length;
    const ground = new Float64Array(size);
    let end = 0;
    for (let at = 0; at < placed.length; at += RECORD) {
      const [cos, sin, dx, dy] = motionAt(placed, at);
      const tiles = this.chunks[placed[at]];
      for (let own = 0; own < tiles.length; own += RECORD) {
        ground[end++] = tiles[own];
        ground[end++] = tiles[own + 1] * cos - tiles[own + 2] * sin;
        ground[end++] = tiles[own + 1] * sin + tiles[own + 2] * cos;
        ground[end++] = tiles[own + 3] * cos - tiles[own + 4] * sin + dx;
        ground[end++] = tiles[own + 3] * sin + tiles[own + 4] * cos + dy;
      }
    }
    this.ground = ground;
  }

  private find([x, y]: Point): number {
    const { ground, radius } = this;
    for (let at = 0; at < ground.length; at += RECORD) {
      if (Math.abs(ground[at + 3] - x) > radius || Math.abs(ground[at + 4] - y) > radius) continue;
      if (contains(this.polygon(ground, at), [x, y])) return at;
    }
    return -1;
  }
}

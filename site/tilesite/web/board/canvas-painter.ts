/** Draws a periodic board with Canvas 2D. Browsers cap WebGL contexts, so figures use this. */

import type { Camera } from "./camera";
import { huesOf, Lattice, liveTiles } from "./lattice";
import type { Palette } from "./palette";
import { cornersOf, fillEach, freshContext, moved, strokeAll, trace } from "./polygons";
import type { CellWindow, Frame, Look, Painter, PeriodicGeometry } from "./types";

/** Sizes of a tile in pixels: below the first we draw densities, below the second no outlines. */
const SMALLEST_TILE = 0.7;
const SMALLEST_OUTLINED = 5;

export class CanvasPainter extends Lattice implements Painter {
  readonly canvas = document.createElement("canvas");
  private readonly grid = document.createElement("canvas");
  private gridDrawnFor: [string, Palette] | null = null;

  constructor(private readonly geometry: PeriodicGeometry) {
    super(geometry);
  }

  window(camera: Camera): CellWindow {
    const pixels = this.tileSize * camera.scale;
    if (pixels >= SMALLEST_TILE) return this.cover(camera.rect);
    const halvings = Math.log2(SMALLEST_TILE / (pixels * Math.sqrt(this.polygons.length)));
    return this.cover(camera.rect, 2 ** Math.max(1, Math.ceil(halvings)));
  }

  draw(frame: Frame, camera: Camera, look: Look): void {
    const { palette } = look;
    const context = freshContext(this.canvas, camera);
    context.fillStyle = palette.get("dead");
    context.fillRect(0, 0, camera.width, camera.height);
    const { window, states } = frame;
    if (window?.shrink === 1) {
      const live = liveTiles(window, states);
      const polygons = live.map(([tile]) => this.outline(tile));
      const hues = huesOf(this.geometry, look);
      const colourOf = (k: number) => palette.fill(live[k][1], look.colour, hues[live[k][0][2]]);
      fillEach(context, polygons, camera, colourOf);
    } else if (window) this.drawDensity(context, window, states, camera, palette);
    this.drawGrid(context, camera, palette);
    this.veilCopies(context, camera, look);
  }

  private drawDensity(
    context: CanvasRenderingContext2D,
    { i, j, width, height, shrink }: CellWindow,
    densities: Uint8Array,
    camera: Camera,
    palette: Palette,
  ): void {
    const image = new ImageData(width / shrink, height / shrink);
    const live = palette.channels("live");
    densities.forEach((density, index) => {
      if (density) image.data.set([...live, 96 + density * 2], index * 4);
    });
    const samples = new OffscreenCanvas(image.width, image.height);
    samples.getContext("2d")?.putImageData(image, 0, 0);
    const at = (di: number, dj: number) => camera.toScreen(this.toWorld(i + di, j + dj));
    const [[x, y], [ux, uy], [vx, vy]] = [at(0, 0), at(shrink, 0), at(0, shrink)];
    context.save();
    context.transform(ux - x, uy - y, vx - x, vy - y, x, y);
    context.drawImage(samples, 0, 0);
    context.restore();
  }

  private drawGrid(context: CanvasRenderingContext2D, camera: Camera, palette: Palette): void {
    const pixels = this.tileSize * camera.scale;
    if (pixels < SMALLEST_OUTLINED) return;
    if (this.gridDrawnFor?.[0] !== camera.key || this.gridDrawnFor[1] !== palette) {
      const outlines = [...this.tiles(this.window(camera))].map((tile) => this.outline(tile));
      const grid = freshContext(this.grid, camera);
      strokeAll(grid, outlines, camera, palette.get("grid"), Math.min(1, pixels / 20));
      this.gridDrawnFor = [camera.key, palette];
    }
    context.drawImage(this.grid, 0, 0, camera.width, camera.height);
  }

  private veilCopies(context: CanvasRenderingContext2D, camera: Camera, look: Look): void {
    const { origin, along, across, open } = this.geometry.surface.domain;
    if (open[0] || look.copies === "solid") return;
    // An open direction only has to reach past the edge of the stage.
    const reach =
      Math.hypot(camera.x - origin[0], camera.y - origin[1]) +
      Math.hypot(...along) +
      (camera.width + camera.height) / camera.scale;
    const rows = reach / Math.hypot(...across);
    const domain = cornersOf(open[1] ? [0, -rows, 1, rows] : [0, 0, 1, 1]).map(([s, t]) =>
      moved(moved(origin, along, s), across, t),
    );
    context.beginPath();
    trace(context, cornersOf(camera.rect), camera);
    trace(context, domain, camera);
    context.fillStyle = look.palette.get("paper");
    context.globalAlpha = look.copies === "none" ? 1 : Number(look.palette.get("veil"));
    context.fill("evenodd");
    context.globalAlpha = 1;
  }
}

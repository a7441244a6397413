/** Draws a periodic tiling with WebGL2, at a cost that follows the screen and not the board. */

import type { Camera } from "../../board/camera";
import { colourTable, STATES } from "../../board/gl/colours";
import { type EdgeIndex, indexEdges } from "../../board/gl/edge-index";
import { Lattice } from "../../board/lattice";
import { coordinates, moved } from "../../board/polygons";
import type { CellWindow, Frame, Look, Painter, PeriodicGeometry, Point } from "../../board/types";
import type { Device } from "./device";
import { DENSITY, DOTTED, OUTLINED } from "./shaders";

/** Sizes of a tile in device pixels: outlines are drawn above one, densities below the other. */
const OUTLINED_FROM = 5;
const DENSITY_BELOW = 0.9;

export class GlPainter extends Lattice implements Painter {
  readonly canvas: HTMLCanvasElement;
  private readonly index: EdgeIndex;
  private uploadedFrame: Frame | null = null;
  private uploadedLook: Look | null = null;

  constructor(
    private readonly device: Device,
    private readonly geometry: PeriodicGeometry,
  ) {
    super(geometry);
    this.canvas = device.canvas;
    this.index = indexEdges(this);
  }

  /** Never more than one period of a glued board, since the shader repeats it. */
  window(camera: Camera): CellWindow {
    const pixels = camera.scale * this.device.pixelRatio;
    const tilePixels = this.tileSize * pixels;
    const cellPixels = tilePixels * Math.sqrt(this.polygons.length);
    const shrink =
      tilePixels >= DENSITY_BELOW ? 1 : 2 ** Math.max(1, Math.ceil(-Math.log2(cellPixels)));
    const window = this.cover(camera.rect, shrink);
    const whole = (period: number) => Math.ceil(period / shrink) * shrink;
    const [width, height] = this.geometry.periods;
    if (width && window.width >= width) Object.assign(window, { i: 0, width: whole(width) });
    if (height && window.height >= height) Object.assign(window, { j: 0, height: whole(height) });
    return window;
  }

  draw(frame: Frame, camera: Camera, look: Look): void {
    const { gl } = this.device;
    const { window } = frame;
    if (gl.isContextLost() || !window) return;
    this.device.fit(camera);
    this.upload(frame, window, look);

    const scale = camera.scale * this.device.pixelRatio;
    const tilePixels = this.tileSize * scale;
    const shader = window.shrink > 1 ? DENSITY : tilePixels < OUTLINED_FROM ? DOTTED : OUTLINED;
    const uniform = this.device.use(shader);
    const period = this.periodsHeld(window);
    const veils = { faint: Number(look.palette.get("veil")), solid: 0, none: 1 };
    const toCells = this.fromPixels(camera, (world) => this.toLattice(world));
    // Single precision is enough only for small numbers, so the large parts cancel here.
    [window.i, window.j].forEach((corner, axis) => {
      toCells[4 + axis] -= corner;
      if (period[axis]) toCells[4 + axis] %= period[axis];
    });
    // From far enough away, a count of cells would overflow the shader's numbers.
    const inSamples = (cells: number) => cells / window.shrink;
    const toDomain = this.fromPixels(camera, (world) => this.inDomain(world));

    gl.uniformMatrix3x2fv(uniform("toCells"), false, toCells.map(inSamples));
    gl.uniformMatrix3x2fv(uniform("toDomain"), false, toDomain);
    gl.uniform2i(uniform("windowSize"), inSamples(window.width), inSamples(window.height));
    gl.uniform2fv(uniform("period"), period.map(inSamples));
    gl.uniform4fv(uniform("veil"), [...look.palette.shares("paper"), veils[look.copies]]);
    gl.uniform1i(uniform("grid"), this.index.grid);
    gl.uniformMatrix2fv(uniform("basis"), false, this.basis.flat());
    gl.uniform1f(uniform("scale"), scale);
    gl.uniform1f(
      uniform("halfLine"),
      Math.min(0.5 * this.device.pixelRatio, (tilePixels - 3) / 30),
    );
    gl.uniform3fv(uniform("line"), look.palette.shares("grid"));
    gl.uniform3fv(uniform("dead"), look.palette.shares("dead"));
    gl.uniform3fv(uniform("live"), look.palette.shares("live"));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  private periodsHeld({ width, height }: CellWindow): number[] {
    return this.geometry.periods.map((period, axis) =>
      period && [width, height][axis] >= period ? period : 0,
    );
  }

  /** The columns of the matrix that does to a device pixel what `map` does to a world point. */
  private fromPixels(camera: Camera, map: (world: Point) => Point): number[] {
    const [left, bottom, right, top] = camera.rect;
    const origin = map([left, bottom]);
    const column = (world: Point, pixels: number) =>
      map(world).map((value, axis) => (value - origin[axis]) / pixels);
    const { width, height } = this.canvas;
    return [...column([right, bottom], width), ...column([left, top], height), ...origin];
  }

  /** Coordinates in which the board is the unit square; a half, along an open direction. */
  private inDomain(world: Point): Point {
    const { origin, along, across, open } = this.geometry.surface.domain;
    const [s, t] = coordinates(moved(world, origin, -1), along, across);
    return [open[0] ? 0.5 : s, open[1] ? 0.5 : t];
  }

  private upload(frame: Frame, window: CellWindow, look: Look): void {
    const { device, index, polygons } = this;
    if (device.user !== this) {
      device.upload("buckets", index.grid, index.grid, index.buckets);
      device.uploadList("edges", index.edges, 4);
      device.uploadList("owners", index.owners, 4);
      device.user = this;
      this.uploadedFrame = null;
      this.uploadedLook = null;
    }
    const uploaded = this.uploadedLook;
    if (look.palette !== uploaded?.palette || look.colour !== uploaded.colour) {
      device.upload("colours", STATES, polygons.length, colourTable(this.geometry, look));
      this.uploadedLook = { ...look };
    }
    if (frame === this.uploadedFrame) return;
    const { width, height, shrink } = window;
    if (shrink > 1) device.upload("densities", width / shrink, height / shrink, frame.states);
    else device.uploadList("states", frame.states, 1);
    this.uploadedFrame = frame;
  }
}

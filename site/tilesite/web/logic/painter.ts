/** Draws a machine at any scale: its tiles when close, and its wires, lit where ships are. */

import type { Camera } from "../board/camera";
import { Lattice, liveTiles } from "../board/lattice";
import type { Palette } from "../board/palette";
import { centreOf, coordinates, cornersOf, fillEach, freshContext, moved } from "../board/polygons";
import type { CellWindow, Frame, Look, Painter, PeriodicGeometry } from "../board/types";
import { along, type MachineSettings } from "./machine";
import { Lookout, reachOf } from "./streams";

/** In pixels to an edge: up to the first, wires stand for ships; by the second, ships are seen. */
const [FAR, NEAR] = [2.2, 6];
/** The same: below the first, frames hold densities; below the second, tiles are dots. */
const [SMALLEST_EDGE, SMALLEST_SHAPED] = [1, 2];
/** A frame reaches this share of the stage past each side, so that a zoom does not outrun it. */
const OVERSCAN = 0.08;
/** In edges. */
const LANE_WIDTH = 3.4;
/** The opacity of the halo about a lit wire. */
const GLOW = 0.14;

export class MachinePainter extends Lattice implements Painter {
  readonly canvas = document.createElement("canvas");
  private readonly lookout: Lookout;
  private readonly truths: bigint[];

  /** `row` gives the row of the truth table that the board's switches are on. */
  constructor(
    geometry: PeriodicGeometry,
    private readonly machine: MachineSettings,
    private readonly row: () => number,
  ) {
    super(geometry);
    this.lookout = new Lookout(this, machine);
    this.truths = machine.truths.map(BigInt);
  }

  window(camera: Camera): CellWindow {
    const wider = Object.assign(camera.copy(), { scale: camera.scale / (1 + 2 * OVERSCAN) });
    const halvings = Math.ceil(Math.log2(SMALLEST_EDGE / camera.scale) / 2);
    return this.cover(wider.rect, 2 ** Math.max(0, halvings));
  }

  draw(frame: Frame, camera: Camera, { palette }: Look): void {
    const context = freshContext(this.canvas, camera);
    const nearness = Math.max(0, Math.min(1, Math.log(camera.scale / FAR) / Math.log(NEAR / FAR)));
    context.fillStyle = palette.get("dead");
    context.fillRect(0, 0, camera.width, camera.height);
    this.drawLanes(context, frame, camera, palette, nearness);
    this.drawTiles(context, frame, camera, palette.get("live"));
    this.drawGrid(context, camera, palette, nearness);
  }

  /** From afar each is a dot, as is each place in a shrunk frame where any lives. */
  private drawTiles(
    context: CanvasRenderingContext2D,
    { window, states }: Frame,
    camera: Camera,
    colour: string,
  ): void {
    if (!window) return;
    const { i, j, width, height, shrink } = window;
    context.globalAlpha = 1;
    if (shrink === 1 && camera.scale >= SMALLEST_SHAPED) {
      const outlines = liveTiles(window, states).map(([tile]) => this.outline(tile));
      fillEach(context, outlines, camera, () => colour);
      return;
    }
    const samples = { i: 0, j: 0, width: width / shrink, height: height / shrink, shrink };
    const centres = this.polygons.map(centreOf);
    const side = Math.max(1, 1.3 * shrink * camera.scale);
    context.fillStyle = colour;
    for (const [[column, row, slot]] of liveTiles(samples, states)) {
      const cell = this.toWorld(i + (column + 0.5) * shrink - 0.5, j + (row + 0.5) * shrink - 0.5);
      const [x, y] = camera.toScreen(moved(cell, centres[slot], 1));
      context.fillRect(x - side / 2, y - side / 2, side, side);
    }
  }

  /** On 3.6.3.6 the sides of the triangles join into straight lines, which are far fewer. */
  private drawGrid(
    context: CanvasRenderingContext2D,
    camera: Camera,
    palette: Palette,
    nearness: number,
  ): void {
    if (nearness < 0.6) return;
    const triangle = this.polygons.find(({ length }) => length === 3) ?? [];
    context.beginPath();
    triangle.forEach((corner, k) => {
      const along = moved(triangle[(k + 1) % 3], corner, -1);
      const across = moved([0, 0], moved(triangle[(k + 2) % 3], corner, -1), 2);
      const places = cornersOf(camera.rect).map((p) =>
        coordinates(moved(p, corner, -1), along, across),
      );
      const [lengths, lines] = [0, 1].map((axis) => places.map((place) => place[axis]));
      for (let line = Math.ceil(Math.min(...lines)); line <= Math.max(...lines); line++) {
        const start = moved(corner, across, line);
        context.moveTo(...camera.toScreen(moved(start, along, Math.min(...lengths))));
        context.lineTo(...camera.toScreen(moved(start, along, Math.max(...lengths))));
      }
    });
    context.globalAlpha = (nearness - 0.6) / 0.4;
    context.strokeStyle = palette.get("grid");
    context.lineWidth = Math.min(1, camera.scale / 16);
    context.stroke();
  }

  private drawLanes(
    context: CanvasRenderingContext2D,
    frame: Frame,
    camera: Camera,
    palette: Palette,
    nearness: number,
  ): void {
    const between = (far: number, near: number) => far + (near - far) * nearness;
    const width = Math.max(1.5, Math.min(2.6, 2 * camera.scale));
    const all = new Path2D();
    const inks = new Map<string, { lit: Path2D; ships: Path2D }>();
    const row = this.row();
    for (const lane of this.machine.lanes) {
      const add = (path: Path2D, from: number, to: number) => {
        path.moveTo(...camera.toScreen(along(lane, from)));
        path.lineTo(...camera.toScreen(along(lane, to)));
      };
      const { lit, ships } = this.lookout.traffic(frame, lane, reachOf(lane, this.truths, row));
      for (const { from, to, colour } of lane.wires) {
        const ink = inks.get(colour) ?? { lit: new Path2D(), ships: new Path2D() };
        inks.set(colour, ink);
        add(all, from, to);
        for (const [first, last] of lit) {
          if (first < to && last > from) add(ink.lit, Math.max(first, from), Math.min(last, to));
        }
        for (const at of ships) if (at >= from && at < to) add(ink.ships, at, at + 0.01);
      }
    }
    const stroke = (path: Path2D, colour: string, lineWidth: number, globalAlpha: number) => {
      Object.assign(context, { strokeStyle: palette.get(colour), lineWidth, globalAlpha });
      context.stroke(path);
    };
    context.lineCap = "butt";
    stroke(all, "grid", between(0.55 * width, LANE_WIDTH * camera.scale), 0.25 ** nearness);
    for (const [colour, { lit, ships }] of inks) {
      context.lineCap = "butt";
      stroke(lit, colour, 3.6 * width, GLOW * (1 - nearness));
      stroke(lit, colour, between(width, LANE_WIDTH * camera.scale), 0.85 * 0.26 ** nearness);
      context.lineCap = "round";
      // Beads that would run together only thicken the line.
      const bead = Math.min(2.6 * width, (this.machine.spacing * camera.scale) / 2.2);
      stroke(ships, colour, Math.max(bead, LANE_WIDTH * camera.scale), (1 - nearness) ** 2);
    }
  }
}

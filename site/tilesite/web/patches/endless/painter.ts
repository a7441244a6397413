/** Chooses the painter for an endless tiling, and gives it a Canvas 2D brush if it has no other. */

import { Camera } from "../../board/camera";
import { fillEach, freshContext, strokeAll } from "../../board/polygons";
import type { EndlessGeometry, Look, Painter, Point } from "../../board/types";
import { shapeColour } from "../layout";
import { CurvedLand } from "./curved";
import { type Brush, FlatLand, type Land, MARGIN } from "./land";
import { RECORD } from "./motions";

export function endlessPainter(
  geometry: EndlessGeometry,
  brushFor: (land: Land) => Brush = (land) => new CanvasBrush(land),
): Painter {
  return geometry.curved ? new CurvedLand(geometry, brushFor) : new FlatLand(geometry, brushFor);
}

/** Draws with Canvas 2D, as `tilelife.drawing.patches` draws the poster. */
class CanvasBrush implements Brush {
  readonly canvas = document.createElement("canvas");
  /** The dead tiles with their lines, and the camera, wider than the view, that they were drawn by. */
  private readonly backdrop = document.createElement("canvas");
  private wide = new Camera();
  private drawn: unknown[] = [];

  constructor(private readonly land: Land) {}

  /** A camera that follows a pattern slides the backdrop by whole pixels, until its margin is spent. */
  draw(camera: Camera, look: Look): void {
    const { land } = this;
    const { width, height, scale } = camera;
    const margin = land.geometry.curved ? 0 : Math.floor(Math.max(width, height) * MARGIN);
    const now = [width, height, scale, devicePixelRatio, look.palette, land.ground, `${land.view}`];
    const away = Math.max(Math.abs(camera.x - this.wide.x), Math.abs(camera.y - this.wide.y));
    if (away * scale > margin || now.some((each, k) => each !== this.drawn[k])) {
      const size = { width: width + 2 * margin, height: height + 2 * margin };
      this.wide = Object.assign(camera.copy(), size);
      this.drawGround(this.wide, look);
    }
    this.drawn = now;
    const { wide } = this;
    const corner = camera.toScreen(wide.toWorld([0, 0]));
    const [x, y] = corner.map((part) => Math.round(part * devicePixelRatio) / devicePixelRatio);
    const context = freshContext(this.canvas, camera);
    context.translate(x, y);
    context.drawImage(this.backdrop, 0, 0, wide.width, wide.height);
    this.paint(context, land.live, wide, look);
  }

  private drawGround(camera: Camera, look: Look): void {
    const { ground, geometry } = this.land;
    const context = freshContext(this.backdrop, camera);
    context.fillStyle = look.palette.get(geometry.curved ? "paper" : "dead");
    context.fillRect(0, 0, camera.width, camera.height);
    if (geometry.curved) {
      // Tiles too small to draw would be all outline.
      context.beginPath();
      context.arc(...camera.toScreen([0, 0]), camera.scale, 0, 2 * Math.PI);
      context.fillStyle = look.palette.get("grid");
      context.strokeStyle = look.palette.get("muted");
      context.lineWidth = 1;
      context.fill();
      context.stroke();
    }
    this.paint(context, ground, camera, look);
  }

  private paint(
    context: CanvasRenderingContext2D,
    records: Float64Array,
    camera: Camera,
    look: Look,
  ): void {
    const { land } = this;
    const { curved } = land.geometry;
    const growth = land.growth(camera.scale);
    const [left, bottom, right, top] = camera.rect;
    const reach = land.radius * growth;
    const polygons: Point[][] = [];
    const colours: string[] = [];
    for (let at = 0; at < records.length; at += RECORD) {
      const [x, y] = [records[at + 3], records[at + 4]];
      const isOut = x < left - reach || x > right + reach || y < bottom - reach || y > top + reach;
      const polygon = isOut && !curved ? [] : land.polygon(records, at, camera.scale);
      if (!polygon.length) continue;
      const grown = ([u, v]: Point): Point => [x + (u - x) * growth, y + (v - y) * growth];
      polygons.push(growth > 1 ? polygon.map(grown) : polygon);
      colours.push(shapeColour(land.geometry, land.valueAt(records, at), records[at], look));
    }
    fillEach(context, polygons, camera, (k) => colours[k]);
    if (!land.ground.length) return;
    context.lineJoin = "bevel";
    strokeAll(context, polygons, camera, look.palette.get("grid"), land.lineWidth(camera.scale));
  }
}

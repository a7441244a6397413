/** Draws a patch with Canvas 2D, as `tilelife.drawing.patches` draws its poster. */

import type { Camera } from "../board/camera";
import type { Palette } from "../board/palette";
import { fillEach, freshContext, strokeAll } from "../board/polygons";
import type { Frame, Look, Painter, PatchGeometry, Point, Pose } from "../board/types";
import { announcePose, Disc } from "./disc";
import { Layout, shapeColour } from "./layout";
import { packed, Raster } from "./raster";

/** With more corners than this in view, tiles are drawn as pixels and not as paths. */
const MOST_CORNERS = 30_000;
/** A moving camera stretches the last such picture: until it rests this long, or for this long. */
const REST_MS = 120;
const LONGEST_STRETCH_MS = 1000;

/** What stays the same from frame to frame, until the camera moves. */
interface View {
  key: string;
  camera: Camera;
  palette: Palette;
  tiles: number[];
  /** Of each of `tiles`; null when there are too many. */
  outlines: Point[][] | null;
  rim: Path2D;
  /** Set once the rim has been drawn. */
  rimColour?: string;
}

export function patchPainter(geometry: PatchGeometry): Painter {
  if (geometry.kind === "patch") return new PatchPainter(new Layout(geometry));
  const disc = new Disc(geometry);
  const painter = new PatchPainter(disc);
  return Object.assign(painter, {
    drag(from: Point, to: Point) {
      disc.drag(from, to);
      announcePose(painter);
    },
    pose: () => disc.pose,
    setPose(pose: Pose = [0, 0, 0]) {
      disc.pose = pose;
      announcePose(painter);
    },
  });
}

class PatchPainter implements Painter {
  readonly canvas = document.createElement("canvas");
  /** The dead tiles, and the lines that go over the live ones. */
  private readonly ground = document.createElement("canvas");
  private readonly grid = document.createElement("canvas");
  private readonly rim = document.createElement("canvas");
  private readonly raster = new Raster();
  private readonly openSides = new Map<number, number[]>();
  private view: View | null = null;
  /** Set while the picture is a stretched one. `key` is where the camera last moved to. */
  private moving: { since: number; key: string; at: number } | null = null;
  private resting = 0;

  constructor(private readonly layout: Layout) {
    for (const side of new Int32Array(layout.geometry.openSides.slice().buffer)) {
      const tile = Math.floor(side / layout.sides);
      this.openSides.set(tile, [...(this.openSides.get(tile) ?? []), side % layout.sides]);
    }
  }

  window(): null {
    return null;
  }

  tileAt(world: Point): number | null {
    return this.layout.tileAt(world);
  }

  outline(tile: number): Point[] {
    return this.layout.outline(tile, Infinity);
  }

  draw(frame: Frame, camera: Camera, look: Look): void {
    const { states, rim } = frame;
    const { palette } = look;
    const key = `${camera.key},${this.layout.moves}`;
    clearTimeout(this.resting);
    if (this.view?.palette === palette && this.view.key === key) this.moving = null;
    else if (this.view?.palette === palette && this.canStretch(this.view, camera)) {
      this.resting = window.setTimeout(() => this.draw(frame, camera, look), REST_MS);
    } else {
      this.moving = null;
      this.view = { key, camera: camera.copy(), palette, ...this.survey(camera, palette) };
    }
    const { tiles, outlines, camera: surveyed } = this.view;
    const context = freshContext(this.canvas, camera);
    if (this.moving) {
      const stretch = camera.scale / surveyed.scale;
      context.fillStyle = palette.get("paper");
      context.fillRect(0, 0, camera.width, camera.height);
      context.transform(stretch, 0, 0, stretch, ...camera.toScreen(surveyed.toWorld([0, 0])));
    }
    if (outlines) {
      context.drawImage(this.ground, 0, 0, camera.width, camera.height);
      const { geometry } = this.layout;
      const colourOf = (tile: number) =>
        states[tile] ? shapeColour(geometry, states[tile], geometry.shapes[tile], look) : null;
      fillEach(context, outlines, camera, (place) => colourOf(tiles[place]));
      context.drawImage(this.grid, 0, 0, camera.width, camera.height);
    } else {
      this.raster.draw(context, this.packedColours(tiles, states, look), surveyed);
    }
    this.drawRim(this.view, palette.get(rim ? "focus" : "muted"));
    context.drawImage(this.rim, 0, 0, surveyed.width, surveyed.height);
  }

  /** A large patch's rim has so many sides that it is stroked once for each view and colour. */
  private drawRim(view: View, colour: string): void {
    if (view.rimColour === colour) return;
    const context = freshContext(this.rim, view.camera);
    context.strokeStyle = view.rimColour = colour;
    context.lineWidth = 1.5;
    context.lineCap = "butt";
    context.stroke(view.rim);
  }

  dispose(): void {
    clearTimeout(this.resting);
  }

  /** Finding each pixel's tile takes longer than a frame, so it waits for a drag to end. */
  private canStretch({ tiles, outlines, camera: surveyed }: View, camera: Camera): boolean {
    const stretch = camera.scale / surveyed.scale;
    if (outlines || stretch > 4 || stretch < 1 / 4) return false;
    const now = performance.now();
    const { key } = camera;
    if (this.moving?.key !== key) this.moving = { since: this.moving?.since ?? now, key, at: now };
    const holdsAll = tiles.length === this.layout.geometry.count;
    const overdue = !holdsAll && now - this.moving.since > LONGEST_STRETCH_MS;
    return now - this.moving.at < REST_MS && !overdue;
  }

  private packedColours(tiles: number[], states: Uint8Array, look: Look): Uint32Array {
    const { shapes, outlines } = this.layout.geometry;
    const known = new Uint32Array(256 * outlines.length);
    const colours = new Uint32Array(tiles.length + 2);
    for (let place = 0; place < tiles.length; place++) {
      const tile = tiles[place];
      const entry = shapes[tile] * 256 + states[tile];
      known[entry] ||= packed(shapeColour(this.layout.geometry, states[tile], shapes[tile], look));
      colours[place] = known[entry];
    }
    colours[tiles.length] = packed(look.palette.get("paper"));
    colours[tiles.length + 1] = packed(look.palette.get("grid"));
    return colours;
  }

  private survey(camera: Camera, palette: Palette): Pick<View, "tiles" | "outlines" | "rim"> {
    const { layout } = this;
    const tiles = layout.near(camera.rect, camera.scale);
    const rim = new Path2D();
    for (const tile of tiles) {
      for (const corner of this.openSides.get(tile) ?? []) {
        const [start, ...rest] = layout.side(tile, corner, camera.scale);
        rim.moveTo(...camera.toScreen(start));
        for (const point of rest) rim.lineTo(...camera.toScreen(point));
      }
    }
    if (!(layout instanceof Disc) && tiles.length * layout.sides > MOST_CORNERS) {
      this.raster.map(layout, tiles, camera);
      return { tiles, outlines: null, rim };
    }
    const outlines = tiles.map((tile) => layout.outline(tile, camera.scale));
    this.drawGround(tiles, outlines, camera, palette);
    return { tiles, outlines, rim };
  }

  private drawGround(tiles: number[], outlines: Point[][], camera: Camera, palette: Palette): void {
    const { layout } = this;
    const ground = freshContext(this.ground, camera);
    const grid = freshContext(this.grid, camera);
    ground.fillStyle = palette.get("paper");
    ground.fillRect(0, 0, camera.width, camera.height);
    const { deadColours, shapes } = layout.geometry;
    fillEach(ground, outlines, camera, (k) => palette.get(deadColours[shapes[tiles[k]]]));

    const width = layout instanceof Disc ? 1 : Math.min(1, (layout.radius * camera.scale) / 14);
    grid.lineJoin = "bevel";
    strokeAll(grid, outlines, camera, palette.get("grid"), width);
    if (layout instanceof Disc) {
      grid.beginPath();
      grid.arc(...camera.toScreen([0, 0]), camera.scale, 0, 2 * Math.PI);
      grid.strokeStyle = palette.get("muted");
      grid.stroke();
    }
  }
}

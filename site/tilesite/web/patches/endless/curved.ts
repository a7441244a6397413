/**
 * The endless hyperbolic plane. Every tile has the same surroundings, so one list of tiles is drawn
 * about whichever is the anchor, and the view is never more than a tile or two from that.
 */

import type { Camera } from "../../board/camera";
import type { CellWindow, Frame, Look, Point, Pose, Rect, Tile } from "../../board/types";
import { announcePose, arcs, carry, grip, negated, SMALLEST } from "../disc";
import { Land } from "./land";
import {
  composed,
  type Motion,
  motionAt,
  moved,
  numbers,
  RECORD,
  STILL,
  sliding,
  undone,
} from "./motions";

const HOME = "h";
/** Answers may still come for this many earlier anchors. */
const ANCHORS_KEPT = 8;
const LAG_SECONDS = 0.35;
/** Distances from the middle of the disc: a chased pattern is kept within one, and rests at one. */
const LONGEST_LEASH = 0.45;
const ARRIVED = 0.002;
/** A tile whose radius is fewer pixels than this is not selected. */
const SMALLEST_SELECTED = 2;

export class CurvedLand extends Land {
  override ground = numbers(this.geometry.chunks[0]);
  private readonly places = new Map(this.geometry.names.map((name, k) => [name, k * RECORD]));
  private readonly views = new Map<string, Motion>();
  private anchor = HOME;
  /** An anchor that has been asked for and has not come. "" is wherever the pattern is. */
  private wanted: string | null = "";
  private chasing = false;
  private focus: Point | undefined;
  private glidedAt = 0;
  private marks: Float64Array[] = [];

  window(): CellWindow {
    const middle = this.chasing ? HOME : this.nameAt([0, 0]);
    const anchor = this.wanted ?? (middle === HOME ? this.anchor : `${this.anchor}/${middle}`);
    return { i: 0, j: 0, width: 0, height: 0, shrink: 1, anchor, chase: this.chasing };
  }

  override draw(frame: Frame, camera: Camera, look: Look): void {
    const anchor = this.pose()[3];
    this.show(frame);
    if (this.glide() || this.pose()[3] !== anchor) announcePose(this);
    this.brush.draw(camera, look);
  }

  tileAt(world: Point): string | null {
    return Math.hypot(...world) < 1 ? `${this.anchor}/${this.nameAt(world)}` : null;
  }

  /** The tiles whose centres show in a rectangle. */
  tilesIn([left, bottom, right, top]: Rect, scale: number): string[] {
    const inside = (_: string, k: number) => {
      const [x, y] = moved([0, 0], composed(this.view, motionAt(this.ground, k * RECORD)));
      const isSeen = (1 - x * x - y * y) * this.radius * scale >= SMALLEST_SELECTED;
      return isSeen && x >= left && x <= right && y >= bottom && y <= top;
    };
    return this.geometry.names.filter(inside).map((name) => `${this.anchor}/${name}`);
  }

  outline(tile: Tile): Point[] {
    const [name, anchor = HOME] = String(tile).split("/").reverse();
    const [view, at] = [this.views.get(anchor), this.places.get(name)];
    if (!view || at === undefined) return [[1, 0]];
    return this.laid(composed(view, motionAt(this.ground, at)), 1000);
  }

  polygon(records: Float64Array, at: number, scale: number): Point[] {
    const motion = composed(this.view, motionAt(records, at));
    const pixels = (this.radius * scale) / (motion[0] ** 2 + motion[1] ** 2);
    return pixels < SMALLEST ? [] : this.laid(motion, scale);
  }

  /** The outlines of the tiles that are selected, and of those that are held. */
  marked(scale: number): Point[][][] {
    return this.marks.map((records) =>
      Array.from({ length: records.length / RECORD }, (_, k) =>
        this.polygon(records, k * RECORD, scale),
      ).filter((polygon) => polygon.length),
    );
  }

  lineWidth(): number {
    return 1;
  }

  /** Slides the plane along the geodesic between two points. */
  drag(from: Point, to: Point): void {
    const held = grip(from);
    const shift = sliding(carry(grip(to), negated(held)));
    this.move(composed(sliding(held), composed(shift, sliding(negated(held)))));
    announcePose(this);
  }

  chase(chasing: boolean): void {
    this.chasing = chasing;
    if (!chasing) this.focus = undefined;
  }

  /** Moves a frame's worth towards a chased pattern, and says whether it moved. */
  private glide(): boolean {
    const now = performance.now();
    const eased = 1 - Math.exp(-Math.min(now - this.glidedAt, 150) / 1000 / LAG_SECONDS);
    this.glidedAt = now;
    if (!this.focus) return false;
    const [x, y] = moved(this.focus, this.view);
    const away = Math.hypot(x, y);
    if (away < ARRIVED) return false;
    const distance = Math.atanh(away);
    const step = Math.tanh(Math.max(distance * eased, distance - Math.atanh(LONGEST_LEASH)));
    this.move(sliding([(-x / away) * step, (-y / away) * step]));
    return true;
  }

  pose(): Pose {
    const view = this.wanted === null ? this.view : this.views.get(this.wanted);
    if (!view) return [0, 0, 0];
    const anchor = this.wanted ?? this.anchor;
    const pose: Pose = [...moved([0, 0], undone(view)), 2 * Math.atan2(view[1], view[0])];
    return anchor === HOME ? pose : [pose[0], pose[1], pose[2], anchor];
  }

  /** With no anchor and no move, the view goes to the pattern. */
  setPose([x, y, angle, anchor]: Pose = [0, 0, 0]): void {
    if (Math.hypot(x, y) < 1 - 1e-6 && Number.isFinite(angle)) {
      this.wanted = anchor ?? (x || y || angle ? HOME : "");
      this.views.clear();
      // The frame on show may already be of that anchor.
      this.frame = null;
      const spin: Motion = [Math.cos(angle / 2), Math.sin(angle / 2), 0, 0];
      if (this.wanted) this.views.set(this.wanted, composed(spin, sliding([-x, -y])));
    }
    announcePose(this);
  }

  protected adopt({ window, visible }: Frame): void {
    const asked = window?.anchor ?? "";
    const anchor = visible?.anchor ?? HOME;
    if (this.wanted === asked) this.wanted = null;
    const [from, shift] = [this.views.get(asked.split("/")[0]), numbers(visible?.shift)];
    this.marks = [numbers(visible?.selected), numbers(visible?.held)];
    this.focus = this.chasing && this.wanted === null ? visible?.focus : undefined;
    if (this.wanted !== null) return;
    // With no shift, the new anchor was out of sight, so nothing is lost by a jump.
    const kept = (asked && this.views.get(anchor)) || STILL;
    const [a, b, c, d] = from && shift.length ? composed(from, motionAt(shift, 0)) : kept;
    // Rounding errors would otherwise grow with every anchor, and never be shed.
    const size = Math.sqrt(a * a + b * b - c * c - d * d);
    this.view = size > 0.5 ? [a / size, b / size, c / size, d / size] : STILL;
    this.anchor = anchor;
    this.views.delete(anchor);
    this.views.set(anchor, this.view);
    for (const old of [...this.views.keys()].slice(0, -ANCHORS_KEPT)) this.views.delete(old);
  }

  private move(by: Motion): void {
    for (const [anchor, view] of this.views) this.views.set(anchor, composed(by, view));
    this.view = composed(by, this.view);
  }

  private laid(motion: Motion, scale: number): Point[] {
    const corners = this.geometry.outlines[0].map((corner) => moved(corner, motion));
    return arcs(corners, scale);
  }

  /** In a regular tiling a point belongs to the nearest centre. */
  private nameAt(world: Point): string {
    const [x, y] = moved(world, undone(this.view));
    const { ground } = this;
    let [least, nearest] = [Infinity, 0];
    for (let at = 0; at < ground.length; at += RECORD) {
      const [a, b, c, d] = [ground[at + 1], ground[at + 2], ground[at + 3], ground[at + 4]];
      const far = (a * x + b * y - c) ** 2 + (a * y - b * x - d) ** 2;
      // The allowance keeps a point on an edge from passing the anchor back and forth.
      if (far < least * 0.999) [least, nearest] = [far, at];
    }
    return this.geometry.names[nearest / RECORD];
  }
}

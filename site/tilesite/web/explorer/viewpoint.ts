/** Moves the camera: by hand, to fit the pattern, and to follow it. */

import type { LifeBoard } from "../board/life-board";
import type { Point, Rect } from "../board/types";
import type { ExplorerAnswer } from "../python/declarations";
import { badSetting } from "./address";
import type { Setting } from "./api";
import type { Messages } from "./messages";
import { statusOf, tileSizeOf } from "./status";
import { ViewOrigin } from "./view-origin";

/** Sizes of a tile, in pixels. */
const LARGEST_TILE = 400;
const SMALLEST_TILE = 2 ** -20;
/** A bounded board is never drawn smaller than this many pixels. */
const SMALLEST_BOARD = 120;
/** The tools float over this many pixels at the top, less the margin that a fit has anyway. */
const TOOLS_HEIGHT = 44;
const FURTHEST = 2 ** 260;
/** The view origin is kept within so many pixels, so that floats still place things to a fraction of one. */
const FURTHEST_PIXELS = 2 ** 49;
const LAG_SECONDS = 0.5;

/** Fires `moved`. */
export class Viewpoint extends EventTarget {
  following = false;
  /** The size of the last view that was fitted or linked to. */
  private widest = 0;
  /** Counts the views that links have given, so that a late fit does not undo one. */
  private views = 0;
  private holds = 0;
  /** Set from when Python cannot fill the view until it can. */
  private isLost = false;
  private gliding = 0;
  private glidedAt = 0;

  readonly viewOrigin: ViewOrigin;

  constructor(
    private readonly board: LifeBoard,
    private readonly messages: Messages,
  ) {
    super();
    this.viewOrigin = new ViewOrigin(board);
    board.addEventListener("geometry", () => this.comeNear());
    board.addEventListener("frame", () => this.keepUp());
    board.addEventListener("frame", () => messages.attempt(() => this.findBoard()));
    board.addEventListener("resize", () => this.moved());
  }

  /** The middle, and the length of the shorter side, so that any screen shows the same place. */
  readonly setting: Setting = {
    get: () => {
      const { x, y, scale } = this.board.camera;
      const places = Math.max(0, Math.ceil(Math.log10(scale)) + 3);
      const span = Number((this.shorterSide / scale).toPrecision(7));
      const middle = [x, y].map((it) => Number(it.toFixed(places)));
      return [...middle, span, ...this.viewOrigin.spelled].join();
    },
    set: async (text) => {
      const parts = (text ?? "").split(",");
      const [x, y, span] = parts.map(Number);
      const cell = parts.slice(3);
      const isCell = /^(-?\d{1,80},-?\d{1,80})?$/.test(cell.join());
      if (!(isCell && Math.hypot(x, y) < FURTHEST && span > 0 && span < FURTHEST)) {
        await this.fit(true);
        if (text) throw badSetting("view", text, "three numbers: x,y,span");
        return;
      }
      if (cell.length || this.viewOrigin.isAway) await this.viewOrigin.moveTo(cell);
      this.views++;
      this.widest = span;
      Object.assign(this.board.camera, { x, y });
      this.board.camera.scale = this.allowed(this.shorterSide / span);
      this.moved();
    },
  };

  get tilePixels(): number {
    return tileSizeOf(this.board) * this.board.camera.scale;
  }

  get middle(): Point {
    return [this.board.camera.width / 2, this.board.camera.height / 2];
  }

  /** With `whole`, a board's seams are in view however small its pattern is. */
  async fit(whole = false): Promise<void> {
    const { board } = this;
    const { camera } = board;
    const view = this.views;
    const [[left, bottom, right, top], isMoved] = await board.ask("fit", { whole });
    // The next frame says where the view origin has gone.
    if (isMoved) await board.update();
    if (view !== this.views) return;
    if (!whole) board.painter?.setPose?.();
    const covered = board.painter?.drag ? 0 : Math.min(TOOLS_HEIGHT, camera.height / 10);
    const headroom = ((top - bottom) * covered) / (camera.height - covered);
    camera.fit([left, bottom, right, top + headroom]);
    this.widest = Math.max(right - left, top - bottom);
    camera.scale = this.allowed(camera.scale);
    this.moved();
  }

  pan(from: Point, to: Point): void {
    const { camera, painter } = this.board;
    if (painter?.drag) painter.drag(camera.toWorld(from), camera.toWorld(to));
    else camera.pan(to[0] - from[0], to[1] - from[1]);
    if (this.following) this.follow(false);
    this.moved();
  }

  zoom(factor: number, about = this.middle): void {
    const { camera, painter } = this.board;
    // A disc stays in the middle, since dragging moves the tiles within it.
    const held = painter?.drag || this.following ? this.middle : about;
    camera.zoomTo(this.allowed(camera.scale * factor), held);
    this.moved();
  }

  async follow(following: boolean): Promise<void> {
    this.following = following;
    this.board.painter?.chase?.(following);
    this.moved();
    await this.board.act("follow", { following: this.isChasing });
  }

  /** Stops following until the result is called, so that tiles do not slide under a drag. */
  holdStill(): () => void {
    const tell = (change: number) => {
      this.holds += change;
      if (!this.following) return;
      this.board.painter?.chase?.(this.isChasing);
      this.messages.attempt(() => this.board.act("follow", { following: this.isChasing }));
    };
    tell(1);
    return () => tell(-1);
  }

  private get isChasing(): boolean {
    return this.following && !this.holds;
  }

  /** The camera may be too far off for a board that has taken another's place. */
  private async findBoard(): Promise<void> {
    const unseen = () => (this.board.answer as ExplorerAnswer).unseen;
    const wasLost = this.isLost;
    this.isLost = unseen() !== null;
    if (!this.isLost || wasLost) return;
    await this.fit(true);
    await this.board.update();
    const cause = unseen();
    if (cause) this.messages.complain(cause);
  }

  private get shorterSide(): number {
    return Math.min(this.board.camera.width, this.board.camera.height);
  }

  /** From a vast pattern's distance, a bounded board would be far smaller than a pixel. */
  private comeNear(): void {
    const { camera } = this.board;
    const scale = this.leastScale;
    if (camera.scale < scale / 2) Object.assign(camera, { x: 0, y: 0, scale });
  }

  private get leastScale(): number {
    const { geometry, frame } = this.board;
    const tile = tileSizeOf(this.board);
    let least = SMALLEST_TILE / tile;
    if (geometry?.kind === "endless") least = geometry.curved ? SMALLEST_BOARD / 2 : least * 2 ** 6;
    else if (geometry?.kind !== "periodic")
      least = SMALLEST_BOARD / spanOf(geometry?.bounds as Rect);
    else if (geometry.surface.size) {
      const { along, across, open } = geometry.surface.domain;
      least = SMALLEST_BOARD / Math.max(Math.hypot(...along), Math.hypot(...across));
      if (open[1]) least /= 64;
    } else {
      // No pattern outruns light, which crosses a few tiles in a generation.
      const spread = this.widest + 8 * tile * (frame?.generation ?? 0);
      least = Math.min(least, this.shorterSide / spread / 4);
    }
    return least;
  }

  private allowed(scale: number): number {
    const { camera } = this.board;
    const least = this.leastScale;
    const most = Math.max(LARGEST_TILE / tileSizeOf(this.board), 40 * least);
    const sharp = FURTHEST_PIXELS / Math.hypot(camera.x, camera.y);
    return Math.min(most, sharp, Math.max(least, scale));
  }

  private moved(): void {
    this.board.redraw();
    if (!this.following) this.viewOrigin.stayNear().catch(() => {});
    this.dispatchEvent(new Event("moved"));
  }

  /** Glides after a slow pattern, jumps after a fast one, and backs away from one that grows. */
  private keepUp(): void {
    const { focus } = statusOf(this.board);
    this.board.painter?.chase?.(this.isChasing);
    if (!this.isChasing || !focus) return;
    const { camera } = this.board;
    const [x, y] = [(focus[0] + focus[2]) / 2, (focus[1] + focus[3]) / 2];
    const fits = Math.min(
      camera.width / (focus[2] - focus[0]),
      camera.height / (focus[3] - focus[1]),
    );
    if (fits < camera.scale) camera.scale = this.allowed(fits / 1.3);
    const pixels = Math.hypot(x - camera.x, y - camera.y) * camera.scale;
    const now = performance.now();
    const eased = 1 - Math.exp(-Math.min(now - this.glidedAt, 50) / 1000 / LAG_SECONDS);
    const share = pixels > this.shorterSide / 5 ? 1 : eased;
    camera.x += (x - camera.x) * share;
    camera.y += (y - camera.y) * share;
    camera.scale = this.allowed(camera.scale);
    this.glidedAt = now;
    this.moved();
    cancelAnimationFrame(this.gliding);
    if (pixels > 1) this.gliding = requestAnimationFrame(() => this.keepUp());
  }
}

function spanOf([left, bottom, right, top]: Rect): number {
  return Math.max(right - left, top - bottom);
}

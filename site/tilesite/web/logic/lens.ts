/** Carries the view between the whole machine and its single ships. */

import type { FigureBoard } from "../article/figure-board";
import type { Camera } from "../board/camera";
import { ARROWS } from "../board/cursor";
import type { Point } from "../board/types";
import { find } from "../ui/elements";
import { watchGestures } from "../ui/gestures";
import { reducedMotion } from "../ui/stillness";
import { phrase } from "../ui/words";
import { along, CLOSE, type MachineSettings } from "./machine";

const CLOSEST = 3 * CLOSE;
const PRESS = 2;
const ARROW_PIXELS = 90;
/** The view covers about two thirds of its way in this time. */
const LAG_SECONDS = 0.14;

/** Where a view of this length lies between two sides, or evenly over them if it is too long. */
function within(middle: number, length: number, low: number, high: number): number {
  const half = Math.min(length, high - low) / 2;
  return Math.max(low + half, Math.min(high - half, middle));
}

export class Lens {
  /** Where the camera is gliding to, if it is. */
  private goal: Camera | null = null;
  private glidedAt = 0;
  private animation = 0;

  constructor(
    private readonly figure: FigureBoard,
    private readonly machine: MachineSettings,
  ) {
    const { board } = figure;
    const { stage } = board;
    stage.tabIndex = 0;
    stage.role = "group";
    stage.ariaLabel = phrase("The machine. Plus and minus zoom, and the arrow keys move the view.");
    watchGestures(stage, {
      press: () => undefined,
      hover() {},
      pan: (from, to) => this.move((it) => it.pan(to[0] - from[0], to[1] - from[1]), false),
      zoom: (factor, about) => this.move((it) => this.zoom(it, factor, about), false),
      leavesWheel: true,
    });
    // One finger may scroll the page, but two are the machine's.
    stage.addEventListener("touchmove", (it) => it.touches.length > 1 && it.preventDefault(), {
      passive: false,
    });
    stage.addEventListener("dblclick", (event) => {
      this.move((it) => this.zoom(it, PRESS, board.pointOf(event)));
    });

    const moves: Record<string, (camera: Camera) => void> = {
      "+": (it) => this.approach(it),
      "-": (it) => this.zoom(it, 1 / PRESS, [it.width / 2, it.height / 2]),
      "0": (it) => it.fit(machine.whole),
    };
    for (const [key, move] of Object.entries(moves)) {
      find(`[data-key="${key}"]`, board).addEventListener("click", () => this.move(move));
    }
    moves["="] = moves["+"];
    for (const [key, [x, y]] of Object.entries(ARROWS)) {
      moves[key] = (it) => it.pan(-x * ARROW_PIXELS, y * ARROW_PIXELS);
    }
    board.addEventListener("keydown", (event) => {
      if (!moves[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.move(moves[event.key]);
    });
    board.addEventListener("resize", () => {
      this.goal = null;
    });
    board.addEventListener("framed", () => this.show());
  }

  /** From 0 for the whole machine, to 1 where ships are easily followed. */
  get closeness(): number {
    const { scale } = this.figure.board.camera;
    const furthest = Math.min(this.furthest, CLOSE / 2);
    return Math.max(0, Math.min(1, Math.log(scale / furthest) / Math.log(CLOSE / furthest)));
  }

  private get furthest(): number {
    const camera = this.figure.board.camera.copy();
    camera.fit(this.machine.whole);
    return camera.scale;
  }

  private zoom(camera: Camera, factor: number, about: Point): void {
    camera.zoomTo(Math.max(this.furthest, Math.min(CLOSEST, camera.scale * factor)), about);
  }

  /** Most of a machine is bare ground, so a press heads for the nearest place where ships meet. */
  private approach(camera: Camera): void {
    const away = ([x, y]: Point) => Math.hypot(x - camera.x, y - camera.y);
    const sights = this.machine.lanes.flatMap((lane) => {
      const meetings = lane.wires.slice(1).map(({ from }) => along(lane, from));
      return meetings.length ? meetings : [lane.start];
    });
    const nearest = sights.reduce((best, it) => (away(it) < away(best) ? it : best));
    if (away(nearest) * camera.scale < camera.height / 2) [camera.x, camera.y] = nearest;
    this.zoom(camera, PRESS, [camera.width / 2, camera.height / 2]);
  }

  private move(change: (camera: Camera) => void, glides = true): void {
    const { board, driver } = this.figure;
    driver.whenShown(() => {
      const goal = ((glides && this.goal) || board.camera).copy();
      change(goal);
      const [left, bottom, right, top] = this.machine.whole;
      goal.x = within(goal.x, goal.width / goal.scale, left, right);
      goal.y = within(goal.y, goal.height / goal.scale, bottom, top);
      [this.goal, this.glidedAt] = [goal, performance.now()];
      this.glide(glides && !reducedMotion.matches);
    });
  }

  /** The scale changes by equal factors, and whatever both views share stays still. */
  private glide(isGradual: boolean): void {
    cancelAnimationFrame(this.animation);
    const { goal, figure } = this;
    if (!goal) return;
    const now = performance.now();
    const kept = isGradual ? Math.exp(-(now - this.glidedAt) / 1000 / LAG_SECONDS) : 0;
    const camera = figure.board.camera.copy();
    const ratio = goal.scale / camera.scale;
    const behind = Math.abs(ratio - 1) < 1e-6 ? kept : (ratio ** kept - 1) / (ratio - 1);
    camera.scale = goal.scale / ratio ** kept;
    camera.x = goal.x + (camera.x - goal.x) * behind;
    camera.y = goal.y + (camera.y - goal.y) * behind;
    const pixels = Math.hypot(camera.x - goal.x, camera.y - goal.y) * goal.scale;
    const isThere = pixels < 0.5 && Math.abs(Math.log(camera.scale / goal.scale)) < 0.002;
    [this.goal, this.glidedAt] = [isThere ? null : goal, now];
    if (!isThere) this.animation = requestAnimationFrame(() => this.glide(true));
    this.machine.view = (isThere ? goal : camera).rect;
    figure.frameView();
  }

  /** The small map's frame, and which buttons have anywhere to go. */
  private show(): void {
    const { board } = this.figure;
    const { camera } = board;
    if (camera.width === 1) return;
    const isWhole = camera.scale < 1.01 * this.furthest;
    board.toggleAttribute("data-zoomed", !isWhole);
    for (const key of "-0") find(`[data-key="${key}"]`, board).ariaDisabled = String(isWhole);
    find('[data-key="+"]', board).ariaDisabled = String(camera.scale > 0.99 * CLOSEST);
    const [left, bottom, right, top] = this.machine.whole;
    Object.assign(find(".map span", board).style, {
      left: `${(100 * (camera.x - left)) / (right - left)}%`,
      top: `${(100 * (top - camera.y)) / (top - bottom)}%`,
      width: `${(100 * camera.width) / camera.scale / (right - left)}%`,
      height: `${(100 * camera.height) / camera.scale / (top - bottom)}%`,
    });
  }
}

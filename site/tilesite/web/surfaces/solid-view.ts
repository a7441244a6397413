/** A live board, rolled up into its surface. */

import { Group, Mesh, Raycaster, Vector2, Vector3 } from "three";
import { sameTile } from "../board/cursor";
import { FlashGuard } from "../board/flashes";
import { darkScheme } from "../board/palette";
import type { CellWindow, Frame, LatticeTile, Point } from "../board/types";
import { messageOf, WorkerLost } from "../python/client";
import type { Solid } from "../python/declarations";
import { oneAtATime } from "../ui/one-at-a-time";
import { phrase } from "../ui/words";
import { Orbit } from "./orbit";
import { contextWatch, paint } from "./renderer";
import { Rolling } from "./rolling";
import { Skin } from "./skin";
import type { SolidHost } from "./solid";

const NO_WEBGL = phrase(
  "This browser has no WebGL to draw in 3D with, so the board is shown flat.",
);

interface Shown {
  solid: Solid;
  skin: Skin;
  rolling: Rolling;
  surface: Mesh;
  panes: Mesh;
  /** The board's frame that the skin has caught up with. */
  frame?: Frame | null;
  /** The skin's own cells, as they were then. */
  cells?: Frame;
}

/** The canvas keeps `data-roll` and `data-generation` in step with what it shows. */
export class SolidView {
  readonly canvas = document.createElement("canvas");
  readonly orbit: Orbit;
  /** Call `update` after changing either. */
  roll = 1;
  glass = false;
  private readonly scene = new Group();
  private shown: Shown | null = null;
  private pointed: LatticeTile | null = null;
  private drawing = 0;
  private readonly flashes = new FlashGuard(() => this.update());

  constructor(private readonly host: SolidHost) {
    const { canvas } = this;
    Object.assign(canvas, { className: "solid-view", tabIndex: 0, role: "application" });
    canvas.ariaLabel = host.flip
      ? phrase(
          "The board in 3D. The arrow keys turn it, plus and minus zoom, and Enter flips the marked tile.",
        )
      : phrase("The board in 3D. The arrow keys turn it, plus and minus zoom.");
    const handlers = {
      moved: () => {
        this.pointed = null;
        this.redraw();
        host.moved?.();
        this.speak();
      },
      hover: (point?: Point) => this.point(point && host.flip ? this.tileUnder(point) : null),
      choose: (point?: Point) => {
        const tile = point ? this.tileUnder(point) : this.tileAhead();
        if (tile) host.flip?.(tile);
      },
    };
    this.orbit = new Orbit(canvas, handlers, host.ownsWheel);

    const redraw = () => this.redraw();
    new ResizeObserver(redraw).observe(canvas);
    for (const type of ["focus", "blur"]) canvas.addEventListener(type, redraw);
    canvas.addEventListener("focus", () => this.speak());
    host.board.onAct(({ name }) => name !== "advance" && this.speak());
    contextWatch.addEventListener("lost", redraw);
    darkScheme.addEventListener("change", redraw);
    host.board.addEventListener("frame", () => this.update());
  }

  /** Shows this piece of the board as it now is; with null, stops following the board. */
  show(solid: Solid | null): void {
    const { geometry } = this.host.board;
    this.shown?.skin.dispose();
    this.shown?.rolling.geometry.dispose();
    this.scene.clear();
    this.shown = this.pointed = null;
    this.flashes.forget();
    if (!solid || geometry?.kind !== "periodic") return;
    const [skin, rolling] = [
      new Skin(geometry, solid),
      new Rolling(solid.sheet, this.host.opening),
    ];
    const [surface, panes] = [skin.solid, skin.panes].map(
      (each) => new Mesh(rolling.geometry, each),
    );
    this.scene.add(surface, panes);
    this.shown = { solid, skin, rolling, surface, panes };
    this.update();
  }

  /** The cells that a frame for `picture` must hold. */
  get window(): CellWindow | null {
    return this.shown?.skin.window ?? null;
  }

  /** Draws a frame, or else the board, at once. The board is back before the page is next drawn. */
  picture(frame?: Frame): HTMLCanvasElement {
    const { shown } = this;
    if (frame) shown?.skin.showFrame(frame);
    this.draw();
    if (frame && shown?.cells) shown.skin.showFrame(shown.cells);
    this.redraw();
    return this.canvas;
  }

  /** Catches up with the board and the slider, with one request in flight however fast they go. */
  readonly update = oneAtATime(async () => {
    try {
      await this.fetch();
      this.redraw();
    } catch (error) {
      // The board reports a lost worker itself, and its next frame brings us back here.
      if (!(error instanceof WorkerLost)) this.host.report(messageOf(error));
    }
  });

  private async fetch(): Promise<void> {
    const { shown } = this;
    const { board, opening } = this.host;
    const roll = board.recording && opening ? opening.roll : this.roll;
    if (!shown) return;
    if (shown.rolling.roll !== roll) await shown.rolling.rollTo(roll);
    const latest = board.frame;
    if (shown !== this.shown || shown.frame === latest) return;
    const order = { window: shown.skin.window, colour: board.look.colour };
    const frame = await board.ask("frame", order);
    if (shown !== this.shown || this.flashes.steadied(frame, order.colour) !== frame) return;
    if (!shown.skin.showFrame(frame)) return;
    [shown.frame, shown.cells] = [latest, frame];
  }

  private redraw(): void {
    this.drawing ||= requestAnimationFrame(() => {
      this.drawing = 0;
      this.draw();
    });
  }

  private draw(): void {
    const { canvas, shown, orbit, host } = this;
    if (!shown?.frame || !canvas.clientWidth || !canvas.clientHeight) return;
    orbit.frame(shown.rolling.reach, shown.solid.eye);
    this.scene.quaternion.copy(orbit.turn);
    this.scene.updateMatrixWorld();
    shown.panes.visible = this.glass;
    const byKeys = host.flip && canvas.matches(":focus-visible");
    const pointed = this.pointed ?? (byKeys ? this.tileAhead() : null);
    const painted = paint(canvas, this.scene, orbit.camera, (pixelRatio) =>
      shown.skin.prepare(host.board.look, pointed, this.glass, pixelRatio),
    );
    host.report(painted ? null : NO_WEBGL);
    const generation = shown.cells?.generation;
    if (painted) Object.assign(canvas.dataset, { roll: shown.rolling.roll, generation });
  }

  /** Describes the tile that a key would flip, once it has been drawn there. */
  private speak(): void {
    if (!this.host.flip || !this.canvas.matches(":focus-visible")) return;
    requestAnimationFrame(() => {
      const tile = this.tileAhead();
      if (tile) this.host.board.voice.describe(tile);
    });
  }

  private point(tile: LatticeTile | null): void {
    if (sameTile(tile, this.pointed)) return;
    this.pointed = tile;
    this.redraw();
  }

  private tileUnder([x, y]: Point): LatticeTile | null {
    const { canvas, shown } = this;
    if (!shown?.frame) return null;
    const ray = new Raycaster();
    const at = new Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight);
    ray.setFromCamera(at, this.orbit.camera);
    const place = ray.intersectObject(shown.surface)[0]?.uv;
    return place ? shown.skin.tileAt([place.x, place.y]) : null;
  }

  /** The tile in the middle of the view or, where that is a hole, the one nearest the eye. */
  private tileAhead(): LatticeTile | null {
    const { canvas, shown } = this;
    const middle = this.tileUnder([canvas.clientWidth / 2, canvas.clientHeight / 2]);
    if (middle || !shown?.frame) return middle;
    const { position, uv } = shown.rolling.geometry.attributes;
    const eye = this.scene.worldToLocal(this.orbit.camera.position.clone());
    const vertex = new Vector3();
    const away = (n: number) => vertex.fromBufferAttribute(position, n).distanceToSquared(eye);
    let nearest = 0;
    for (let n = 1; n < position.count; n++) if (away(n) < away(nearest)) nearest = n;
    return shown.skin.tileAt([uv.getX(nearest), uv.getY(nearest)]);
  }
}

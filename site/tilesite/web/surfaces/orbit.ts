/** How the reader holds the shape: turned, moved and zoomed, by mouse, fingers or keys. */

import { Euler, MathUtils, PerspectiveCamera, Quaternion } from "three";
import { ARROWS } from "../board/cursor";
import type { Point } from "../board/types";
import { watchGestures } from "../ui/gestures";
import { FIRST_HOLD, type Hold } from "./solid";

/** The share of the stage that the shape may fill. */
const FILL = 0.92;
const ZOOMS: Point = [0.5, 200];
const ZOOM_KEYS: Record<string, number> = { "+": 1.25, "=": 1.25, "-": 0.8 };
const KEY_PIXELS = 24;
const CLICK_SLOP = 4;

interface Handlers {
  moved(): void;
  hover(point: Point | undefined): void;
  /** With no point, the choice was made by keyboard. */
  choose(point?: Point): void;
}

export class Orbit {
  readonly turn = new Quaternion();
  readonly camera = new PerspectiveCamera();
  private zoom = 1;
  /** At the depth of the shape's middle. */
  private unitsPerPixel = 0;
  /** From a press until the pointer leaves. */
  private held = false;

  constructor(
    private readonly element: HTMLElement,
    private readonly handlers: Handlers,
    private readonly ownsWheel: boolean,
  ) {
    element.addEventListener("keydown", (event) => this.press(event));
    element.addEventListener("wheel", (event) => {
      if (!ownsWheel && !event.ctrlKey && !this.held) event.stopImmediatePropagation();
    });
    element.addEventListener("pointerleave", () => {
      this.held = false;
    });
    watchGestures(element, {
      press: (start, event) => (event.shiftKey ? undefined : this.drag(start)),
      pan: (from, to) => this.shift(to[0] - from[0], to[1] - from[1]),
      zoom: (factor, about) => this.zoomBy(factor, about),
      hover: handlers.hover,
    });
  }

  get hold(): Hold {
    const { x, y } = this.camera.position;
    return [...this.turn.toArray(), x, y, this.zoom];
  }

  set hold(hold: Hold) {
    const [x, y, zoom] = hold.slice(4);
    this.turn.fromArray(hold).normalize();
    this.camera.position.set(x, y, this.camera.position.z);
    this.zoom = MathUtils.clamp(zoom, ...ZOOMS);
    this.shift(0, 0);
  }

  reset(): void {
    this.hold = FIRST_HOLD;
  }

  /** Fits the shape as it was posed, giving way to the whole unit ball as it is turned. */
  frame(reach: Point, eye: number): void {
    const { camera, element } = this;
    const turned = MathUtils.smoothstep(this.turn.angleTo(new Quaternion()), 0, 1.2);
    const [x, y] = reach.map((posed) => MathUtils.lerp(posed, 1, turned));
    camera.aspect = element.clientWidth / element.clientHeight;
    const halfHeight = Math.max(y, x / camera.aspect) / FILL / this.zoom;
    this.unitsPerPixel = (2 * halfHeight) / element.clientHeight;
    camera.fov = MathUtils.radToDeg(2 * Math.atan(halfHeight / eye));
    Object.assign(camera, { near: eye - 1.5, far: eye + 1.5 });
    camera.position.z = eye;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  private drag(start: Point) {
    let last: Point | null = null;
    this.held = true;
    return {
      move: (point: Point) => {
        if (!last && Math.hypot(point[0] - start[0], point[1] - start[1]) < CLICK_SLOP) return;
        last ??= start;
        this.rotate(point[0] - last[0], point[1] - last[1]);
        last = point;
      },
      end: () => last || this.handlers.choose(start),
    };
  }

  private rotate(dx: number, dy: number): void {
    const radians = 1.6 * this.unitsPerPixel;
    this.turn.premultiply(new Quaternion().setFromEuler(new Euler(dy * radians, dx * radians)));
    this.handlers.moved();
  }

  private shift(dx: number, dy: number): void {
    const { position } = this.camera;
    position.x = MathUtils.clamp(position.x - dx * this.unitsPerPixel, -1, 1);
    position.y = MathUtils.clamp(position.y + dy * this.unitsPerPixel, -1, 1);
    this.handlers.moved();
  }

  private zoomBy(factor: number, about?: Point): void {
    const { clientWidth, clientHeight } = this.element;
    const [x, y] = about ? [about[0] - clientWidth / 2, about[1] - clientHeight / 2] : [0, 0];
    const growth = MathUtils.clamp(this.zoom * factor, ...ZOOMS) / this.zoom;
    this.zoom *= growth;
    this.unitsPerPixel /= growth;
    this.shift(x * (1 - growth), y * (1 - growth));
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const [dx, dy] = arrow ? [arrow[0] * KEY_PIXELS, -arrow[1] * KEY_PIXELS] : [0, 0];
    if (arrow && event.shiftKey) this.shift(-dx, -dy);
    else if (arrow) this.rotate(dx, dy);
    else if (event.key in ZOOM_KEYS) this.zoomBy(ZOOM_KEYS[event.key]);
    else if (event.key === "Home") this.reset();
    // In the explorer Space plays. In an article it would scroll the shape away.
    else if (event.key === "Enter" || (event.key === " " && !this.ownsWheel))
      this.handlers.choose();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

/** Turns mouse, pen and finger events into drags, pans and zooms, in the element's own pixels. */

import type { Point } from "../board/types";

/** What one pointer does from when it goes down. */
export interface Drag {
  move(point: Point): void;
  end(): void;
}

export interface GestureHandlers {
  /** Starts the current tool's drag, or gives nothing where the pointer should pan. */
  press(point: Point, event: PointerEvent): Drag | undefined;
  pan(from: Point, to: Point): void;
  zoom(factor: number, about: Point): void;
  hover(point: Point | undefined): void;
  /** The wheel scrolls the page, and zooms only with Ctrl or Command held. */
  leavesWheel?: boolean;
}

/** A finger must move this far before it draws, since a second one may be about to land. */
const FINGER_SLOP = 8;
const PIXELS_PER_WHEEL_UNIT = [1, 32, 400];

export function watchGestures(element: HTMLElement, handlers: GestureHandlers): void {
  const pointers = new Map<number, Point>();
  let drag: Drag | undefined;
  let undecided: PointerEvent | undefined;

  function locate(event: MouseEvent): Point {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  function decide(): void {
    if (undecided) drag = handlers.press(locate(undecided), undecided);
    undecided = undefined;
  }

  function release(event: PointerEvent): void {
    if (!pointers.delete(event.pointerId)) return;
    if (event.type === "pointerup") decide();
    drag?.end();
    drag = undecided = undefined;
  }

  function pinch(from: Point, to: Point, other: Point): void {
    const middle = (point: Point): Point => [(point[0] + other[0]) / 2, (point[1] + other[1]) / 2];
    handlers.pan(middle(from), middle(to));
    const [before, after] = [distance(from, other), distance(to, other)];
    if (before > 0 && after > 0) handlers.zoom(after / before, middle(to));
  }

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, locate(event));
    drag?.end();
    drag = undefined;
    undecided = pointers.size === 1 && event.button !== 1 && event.button !== 2 ? event : undefined;
    if (event.pointerType !== "touch") decide();
  });

  element.addEventListener("pointermove", (event) => {
    const point = locate(event);
    const last = pointers.get(event.pointerId);
    if (!last) return handlers.hover(point);
    if (undecided && distance(last, point) < FINGER_SLOP) return;
    decide();
    pointers.set(event.pointerId, point);
    const other = [...pointers].find(([id]) => id !== event.pointerId);
    if (other) pinch(last, point, other[1]);
    else if (drag) drag.move(point);
    else handlers.pan(last, point);
  });

  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  element.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") handlers.hover(undefined);
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      if (handlers.leavesWheel && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      // A pinch on a trackpad arrives as small wheel steps with Ctrl held.
      const pixels =
        event.deltaY * PIXELS_PER_WHEEL_UNIT[event.deltaMode] * (event.ctrlKey ? 5 : 1);
      handlers.zoom(2 ** (-Math.max(-200, Math.min(200, pixels)) / 300), locate(event));
    },
    { passive: false },
  );
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

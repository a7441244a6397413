/** Choosing and flipping a figure's tiles, by mouse, finger or keyboard. */

import { ARROWS, sameTile, tileBeside } from "../board/cursor";
import type { LifeBoard } from "../board/life-board";
import { centreOf, contains, cornersOf, strokeAll } from "../board/polygons";
import type { Point, Tile } from "../board/types";
import type { FigureBoard } from "./figure-board";
import { magnifier } from "./magnifier";

/** In pixels: how far a pointer goes before it is drawing and not tapping. */
const SLOP = { touch: 8, other: 3 };

interface Stroke {
  last: Point;
  finger: boolean;
  dragged: boolean;
  /** Kept apart from `dragged`, since a slip within one tile is still a tap. */
  done: boolean;
}

/** The board fires `point`, with the tile as its detail, when the reader points at another. */
export function touchTiles(figure: FigureBoard): void {
  const { board, settings, driver } = figure;
  const { stage, camera } = board;
  let cursor: Tile | null = settings.focus;
  let stroke: Stroke | null = null;
  // Elsewhere a finger that sets out up or down is scrolling the page.
  const forDrawing = settings.tap && Boolean(board.querySelector("[data-action=clear]"));
  if (settings.tap) stage.style.touchAction = forDrawing ? "pinch-zoom" : "pan-y pinch-zoom";
  const enlarge = magnifier(figure, forDrawing);

  const pointAt = (tile: Tile | null) => {
    if (tile === null || sameTile(tile, cursor)) return false;
    cursor = tile;
    board.dispatchEvent(new CustomEvent("point", { detail: tile }));
    board.redraw();
    return true;
  };
  const flip = () => settings.tap && cursor !== null && figure.edit("toggle", { tile: cursor });
  const isInView = (tile: Tile) =>
    contains(cornersOf(camera.rect), centreOf(board.painter?.outline(tile) ?? []));
  const byKeys = () => stage.matches(":focus-visible");
  const speak = () => {
    if (cursor === null || !byKeys()) return;
    driver.want();
    board.voice.describe(cursor);
  };
  const showCursor = () => {
    if (cursor !== null && isInView(cursor)) return;
    pointAt(board.painter?.tileAt([camera.x, camera.y]) ?? null);
  };

  board.addEventListener("geometry", () => {
    cursor = null;
    if (byKeys()) queueMicrotask(showCursor);
  });
  board.onAct(({ name }) => name === "toggle" && speak());
  const drag = (drawing: Stroke, from: Point, to: Point) => {
    const { painter } = board;
    if (painter?.drag) {
      drawing.done = true;
      painter.drag(camera.toWorld(from), camera.toWorld(to));
      return board.redraw();
    }
    const tiles = tilesAlong(board, from, to);
    for (const tile of tiles.slice(-1)) pointAt(tile);
    if (!settings.tap || tiles.length < 2) return;
    drawing.done = true;
    figure.edit("paint", { tiles, state: 1 });
  };

  stage.addEventListener("pointerdown", (event) => {
    stroke = null;
    if (event.button || !event.isPrimary || event.target instanceof HTMLButtonElement) return;
    const last = board.pointOf(event);
    stroke = { last, finger: event.pointerType === "touch", dragged: false, done: false };
    pointAt(board.tileAt(last));
  });
  stage.addEventListener("pointermove", (event) => {
    const [drawing, to] = [stroke, board.pointOf(event)];
    if (!event.buttons) stroke = null;
    if (!drawing || !event.buttons || !event.isPrimary) {
      if (event.pointerType !== "touch") pointAt(board.tileAt(to));
      return;
    }
    const from = drawing.last;
    const [across, down] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
    if (!drawing.dragged) {
      if (Math.hypot(across, down) < SLOP[drawing.finger ? "touch" : "other"]) return;
      if (drawing.finger && !forDrawing && down > across) return;
      stage.setPointerCapture(event.pointerId);
    }
    Object.assign(drawing, { last: to, dragged: true });
    driver.whenShown(() => drag(drawing, from, to));
  });
  stage.addEventListener("click", (event) => {
    if (event.target instanceof HTMLButtonElement) return;
    const [place, tap] = [board.pointOf(event), stroke];
    driver.whenShown(() => {
      const tile = board.tileAt(place);
      if (tile === null || tap?.done || (tap?.finger && enlarge(tile, place))) return;
      pointAt(tile);
      flip();
    });
  });

  stage.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.target !== stage || (!arrow && event.key !== " " && event.key !== "Enter")) return;
    event.preventDefault();
    driver.whenShown(() => {
      showCursor();
      if (cursor === null) return;
      if (!arrow) return flip();
      const next = tileBeside(board, cursor, arrow);
      if (isInView(next)) pointAt(next);
      speak();
    });
  });
  stage.addEventListener("focus", () => {
    if (!byKeys()) return;
    driver.whenShown(() => {
      showCursor();
      speak();
    });
  });
  stage.addEventListener("blur", () => board.redraw());

  // Until Python can flip them, the tiles that the reader has touched are marked.
  board.overlays.add((context, _, { palette }) => {
    const marked = new Map<string, Tile>();
    for (const { name, args } of driver.waiting) {
      if (name === "clear" || name === "new_soup") marked.clear();
      if (name === "paint") for (const tile of args.tiles) marked.set(String(tile), tile);
      if (name === "toggle" && !marked.delete(String(args.tile))) {
        marked.set(String(args.tile), args.tile);
      }
    }
    const outlines = [...marked.values()].map((tile) => board.painter?.outline(tile) ?? []);
    strokeAll(context, outlines, camera, palette.get("focus"), 1, 0.45);
    if (cursor === null || !board.painter || !byKeys()) return;
    strokeAll(context, [board.painter.outline(cursor)], camera, palette.get("focus"), 3);
  });
}

/** The tiles under a straight line on the stage. A quick pointer is reported only now and then. */
function tilesAlong(board: LifeBoard, [x, y]: Point, to: Point): Tile[] {
  const { width, height } = board.camera;
  const pixels = Math.ceil(Math.hypot(to[0] - x, to[1] - y)) || 1;
  const tiles: Tile[] = [];
  for (let gone = 0; gone <= pixels; gone++) {
    const at: Point = [x + ((to[0] - x) * gone) / pixels, y + ((to[1] - y) * gone) / pixels];
    const onStage = at[0] >= 0 && at[0] < width && at[1] >= 0 && at[1] < height;
    const tile = onStage ? board.tileAt(at) : null;
    if (tile !== null && !sameTile(tile, tiles.at(-1) ?? null)) tiles.push(tile);
  }
  return tiles;
}

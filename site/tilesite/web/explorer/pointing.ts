/** The tile under the pointer or the keyboard's cursor: its neighbours, its count and its fate. */

import { ARROWS, sameTile, tileBeside } from "../board/cursor";
import { centreOf, strokeAll } from "../board/polygons";
import type { Overlay, Point, Tile } from "../board/types";
import type { Inspection } from "../python/declarations";
import { find, write } from "../ui/elements";
import { oneAtATime } from "../ui/one-at-a-time";
import type { Selecting } from "./selecting";
import { isTyping } from "./typing";
import type { Workbench } from "./workbench";

/** Sizes in pixels: of the smallest tile worth pointing at, and of a key's move without one. */
const SMALLEST_TILE = 6;
const KEY_PAN = 60;
const EDGE = 70;
/** A board that plays faster than this is not inspected: nobody could read it. */
const FASTEST = 10;

export class Pointing {
  tile: Tile | null = null;
  private shown: Inspection | null = null;
  private byKeys = false;
  private anchor: Point[] | null = null;
  private readonly wanted = find<HTMLInputElement>("[name=pointing]");

  constructor(
    private readonly bench: Workbench,
    private readonly selecting: Selecting,
  ) {
    const { board } = bench;
    document.addEventListener("keydown", (event) => this.press(event));
    board.stage.addEventListener("keyup", ({ key }) => key === "Tab" && this.showCursor());
    board.addEventListener("acted", () => this.tile !== null && this.inspect());
    board.addEventListener("state", () => this.inspect());
    board.addEventListener("geometry", () => this.at(undefined));
  }

  at(screen: Point | undefined): void {
    const { board, viewpoint } = this.bench;
    const tile = screen && viewpoint.tilePixels >= SMALLEST_TILE ? board.tileAt(screen) : null;
    if (sameTile(tile, this.tile)) return;
    [this.tile, this.byKeys] = [tile, false];
    this.inspect();
  }

  /** A reader who tabs to the board sees and hears where the keys will act. */
  private showCursor(): void {
    if (this.tile === null) this.at(this.bench.viewpoint.middle);
    this.byKeys = this.tile !== null;
    this.inspect();
  }

  private readonly inspect = oneAtATime(async () => {
    const { board, status } = this.bench;
    const { tile, byKeys } = this;
    const blurred = board.playback.running && board.playback.speed > FASTEST;
    const isKnown = tile !== null && !this.bench.viewpoint.viewOrigin.isAway;
    const asked = isKnown && !blurred && !status.holding && (this.wanted.checked || byKeys);
    const before = this.shown;
    this.shown = asked
      ? await board.study("neighbourhood.inspect", { tile }).catch(() => null)
      : null;
    if (this.tile === null) this.shown = null;
    const hint = byKeys ? ". P paints or clears it" : "";
    write(find("#pointed"), this.shown ? this.shown.text + hint : "");
    if (byKeys && this.shown && !board.playback.running) this.bench.speak(this.shown.text);
    const marked = this.shown !== null || (byKeys && this.tile !== null);
    if (marked || before || board.overlays.has(this.draw)) board.redraw();
    if (marked) board.overlays.add(this.draw);
    else board.overlays.delete(this.draw);
  });

  private press(event: KeyboardEvent): void {
    const { board, viewpoint } = this.bench;
    const arrow = ARROWS[event.key];
    const elsewhere = isTyping(event) || (event.target as Element).closest("input, .tab, #cover");
    if (!arrow || elsewhere || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const { painter } = board;
    if (!painter) return;
    const [x, y] = viewpoint.middle;
    if (board.stage.dataset.tool === "pan" || viewpoint.tilePixels < SMALLEST_TILE) {
      viewpoint.pan([x, y], [x - arrow[0] * KEY_PAN, y + arrow[1] * KEY_PAN]);
      if (this.bench.status.holding) this.selecting.aim([x, y], false);
      return;
    }
    const known = this.tile !== null && this.isInView(this.tile) ? this.tile : null;
    const from = known ?? board.tileAt([x, y]);
    if (from === null) return;
    const tile = known === null && !event.shiftKey ? from : tileBeside(board, from, arrow);
    [this.tile, this.byKeys] = [tile, true];
    this.bringIntoView(tile);
    this.anchor = event.shiftKey ? (this.anchor ?? painter.outline(from)) : null;
    if (this.bench.status.holding) this.selecting.aim(this.screenOf(tile), false);
    else if (this.anchor && !painter.drag) {
      const corners = [...this.anchor, ...painter.outline(tile)];
      this.bench.attempt(() => this.bench.act("editor.select", { corners }));
    }
    this.inspect();
  }

  private screenOf(tile: Tile): Point {
    const { camera, painter } = this.bench.board;
    return camera.toScreen(centreOf(painter?.outline(tile) ?? []));
  }

  private isInView(tile: Tile): boolean {
    const [x, y] = this.screenOf(tile);
    const { width, height } = this.bench.board.camera;
    return x > 0 && y > 0 && x < width && y < height;
  }

  private bringIntoView(tile: Tile): void {
    const { board, viewpoint } = this.bench;
    const [x, y] = this.screenOf(tile);
    const inside = (value: number, size: number) => Math.min(size - EDGE, Math.max(EDGE, value));
    const clear: Point = [inside(x, board.camera.width), inside(y, board.camera.height)];
    if (board.painter?.drag) viewpoint.pan([x, y], viewpoint.middle);
    else if (clear[0] !== x || clear[1] !== y) viewpoint.pan([x, y], clear);
  }

  private readonly draw: Overlay = (context, camera, { palette }) => {
    const { painter } = this.bench.board;
    if (!painter || this.tile === null) return;
    const around = this.shown?.neighbours.map(({ tile }) => painter.outline(tile)) ?? [];
    const own = painter.outline(this.shown?.tile ?? this.tile);
    strokeAll(context, around, camera, palette.get("neighbour"), 1.25, 0.2);
    strokeAll(context, [own], camera, palette.get("focus"), 2.5);
  };
}

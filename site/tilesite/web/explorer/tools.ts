/** What a drag on the board does: draw, erase, select, move the view, or place what is held. */

import type { Point, Tile } from "../board/types";
import { find } from "../ui/elements";
import { type Drag, watchGestures } from "../ui/gestures";
import { oneAtATime } from "../ui/one-at-a-time";
import type { Commands } from "./commands";
import { Pen } from "./pen";
import type { Pointing } from "./pointing";
import type { Selecting } from "./selecting";
import type { Workbench } from "./workbench";

const TOOLS = {
  draw: ["Draw", "d"],
  erase: ["Erase", "e"],
  select: ["Select", "s"],
  pan: ["Move the view", "h"],
} as const;
type Tool = keyof typeof TOOLS;

export class Tools {
  current: Tool = "draw";
  private readonly pen: Pen;

  constructor(
    private readonly bench: Workbench,
    private readonly commands: Commands,
    selecting: Selecting,
    pointing: Pointing,
  ) {
    const { board, viewpoint } = bench;
    this.pen = new Pen(board);
    const choices = Object.entries(TOOLS).map(([tool, [says, key]]) => [
      tool,
      { says, keys: [key], run: () => this.choose(tool as Tool) },
    ]);
    const undoing = (name: "undo" | "redo") => () => {
      board.playback.pause();
      return bench.actAndFit(`history.${name}`);
    };
    commands.add("Drawing", {
      ...Object.fromEntries(choices),
      arrows: { says: "Choose a tile", keys: ["← ↑ ↓ →"] },
      paint: {
        says: "Paint or clear that tile",
        keys: ["p"],
        run: () => this.paint(pointing.tile),
      },
      "next-state": { says: "Draw the next state", keys: ["."], run: () => this.pen.turn(1) },
      "last-state": { says: "Draw the state before", keys: [","], run: () => this.pen.turn(-1) },
      undo: { says: "Undo", keys: ["Ctrl+z", "z"], run: undoing("undo") },
      redo: { says: "Redo", keys: ["Ctrl+Shift+z", "Ctrl+y", "Shift+z"], run: undoing("redo") },
    });

    // Any shortcut would bring on :focus-visible, and frame the board for someone using a mouse.
    board.stage.addEventListener(
      "keyup",
      ({ key }) => key === "Tab" && board.stage.classList.add("tabbed"),
    );
    board.stage.addEventListener("blur", () => board.stage.classList.remove("tabbed"));
    watchGestures(board.stage, {
      press: (point, event) => {
        if (!board.ready) return undefined;
        if (bench.holding) return selecting.carry(point, event.pointerType !== "touch");
        if (this.current === "select") return selecting.stretch(point);
        if (this.current !== "pan") return this.stroke(point);
        pointing.at(point);
        return undefined;
      },
      pan: (from, to) => viewpoint.pan(from, to),
      zoom: (factor, about) => viewpoint.zoom(factor, about),
      hover: (point) => (point && bench.status.holding ? selecting.aim(point) : pointing.at(point)),
    });
    bench.onFrame(({ undo, redo, holding }) => {
      const { population, generation } = board.frame ?? {};
      find("#empty").hidden = Boolean(population || generation || holding);
      // A rectangle means nothing in the hyperbolic plane.
      const curved = board.geometry?.kind === "hyperbolic";
      commands.mark("disabled", { undo: !undo, redo: !redo, select: curved });
      if (curved && this.current === "select") this.choose("pan");
    });
    bench.watch(() => this.choose(this.current));
  }

  private choose(chosen: Tool): void {
    const { board } = this.bench;
    if (chosen === "select" && board.geometry?.kind === "hyperbolic") return;
    this.current = board.stage.dataset.tool = chosen;
    const pressed = Object.keys(TOOLS).map((tool) => [tool, tool === chosen]);
    this.commands.mark("pressed", Object.fromEntries(pressed));
    this.pen.show(chosen === "draw");
    board.dispatchEvent(new Event("tool"));
  }

  private async paint(tile: Tile | null): Promise<void> {
    if (tile === null) this.bench.say("Choose a tile first, with the arrow keys.");
    else
      await this.bench.act("editor.stroke", { tiles: [tile], state: this.pen.state, begins: true });
  }

  /** The board waits while the pen is down, and tiles gather while Python is busy. */
  private stroke(first: Point): Drag {
    const { bench } = this;
    const { board } = bench;
    const state = this.current === "erase" ? 0 : this.pen.state;
    const waiting = new Map<string, Tile>();
    let [last, begins] = [first, true];

    const send = oneAtATime(async () => {
      if (!waiting.size) return;
      const args = { tiles: [...waiting.values()], state, begins };
      waiting.clear();
      begins = false;
      await bench.attempt(() => bench.act("editor.stroke", args));
    });

    function move(point: Point): void {
      const [dx, dy] = [point[0] - last[0], point[1] - last[1]];
      const stride = Math.min(2, Math.max(0.5, bench.viewpoint.tilePixels / 4));
      const steps = Math.max(1, Math.ceil(Math.hypot(dx, dy) / stride));
      for (let step = 1; step <= steps; step++) {
        const tile = board.tileAt([last[0] + (dx * step) / steps, last[1] + (dy * step) / steps]);
        if (tile !== null) waiting.set(String(tile), tile);
      }
      last = point;
      send();
    }

    const releases = [bench.holdStill(), bench.viewpoint.holdStill()];
    bench.address.drawing = true;
    move(first);
    return {
      move,
      async end() {
        await send();
        for (const release of releases) release();
        bench.address.drawing = false;
        bench.address.save();
      },
    };
  }
}

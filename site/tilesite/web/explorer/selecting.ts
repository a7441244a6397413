/** The selection, the clipboard, and the pattern that is held ready to place. */

import { boundsOf, cornersOf, strokeAll } from "../board/polygons";
import type { ExplorerCalls } from "../board/sessions";
import type { Overlay, Point, Tile } from "../board/types";
import { isTableText } from "../files/tables";
import { Mistake } from "../python/client";
import type { Preview } from "../python/declarations";
import { find } from "../ui/elements";
import type { Drag } from "../ui/gestures";
import { oneAtATime } from "../ui/one-at-a-time";
import { toClipboard } from "./clipboard";
import type { Commands } from "./commands";
import { isTyping } from "./typing";
import type { Workbench } from "./workbench";

type Move = ExplorerCalls["editor.move"]["arguments"]["move"];

const SHORTEST_DRAG = 4;
/** No pattern is one line that starts so and has a slash, or a range's comma. */
const RULE = /^\s*(?:[bs]?[\d, ]*\/|[bs]\d[-\w,()]*\/|map[\w+/]{6}|r\d+,)[^\n$!]*\s*$/i;
const CATAGOLUE = /^\s*https?:\/\/\S+\/object\/(x[spq]\d+_\w+(?:\/[\w-]+)?)\S*\s*$/;
const LONGEST_NAME = 200;
/** A text box is slow with more characters than this. */
const LONGEST_MENDED = 200_000;
const MENDING = "The text is in the Patterns tab, to mend or to run under another rule.";

export class Selecting {
  private stretched: Point[] | null = null;
  private preview: Preview | null = null;
  /** Where the held pattern is aimed, and the lattice vector that takes it nearest to there. */
  private target: Point = [0, 0];
  private shift: Point = [0, 0];
  /** Where the mouse is on the board, and whether it is what aims. */
  private pointer: Point | null = null;
  private byPointer = false;
  private copied = "";

  constructor(
    private readonly bench: Workbench,
    private readonly commands: Commands,
  ) {
    const { board } = bench;
    const fill = () => {
      const soup = find<HTMLInputElement>("#soup [name=soup]").value;
      return bench.act("editor.fill", { soup, seed: Math.floor(Math.random() * 2 ** 31) });
    };
    const move = (move: Move) => () => bench.act("editor.move", { move });
    commands.add("Selecting", {
      extend: { says: "Select from the chosen tile", keys: ["Shift+arrows"] },
      all: {
        says: "Select the whole pattern",
        keys: ["Ctrl+a"],
        run: () => bench.act("editor.select_all"),
      },
      cut: { says: "Cut", keys: ["Ctrl+x"], run: () => this.copy("cut") },
      copy: { says: "Copy as RLE", keys: ["Ctrl+c"], run: () => this.copy("copy") },
      "paste-key": { says: "Paste a pattern in any format", keys: ["Ctrl+v"] },
      paste: { says: "Paste what was copied here", run: () => bench.hold(this.copied) },
      place: { says: "Place what is pasted", keys: ["v"], run: () => this.place() },
      delete: {
        says: "Delete",
        keys: ["delete", "backspace"],
        run: () => bench.act("editor.delete"),
      },
      fill: { says: "Fill at random", keys: ["5"], run: fill },
      clockwise: { says: "Turn clockwise", keys: [">"], run: move("clockwise") },
      anticlockwise: { says: "Turn anticlockwise", keys: ["<"], run: move("anticlockwise") },
      "left-right": { says: "Reflect left to right", keys: ["x"], run: move("left-right") },
      "up-down": { says: "Reflect top to bottom", keys: ["y"], run: move("up-down") },
      advance: {
        says: "Advance the selection alone",
        keys: ["a", "Ctrl+ "],
        run: () => bench.act("editor.advance"),
      },
      cancel: { says: "Stop, or let go", keys: ["escape"], run: () => this.cancel() },
    });

    document.addEventListener("paste", (event) => {
      if (isTyping(event) || !event.clipboardData || !board.ready) return;
      event.preventDefault();
      const [file] = event.clipboardData.files;
      const text = event.clipboardData.getData("text/plain");
      bench.attempt(() => (file && !text ? bench.read(file) : this.paste(text)));
    });
    board.onAct(({ name }) => {
      if (name === "editor.hold" || name === "paste" || name === "editor.move")
        bench.attempt(() => this.pickUp(name !== "editor.move"));
    });
    board.stage.addEventListener("pointermove", (event) => {
      this.pointer = event.pointerType === "touch" ? null : board.pointOf(event);
    });
    board.stage.addEventListener("pointerleave", () => {
      this.pointer = null;
    });
    bench.viewpoint.addEventListener("moved", () => {
      if (this.pointer && this.byPointer && bench.status.holding) this.aim(this.pointer);
    });
    board.addEventListener("tool", () => this.showButtons());
    bench.onFrame(() => this.showButtons());
  }

  /** The drag that selects a rectangle. A click selects nothing. */
  stretch(from: Point): Drag {
    const { board } = this.bench;
    const anchor = board.camera.toWorld(from);
    const release = this.bench.viewpoint.holdStill();
    return {
      move: (to) => {
        const far = Math.hypot(to[0] - from[0], to[1] - from[1]) >= SHORTEST_DRAG;
        this.stretched = far ? cornersOf(boundsOf([anchor, board.camera.toWorld(to)])) : null;
        this.showButtons();
        board.redraw();
      },
      end: async () => {
        const corners = this.stretched;
        const tiles = corners && board.painter?.tilesIn?.(boundsOf(corners), board.camera.scale);
        await this.bench.attempt(() =>
          tiles
            ? this.bench.act("editor.select_tiles", { tiles })
            : this.bench.act("editor.select", { corners }),
        );
        this.stretched = null;
        release();
      },
    };
  }

  /** The drag that moves what is held. A finger hides it, so lifting one does not place it. */
  carry(from: Point, places: boolean): Drag {
    this.aim(from);
    return {
      move: (to) => this.aim(to),
      end: () => places && this.commands.run("place"),
    };
  }

  aim(screen: Point, byPointer = true): void {
    this.byPointer = byPointer;
    this.target = this.bench.board.camera.toWorld(screen);
    this.snap();
  }

  private get aimed(): { at: Point; tile: Tile | null } {
    const { painter } = this.bench.board;
    return { at: this.target, tile: painter?.marked ? painter.tileAt(this.target) : null };
  }

  private readonly snap = oneAtATime(() =>
    this.bench.attempt(async () => {
      const { board } = this.bench;
      this.shift = await board.ask("editor.aim", this.aimed);
      if (board.painter?.marked) await board.update();
      board.redraw();
    }),
  );

  private async pickUp(afresh: boolean): Promise<void> {
    const { board, status, viewpoint } = this.bench;
    if (!status.holding) return;
    if (afresh) this.aim(this.pointer ?? viewpoint.middle);
    const [preview] = await Promise.all([board.ask("editor.preview"), this.snap()]);
    this.preview = preview;
    board.redraw();
    if (board.covered) this.bench.say("Leave the 3D view, under View, to place the pattern.");
    else if (afresh)
      this.bench.speak("Holding a pattern. The arrow keys move it, and V places it.");
  }

  private place(): Promise<unknown> {
    return this.bench.act("editor.place", this.aimed);
  }

  private async cancel(): Promise<void> {
    const { bench } = this;
    if (bench.messages.stop()) return;
    bench.messages.notes.clear();
    if (bench.status.holding) await bench.act("editor.drop");
    else if (bench.status.selection) await bench.act("editor.select", { corners: null });
  }

  private async copy(name: "copy" | "cut"): Promise<void> {
    const { bench } = this;
    const text = bench.act(`editor.${name}`);
    const shared = toClipboard(text);
    this.copied = await text;
    this.showButtons();
    const what = bench.status.selection ? "the selection" : "the whole pattern";
    const done = `${name === "cut" ? "Cut" : "Copied"} ${what}`;
    bench.say((await shared) ? `${done} as RLE.` : `${done}, for the Paste button.`);
  }

  private async paste(text: string): Promise<void> {
    const { bench } = this;
    if (!text.trim()) throw new Mistake("The clipboard holds no text.");
    if (/^\s*\{/.test(text)) return bench.read(new File([text], "pasted.json"));
    if (isTableText(text)) return bench.read(new File([text], "Pasted.rule"));
    const [, fragment] = /^\s*https?:\/\/[^\s#]+#(\S+=\S+)\s*$/.exec(text) ?? [];
    if (fragment) return bench.visit(Object.fromEntries(new URLSearchParams(fragment)));
    if (RULE.test(text)) return this.pasteRule(text);
    const pattern = CATAGOLUE.exec(text)?.[1] ?? text;
    const opened = await bench.act("paste", { text: pattern }).catch(async (error) => {
      if (!(error instanceof Mistake) || text.length > LONGEST_MENDED) throw error;
      const isRule = text.length <= LONGEST_NAME && (await bench.board.ask("is_rule", { text }));
      if (isRule) return this.pasteRule(text);
      bench.board.dispatchEvent(new CustomEvent("refused-paste", { detail: pattern }));
      throw new Mistake(`${error.message}\n${MENDING}`);
    });
    if (opened) {
      bench.board.playback.pause();
      await bench.viewpoint.fit(true);
    }
  }

  private async pasteRule(text: string): Promise<void> {
    await this.bench.change({ rule: text.trim() });
    this.bench.say(`The rule is now ${this.bench.setup.rule}.`);
  }

  private showButtons(): void {
    const { board, status } = this.bench;
    const { holding } = status;
    const selected = status.selection !== null;
    if (!holding) this.preview = null;
    if (holding || selected || this.stretched) board.overlays.add(this.draw);
    else board.overlays.delete(this.draw);
    board.stage.classList.toggle("holding", holding);
    find("#selection").hidden = !(holding || selected || board.stage.dataset.tool === "select");
    const each = (value: boolean, names: string) =>
      Object.fromEntries(names.split(" ").map((name) => [name, value]));
    this.commands.mark("hidden", {
      ...each(holding, "cut copy paste fill delete advance"),
      place: !holding,
    });
    const turns =
      (holding || selected) && ["periodic", "endless"].includes(board.geometry?.kind ?? "");
    this.commands.mark("disabled", {
      ...each(!selected, "cut fill delete advance"),
      ...each(!turns, "clockwise anticlockwise left-right up-down"),
      paste: !this.copied,
      cancel: !holding && !selected,
    });
  }

  private readonly draw: Overlay = (context, camera, { palette }) => {
    const paint = (polygons: Point[][], colour: string, tint: number, dashes: number[]) => {
      context.setLineDash(dashes);
      strokeAll(context, polygons, camera, palette.get(colour), dashes.length ? 1.5 : 1, tint);
    };
    const outline = this.stretched ?? this.bench.status.selection;
    if (outline?.length) paint([outline], "neighbour", 0.16, [6, 5]);
    const [chosen, held] = this.bench.board.painter?.marked?.(camera.scale) ?? [];
    if (chosen && held) {
      paint(chosen, "neighbour", 0.16, []);
      return paint(held, "focus", 0.7, []);
    }
    if (!this.preview?.outline.length) return;
    context.translate(this.shift[0] * camera.scale, -this.shift[1] * camera.scale);
    paint([this.preview.outline], "focus", 0.06, [6, 5]);
    paint(this.preview.polygons, "focus", 0.7, []);
  };
}

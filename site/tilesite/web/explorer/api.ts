/** What a panel of the explorer is given. panels.ts says which panels there are, and where. */

import type { LifeBoard } from "../board/life-board";
import type { CellWindow, Fields, Frame, Overlay } from "../board/types";
import type { Given, Methods, Taking } from "../python/calls";
import type { Remote } from "../python/client";
import type { Classes } from "../python/declarations";

/** The board without its tiles, spelled as in a link. Nothing that has a default is left out. */
export interface Setup {
  tiling: string;
  rule: string;
  neighbours: string;
  reading: string;
  /** "plane" on a patch. */
  surface: string;
  size?: string;
  seam?: string;
  level?: string;
}

/** Work that the reader can watch and stop. */
export interface Task {
  /** True once the reader has pressed Stop or Escape, or another task has begun. */
  readonly stopped: boolean;
  /** `share` runs from 0 to 1; without it the bar only shows that work is going on. */
  report(text: string, share?: number): void;
}

/** Promises reject with a `Mistake` on bad input, and the board is then as it was. */
export interface Explorer {
  /** Read it, add overlays, move its camera and listen to it; make changes through the rest. */
  readonly board: LifeBoard;
  readonly setup: Setup;
  /** Counts changes of tiling, since a reader's own may be corrected under the same id. */
  readonly edition: number;

  /**
   * Calls `refresh` at first, and after every change of setup (by undo or a link too). With
   * `root`, the call waits until that element is on show, so that closed tabs cost nothing.
   */
  watch(refresh: (setup: Setup) => unknown, root?: HTMLElement): void;

  /**
   * Changes parts of the setup, undoably, keeping as much of the drawing as fits. What was not
   * asked for gives way: a new surface gets a size, and a tiling that cannot flip gets a torus.
   */
  change(changes: Partial<Setup>): Promise<void>;
  /**
   * Replaces the board, undoably, with one given in the fields of a link, and fits the view.
   * `caption` is the pattern's name and then its comments. `play: "1"` and `speed` are obeyed.
   */
  open(fields: Fields, caption?: string[]): Promise<void>;
  /** Picks up a pattern in any format, which follows the pointer until the reader places it. */
  hold(text: string): Promise<void>;
  /** Moves to the reader's own tiling, given as JSON. Links and reloads then carry it. */
  adopt(json: string | Uint8Array, name: string): Promise<void>;

  /** Calls `tilelife.live.<name>(board, **args)` with the live Board, which it must not change. */
  call: LifeBoard["study"];
  /** The same for a class, made with `(board, **args)`. Close it when you are done. */
  start<Name extends Taking<Classes, "board">>(
    name: Name,
    ...given: Given<Classes[Name], "board">
  ): Promise<Remote<Methods<Name>>>;
  /** The same with `(history, **args)`, for a class that also needs the selection. */
  startOnHistory<Name extends Taking<Classes, "history">>(
    name: Name,
    ...given: Given<Classes[Name], "history">
  ): Promise<Remote<Methods<Name>>>;
  /**
   * For an answer about the board on screen: aborts when that changes other than by running on,
   * or `withSelection`, when the selection does. Take it once Python has been handed the board.
   */
  stamp(withSelection?: boolean): AbortSignal;
  /** A copy that runs on from the board as it is now. */
  record(): Promise<Remote<Methods<"workbench.recording.Recording">>>;

  /** Shows a line of text over the board for a few seconds. The result takes it back. */
  say(text: string): () => void;
  /** Runs `work`, and shows what it throws as a message. It never rejects. */
  attempt(work: () => unknown): Promise<void>;
  /** As `attempt`, with a progress bar and a Stop button over the board. */
  task(work: (task: Task) => Promise<unknown>): Promise<void>;

  /**
   * Offers each file that is dropped on the page or passed to `read`, and pasted text that is
   * JSON, to `reader`, which says whether it took it. Readers added with `last` are asked last.
   */
  accept(reader: (file: File, more: boolean) => Promise<boolean>, last?: boolean): void;
  /** Tilings and rule tables go first. `more` tells a reader that other files will follow. */
  read(...files: File[]): Promise<void>;
  /** Calls `listener` with each pasted text that is refused. */
  onRefusedPaste(listener: (text: string) => void): void;

  /**
   * Keeps a setting in the address, and so in links, under `key`. `set` is called now and for each
   * link that is opened, with undefined if the key is absent. Call the result after a change.
   */
  keep(key: string, setting: Setting): () => void;

  /** Covers the board and lies under the controls: the place for another view of it. */
  readonly cover: HTMLElement;
  /** The view that is in `cover`, if there is one. */
  covering: Covering | null;
  /** Those of the board's overlays that belong in exports, by their names in a figure. */
  readonly scenery: Map<string, Overlay>;
  /** A column at the top of the board, for notices that stay. Give each the class `notice`. */
  readonly notices: HTMLElement;
}

/** A view that takes the flat board's place, in pictures and copied figures as well. */
export interface Covering {
  /** The cells that its frames hold. */
  readonly window: CellWindow | null;
  /** Draws a frame, or else the board. The picture lasts until the page is next drawn. */
  picture(frame?: Frame): HTMLCanvasElement;
  /** The options of a figure that shows the board in this way. */
  figure(): Fields;
}

export interface Setting {
  /** Undefined while it has its default. */
  get(): string | undefined;
  /** Given a value that it cannot read, it takes its default and throws `badSetting`. */
  set(text: string | undefined): unknown;
}

/** Fills `root`, an empty section under its heading. It is called once, when the board is ready. */
export type Mount = (root: HTMLElement, explorer: Explorer) => unknown;

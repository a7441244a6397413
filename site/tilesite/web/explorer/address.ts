/** Keeps the page's fragment in step with the board, so that a reload or a link restores it. */

import { generationOf } from "../board/counts";
import type { LifeBoard } from "../board/life-board";
import type { Fields } from "../board/types";
import { Mistake } from "../python/client";
import type { Saved } from "../python/declarations";
import { oneAtATime } from "../ui/one-at-a-time";
import type { Setting } from "./api";
import { Entry } from "./entries";
import { fragmentOf, LONGEST_LINK, tooLong } from "./links";
import type { Messages } from "./messages";

/** Safari refuses more than 100 changes of address in 30 seconds. */
const WRITE_SECONDS = 0.35;
const PLAYING_SECONDS = 2;
const LEAVING_SECONDS = 10;
/** A longer one is kept for reloads but left out of links, whose readers run the board instead. */
const LONGEST_SHORTCUT = 20_000;
const BULKY = ["packed", "now", "own", "table", "notes", "generation"];

export class Address {
  private readonly settings = new Map<string, Setting>();
  /** The link that was opened last. It holds the settings that nobody has asked for yet. */
  private opened: Fields = {};
  /** Python's part of the link: the board, without its generation. */
  private saved: Saved | null = null;
  private timer = 0;
  private askedAt = 0;
  private written = 0;
  /** Where the browser is, and whose board is on screen. Only an owner's address is written. */
  private entry = Entry.atOpening();
  private owner: Entry | null = null;
  /** Boards are opened one at a time, however quickly the reader goes Back and Forward. */
  private moves: Promise<unknown> = Promise.resolve();
  private moving = 0;
  /** While true, the link can wait: more of the same stroke is on its way. */
  drawing = false;
  /** The generation that the board is on its way to. */
  goal: bigint | null = null;

  constructor(
    private readonly board: LifeBoard,
    private readonly messages: Messages,
    private readonly visit: (fields: Fields) => Promise<void>,
  ) {
    board.onAct(({ name }) => {
      if (name === "editor.toggle") this.claim();
      const isSlice = name === "advance" && board.playback.playing;
      if (!isSlice || performance.now() - this.askedAt > PLAYING_SECONDS * 1000) this.save();
    });
    board.addEventListener("state", () => board.dataset.state === "paused" && this.save());
    document.addEventListener("visibilitychange", () => document.hidden && this.leavePage());
    addEventListener("pagehide", () => this.leavePage());
    for (const type of ["popstate", "hashchange"]) {
      addEventListener(type, () => {
        if (this.entry.isCurrent) return;
        this.entry = new Entry();
        messages.attempt(() => this.take((entry) => this.moveTo(entry)));
      });
    }
  }

  /** Runs `open`, after any before it. It says whether the board has become the entry's own. */
  take(open: (entry: Entry) => Promise<boolean>): Promise<void> {
    const { entry } = this;
    const taken = this.holdFor(
      this.moves.then(async () => {
        if (await open(entry)) [this.owner, this.saved] = [entry, null];
      }),
    );
    this.moves = taken.catch(() => {});
    return taken;
  }

  /** Leaves the address as it is until `work` is done, since the board is not yet what it says. */
  async holdFor<Result>(work: Promise<Result>): Promise<Result> {
    this.moving++;
    try {
      return await work;
    } finally {
      this.moving--;
      this.save();
    }
  }

  /** A link that was refused stays in the address, until the reader works on without it. */
  claim(): void {
    if (!this.moving) this.owner = this.entry;
  }

  private async moveTo(entry: Entry): Promise<boolean> {
    const { owner, board } = this;
    if (entry !== this.entry) return false;
    if (entry.id === owner?.id) return true;
    if (!board.ready) {
      this.leave(owner);
      this.owner = this.saved = null;
      return false;
    }
    // Python answers in order, so this is the board as it was left, with the last stroke.
    const left = board.ask("link").then((saved) => {
      this.saved = saved;
      this.leave(owner);
    });
    left.catch(() => {});
    const fields = entry.read();
    await (fields ? this.visit(fields) : left);
    return true;
  }

  private leave(entry: Entry | null, always = false): void {
    const fields = this.fields();
    if (fields && (always || fragmentOf(fields) !== entry?.fragment)) entry?.leave(fields);
  }

  /** A browser that has begun to leave the page may have ignored the last change of address. */
  private leavePage(): void {
    const isRecent = performance.now() - this.written < LEAVING_SECONDS * 1000;
    if (!this.moving) this.leave(this.owner, isRecent);
  }

  keep(key: string, setting: Setting): () => void {
    if (this.knows(key)) throw new Error(`Two settings share the key ${key}.`);
    this.settings.set(key, setting);
    this.restore(key, setting);
    return () => this.writeSoon();
  }

  knows(key: string): boolean {
    return this.settings.has(key);
  }

  /** Gives each setting its value from a link. */
  apply(fields: Fields): void {
    this.opened = fields;
    for (const [key, setting] of this.settings) this.restore(key, setting);
  }

  private restore(key: string, setting: Setting): void {
    this.messages.attempt(() => setting.set(this.opened[key]?.trim() || undefined));
  }

  /** Everything, as it was when Python last answered. */
  fields(longestShortcut = Infinity): Fields | null {
    if (!this.saved) return null;
    const { shortcut } = this.saved;
    const fields = { ...this.saved.fields };
    if (shortcut && shortcut.length <= longestShortcut) fields.now = shortcut;
    const generation = this.goal ?? generationOf(this.board.frame);
    if (generation) fields.generation = String(generation);
    return { ...fields, ...this.settingsBut() };
  }

  settingsBut(...leftOut: string[]): Fields {
    const fields: Fields = {};
    for (const [key, setting] of this.settings) {
      const text = setting.get();
      if (text !== undefined && !leftOut.includes(key)) fields[key] = text;
    }
    return fields;
  }

  async link(): Promise<string> {
    this.saved = await this.board.ask("link");
    const fragment = fragmentOf(this.fields(LONGEST_SHORTCUT) as Fields);
    if (fragment.length > LONGEST_LINK) throw tooLong(fragment);
    return new URL(fragment, location.href).href;
  }

  readonly save = oneAtATime(async () => {
    if (!this.board.ready || this.drawing) return;
    this.askedAt = performance.now();
    try {
      this.saved = await this.board.ask("link", { playing: this.board.playback.playing });
      this.writeSoon();
    } catch (error) {
      if (error instanceof Mistake)
        this.messages.complain(`A reload will not restore this. ${error.message}`);
    }
  });

  private writeSoon(): void {
    if (this.timer) return;
    const wait = this.written + WRITE_SECONDS * 1000 - performance.now();
    this.timer = window.setTimeout(() => this.write(), wait);
  }

  private write(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    const [fields, shared] = [this.fields(), this.fields(LONGEST_SHORTCUT)];
    if (!fields || !shared || this.moving || !this.owner?.isCurrent) return;
    this.written = performance.now();
    let fragment = fragmentOf(shared);
    const fits = fragment.length <= LONGEST_LINK;
    if (!fits) {
      const brief = Object.entries(fields).filter(([key]) => !BULKY.includes(key));
      fragment = fragmentOf({ ...Object.fromEntries(brief), unshared: "1" });
    }
    const isWhole = fits && fields.now === shared.now;
    this.owner.write(fragment, isWhole ? undefined : fields);
  }
}

export function badSetting(key: string, text: string, expected: string): Mistake {
  return new Mistake(`This link's ${key} should be ${expected}, not “${text.slice(0, 40)}”.`);
}

/** The page's side of `tilelife.live.workbench`: the `Explorer` that panels are given. */

import { generationOf } from "../board/counts";
import type { LifeBoard } from "../board/life-board";
import type { BoardCalls, ExplorerCalls } from "../board/sessions";
import type { Fields, Overlay } from "../board/types";
import { sendKeptTables } from "../files/kept-tables";
import { isTable } from "../files/tables";
import type { Given, ResultOf } from "../python/calls";
import { Mistake, python } from "../python/client";
import type { ExplorerAnswer, Status } from "../python/declarations";
import { find } from "../ui/elements";
import { brief } from "../ui/numbers";
import { Address } from "./address";
import type { Covering, Explorer, Setting, Setup, Task } from "./api";
import { Messages, QUIET_SECONDS } from "./messages";
import { statusOf } from "./status";
import { Viewpoint } from "./viewpoint";

type Reader = (file: File, more: boolean) => Promise<boolean>;

/** Two slices are on their way at once, and Stop waits for both. */
const SEEK_SECONDS = 0.04;

export class Workbench implements Explorer {
  readonly board = find<LifeBoard>("#board");
  readonly cover = find("#cover");
  covering: Covering | null = null;
  readonly scenery = new Map<string, Overlay>();
  readonly notices = find("#notices");
  readonly messages = new Messages();
  readonly viewpoint = new Viewpoint(this.board, this.messages);
  readonly address = new Address(this.board, this.messages, (fields) =>
    this.visit(fields, undefined, true),
  );
  private readonly readers: Reader[] = [];
  /** Each with the test of whether it still holds. */
  private readonly stamps = new Map<AbortController, () => boolean>();
  private revision = 0;
  private holds = 0;
  private pickUps = 0;
  private journey: Task | null = null;

  constructor() {
    const { board, messages } = this;
    board.sessionFor = (fields) => {
      sendKeptTables();
      return python.open("workbench.workbench.Workbench", { fields });
    };
    board.addEventListener("problem", (event) => messages.complain((event as CustomEvent).detail));
    board.addEventListener("frame", () => {
      if (this.status.revision !== this.revision) messages.notes.outdate();
      this.revision = this.status.revision;
      for (const [stamp, holds] of this.stamps) if (!holds()) this.cancel(stamp);
      const news = (board.answer as ExplorerAnswer).news.join(" ");
      if (news) messages.say(news);
    });
    // A new session counts its revisions afresh.
    python.addEventListener("crash", () => {
      for (const stamp of this.stamps.keys()) this.cancel(stamp);
    });
  }

  stamp(withSelection = false): AbortSignal {
    const mark = ({ revision, selection } = this.status) =>
      JSON.stringify([revision, withSelection && selection]);
    const [stamp, was] = [new AbortController(), mark()];
    this.stamps.set(stamp, () => mark() === was);
    return stamp.signal;
  }

  private cancel(stamp: AbortController): void {
    this.stamps.delete(stamp);
    stamp.abort();
  }

  get status(): Status {
    return statusOf(this.board);
  }

  get setup(): Setup {
    return this.status.setup as Fields & Setup;
  }

  get edition(): number {
    return this.status.edition;
  }

  /** True from the moment that a pattern is asked for, so that a quick click places it. */
  get holding(): boolean {
    return this.pickUps > 0 || this.status.holding;
  }

  /** Calls `show` now, and with every frame. */
  onFrame(show: (status: Status) => void): void {
    this.board.addEventListener("frame", () => show(this.status));
    show(this.status);
  }

  watch(refresh: (setup: Setup) => unknown, root?: HTMLElement): void {
    let seen = "";
    const check = () => {
      const now = JSON.stringify([this.setup, this.board.geometry?.name, this.edition]);
      // The tab is asked, since a panel that has hidden itself must learn when to come back.
      if (now === seen || root?.closest<HTMLElement>(".tab")?.hidden) return;
      seen = now;
      this.attempt(() => refresh(this.setup));
    };
    document.addEventListener("tab", check);
    this.onFrame(check);
  }

  /** Keeps a playing board from stepping until the result is called. */
  holdStill(): () => void {
    const { playback } = this.board;
    this.holds++;
    playback.visible = false;
    return () => {
      playback.visible = --this.holds === 0;
    };
  }

  /** Calls a method of the session that alters the board. */
  async act<Name extends keyof ExplorerCalls>(
    name: Name,
    ...given: Given<BoardCalls[Name]>
  ): Promise<ResultOf<BoardCalls[Name]>> {
    if (this.journey?.stopped === false) this.messages.stop();
    const picksUp = Number(name === "editor.hold" || name === "paste");
    this.pickUps += picksUp;
    const result = await this.board.act(name, ...given).finally(() => {
      this.pickUps -= picksUp;
    });
    this.address.claim();
    this.messages.notes.forgive();
    return result;
  }

  /** As `act`, and fits the view if the board turns out to be another one. */
  async actAndFit<Name extends keyof ExplorerCalls>(
    name: Name,
    ...given: Given<BoardCalls[Name]>
  ): Promise<void> {
    const place = ({ tiling, level, surface, size, seam } = this.setup) =>
      [tiling, level, surface, size, seam, this.edition].join();
    const before = place();
    await this.act(name, ...given);
    if (place() !== before) await this.viewpoint.fit(true);
  }

  change(changes: Partial<Setup>): Promise<void> {
    return this.actAndFit("change", { changes: asFields(changes) });
  }

  adopt(json: string | Uint8Array, name: string): Promise<void> {
    return this.actAndFit("adopt", { data: json, name });
  }

  open(fields: Fields, caption?: string[]): Promise<void> {
    const kept = this.address.settingsBut("view", "pose", "play", "follow");
    return this.visit({ ...kept, ...asFields(fields) }, caption);
  }

  /**
   * Opens a link. Settings that it does not give return to their defaults. A reader who has
   * `navigated` to it expects another board, and is not told how it differs.
   */
  async visit(fields: Fields, caption?: string[], navigated = false): Promise<void> {
    const release = this.holdStill();
    try {
      await this.act("open", { fields, caption });
      if (navigated) this.messages.notes.clear();
      this.address.apply(fields);
    } finally {
      release();
    }
    this.attempt(() => this.arrive());
  }

  async hold(text: string): Promise<void> {
    await this.act("editor.hold", { text });
  }

  /** Finishes opening a link, whose generation may lie some way off. */
  async arrive(): Promise<void> {
    const link = await this.address.holdFor(this.board.ask("arrival"));
    const unknown = link.unknown.filter((key) => !this.address.knows(key));
    if (unknown.includes("unshared")) {
      this.messages.complain("This board was too large for a link, so its tiles are missing.");
    } else if (unknown.length) {
      this.messages.complain(
        `This link has settings that mean nothing here: ${unknown.join(", ")}.`,
      );
    }
    const goal = BigInt(link.generation);
    if (goal > generationOf(this.board.frame)) await this.goTo(goal);
  }

  /** The board does not play on the way, and carries on afterwards if it was playing. */
  goTo(goal: bigint): Promise<void> {
    const { board, address } = this;
    const reached = () => generationOf(board.frame);
    const generation = String(goal);
    return this.task(async (task) => {
      const release = this.holdStill();
      const wasPlaying = board.playback.playing;
      [this.journey, address.goal] = [task, goal];
      try {
        // A short journey draws only its end, since a frame can cost more than the stepping.
        await board.act("history.seek", { generation, seconds: QUIET_SECONDS });
        const first = reached();
        const travel = async () => {
          while (!task.stopped && reached() !== goal) {
            const text = `Generation ${brief(reached(), 15)} of ${brief(goal, 15)}`;
            task.report(text, Number(reached() - first) / Number(goal - first));
            await board.act("history.seek", { generation, seconds: SEEK_SECONDS });
          }
        };
        // With a second slice waiting, the worker does not idle while a frame is drawn.
        await Promise.all([travel(), travel()]);
        if (task.stopped && wasPlaying) board.playback.pause();
      } finally {
        if (this.journey === task) address.goal = null;
        release();
        address.save();
      }
    });
  }

  readonly call: Explorer["call"] = (name, ...given) => this.board.study(name, ...given);

  readonly start: Explorer["start"] = (name, ...given) =>
    this.board.withSession((session) => session.start("board", name, ...given));

  readonly startOnHistory: Explorer["startOnHistory"] = (name, ...given) =>
    this.board.withSession((session) => session.start("history", name, ...given));

  readonly record: Explorer["record"] = () => this.startOnHistory("workbench.recording.Recording");

  keep(key: string, setting: Setting): () => void {
    return this.address.keep(key, setting);
  }

  say(text: string): () => void {
    return this.messages.say(text);
  }

  /** Tells a screen reader, and nobody else. */
  speak(text: string): void {
    this.board.voice.say(text);
  }

  attempt(work: () => unknown): Promise<void> {
    return this.messages.attempt(work);
  }

  task(work: (task: Task) => Promise<unknown>): Promise<void> {
    return this.messages.task(work);
  }

  accept(reader: Reader, last = false): void {
    if (last) this.readers.push(reader);
    else this.readers.unshift(reader);
  }

  onRefusedPaste(listener: (text: string) => void): void {
    this.board.addEventListener("refused-paste", (event) =>
      listener((event as CustomEvent).detail),
    );
  }

  async read(...files: File[]): Promise<void> {
    // A tiling or a table has to be known before a pattern that names it.
    const named = await Promise.all(
      files.map((file) => /\.json$/i.test(file.name) || isTable(file)),
    );
    const sorted = [...files.filter((_, k) => named[k]), ...files.filter((_, k) => !named[k])];
    for (const file of sorted) await this.readOne(file, file !== sorted.at(-1));
  }

  private async readOne(file: File, more: boolean): Promise<void> {
    for (const reader of this.readers) if (await reader(file, more)) return;
    throw new Mistake(`The explorer cannot read ${file.name}.`);
  }
}

function asFields(given: object): Fields {
  const entries = Object.entries(given).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  return Object.fromEntries(entries.map(([key, value]) => [key, String(value)]));
}

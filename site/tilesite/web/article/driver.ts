/** Drives a figure's board: by its recording at first, and then by Python. No press is dropped. */

import type { LifeBoard } from "../board/life-board";
import { fetchRecording } from "../board/recording";
import type { Fields, Rect, Tile } from "../board/types";
import { messageOf, python, WorkerLost } from "../python/client";
import { whyUnfit } from "../python/site";
import { type Entry, isEdit, Journal, outlastsReset, stepsIn, type Wish } from "./journal";
import { keeperOf } from "./keeping";

/** An action on the session, or other work that `needs` the board's picture or Python itself. */
type Press =
  | { action: Entry; isRedone?: boolean; done(): void }
  | { needs: "picture" | "python"; wish?: Wish; done(): unknown };

/** A worker that dies again this soon was probably killed by doing the same things again. */
const RELAPSE_SECONDS = 10;

/** A longer run of the figure's own board starts again after a reload, since it is slow to redo. */
const MOST_STEPS_KEPT = 5000;

const drivers = new Set<Driver>();

/** Whatever has mended one figure has probably mended the others. */
export function tryAgain(): void {
  for (const driver of drivers) {
    driver.revive();
    driver.dispatchEvent(new Event("retry"));
  }
}
python.addEventListener("start", tryAgain);
addEventListener("online", tryAgain);

/** A hidden tab has no frames, so this ends after a second at the latest. */
function twoFrames(): Promise<unknown> {
  return new Promise((done) => {
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done)));
    setTimeout(done, 1000);
  });
}

function leavesDrawing(entries: Entry[]): boolean {
  const last = entries.findLast(({ name }) => name !== "advance");
  return Boolean(last && last.name !== "reset" && last.name !== "new_soup");
}

function isUndoable(press: Press): boolean {
  return "action" in press && !outlastsReset(press.action);
}

function needsPython(press: Press): boolean {
  return "needs" in press && press.needs === "python";
}

/** Fires `change` when it has news for the reader, `refusal` with a message, `press` and `retry`. */
export class Driver extends EventTarget {
  /** The board carries this as `data-python`. */
  python: "absent" | "loading" | "ready" | "failed" = "absent";
  failure = "";
  /** Whether the tiles are the reader's own work, and no longer the figure's. */
  drawn = false;
  private readonly journal: Journal;
  private readonly recordedFields: Fields;
  private queue: Press[] = [];
  private readonly sent = new Set<Entry>();
  /** The work whose turn it is, unless a crash has cut it short once already. */
  private repeatable: Press | null = null;
  private wanted = false;
  private opening: Promise<void> | null = null;
  private lastCrash = -Infinity;

  constructor(
    private readonly board: LifeBoard,
    private readonly scene: {
      fields: Fields;
      view: Rect;
      focus: Tile | null;
      recording: string | null;
      autoplay: boolean;
    },
    private readonly grant: (wish: Wish) => Promise<unknown>,
  ) {
    super();
    drivers.add(this);
    this.journal = new Journal(board);
    this.recordedFields = scene.fields;
    // The journal has it now.
    board.onAct(({ args }) => {
      for (const entry of this.sent) if (entry.args === args) this.sent.delete(entry);
    });
    const work = keeperOf(board)?.watch(board, scene.fields, () => {
      const { fields, view, focus, autoplay } = scene;
      const isWatched = autoplay || stepsIn(this.history) > MOST_STEPS_KEPT;
      if (isWatched && !this.departed) return { scene: null, entries: [] };
      const isBuilt = fields === this.recordedFields;
      const waiting = [this.repeatable ?? [], this.queue].flat();
      const asked = waiting.flatMap<Entry | Wish>((it) =>
        "action" in it ? it.action : (it.wish ?? []),
      );
      return { scene: isBuilt ? null : { fields, view, focus }, entries: [...this.done, ...asked] };
    });
    this.redo(work?.entries ?? []);
    Object.assign(scene, work?.scene);
    python.addEventListener("crash", (event) => this.recover((event as CustomEvent).detail));
  }

  /** Whether something that the reader has asked for needs Python, which is not there. */
  get awaited(): boolean {
    if (this.python === "ready") return false;
    const blank = this.python === "loading" && !this.board.ready;
    return this.queue.length > 0 || this.wanted || blank || this.board.playback.starved;
  }

  /** The actions that have been asked for and not yet begun. */
  get waiting(): Entry[] {
    return this.queue.flatMap((press) => ("action" in press ? [press.action] : []));
  }

  /** The changes of scene that have been asked for and not yet begun. */
  get wishes(): Wish[] {
    return this.queue.flatMap((press) => ("needs" in press && press.wish) || []);
  }

  /** What the session has been told to do. */
  get done(): Entry[] {
    return [...this.journal.entries, ...this.sent];
  }

  /** All that has been asked of this scene, done or not. */
  get history(): Entry[] {
    return [...this.done, ...this.waiting];
  }

  /** Whether the board is other than the run that the build made. */
  get departed(): boolean {
    const asked = [...this.history, ...this.wishes];
    return this.scene.fields !== this.recordedFields || asked.some(isEdit);
  }

  /** The recording has run out, and Python is not on its way. */
  get stranded(): boolean {
    return this.python === "failed" && this.board.recording?.ahead === 0;
  }

  /** Shows the board and starts Python, unless that is done or under way. Never rejects. */
  wake(): Promise<void> {
    this.opening ??= this.open();
    return this.opening;
  }

  revive(): void {
    if (this.python === "loading") this.settle();
    if (this.python !== "failed") return;
    if (this.board.recording) this.connect();
    else this.opening = this.open();
  }

  /** Carries out an action after all those before it, as soon as anything can. */
  act({ name, args }: Entry): Promise<void> {
    const action = { name, args: { ...args } } as Entry;
    if (name !== "advance") this.drawn = leavesDrawing([action]);
    if (name === "reset") this.dropUndone();
    return new Promise((done) => this.press({ action, done }));
  }

  /** Does something as soon as there is a picture, in its turn among the actions. */
  whenShown(work: () => void): void {
    this.press({ needs: "picture", done: work });
  }

  /**
   * Does work with Python after every earlier press. Later ones wait, so it must make none.
   * If a crash cuts it short, it is done once more. After a reload, `wish` is granted in its place.
   */
  inTurn<Result>(work: () => Promise<Result>, wish?: Wish): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.press(this.turnFor(() => work().then(resolve), reject, wish));
    });
  }

  /** Runs on, after all that has been asked, to where the boards beside it are. */
  catchUp(generations: number): void {
    const action: Entry = { name: "advance", args: { generations } };
    this.offer({ action, isRedone: true, done() {} });
  }

  /** Says that the reader is waiting for Python, though the board may play on meanwhile. */
  want(): void {
    this.wanted = this.python !== "ready";
    this.announce();
  }

  /** Call when the board has been opened on other fields. */
  startAfresh(): void {
    this.journal.clear();
    this.drawn = leavesDrawing(this.waiting);
    keeperOf(this.board)?.keep();
  }

  private async open(): Promise<void> {
    if (whyUnfit()) return;
    const { fields, recording: url } = this.scene;
    this.python = "absent";
    // Python's parts would share the line with it, so they are asked for afterwards.
    const useful = url && fields === this.recordedFields && !python.running;
    const recording = useful && (await fetchRecording(url));
    if (recording) await this.board.openRecording(recording).catch((e) => this.board.fail(e));
    if (!this.board.ready) {
      this.board.recording = null;
      return this.connect();
    }
    this.journal.clear();
    this.flush();
    // Starting Python takes every core, so a board that is about to move goes first.
    if (this.board.playback.running) twoFrames().then(() => this.connect());
    else this.connect();
  }

  private async connect(): Promise<void> {
    const { board, scene } = this;
    this.python = "loading";
    this.settle();
    try {
      if (board.recording) await board.takeOver(scene.fields);
      else await board.open(scene.fields).then(() => this.journal.clear());
      [this.python, this.failure, this.wanted] = ["ready", "", false];
      this.flush();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    [this.python, this.failure] = ["failed", messageOf(error)];
    this.flush();
  }

  private recover(loss: WorkerLost): void {
    if (this.python !== "ready") return;
    const relapsed = performance.now() - this.lastCrash < RELAPSE_SECONDS * 1000;
    this.lastCrash = performance.now();
    if (this.repeatable) this.queue.unshift(this.repeatable);
    this.redo([...this.journal.entries.splice(0), ...this.sent]);
    this.sent.clear();
    this.board.fail(loss);
    this.fail(loss);
    if (!relapsed) this.revive();
  }

  private turnFor(work: () => Promise<unknown>, fail: (error: unknown) => void, wish?: Wish) {
    let tries = 0;
    const done = async () => {
      const isLast = ++tries > 1;
      [this.board.busy, this.repeatable] = [true, isLast ? null : press];
      await work().catch((error) => (isLast || !(error instanceof WorkerLost)) && fail(error));
      [this.board.busy, this.repeatable] = [false, null];
      this.flush();
    };
    const press: Press = { needs: "python", wish, done };
    return press;
  }

  private refuse(error: unknown): void {
    this.dispatchEvent(new CustomEvent("refusal", { detail: messageOf(error) }));
  }

  private redo(entries: (Entry | Wish)[]): void {
    const again = (entry: Entry | Wish): Press =>
      entry.name === "restart"
        ? this.turnFor(() => this.grant(entry), this.refuse.bind(this), entry)
        : { action: entry, isRedone: true, done() {} };
    this.queue.unshift(...entries.map(again));
    this.drawn = leavesDrawing(this.waiting);
  }

  /** Work that waits for Python still needs the board as it was asked about. */
  private dropUndone(): void {
    const undone = this.queue.slice(this.queue.findLastIndex(needsPython) + 1).filter(isUndoable);
    this.queue = this.queue.filter((press) => !undone.includes(press));
    for (const press of undone) press.done();
  }

  private press(press: Press): void {
    this.dispatchEvent(new Event("press"));
    this.wake();
    if (!this.offer(press)) tryAgain();
    keeperOf(this.board)?.keep();
    this.settle();
  }

  private flush(): void {
    for (const press of this.queue.splice(0)) this.offer(press);
    this.settle();
  }

  private offer(press: Press): boolean {
    const possible = this.possible(press);
    if (!possible) this.queue.push(press);
    else if ("action" in press) this.send(press.action).then(press.done);
    else press.done();
    return possible;
  }

  /**
   * What waits for Python holds the recording up. If Python has failed and may again, the recording
   * passes an edit, but not an earlier visit's work or a change of scene.
   */
  private get holding(): boolean {
    const doubtful = this.python === "failed" || (this.failure && !python.running);
    return this.queue.some((it) => !doubtful || needsPython(it) || "isRedone" in it);
  }

  private possible(press: Press): boolean {
    if (!this.board.ready || this.board.busy) return false;
    if (this.python === "ready") return true;
    if (!("action" in press)) return press.needs === "picture";
    const { name, args } = press.action;
    const mayPass = name === "reset" ? !this.queue.some(isUndoable) : !this.holding;
    return mayPass && Boolean(this.board.recording?.answerer(name, args));
  }

  private async send(action: Entry): Promise<void> {
    this.sent.add(action);
    try {
      await this.board.act(action.name, action.args);
    } catch (error) {
      // After a crash, `recover` has already queued the action again.
      if (error instanceof WorkerLost) return;
      this.refuse(error);
    }
    this.sent.delete(action);
  }

  private settle(): void {
    this.board.held = this.holding;
    this.board.dataset.python = this.python;
    this.board.playback.update();
    this.board.redraw();
    this.announce();
  }

  private announce(): void {
    this.dispatchEvent(new Event("change"));
  }
}

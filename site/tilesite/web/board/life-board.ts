/** `<life-board>`: shows a board that lives in the worker. Figures and the explorer add controls. */

import type { Action, Given, ResultOf, Taking } from "../python/calls";
import { messageOf, python, type Remote, WorkerLost } from "../python/client";
import type { Answer, Functions } from "../python/declarations";
import { Camera } from "./camera";
import { generationOf, populationOf } from "./counts";
import { FlashGuard } from "./flashes";
import { painterFor } from "./painters";
import { darkScheme, Palette } from "./palette";
import { Playback, type Player } from "./playback";
import { freshContext } from "./polygons";
import type { Recording } from "./recording";
import type { BoardCalls, Session, SharedCalls } from "./sessions";
import type { Fields, Frame, Geometry, Look, Overlay, Painter, Point, Tile } from "./types";
import { Voice } from "./voice";

/**
 * Events: `geometry` (new tiling, surface or rule), `frame`, `resize`, `state`, `acted` (see
 * `onAct`), `session` (Python has the board), and `problem` (detail: a message; the board is still usable).
 */
export class LifeBoard extends HTMLElement implements Player {
  readonly camera = new Camera();
  readonly overlays = new Set<Overlay>();
  readonly look: Look = { palette: new Palette(), colour: "state", copies: "faint" };
  /** Makes the Python object that `open` shows. */
  sessionFor = (fields: Fields): Promise<Remote<SharedCalls>> =>
    python.open("session.Session", { fields });
  painterFor: (geometry: Geometry) => Promise<Painter> = painterFor;
  /** Playing ends at this generation. */
  lastGeneration = Infinity;
  /** Each step of playing is 2 to this power generations. */
  power = 0;
  /** While another view hides the stage, no tiles are fetched or drawn for it. */
  covered = false;
  geometry: Geometry | null = null;
  painter: Painter | null = null;
  answer: Answer | null = null;
  /** Why the board is in the `error` state. */
  failure = "";
  /** Answers for the session until there is one. What it cannot answer waits for that. */
  recording: Recording | null = null;
  /** Keeps a recording at this generation, where Python has something to do. */
  held = false;
  /** Stops the clock, while the board is being changed or asked about. */
  busy = false;
  readonly voice = new Voice(this);

  private clock = new Playback();
  private session: Session | null = null;
  private phase: "poster" | "loading" | "ready" | "error" = "poster";
  private epoch = -1;
  private openings = 0;
  private shown: Promise<unknown> = Promise.resolve();
  private drawing = 0;
  private fetching = false;
  private readonly overlay = document.createElement("canvas");
  private overlaid = false;
  private readonly flashes = new FlashGuard(() => this.redraw());
  private readonly resizes = new ResizeObserver(() => this.measure());
  private readonly repose = () => this.redraw();
  private readonly recolour = () => {
    this.look.palette = new Palette(this.geometry?.colours);
    this.redraw();
  };

  connectedCallback(): void {
    if (!this.stage) {
      // The parser connects an element before it has read the children.
      document.addEventListener("readystatechange", () => this.connectedCallback(), { once: true });
      return;
    }
    this.clock.players.add(this);
    this.overlay.className = "overlay";
    this.stage.append(this.overlay);
    this.stage.after(...this.voice.elements);
    this.resizes.observe(this.stage);
    darkScheme.addEventListener("change", this.recolour);
    this.addEventListener("pose", this.repose);
    this.showState();
  }

  disconnectedCallback(): void {
    this.clock.players.delete(this);
    this.resizes.disconnect();
    darkScheme.removeEventListener("change", this.recolour);
  }

  /** The child of class `stage`, which the picture fills. */
  get stage(): HTMLElement {
    return this.querySelector(".stage") as HTMLElement;
  }

  get frame(): Frame | null {
    return this.answer?.frame ?? null;
  }

  get playback(): Playback {
    return this.clock;
  }

  /** Boards that share a playback run in lockstep. */
  set playback(shared: Playback) {
    this.clock.players.delete(this);
    this.clock = shared;
    shared.players.add(this);
  }

  get ready(): boolean {
    return this.phase === "ready";
  }

  get remaining(): number {
    const remaining = this.lastGeneration - (this.frame?.generation ?? 0);
    return remaining < 0 ? Infinity : remaining;
  }

  get recordedAhead(): number | undefined {
    return this.recording ? (this.held ? 0 : this.recording.ahead) : undefined;
  }

  /** Starts a session. If that is refused it throws, and a board that was working stays so. */
  async open(fields: Fields): Promise<void> {
    const opening = ++this.openings;
    if (!this.ready) this.enter("loading");
    try {
      const session = (await this.sessionFor(fields)) as Session;
      if (opening !== this.openings) return session.close();
      await this.begin(session, null);
      this.announce("session");
    } catch (error) {
      if (!this.ready || (error instanceof WorkerLost && !this.recording)) this.fail(error);
      throw error;
    }
  }

  openRecording(recording: Recording): Promise<void> {
    return this.begin(null, recording);
  }

  /** Starts the session that was recorded, and carries on with it from the generation on screen. */
  async takeOver(fields: Fields): Promise<void> {
    const { recording } = this;
    const session = (await this.sessionFor(fields)) as Session;
    let steps = 0;
    const catchUp = () => {
      const [from, to] = [steps, recording?.steps ?? 0];
      const generations = to < from ? to : to - from;
      steps = to;
      return Promise.all([
        to < from && session.call("reset"),
        generations && session.call("advance", { generations }),
      ]);
    };
    // The recording plays on through the long way, and the rest is sent ahead of any other order.
    await catchUp();
    if (recording !== this.recording) return session.close();
    [this.session, this.recording] = [session, null];
    Promise.all([catchUp(), this.update()])
      .catch((error) => error instanceof WorkerLost || this.announce("problem", messageOf(error)))
      .then(() => this.announce("session"));
  }

  private async begin(session: Session | null, recording: Recording | null): Promise<void> {
    this.session?.close();
    [this.session, this.recording, this.epoch] = [session, recording, -1];
    await this.update();
    this.enter("ready");
  }

  /** Calls a method of the session, then shows the board as it has become. */
  async act<Name extends keyof BoardCalls>(
    name: Name,
    ...given: Given<BoardCalls[Name]>
  ): Promise<ResultOf<BoardCalls[Name]>> {
    // Both are sent at once, so that the frame is of this action and of no later one.
    const [result] = await Promise.all([this.ask(name, ...given), this.update()]);
    this.announce("acted", { name, args: given[0] ?? {} });
    return result;
  }

  onAct(listener: (action: Action<BoardCalls>) => unknown): void {
    this.addEventListener("acted", (event) => listener((event as CustomEvent).detail));
  }

  /** Calls a method of the session that leaves the board as it is. */
  ask<Name extends keyof BoardCalls>(
    name: Name,
    ...given: Given<BoardCalls[Name]>
  ): Promise<ResultOf<BoardCalls[Name]>> {
    return (
      this.recorded(name, given[0]) ?? this.withSession((session) => session.call(name, ...given))
    );
  }

  /** Calls a function that looks at the Python Board, and leaves it as it is. */
  study<Name extends Taking<Functions, "board">>(
    name: Name,
    ...given: Given<Functions[Name], "board">
  ): Promise<ResultOf<Functions[Name]>> {
    return (
      this.recorded(name, given[0]) ??
      this.withSession((session) => session.lend("board", name, ...given))
    );
  }

  private recorded<Result>(name: string, given: object = {}): Promise<Result> | undefined {
    const answer = this.recording?.answerer(name, given);
    return answer && Promise.resolve(answer() as Result);
  }

  async withSession<T>(work: (session: Session) => Promise<T>): Promise<T> {
    while (this.recording) {
      await new Promise((arrived) => this.addEventListener("session", arrived, { once: true }));
    }
    if (!this.session) throw new Error("The board has not been opened.");
    try {
      return await work(this.session);
    } catch (error) {
      if (error instanceof WorkerLost && this.ready) this.fail(error);
      throw error;
    }
  }

  async advance(generations: number | null, seconds: number | null): Promise<void> {
    const { power } = this;
    try {
      await this.act("advance", { generations, seconds, ...(power ? { power } : {}) });
    } catch (error) {
      if (error instanceof WorkerLost) return;
      this.clock.pause();
      this.announce("problem", messageOf(error));
      this.refresh();
    }
  }

  /** Call after moving the camera, or changing the look or the overlays. */
  redraw(): void {
    this.drawing ||= requestAnimationFrame(() => {
      this.drawing = 0;
      this.draw();
    });
  }

  /** A pointer's place on the stage, in screen coordinates. */
  pointOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top } = this.stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  tileAt(screen: Point): Tile | null {
    return this.painter?.tileAt(this.camera.toWorld(screen)) ?? null;
  }

  fail(error: unknown): void {
    this.failure = messageOf(error);
    this.enter("error");
  }

  showState(): void {
    const state = !this.ready ? this.phase : this.clock.running ? "running" : "paused";
    if (this.dataset.state === state) return;
    this.dataset.state = state;
    this.voice.review();
    this.announce("state");
  }

  private enter(phase: LifeBoard["phase"]): void {
    this.phase = phase;
    this.clock.update();
    this.redraw();
  }

  private announce(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** Shows the board as it is now. */
  async update(): Promise<void> {
    const { source, epoch } = this;
    const window = this.covered ? null : (this.painter?.window(this.camera) ?? null);
    const answer = await this.ask("show", { window, epoch, colour: this.look.colour });
    // Making a painter may take a while, and later frames must not overtake it.
    const showing = this.shown.then(() => (source === this.source ? this.show(answer) : undefined));
    this.shown = showing.catch(() => {});
    await showing;
    if (answer.epoch !== epoch && source === this.source) await this.update();
  }

  private get source(): Session | Recording | null {
    return this.recording ?? this.session;
  }

  private async show(answer: Answer): Promise<void> {
    const changed = answer.geometry && answer.epoch !== this.epoch;
    if (answer.geometry && changed) {
      const painter = await this.painterFor(answer.geometry);
      if (painter !== this.painter) {
        this.painter?.dispose?.();
        this.painter?.canvas.remove();
        this.overlay.before(painter.canvas);
      }
      [this.painter, this.geometry, this.epoch] = [painter, answer.geometry, answer.epoch];
      this.look.palette = new Palette(answer.geometry.colours);
      this.flashes.forget();
    }
    this.answer = answer;
    this.dataset.generation = String(generationOf(answer.frame));
    this.dataset.population = String(populationOf(answer.frame));
    if (changed) {
      this.measure();
      this.announce("geometry");
    }
    this.announce("frame");
    this.redraw();
  }

  private measure(): void {
    const { width, height } = this.stage.getBoundingClientRect();
    if (!width || !height || (width === this.camera.width && height === this.camera.height)) return;
    Object.assign(this.camera, { width, height });
    this.announce("resize");
    this.redraw();
  }

  private draw(): void {
    const { painter, frame, camera, look } = this;
    if (!painter || !frame || this.covered || this.phase === "loading") return;
    painter.draw(this.flashes.steadied(frame, look.colour), camera, look);
    this.voice.review();
    this.stage.classList.add("drawn");
    if (this.overlays.size || this.overlaid) {
      const context = freshContext(this.overlay, camera);
      for (const overlay of this.overlays) {
        context.save();
        overlay(context, camera, look);
        context.restore();
      }
      this.overlaid = this.overlays.size > 0;
    }
    const wanted = painter.window(camera);
    const stale = Object.entries(wanted ?? {}).some(
      ([key, value]) => frame.window?.[key as keyof typeof frame.window] !== value,
    );
    // At full speed the next frame is already on its way.
    if (stale && !(this.clock.running && this.clock.speed === Infinity)) this.refresh();
  }

  private async refresh(): Promise<void> {
    if (this.fetching || !this.ready) return;
    this.fetching = true;
    await this.update().catch((error) => this.announce("problem", messageOf(error)));
    this.fetching = false;
  }
}

customElements.define("life-board", LifeBoard);

declare global {
  interface HTMLElementTagNameMap {
    "life-board": LifeBoard;
  }
}

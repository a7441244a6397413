/** A board in a figure: it wakes near the viewport, stops outside it, and obeys its buttons. */

import type { Classes } from "../python/declarations";
import { imported } from "../ui/imported";
import { phrase } from "../ui/words";
import "../board/life-board";
import type { LifeBoard } from "../board/life-board";
import type { Playback } from "../board/playback";
import type { BoardCalls, FigureCalls } from "../board/sessions";
import type { Fields, Look, Rect, Tile } from "../board/types";
import type { Given } from "../python/calls";
import { messageOf, python } from "../python/client";
import { drawBlocks } from "./blocks";
import { drawCurve } from "./curve";
import { Driver, tryAgain } from "./driver";
import { follow } from "./follow";
import { type Entry, stepsIn } from "./journal";
import { showMotion, watchMotion } from "./motion";
import { pointAtTiles } from "./pointing";
import { sayCounts, showCounts, showPlaying } from "./readout";
import { Status } from "./status";
import { touchTiles } from "./touch";

/** Written by `tilesite.computing.boards`. */
export interface Settings {
  fields: Fields;
  showing: Classes["session.Session"]["arguments"]["showing"];
  view: Rect;
  /** The address of what plays until Python arrives. */
  recording: string | null;
  /** The aspect to which a narrow stage trims the view's sides. */
  crop: number | null;
  /** Null is as fast as possible. */
  speed: number | null;
  autoplay: boolean;
  colour: Look["colour"];
  copies: Look["copies"];
  stop: number | null;
  loop: boolean;
  follow: boolean;
  /** In seconds, where the camera must keep closer than usual to what it follows. */
  lag?: number;
  tap: boolean;
  point: "neighbours" | "offsets" | null;
  focus: Tile | null;
  show: string[];
  /** Of the board that the build made, where its counts are shown as shares. */
  tileCount?: number;
}

/** A browser lets a press open a page for only a few seconds, and a reader expects it at once. */
const LONGEST_EXIT_MS = 3000;

const figures = new WeakMap<LifeBoard, FigureBoard>();

/** The controller of a figure's `<life-board>`, made on first use. */
export function figureBoard(board: LifeBoard): FigureBoard {
  return figures.get(board) ?? new FigureBoard(board);
}

export class FigureBoard {
  readonly settings: Settings;
  /** The figures that the reader's edits go to. Add any that show this same board. */
  readonly edited = new Set<FigureBoard>([this]);
  readonly driver: Driver;
  readonly status: Status;

  constructor(readonly board: LifeBoard) {
    figures.set(board, this);
    const settings: Settings = JSON.parse(board.dataset.settings ?? "");
    this.settings = settings;
    this.driver = new Driver(board, settings, async ({ args }) => {
      const { restart } = await imported(() => import("../lesson/changes"));
      await restart(this, args);
    });
    board.sessionFor = (fields) =>
      python.open("session.Session", { fields, showing: settings.showing });
    board.lastGeneration = settings.stop ?? Infinity;
    Object.assign(board.look, { colour: settings.colour, copies: settings.copies });

    const leader = this.together()[0];
    if (leader === board) this.lead(board.playback);
    else board.playback = figureBoard(leader).board.playback;
    board.playback.addEventListener("change", () => showPlaying(board));
    showPlaying(board);

    this.status = new Status(board, this.driver);

    board.addEventListener("resize", () => this.frameView());
    board.addEventListener("frame", () => showCounts(board, this.tileCount));
    board.addEventListener("click", (event) => this.press(event));
    this.frameView();

    if (settings.tap || settings.point) touchTiles(this);
    if (settings.point) pointAtTiles(this);
    if (settings.follow) follow(board, settings.lag);
    if (settings.show.includes("blocks")) drawBlocks(board);
    if (settings.show.includes("curve")) drawCurve(this);
  }

  /** Calls a method of the session in its turn, and shows any refusal in the figure. */
  act<Name extends keyof FigureCalls>(
    name: Name,
    ...given: Given<BoardCalls[Name]>
  ): Promise<void> {
    return this.driver.act({ name, args: given[0] ?? {} } as Entry);
  }

  edit<Name extends keyof FigureCalls>(name: Name, ...given: Given<BoardCalls[Name]>): void {
    for (const figure of this.edited) figure.act(name, ...given);
  }

  /** Shows another scene. If it is refused, the figure says why and keeps the one it has. */
  async change(fields: Fields, outlook: Pick<Settings, "focus" | "view">): Promise<boolean> {
    try {
      await this.driver.inTurn(() => this.open(fields, outlook));
      return true;
    } catch (error) {
      this.status.tell(messageOf(error));
      return false;
    }
  }

  /** The same, for a caller whose turn it is. A refusal is thrown. */
  async open(fields: Fields, outlook: Pick<Settings, "focus" | "view">): Promise<void> {
    const changed = { ...this.settings.fields, ...fields };
    // The view has to move with the geometry, before anything is drawn on it.
    const adopt = () => {
      Object.assign(this.settings, { focus: outlook.focus, view: outlook.view });
      this.frameView();
    };
    this.board.addEventListener("geometry", adopt, { capture: true });
    try {
      await this.board.open(changed);
      this.settings.fields = changed;
      this.driver.startAfresh();
      this.board.dispatchEvent(new Event("changed"));
    } finally {
      this.board.removeEventListener("geometry", adopt, { capture: true });
    }
  }

  frameView(): void {
    const { camera } = this.board;
    const { view, crop } = this.settings;
    camera.fit(view);
    if (crop) camera.scale = camera.height / (view[3] - view[1]);
    this.board.dispatchEvent(new Event("framed"));
    this.board.redraw();
  }

  /** This board, and any that run in lockstep with it. */
  together(): LifeBoard[] {
    const group = this.board.closest("[data-together]");
    return group ? [...group.querySelectorAll("life-board")] : [this.board];
  }

  /** Brings on any board that a reload, a crash or an interruption has left behind the others. */
  level(): void {
    const drivers = this.together().map((board) => figureBoard(board).driver);
    const steps = drivers.map(({ history }) => stepsIn(history));
    drivers.forEach((driver, place) => {
      const behind = Math.max(...steps) - steps[place];
      if (behind) driver.catchUp(behind);
    });
  }

  private everyBoard(work: (figure: FigureBoard) => Promise<unknown>): Promise<unknown> {
    return Promise.all(this.together().map((board) => work(figureBoard(board))));
  }

  private anyBoard(test: (figure: FigureBoard) => boolean): boolean {
    return this.together().some((board) => test(figureBoard(board)));
  }

  private lead(playback: Playback): void {
    playback.speed = this.settings.speed ?? Infinity;
    playback.visible = false;
    // Once every driver has queued what it must do again.
    const level = () => queueMicrotask(() => this.level());
    python.addEventListener("crash", level);
    level();
    playback.addEventListener("change", showMotion);
    watchMotion(playback, this.settings.autoplay);
    playback.addEventListener("end", () => (this.settings.loop ? this.goOn() : playback.pause()));
    playback.addEventListener("change", () => {
      if (!playback.starved || !this.anyBoard(({ driver }) => driver.stranded)) return;
      if (this.settings.autoplay && !this.anyBoard(({ driver }) => driver.drawn)) this.reset();
      else playback.pause();
    });
    const region = this.board.closest("[data-together]") ?? this.board;
    const watch = (rootMargin: string, react: (inside: boolean) => void) => {
      const observer = new IntersectionObserver(
        (entries) => react(entries[entries.length - 1].isIntersecting),
        { rootMargin },
      );
      observer.observe(region);
    };
    watch("400px", (near) => near && this.everyBoard(({ driver }) => driver.wake()));
    watch("0px", (seen) => {
      playback.visible = seen;
    });
  }

  private reset(name: "reset" | "clear" | "new_soup" = "reset"): Promise<unknown> {
    return this.everyBoard(async (figure) => {
      figure.board.lastGeneration = figure.settings.stop ?? Infinity;
      await figure.act(name);
      figure.board.painter?.setPose?.();
      figure.frameView();
    });
  }

  /** At its end, the figure's own run starts again, but a reader's drawing goes on. */
  private async goOn(): Promise<void> {
    if (!this.anyBoard(({ driver }) => driver.drawn)) await this.reset();
    else for (const board of this.together()) board.lastGeneration = Infinity;
  }

  private async press(event: MouseEvent): Promise<void> {
    const control = (event.target as Element).closest<HTMLElement>("[data-action]");
    const { playback } = this.board;
    const ended = this.board.remaining === 0 || this.anyBoard(({ driver }) => driver.stranded);
    if (control?.dataset.action !== "play" || !playback.playing) tryAgain();
    switch (control?.dataset.action) {
      case "play":
        if (playback.playing) {
          playback.pause();
          while (playback.running) await new Promise(requestAnimationFrame);
          return sayCounts(this.board);
        }
        if (ended) await this.goOn();
        playback.play();
        await this.everyBoard(({ driver }) => driver.wake());
        return;
      case "step":
        playback.pause();
        await this.everyBoard((figure) => figure.act("advance", { generations: 1 }));
        return sayCounts(this.board);
      case "reset":
      case "clear":
        playback.pause();
        await this.reset(control.dataset.action);
        return sayCounts(this.board);
      case "soup":
        await this.reset("new_soup");
        return sayCounts(this.board);
      case "explorer":
        await this.openExplorer(event, control as HTMLAnchorElement);
    }
  }

  /** The link as built opens the figure's start; a plain click carries what is on screen now. */
  private async openExplorer(event: MouseEvent, link: HTMLAnchorElement): Promise<void> {
    const { board, driver } = this;
    const plain = !(event.ctrlKey || event.metaKey || event.shiftKey);
    if (!plain || !(board.ready || driver.departed)) return;
    event.preventDefault();
    const url = new URL(link.href);
    if (driver.python !== "ready" && !driver.departed) {
      const generation = board.frame?.generation;
      if (board.recording?.steps !== 0) url.hash += `&generation=${generation}`;
    } else {
      const late = new Promise<null>((done) => setTimeout(done, LONGEST_EXIT_MS, null));
      const asked = driver.python === "ready" && driver.inTurn(() => board.ask("fragment"));
      const fragment = await Promise.race([asked, late]).catch(() => null);
      if (!fragment) return this.putOffExplorer();
      url.hash = fragment;
    }
    window.open(url, link.target || "_self");
  }

  private putOffExplorer(): void {
    const text = phrase("Only Python can take this board to the explorer. Press again later.");
    this.status.tell(text);
    this.board.addEventListener("session", () => this.status.retract(text), { once: true });
  }

  /** What the counts are shown as shares of, if they are. The reader may have changed the tiling. */
  get tileCount(): number | undefined {
    return this.settings.tileCount && (this.board.geometry?.tileCount ?? undefined);
  }
}

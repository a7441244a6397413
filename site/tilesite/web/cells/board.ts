/** A board in a cell's output. Its session is in the cells' worker, with the reader's code. */

import { follow } from "../article/follow";
import { showMotion, watchMotion } from "../article/motion";
import { sayCounts, showCounts, showPlaying } from "../article/readout";
import "../board/life-board";
import type { LifeBoard } from "../board/life-board";
import { watchRim } from "../patches/rim";
import type { Methods } from "../python/calls";
import { messageOf, type Remote, WorkerLost } from "../python/client";
import type { BoardOutput } from "../python/declarations";
import { make, write } from "../ui/elements";
import { icon, PATHS } from "../ui/icons";
import { phrase } from "../ui/words";
import { cellPython, Stopped } from "./client";

type ShownSession = Remote<Methods<"cells.playing.ShownSession">>;

/** As in templates/icons.html. */
const ICONS = {
  play: PATHS.play,
  pause: "M8 5v14M16 5v14",
  step: "M6 5.5v13l9.5-6.5zM19 5v14",
  reset: "M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15",
  explorer: "M14 4h6v6M20 4l-6.5 6.5M10 20H4v-6M4 20l6.5-6.5",
};

/** As the `life_board` macro of templates/board.html. */
function markup(shown: BoardOutput, explorer?: string): LifeBoard {
  const drawn = (name: keyof typeof ICONS) => {
    const picture = icon(ICONS[name]);
    picture.classList.add(`icon-${name}`);
    return picture;
  };
  const control = (element: HTMLElement, action: keyof typeof ICONS, text: string) => {
    element.dataset.action = action;
    element.append(drawn(action), make("span", {}, text));
    return element;
  };
  const quiet = (action: "step" | "reset", title: string) =>
    control(make("button", { type: "button", className: "quiet", title }), action, title);
  const play = make("button", { type: "button", className: "primary" }, drawn("pause"));
  const controls = make(
    "div",
    { className: "controls" },
    control(play, "play", phrase("Play")),
    quiet("step", phrase("Step")),
    quiet("reset", phrase("Reset")),
    make("span", { className: "readout" }),
  );
  if (explorer) {
    const [href, title] = [new URL(explorer, location.href), phrase("Open in the explorer")];
    href.hash = `${new URLSearchParams(shown.fields)}`;
    // In a new tab, since leaving this one would lose the reader's variables.
    const link = { className: "button quiet", href: href.href, target: "_blank", title };
    controls.append(
      control(make("a", { ...link, ariaLabel: title }), "explorer", phrase("Explorer")),
    );
  }
  const stage = make("div", { className: "stage", role: "img", ariaLabel: shown.text });
  const [left, bottom, right, top] = shown.view;
  for (const name of ["--aspect", "--crop"]) {
    stage.style.setProperty(name, `${(right - left) / (top - bottom)}`);
  }
  const board = make("life-board", { ariaLive: "off" }, stage, controls);
  board.dataset.settings = "{}";
  return board;
}

export class ShownBoard {
  readonly board: LifeBoard;
  private readonly printed = make("pre", { className: "printed", hidden: true, tabIndex: 0 });
  private readonly problem = make("pre", { className: "error", role: "alert", hidden: true });
  private readonly rim = make("p", { className: "note", role: "status" });
  private readonly closing = new AbortController();
  private readonly sight = new IntersectionObserver((entries) => {
    this.board.playback.visible = entries[entries.length - 1].isIntersecting;
  });
  private session?: ShownSession;
  private steps = 0;
  private isLost = false;

  constructor(
    private readonly shown: BoardOutput,
    explorer?: string,
  ) {
    const board = markup(shown, explorer);
    this.board = board;
    board.append(this.rim, this.printed, this.problem);
    const { surface = "plane" } = shown.fields;
    const copies = surface === "torus" ? "solid" : "faint";
    Object.assign(board.look, { colour: shown.colour, copies });
    board.playback.speed = shown.speed ?? board.playback.speed;
    board.playback.addEventListener("change", () => {
      showPlaying(board);
      showMotion();
      this.announce();
    });
    board.addEventListener("resize", () => this.frameView());
    board.addEventListener("frame", () => showCounts(board));
    board.addEventListener("problem", (event) => this.tell((event as CustomEvent).detail));
    board.addEventListener("click", (event) => this.press(event).catch((it) => this.refuse(it)));
    board.onAct(() => this.showPrinted());
    watchRim(board, (text) => write(this.rim, text));
    if (shown.colour === "state" && surface === "plane") {
      board.addEventListener(
        "geometry",
        () => board.geometry?.kind === "periodic" && follow(board),
        { once: true },
      );
    }
    const { signal } = this.closing;
    cellPython.addEventListener("crash", (it) => this.lose((it as CustomEvent).detail), { signal });
  }

  /** Whether the worker has work to do for it. */
  get isBusy(): boolean {
    return this.board.playback.running || this.steps > 0;
  }

  /** Call once the board is in the page. An animation starts by itself, if it `mayPlay`. */
  async open(opening: Promise<ShownSession>, mayPlay: boolean): Promise<void> {
    this.sight.observe(this.board);
    this.board.sessionFor = async () => {
      this.session = await opening;
      return this.session;
    };
    await this.board.open({}).catch((error) => this.refuse(error));
    if (this.closing.signal.aborted) return this.close();
    watchMotion(this.board.playback, mayPlay && this.shown.speed !== null);
  }

  close(): void {
    this.closing.abort();
    this.sight.disconnect();
    this.board.playback.pause();
    this.board.playback.visible = false;
    this.session?.close();
    this.session = undefined;
  }

  private lose(loss: WorkerLost): void {
    if (this.isBusy && !(loss instanceof Stopped)) this.tell(loss.message);
    this.isLost = true;
    this.close();
    this.board.fail(loss);
  }

  private frameView(): void {
    this.board.camera.fit(this.shown.view);
    this.board.dispatchEvent(new Event("framed"));
    this.board.redraw();
  }

  private announce(): void {
    this.board.dispatchEvent(new Event("activity", { bubbles: true }));
  }

  private tell(text: string): void {
    write(this.problem, text);
    this.problem.hidden = !text;
    if (text) this.showPrinted();
  }

  private refuse(error: unknown): void {
    if (!(error instanceof WorkerLost)) this.tell(messageOf(error));
  }

  private async showPrinted(): Promise<void> {
    const text = await this.session?.call("printed").catch(() => undefined);
    if (text === undefined || text === this.printed.textContent) return;
    Object.assign(this.printed, { textContent: text, hidden: !text });
    this.printed.scrollTop = this.printed.scrollHeight;
  }

  private async press(event: MouseEvent): Promise<void> {
    const { board } = this;
    const control = (event.target as Element).closest<HTMLElement>("[data-action]");
    if (control instanceof HTMLAnchorElement) return this.openExplorer(event, control);
    if (!control) return;
    // The press goes on to the cell, which runs again.
    if (this.isLost) return;
    event.stopPropagation();
    this.tell("");
    const { action } = control.dataset;
    if (action === "play" && !board.playback.playing) return board.playback.play();
    board.playback.pause();
    if (action === "step") {
      this.steps++;
      this.announce();
      await board.advance(1, null);
      this.steps--;
      this.announce();
    } else if (action === "reset") {
      await board.act("reset");
      board.painter?.setPose?.();
      this.frameView();
    } else await board.ask("wait");
    sayCounts(board);
  }

  /** The link as made opens the start. A plain click carries what is on screen now. */
  private async openExplorer(event: MouseEvent, link: HTMLAnchorElement): Promise<void> {
    if (event.ctrlKey || event.metaKey || event.shiftKey || !this.board.ready) return;
    event.preventDefault();
    const url = new URL(link.href);
    url.hash = await this.board.ask("fragment");
    window.open(url, link.target, "noopener");
  }
}

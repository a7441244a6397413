/** A page's cells, which run one at a time in one namespace. */

import type { LifeBoard } from "../board/life-board";
import { messageOf, WorkerLost } from "../python/client";
import { phrase } from "../ui/words";
import { cellPython, Stopped } from "./client";
import { recall } from "./edits";
import type { Namespace } from "./output";
import { Cell } from "./python-cell";

/** After each of these buttons, a board has so long to finish its step before Python is ended. */
const GRACE_MS = { stop: 120, run: 1000 };

/** Pauses a cell's boards, and tells whether one of them is still in a step after so long. */
function isStuck(cell: Cell, milliseconds: number): Promise<boolean> {
  const busy = cell.view.boards.filter((it) => it.isBusy).map((it) => it.board);
  for (const board of busy) board.playback.pause();
  return new Promise((answer) => {
    Promise.allSettled(busy.map((board) => board.ask("wait"))).then(() => answer(false));
    setTimeout(answer, milliseconds, true);
  });
}

async function fetchData(name: string, url: string): Promise<Uint8Array> {
  try {
    const response = await fetch(url);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {}
  throw new Error(phrase("{file} could not be fetched. Check your connection.", { file: name }));
}

class Notebook {
  private namespace: Promise<Namespace> | null = null;
  /** The cells that the reader has asked to run, in turn, each with what is to follow. */
  private readonly queue = new Map<Cell, (() => void) | undefined>();
  /** Whatever is under way for the first of those. Stop drops it. */
  private turn: object | null = null;

  constructor(private readonly cells: Cell[]) {
    const editable = cells.filter((cell) => cell.isEditable);
    const { edits, displaced } = recall(editable.map((cell) => cell.original));
    editable.forEach((cell, place) => {
      cell.startEditing(edits[place], displaced.has(edits[place]), () => this.run(cell));
    });
    for (const cell of cells) {
      cell.element.addEventListener("click", (event) => this.press(cell, event));
      for (const type of ["input", "activity"])
        cell.element.addEventListener(type, () => this.show());
    }
    cellPython.addEventListener("crash", () => this.forget());
    this.show();
  }

  private press(cell: Cell, event: MouseEvent): void {
    const button = (event.target as Element).closest("button");
    const action = button?.dataset.action;
    const board = button?.closest("life-board");
    if (board) this.revive(cell, board, action);
    else if (action === "run") this.run(cell);
    else if (action === "stop") this.stop(cell);
    else if (action === "restore") cell.restore();
    else if (action === "reset") this.reset(cell);
    this.show();
  }

  /** A press on a poster, or on a board whose worker has ended, is made again on a live one. */
  private revive(cell: Cell, board: LifeBoard, action?: string): void {
    const boards = () => [...cell.view.element.querySelectorAll("life-board")];
    const place = boards().indexOf(board);
    const hadFocus = board.matches(":focus-within");
    this.run(cell, () => {
      const button = boards()[place]?.querySelector<HTMLElement>(`[data-action=${action}]`);
      if (hadFocus && document.activeElement === document.body)
        button?.focus({ preventScroll: true });
      button?.click();
    });
  }

  private run(cell: Cell, then?: () => void): void {
    // A second press adds nothing, unless the code has changed since the run began.
    if (cell.activity !== "running" || cell.ran !== cell.text) this.queue.set(cell, then);
    if (cell.activity === "idle") cell.activity = "waiting";
    cell.tell("");
    this.next();
    this.show();
  }

  private async stop(cell: Cell): Promise<void> {
    if (this.turn) this.halt();
    else if (await isStuck(cell, GRACE_MS.stop)) {
      cell.tell(phrase("Stopped."));
      this.halt();
    }
  }

  private async reset(cell: Cell): Promise<void> {
    if (cell.activity !== "idle") {
      this.halt();
      // The run has its last word first.
      await new Promise((ended) => setTimeout(ended));
    }
    cell.reset();
    this.show();
  }

  private halt(): void {
    for (const cell of this.cells) {
      if (cell.activity === "loading" || cell.activity === "waiting") cell.tell(phrase("Stopped."));
    }
    cellPython.stop();
    this.forget();
  }

  /** The worker has ended, and the reader's variables with it. */
  private forget(): void {
    [this.namespace, this.turn] = [null, null];
    this.queue.clear();
    for (const cell of this.cells) Object.assign(cell, { ran: null, activity: "idle" });
    this.show();
  }

  private async next(): Promise<void> {
    const [first] = this.queue;
    if (this.turn || !first) return;
    const [cell, then] = first;
    const turn = {};
    this.turn = turn;
    // The reader may be running this to mend a stepping function that never returns.
    const mustRestart = await isStuck(cell, GRACE_MS.run);
    if (this.turn !== turn) return;
    if (mustRestart) {
      this.halt();
      return this.run(cell, then);
    }
    try {
      if (!this.namespace) cell.activity = "loading";
      this.namespace ??= this.open();
      const namespace = await this.namespace;
      if (this.turn === turn) await this.runUpTo(cell, namespace, Boolean(then));
    } catch (error) {
      if (this.turn !== turn) return;
      cell.tell(messageOf(error));
      return this.forget();
    }
    if (this.turn !== turn) return;
    this.turn = null;
    then?.();
    this.next();
    this.show();
  }

  private async open(): Promise<Namespace> {
    const lists = this.cells.map(({ element }) => JSON.parse(element.dataset.files ?? "{}"));
    const files = Object.entries<string>(Object.assign({}, ...lists));
    const [namespace, ...contents] = await Promise.all([
      cellPython.open("cells.page.PageCells", {}),
      ...files.map(([name, url]) => fetchData(name, url)),
    ]);
    for (const [place, [name]] of files.entries()) {
      await namespace.call("add_file", { name, data: contents[place] });
    }
    return namespace;
  }

  private async runUpTo(last: Cell, namespace: Namespace, isQuiet: boolean): Promise<void> {
    const { turn } = this;
    last.activity = "waiting";
    for (const cell of this.cells.slice(0, this.cells.indexOf(last))) {
      const { dataset, hidden } = cell.element;
      if (cell.ran === cell.text || dataset.eval === "false") continue;
      const failure = await this.execute(cell, namespace, true);
      if (failure && dataset.error !== "true") {
        // The reader cannot look at a hidden cell's output.
        const isUnseen = hidden || dataset.output === "false";
        const said = phrase("Cell {name}, which comes before this one, failed.", {
          name: cell.name,
        });
        last.tell(isUnseen ? `${said} ${failure}` : said);
      }
      if (this.turn !== turn) return this.show();
    }
    await this.execute(last, namespace, isQuiet);
  }

  /** Gives the last line of its error, if it has one. */
  private async execute(cell: Cell, namespace: Namespace, isQuiet: boolean): Promise<string> {
    const { turn } = this;
    const source = cell.text;
    this.queue.delete(cell);
    Object.assign(cell, { ran: source, activity: "running" });
    this.show();
    let failure = "";
    const running = namespace.call("run", { source, cell: cell.name });
    running.catch((error) => {
      if (!(error instanceof Stopped)) failure = messageOf(error);
      // A Python that cannot even report an error has no memory left, and only a new one will.
      if (!(error instanceof WorkerLost)) this.halt();
    });
    const outputs = await cell.view.show(running, namespace, isQuiet);
    if (outputs || failure || !isQuiet) cell.shown = source;
    if (this.turn === turn) cell.activity = this.queue.has(cell) ? "waiting" : "idle";
    this.show();
    return (
      outputs
        ?.find((it) => it.kind === "error")
        ?.text.split("\n")
        .at(-1) ?? failure
    );
  }

  private show(): void {
    for (const cell of this.cells) {
      cell.showState(Boolean(this.turn) || cell.view.boards.some((board) => board.isBusy));
    }
  }
}

export function wakeCells(): void {
  const elements = [...document.querySelectorAll<HTMLElement>("python-cell")];
  new Notebook(elements.map((element) => new Cell(element)));
}

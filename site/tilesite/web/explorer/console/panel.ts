/** The Python tab: an editor whose code has the board on screen as `board`. */

import { blockFor, note, stream, textBlock } from "../../cells/blocks";
import { cellPython, Stopped } from "../../cells/client";
import { Editor } from "../../cells/editor";
// As text, since a sheet that is imported plainly joins the explorer's first load.
import editorStyles from "../../cells/editor.css" with { type: "text" };
import outputStyles from "../../cells/output.css" with { type: "text" };
import { messageOf } from "../../python/client";
import syntaxStyles from "../../styles/syntax.css" with { type: "text" };
import { make, write } from "../../ui/elements";
import type { Workbench } from "../workbench";
import styles from "./console.css" with { type: "text" };
import { addToHistory, keepDraft, keepHistory, keptDraft, keptHistory } from "./kept";
import { Runs } from "./running";

const EXAMPLE = "board.step(100)\nboard.population";
const LINES_LISTED = 3;

export function mount(tab: HTMLElement, bench: Workbench): void {
  if (tab.childElementCount) return;
  document.head.append(make("style", {}, syntaxStyles, editorStyles, outputStyles, styles));
  tab.append(...new ConsolePanel(bench).sections);
}

function button(text: string, className: string, onclick: () => unknown): HTMLButtonElement {
  return make("button", { type: "button", className, onclick }, text);
}

class ConsolePanel {
  readonly sections: HTMLElement[];
  private readonly editor: Editor;
  private readonly runs: Runs;
  private readonly runButton = button("Run", "primary", () => this.run());
  private readonly stopButton = button("Stop", "", () => this.stop());
  private readonly undoButton = button("Undo", "quiet", () => this.undo());
  private readonly status = make("p", { className: "hint", role: "status" });
  private readonly output = make("output", { className: "python-output" });
  private readonly list = make("div", { className: "list history" });
  private readonly history: HTMLElement;
  private isRunning = false;
  /** Undo takes back the last run for as long as the board stays as that left it. */
  private leftAt = "";

  constructor(private readonly bench: Workbench) {
    this.runs = new Runs(bench);
    const box = make("textarea", { ariaLabel: "Python code", value: keptDraft() ?? EXAMPLE });
    const field = make("div", { className: "python-editor" }, box);
    this.editor = new Editor(box, () => this.run());
    box.addEventListener("input", () => keepDraft(this.editor.text));
    // A file that is dropped here is for the board, as it is anywhere else.
    const passOn = (event: DragEvent) => event.dataTransfer?.files.length && event.preventDefault();
    field.addEventListener("drop", passOn, { capture: true });
    this.runButton.title = "Run (Shift+Enter)";
    this.undoButton.ariaLabel = "Undo the run";
    const code = (text: string) => make("code", {}, text);
    const hint = make("p", { className: "hint" }, code("board"), " is the board on screen, and ");
    hint.append(code("tilelife"), " is imported. Assign another board, or a pattern, to ");
    hint.append(code("board"), " to show it.");
    const { runButton, stopButton, status, undoButton, output } = this;
    const row = make("div", { className: "row" }, runButton, stopButton, status, undoButton);
    const forget = button("Clear history", "quiet", () => this.forget());
    this.history = make("section", {}, make("h2", {}, "History"), this.list, forget);
    this.sections = [
      make("section", {}, make("h2", {}, "Console"), field, row, output, hint),
      this.history,
    ];
    bench.onFrame(() => {
      if (this.leftAt && this.leftAt !== this.boardMark()) this.tell("");
    });
    this.showRunning(false);
    this.tell("");
    this.listHistory();
  }

  private async run(): Promise<void> {
    const source = this.editor.text;
    if (this.isRunning || !source.trim()) return;
    addToHistory(source);
    this.listHistory();
    this.showRunning(true);
    this.tell(cellPython.running ? "Running…" : "Starting Python…");
    const { output } = this;
    const running = new AbortController();
    const printed = textBlock("printed", "");
    output.replaceChildren();
    stream(printed, () => output.replaceChildren(printed), running.signal);
    cellPython.addEventListener("start", () => this.tell("Running…"), running);
    try {
      const changed = await this.runs.run(source, (outputs) => {
        running.abort();
        output.replaceChildren(
          ...outputs.flatMap((it) => (it.kind === "board" ? [] : blockFor(it))),
        );
      });
      this.tell(changed ? "The board has changed." : "The board is unchanged.", changed);
    } catch (error) {
      running.abort();
      if (!(error instanceof Stopped)) output.append(textBlock("error", messageOf(error)));
      if (!cellPython.running) output.append(note("The next run starts without your variables."));
      this.tell(`${error instanceof Stopped ? "Stopped. " : ""}The board is unchanged.`);
    }
    this.showRunning(false);
    output.scrollIntoView({ block: "nearest" });
  }

  private stop(): void {
    if (this.isRunning) cellPython.stop();
  }

  private undo(): void {
    this.tell("");
    this.bench.board.playback.pause();
    this.bench.attempt(() => this.bench.actAndFit("history.undo"));
  }

  /** The buttons stay within the keyboard's reach, so that the focus is never dropped. */
  private showRunning(isRunning: boolean): void {
    this.isRunning = isRunning;
    this.output.ariaBusy = isRunning ? "true" : null;
    this.runButton.ariaDisabled = String(isRunning);
    this.stopButton.ariaDisabled = String(!isRunning);
  }

  private tell(text: string, canUndo = false): void {
    write(this.status, text);
    if (!canUndo && document.activeElement === this.undoButton) this.runButton.focus();
    this.leftAt = canUndo ? this.boardMark() : "";
    this.undoButton.hidden = !canUndo;
  }

  private boardMark(): string {
    const { status, board } = this.bench;
    return JSON.stringify([status.revision, status.selection, board.dataset.generation]);
  }

  private listHistory(): void {
    const entries = keptHistory().map((source) => {
      const lines = source.trim().split("\n");
      if (lines.length > LINES_LISTED) lines.splice(LINES_LISTED - 1, Infinity, "…");
      const text = lines.map((line) => line.slice(0, 100)).join("\n");
      return button(text, "", () => this.recall(source));
    });
    this.list.replaceChildren(...entries);
    this.history.hidden = !entries.length;
  }

  /** The draft that it replaces joins the history. */
  private recall(source: string): void {
    if (!keptHistory().includes(this.editor.text)) addToHistory(this.editor.text);
    this.editor.text = source;
    keepDraft(source);
    this.editor.focus();
    this.listHistory();
  }

  private forget(): void {
    keepHistory([]);
    this.runButton.focus();
    this.listHistory();
  }
}

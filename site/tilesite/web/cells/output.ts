/** Fills a cell's `<output>`: with what is printed as it runs, and then with text and live boards. */

import type { Methods } from "../python/calls";
import { messageOf, type Remote } from "../python/client";
import type { BoardOutput, CutOutput, ErrorOutput, TextOutput } from "../python/declarations";
import { blockFor, note, stream, textBlock } from "./blocks";
import { ShownBoard } from "./board";
import { Stopped } from "./client";

export type Namespace = Remote<Methods<"cells.page.PageCells">>;
type CellOutput = TextOutput | ErrorOutput | CutOutput | BoardOutput;

/** Its boards fire a bubbling `activity` when they start or stop. */
export class OutputView {
  boards: ShownBoard[] = [];

  /** `explorer` is the address of the site's explorer, if boards are to link to it. */
  constructor(
    readonly element: HTMLElement,
    private readonly explorer?: string,
  ) {}

  /**
   * Shows what is printed until `running` ends, and then its outputs, or else why there are none.
   * It gives those outputs, and never rejects. `owner` has the `notebook` that holds their boards.
   * A `quiet` run, which the reader did not ask for by name, streams nothing and plays nothing.
   */
  async show(
    running: Promise<CellOutput[]>,
    owner: Namespace,
    quiet = false,
  ): Promise<CellOutput[] | null> {
    const streamed = textBlock("printed", "");
    const listening = new AbortController();
    if (!quiet) stream(streamed, () => this.replace(streamed), listening.signal);
    for (const { board } of this.boards) board.playback.pause();
    this.element.ariaBusy = "true";
    try {
      const outputs = await running.finally(() => listening.abort());
      await this.fill(outputs, owner, !quiet);
      return outputs;
    } catch (error) {
      const isStop = error instanceof Stopped;
      const why = isStop ? note(error.message) : textBlock("error", messageOf(error));
      // Laying out a long text again would hold up the news.
      if (streamed.isConnected) streamed.after(why);
      else if (!(isStop && quiet)) this.replace(why);
      return null;
    } finally {
      this.element.ariaBusy = null;
    }
  }

  /** Closes the boards that were there. */
  replace(...children: Node[]): void {
    for (const board of this.boards.splice(0)) board.close();
    this.element.replaceChildren(...children);
  }

  private async fill(outputs: CellOutput[], owner: Namespace, mayPlay: boolean) {
    const boards = new Map<ShownBoard, number>();
    const blocks = outputs.map((output) => {
      if (output.kind !== "board") return blockFor(output);
      const shown = new ShownBoard(output, this.explorer);
      boards.set(shown, output.number);
      return shown.board;
    });
    this.replace(...blocks);
    this.boards = [...boards.keys()];
    await Promise.all(
      [...boards].map(([board, number]) =>
        board.open(owner.start("notebook", "cells.playing.ShownSession", { number }), mayPlay),
      ),
    );
  }
}

/** One run of the console: the board is lent to the cells' worker, and what changed comes back. */

import { cellPython } from "../../cells/client";
import { keptTables } from "../../files/kept-tables";
import type { Methods } from "../../python/calls";
import type { Remote } from "../../python/client";
import type { CarriedBoard, ConsoleAnswer } from "../../python/declarations";
import type { Workbench } from "../workbench";

type Loan = Remote<Methods<"cells.loan.Loan">>;

export class Runs {
  private console?: Remote<Methods<"cells.console.Console">>;

  constructor(private readonly bench: Workbench) {}

  /** Says whether the board changed. `show` has the outputs first, in case that is refused. */
  async run(source: string, show: (outputs: ConsoleAnswer["outputs"]) => void): Promise<boolean> {
    if (!cellPython.running) this.console = undefined;
    this.console ??= await cellPython.open("cells.console.Console", {});
    await cellPython.call("tables.remember", { tables: keptTables() });
    const release = this.holdPlaying();
    let loan: Loan | undefined;
    try {
      loan = await this.bench.startOnHistory("cells.loan.Loan");
      const lent = await loan.call("board");
      const { outputs, board, another } = await this.console.call("enter", { source, board: lent });
      show(outputs);
      if (board) await this.settle(loan, board, another);
      return board !== null;
    } finally {
      loan?.close();
      release();
    }
  }

  /** A playing board waits for the code, unless the reader pauses it and so takes over. */
  private holdPlaying(): () => void {
    const { playback } = this.bench.board;
    const held = new AbortController();
    if (playback.playing) {
      held.signal.onabort = this.bench.holdStill();
      playback.addEventListener("change", () => playback.playing || held.abort(), held);
    }
    return () => held.abort();
  }

  private async settle(loan: Loan, board: CarriedBoard, another: boolean): Promise<void> {
    const { bench } = this;
    // The action stops any journey, and its frame shows what the loan has just done.
    await Promise.all([loan.call("settle", { board, another }), bench.actAndFit("wait")]);
    if (another) await bench.viewpoint.fit();
  }
}

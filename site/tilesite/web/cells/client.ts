/** The page's side of the worker that runs a reader's own code. It starts at the first call. */

import { Python, WorkerLost } from "../python/client";
import type { Order, Runtime } from "../python/messages";
import { runtime, siteUrl } from "../python/site";
import { phrase } from "../ui/words";

const SECONDS = { run: 120, step: 10 };

/** The reader pressed Stop. */
export class Stopped extends WorkerLost {}

/** Also fires `print`, with whatever has reached Python's standard output. */
class CellPython extends Python {
  protected override runtime = (): Runtime => {
    const shared = runtime();
    if (!shared.cells) throw new Error("This page was built without cells.");
    const { worker, stdlib, checksum } = shared.cells;
    const checksums = { ...shared.checksums, stdlib: checksum };
    // As in the build, so that a set is printed in the same order.
    const env = { PYTHONHASHSEED: "0" };
    return { ...shared, env, worker: siteUrl(worker), stdlib: siteUrl(stdlib), checksums };
  };

  override secondsFor = ({ name }: Order) => (name === "advance" ? SECONDS.step : SECONDS.run);

  /** Ends the worker, which is the only way to interrupt it. Its calls reject with `Stopped`. */
  stop(): void {
    this.connection?.end(new Stopped(phrase("Stopped.")));
  }
}

export const cellPython = new CellPython();

/** The worker that runs a reader's own code, apart from the figures'. */

import { reply, serve } from "../python/serving";

const MOST_BYTES = 2 ** 30;
const PAGE_BYTES = 2 ** 16;
/** So many messages of printed text may go at once, and then so many a second. */
const BURST = 200;
const PER_SECOND = 30;
/** Text that is held back for longer than this is dropped. A cell's answer has all that it printed. */
const MOST_HELD = 100_000;

// Pyodide would take 4 GB, and a browser short of memory ends the whole tab. This is a MemoryError.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("No memory.");
  return grow.call(this, pages);
};

const decoder = new TextDecoder();
let held = "";
let allowance = BURST;
let last = 0;

function write(bytes: Uint8Array): number {
  const now = performance.now();
  allowance = Math.min(BURST, allowance + ((now - last) / 1000) * PER_SECOND);
  last = now;
  // This runs only between orders, and what one held back must not come out in the next.
  if (!held) queueMicrotask(forget);
  if (held.length < MOST_HELD) held += decoder.decode(bytes, { stream: true });
  if (allowance >= 1) {
    allowance--;
    reply({ printed: held });
    held = "";
  }
  return bytes.length;
}

function forget(): void {
  [held, allowance] = ["", BURST];
}

serve((pyodide, bridge) => {
  pyodide.pyimport("tilelife.live.cells.page").use_default_resolver(bridge);
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  pyodide.setStdin({ stdin: () => null });
});

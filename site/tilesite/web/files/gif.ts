/** Records the view as an animated GIF, from a copy of the board. */

import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { generationOf } from "../board/counts";
import type { Explorer, Task } from "../explorer/api";
import { Mistake } from "../python/client";
import { Photographer } from "./photograph";

const LONGER_SIDE = 720;
const COLOURS = 64;
const SLICE_SECONDS = 0.05;

/** `stride` is generations to a frame, and `rate` frames a second. Null if it was stopped. */
export async function record(
  explorer: Explorer,
  task: Task,
  { frames, stride, rate }: Record<"frames" | "stride" | "rate", number>,
): Promise<Blob | null> {
  const { board, covering } = explorer;
  const { geometry } = board;
  const { colour } = board.look;
  const photographer = new Photographer(explorer, (side) => Math.min(1, LONGER_SIDE / side));
  const { width, height, window } = photographer;
  const recording = await explorer.record();
  const gif = GIFEncoder();
  try {
    for (let taken = 0; taken < frames; taken++) {
      task.report(`Recording frame ${taken + 1} of ${frames}`, taken / frames);
      const frame = await recording.call("frame", { window, colour });
      if (
        board.geometry !== geometry ||
        board.look.colour !== colour ||
        explorer.covering !== covering
      )
        throw new Mistake("The board or its look changed, so the GIF was stopped.");
      const { data } = photographer.take(frame).getImageData(0, 0, width, height);
      const palette = quantize(data, COLOURS);
      gif.writeFrame(applyPalette(data, palette), width, height, { palette, delay: 1000 / rate });
      const next = {
        generation: String(generationOf(frame) + BigInt(stride)),
        seconds: SLICE_SECONDS,
      };
      let arrived = taken === frames - 1;
      while (!arrived && !task.stopped) arrived = await recording.call("run_to", next);
      if (task.stopped) return null;
    }
  } finally {
    recording.close();
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}

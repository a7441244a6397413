/** A cell's outputs other than boards. The worker runs a reader's code, so they are only ever text. */

import type { CutOutput, ErrorOutput, TextOutput } from "../python/declarations";
import { make } from "../ui/elements";
import { phrase } from "../ui/words";
import { cellPython } from "./client";

/** Twice what Python lets a run print. Only text that has gone round Python comes to this. */
const MOST_STREAMED = 40_000;

export function textBlock(kind: string, text: string): HTMLElement {
  // It may scroll, and so must be within the keyboard's reach.
  return make("pre", { className: kind, ...(kind === "printed" && { tabIndex: 0 }) }, text);
}

export function note(text: string): HTMLElement {
  return make("p", { className: "note" }, text);
}

function cutNote({ what, limit: count }: CutOutput): HTMLElement {
  return note(
    what === "text"
      ? phrase("Only the first {count} characters are shown.", { count })
      : phrase("Only the first {count} boards are shown.", { count }),
  );
}

export function blockFor(output: TextOutput | ErrorOutput | CutOutput): HTMLElement {
  return output.kind === "cut" ? cutNote(output) : textBlock(output.kind, output.text);
}

/** Fills `block` with what the worker prints. `place` puts it in the page, once there is some. */
export function stream(block: HTMLElement, place: () => void, signal: AbortSignal): void {
  let [text, frame] = ["", 0];
  const draw = () => {
    frame = 0;
    if (!block.isConnected) place();
    block.textContent = text;
    block.scrollTop = block.scrollHeight;
  };
  const add = (event: Event) => {
    if (text.length >= MOST_STREAMED) return;
    text = `${text}${(event as CustomEvent).detail}`.slice(0, MOST_STREAMED);
    frame ||= requestAnimationFrame(draw);
  };
  block.classList.add("streaming");
  cellPython.addEventListener("print", add, { signal });
  signal.onabort = () => {
    cancelAnimationFrame(frame);
    if (frame) draw();
  };
}

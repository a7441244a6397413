/** A cell's outputs other than boards. The worker runs a reader's code, so they are only ever text. */

import type { CutOutput, ErrorOutput, TextOutput } from "../python/declarations";
import { make } from "../ui/elements";
import { phrase } from "../ui/words";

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

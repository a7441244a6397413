import { make } from "../ui/elements";
import { oneAtATime } from "../ui/one-at-a-time";
import { phrase } from "../ui/words";
import { messageOf, python, WorkerLost } from "./client";

/**
 * Gives a function that runs `work`, with calls that come meanwhile merged into one, and shows what
 * it throws in `line`. If that was the loss of Python, it runs again when Python is back.
 */
export function retrying(line: Element, work: () => Promise<unknown>): () => Promise<void> {
  let isOwed = false;
  const run = oneAtATime(async () => {
    isOwed = false;
    try {
      await work();
      line.replaceChildren();
    } catch (error) {
      isOwed = error instanceof WorkerLost;
      line.replaceChildren(messageOf(error));
      const again = make("button", { type: "button", onclick: run }, phrase("Try again"));
      if (isOwed) line.append(" ", again);
    }
  });
  python.addEventListener("start", () => isOwed && run());
  addEventListener("online", () => isOwed && run());
  return run;
}

/** Wakes a page's cells at the first touch, or at once if the reader has edited them before. */

import { imported } from "../ui/imported";
import { ifStorageWorks } from "../ui/storage";
import { phrase } from "../ui/words";
import { STORAGE_KEY } from "./storage-key";

const waiting = new AbortController();
const presses: HTMLElement[] = [];

async function wake(event?: Event): Promise<void> {
  const target = event?.target as Element | undefined;
  const cell = target?.closest("python-cell");
  if (event && !cell) return;
  const button = event?.type === "click" && target?.closest("button");
  if (button) presses.push(button);
  try {
    const { wakeCells } = await imported(() => import("./notebook"));
    if (waiting.signal.aborted) return;
    waiting.abort();
    wakeCells();
    for (const button of presses) button.click();
  } catch {
    presses.length = 0;
    const text = phrase("{file} could not be fetched. Check your connection.", { file: "Python" });
    cell?.querySelector(".status")?.replaceChildren(text);
  }
}

for (const type of ["pointerdown", "focusin", "input", "click"]) {
  document.body.addEventListener(type, wake, { signal: waiting.signal });
}
const isTouched = document.querySelector("python-cell:focus-within");
if (isTouched || ifStorageWorks(() => localStorage.getItem(STORAGE_KEY))) wake();

/** Links in the prose that drive a figure. Without scripts, they only lead to it. */

import { type FigureBoard, figureBoard } from "../article/figure-board";
import { messageOf } from "../python/client";
import { reducedMotion } from "../ui/stillness";
import { type Change, change } from "./changes";

/** Written by `tilesite.markdown.driving`, with a change for each of the figure's boards. */
interface Drive {
  figure: string;
  changes: (Change & { proven: Change })[];
  generation: number | null;
  play: boolean | null;
}

const SLICE_SECONDS = 0.25;
let followed = 0;

const drives: Drive[] = JSON.parse(document.getElementById("link:drives")?.textContent ?? "");

function reveal(root: HTMLElement): void {
  for (const fold of document.querySelectorAll("details"))
    if (fold.contains(root)) fold.open = true;
  root.scrollIntoView({ block: "nearest", behavior: reducedMotion.matches ? "auto" : "smooth" });
}

async function drive(figures: FigureBoard[], { changes, generation, play }: Drive) {
  const playbacks = figures.map(({ board }) => board.playback);
  if (generation !== null || play === false) for (const each of playbacks) each.pause();
  const turns = figures.map((figure, place) =>
    figure.driver.inTurn(async () => {
      // The reader's own rule or tiling may not suit it. The build has tried the figure's.
      await change(figure, changes[place]).catch(() => change(figure, changes[place].proven));
      if (generation) await runTo(figure, generation);
    }),
  );
  await Promise.all(turns);
  if (play) for (const each of playbacks) each.play();
}

/** The reader's rule may be far slower than the one that the build ran, so this can be left. */
async function runTo({ board, driver }: FigureBoard, generation: number): Promise<void> {
  const mine = followed;
  for (let first = true; ; first = false) {
    const generations = generation - (board.frame?.generation ?? generation);
    const isLeft = mine !== followed || driver.waiting.some(({ name }) => name !== "advance");
    if (generations <= 0 || (isLeft && !first)) return;
    await board.act("advance", { generations, seconds: SLICE_SECONDS });
  }
}

// Notes are copied into their previews, so the links are not all there yet.
document.addEventListener("click", (event) => {
  const link = (event.target as Element).closest<HTMLElement>("a[data-drive]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const wanted = drives[Number(link.dataset.drive)];
  const root = document.getElementById(wanted.figure);
  if (!root) return;
  event.preventDefault();
  reveal(root);
  const figures = [...root.querySelectorAll("life-board")].map(figureBoard);
  followed++;
  drive(figures, wanted).catch((error) => {
    figures[0].board.dispatchEvent(new CustomEvent("problem", { detail: messageOf(error) }));
  });
});

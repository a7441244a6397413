/** Links in the prose that drive a figure. Without scripts, they only lead to it. */

import { type FigureBoard, figureBoard } from "../article/figure-board";
import { messageOf, WorkerLost } from "../python/client";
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
      await change(figure, changes[place]).catch((error) => {
        if (error instanceof WorkerLost) throw error;
        return change(figure, changes[place].proven);
      });
      return !generation || runTo(figure, generation);
    }),
  );
  if ((await Promise.all(turns)).includes(false)) figures[0].level();
  if (play) for (const each of playbacks) each.play();
}

/** The reader's rule may be far slower than the one that the build ran, so this can be left undone. */
async function runTo({ board, driver }: FigureBoard, generation: number): Promise<boolean> {
  const mine = followed;
  for (let first = true; ; first = false) {
    const generations = generation - (board.frame?.generation ?? generation);
    const isLeft = mine !== followed || driver.waiting.some(({ name }) => name !== "advance");
    if (generations <= 0 || (isLeft && !first)) return generations <= 0;
    await board.act("advance", { generations, seconds: SLICE_SECONDS });
  }
}

/** Whether the link's figure is on this page. */
function follow(wanted?: Drive): boolean {
  const root = wanted && document.getElementById(wanted.figure);
  if (!root) return false;
  reveal(root);
  const figures = [...root.querySelectorAll("life-board")].map(figureBoard);
  followed++;
  drive(figures, wanted).catch((error) => figures[0].status.tell(messageOf(error)));
  return true;
}

// Notes are copied into their previews, so the links are not all there yet.
document.addEventListener("click", (event) => {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[data-drive]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (follow(drives[Number(link.dataset.drive)])) event.preventDefault();
  // An embedded caption's link may be to another figure, so the article is told to follow it.
  else link.search = `drive=${link.dataset.drive}`;
});

const asked = /^\?drive=(\d+)$/.exec(location.search);
if (asked) {
  history.replaceState(null, "", location.pathname + location.hash);
  follow(drives[Number(asked[1])]);
}

/** Links in the prose that drive a figure. Without scripts, they only lead to it. */

import { type FigureBoard, figureBoard } from "../article/figure-board";
import { messageOf } from "../python/client";
import { reducedMotion } from "../ui/stillness";
import { type Restart, restart } from "./changes";

/** Written by `tilesite.markdown.driving`, with a change for each of the figure's boards. */
interface Drive {
  figure: string;
  changes: Restart[];
  generation: number | null;
  play: boolean | null;
}

const drives: Drive[] = JSON.parse(document.getElementById("link:drives")?.textContent ?? "");

function reveal(root: HTMLElement): void {
  for (const fold of document.querySelectorAll("details"))
    if (fold.contains(root)) fold.open = true;
  root.scrollIntoView({ block: "nearest", behavior: reducedMotion.matches ? "auto" : "smooth" });
}

async function drive(figures: FigureBoard[], { changes, generation, play }: Drive) {
  const playbacks = figures.map(({ board }) => board.playback);
  if (generation !== null || play === false) for (const each of playbacks) each.pause();
  const turns = figures.map((figure, place) => {
    const args = { ...changes[place], generation };
    return figure.driver.inTurn(() => restart(figure, args), { name: "restart", args });
  });
  if ((await Promise.all(turns)).includes(false)) figures[0].level();
  if (play) for (const each of playbacks) each.play();
}

/** Whether the link's figure is on this page. */
function follow(wanted?: Drive): boolean {
  const root = wanted && document.getElementById(wanted.figure);
  if (!root) return false;
  reveal(root);
  const figures = [...root.querySelectorAll("life-board")].map(figureBoard);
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

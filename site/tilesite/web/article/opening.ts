// Starts a page's first figure while the rest is still being read and laid out, if it is plain
// boards that play by themselves. Everything else waits for the page's own script.

import type { LifeBoard } from "../board/life-board";
import { figureBoard } from "./figure-board";

const LONGEST_DELAY_MS = 1000;

/** Laying out a long page takes longer than all else, so the first motion goes ahead of that. */
function putOffLayout(board: LifeBoard): void {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // The browser needs every height to scroll to a heading, or to where the reader was.
  if (location.hash || visit?.type !== "navigate") return;
  const { classList } = document.documentElement;
  const resume = () => classList.remove("opening");
  classList.add("opening");
  const afterFrame = () => requestAnimationFrame(() => setTimeout(resume));
  board.addEventListener("acted", afterFrame, { once: true });
  setTimeout(resume, LONGEST_DELAY_MS);
}

function start(): void {
  const figure = document.querySelector(".figure > figcaption")?.parentElement;
  if (!figure && document.readyState === "loading") return;
  parsing.disconnect();
  if (!figure?.matches(".figure-board, .figure-ship")) return;
  const boards = [...figure.querySelectorAll("life-board")];
  const playing = boards.filter((board) => figureBoard(board).board.playback.playing);
  if (!playing.length) return;
  // Before measuring, which would lay out all that has been read.
  putOffLayout(playing[0]);
  const { top, bottom } = figure.getBoundingClientRect();
  if (top > innerHeight || bottom < 0) return;
  for (const board of playing) {
    // The observers would say the same, but only after the next frame.
    board.playback.visible = true;
    figureBoard(board).driver.wake();
  }
}

const parsing = new MutationObserver(start);
parsing.observe(document, { childList: true, subtree: true });
start();

import { figureBoard } from "../article/figure-board";
import { strokeAll } from "../board/polygons";

for (const figure of document.querySelectorAll(".figure-fate")) {
  const board = figure.querySelector("life-board");
  const tile = board && figureBoard(board).settings.focus;
  if (!board || tile === null) continue;

  board.overlays.add((context, camera, { palette }) => {
    strokeAll(context, [board.painter?.outline(tile) ?? []], camera, palette.get("focus"), 4);
  });

  board.addEventListener("frame", async () => {
    const now = await board.study("neighbourhood.neighbourhood", { tile }).catch(() => null);
    if (!now) return;
    const cell = figure.querySelector(`[data-state="${now.state}"][data-counts~="${now.count}"]`);
    figure.querySelector("[aria-current]")?.removeAttribute("aria-current");
    cell?.setAttribute("aria-current", "true");
    const [count, fate] = figure.querySelectorAll(".verdict b");
    count.textContent = String(now.count);
    fate.textContent = cell?.textContent ?? "";
  });
}

import { figureBoard } from "../article/figure-board";
import type { LifeBoard } from "../board/life-board";
import { moved, strokeAll } from "../board/polygons";
import type { Point } from "../board/types";
import { seamOverlay, strokeLine } from "../surfaces/overlays";

for (const figure of document.querySelectorAll(".figure-cover")) {
  const boards = [...figure.querySelectorAll<LifeBoard>("life-board")];
  const cover = boards[1];
  let twins: Point[][] = [];

  // Where the two copies meet.
  cover.overlays.add((context, camera, { palette }) => {
    if (boards[0].geometry?.kind !== "periodic") return;
    context.strokeStyle = palette.get("muted");
    const { from, to, endless } = boards[0].geometry.surface.seams[1];
    strokeLine(context, camera, from, moved(to, from, -1), endless ? null : [0, 1]);
  });
  for (const board of boards) {
    for (const other of boards) figureBoard(board).edited.add(figureBoard(other));
    board.overlays.add(seamOverlay(board));
    board.overlays.add((context, camera, { palette }) => {
      strokeAll(context, twins.slice(0, board === cover ? 2 : 1), camera, palette.get("ink"), 2.5);
    });
    board.addEventListener("point", async (event) => {
      const tile = (event as CustomEvent).detail;
      figureBoard(board).driver.want();
      twins = await cover.study("surfaces.twins", { tile }).catch(() => []);
      for (const each of boards) each.redraw();
    });
  }
}

import type { LifeBoard } from "../board/life-board";
import { strokeAll } from "../board/polygons";
import type { BlockOutline } from "../python/declarations";

/** Outlines the blocks that the engine holds: solid while they are stepped, dashed when quiet. */
export function drawBlocks(board: LifeBoard): void {
  let blocks: BlockOutline[] = [];
  board.addEventListener("frame", async () => {
    blocks = await board.study("blocks.outlines").catch(() => []);
    board.redraw();
  });
  board.overlays.add((context, camera, { palette }) => {
    for (const { outline, active } of blocks) {
      context.setLineDash(active ? [] : [4, 5]);
      strokeAll(context, [outline], camera, palette.get("neighbour"), 1.5, active ? 0.16 : 0.05);
    }
  });
}

/** What the explorer's session sends with each frame. */

import type { LifeBoard } from "../board/life-board";
import type { Geometry } from "../board/types";
import type { ExplorerAnswer, Status } from "../python/declarations";

export function statusOf(board: LifeBoard): Status {
  return (board.answer as ExplorerAnswer).status;
}

/** The side of a square with the area of an average tile, in the world. */
export function tileSizeOf(board: LifeBoard): number {
  return (board.geometry as Geometry).tileSize;
}

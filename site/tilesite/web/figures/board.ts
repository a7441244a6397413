import { figureBoard } from "../article/figure-board";
import type { LifeBoard } from "../board/life-board";

for (const board of document.querySelectorAll<LifeBoard>("life-board[data-settings]")) {
  if (!board.closest("python-cell")) figureBoard(board);
}

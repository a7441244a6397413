/** Starts a figure again with another rule, pattern or tiling, for its knobs and for links. */

import type { FigureBoard } from "../article/figure-board";
import type { Fields, Rect } from "../board/types";
import { python } from "../python/client";
import { phrase } from "../ui/words";
import { densityOf, startOf } from "./start";

/** Written by `tilesite.computing.changes`. */
export interface Change {
  /** An empty one is taken away. */
  fields: Fields;
  /** Those of them that give way to what the reader has chosen. */
  keep?: string[];
  view?: Rect | null;
}

/**
 * Call it in a turn of the figure's driver, so that later presses fall on the new scene. It throws,
 * with the board untouched, if that cannot be, and otherwise gives any doubts about its rule.
 */
export async function change(figure: FigureBoard, { fields, keep, view }: Change) {
  const start = await startOf(figure);
  const changed = { ...start, ...fields };
  const chosen: Fields = { ...start, soup: densityOf(start) };
  for (const name of keep ?? []) changed[name] = chosen[name] || changed[name] || "";
  changed.density = changed.soup || chosen.soup;
  const losesDrawing = start.drawn && changed.rle !== start.rle;
  if (losesDrawing) changed.drawn = "";
  const doubts = await python.call("lesson.vet", { fields: changed });
  const { board, settings } = figure;
  await figure.open(changed, {
    focus: view ? null : settings.focus,
    view: view ?? settings.view,
  });
  board.lastGeneration = settings.stop ?? Infinity;
  if (losesDrawing) figure.status.tell(phrase("This has replaced your drawing."));
  return doubts;
}

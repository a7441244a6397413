/** Starts a figure again with another rule, pattern or tiling, for its knobs and for links. */

import type { FigureBoard } from "../article/figure-board";
import type { Fields, Rect } from "../board/types";
import { python, WorkerLost } from "../python/client";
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

/** All that a knob or a link asks of one board. */
export interface Restart extends Change {
  /** The build has tried this one, in case the reader's own rule or tiling does not suit. */
  proven?: Change;
  generation?: number | null;
}

const SLICE_SECONDS = 0.25;

/**
 * As `change`, and then runs to the generation. The reader's rule may be far slower than the one
 * that the build ran, so a later press stops the run. Gives whether it got there.
 */
export async function restart(figure: FigureBoard, wanted: Restart): Promise<boolean> {
  const { board, driver } = figure;
  const { proven, generation } = wanted;
  await change(figure, wanted).catch((error) => {
    if (!proven || error instanceof WorkerLost) throw error;
    return change(figure, proven);
  });
  for (let first = true; ; first = false) {
    const generations = (generation ?? 0) - (board.frame?.generation ?? Infinity);
    const isLeft = [...driver.waiting, ...driver.wishes].some(({ name }) => name !== "advance");
    if (generations <= 0 || (isLeft && !first)) return generations <= 0;
    await board.act("advance", { generations, seconds: SLICE_SECONDS });
  }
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

/** Where a figure's board starts from: its own scene, or what the reader has made of that. */

import type { FigureBoard } from "../article/figure-board";
import { type Entry, startsAgain } from "../article/journal";
import type { Fields } from "../board/types";
import { python } from "../python/client";

/** As `tilelife.scene` pours it, when a scene names no density. */
const USUAL_SOUP = "0.38";

/**
 * The page adds two fields to a scene's. `density` outlives a soup that is drawn on, for the next.
 * `drawn` marks `rle` as the reader's own.
 */
export function densityOf(fields: Fields): string {
  return fields.soup || fields.density || "";
}

/** What the reader did, from when the board last started to their last edit. */
export function drawingIn(history: Entry[]): Entry[] {
  const start = history.findLastIndex(startsAgain);
  const first = history[start]?.name === "clear" ? start : start + 1;
  const last = history.findLastIndex(({ name }) => name !== "advance" && name !== "set_rule");
  return history.slice(first, last + 1);
}

export function ruleAfter(history: Entry[]): Fields {
  const last = history.findLast((entry) => entry.name === "set_rule");
  return last ? { rule: last.args.rule } : {};
}

/** The scene as last drawn or poured, before any playing that followed. Call it in a turn. */
export async function startOf({ driver, settings }: FigureBoard): Promise<Fields> {
  const { done } = driver;
  const drawing = drawingIn(done);
  const soups = done.filter(({ name }) => name === "new_soup").length;
  let { fields } = settings;
  if (soups) {
    const seed = Number((fields.seed || "1").replaceAll(",", "")) + soups;
    const soup = densityOf(fields) || USUAL_SOUP;
    fields = { ...fields, rle: "", drawn: "", soup, seed: String(seed) };
  }
  if (!drawing.length) return { ...fields, ...ruleAfter(done) };
  fields = { ...fields, ...ruleAfter(done.slice(0, done.indexOf(drawing[0]))) };
  const session = await python.open("session.Session", { fields });
  try {
    for (const { name, args } of drawing) {
      await session.call(name as "wait", args as never);
    }
    const tiles = await session.call("as_start");
    const own = { soup: "", density: densityOf(fields), drawn: "yes" };
    return { ...fields, ...own, ...tiles, ...ruleAfter(done) };
  } finally {
    session.close();
  }
}

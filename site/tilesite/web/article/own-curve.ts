/** The population curve of a board that the reader has changed. */

import { python } from "../python/client";
import { write } from "../ui/elements";
import { phrase, shareOf } from "../ui/words";
import type { Count } from "./curve";
import type { FigureBoard } from "./figure-board";
import { startsAgain } from "./journal";

/** Short enough that the board itself still plays. */
const SLICE_SECONDS = 0.03;

/** Does again what the reader did, and runs on to the figure's end. Yields the curve as it grows. */
export async function* runOf({ driver, settings }: FigureBoard): AsyncGenerator<Count[]> {
  const { done } = driver;
  const end = settings.stop ?? 0;
  const first = done.findLastIndex(startsAgain);
  const last = done.findLastIndex(({ name }) => name !== "advance");
  const session = await python.open("session.Session", { fields: settings.fields });
  const run = new Map<number, number>();
  const note = async (generations: number) => {
    const counts = await session.call("populations", { generations, seconds: SLICE_SECONDS });
    for (const [generation, population] of counts) run.set(generation, population);
    return counts[counts.length - 1][0];
  };
  /** Returns whether all of those generations are in the picture. */
  async function* runOn(generations: number) {
    let now = await note(0);
    const fits = now + generations <= end;
    const goal = Math.min(end, now + generations);
    do {
      if (now < goal) now = await note(goal - now);
      yield [...run].filter(([generation]) => generation <= end);
    } while (now < goal);
    return fits;
  }
  try {
    for (const [place, { name, args }] of done.slice(0, last + 1).entries()) {
      if (name !== "advance") await session.call(name as "wait", args as never);
      else if (place > first && !(yield* runOn(args.generations ?? 0))) return;
    }
    yield* runOn(end);
  } finally {
    session.close();
  }
}

/** Draws the run in `own`, which is made after the build's curve and keeps its scale if it can. */
export function plot(
  figure: FigureBoard,
  built: HTMLElement,
  own: HTMLElement,
  run: Count[],
): void {
  if (!own.isConnected) {
    own.replaceChildren(...built.cloneNode(true).childNodes);
    built.after(own);
  }
  const [usual, svg] = [built, own].map((it) => it.querySelector("svg") as SVGSVGElement);
  const { width, height } = usual.viewBox.baseVal;
  const populations = run.map(([, population]) => population);
  const [first = 0, last = 0] = [populations[0], populations.at(-1)];
  const peak = Math.max(0, ...populations);
  const { tileCount, settings } = figure;
  const count = Math.max((height * (tileCount ?? 1)) / (settings.tileCount ?? 1), peak);
  svg.setAttribute("viewBox", `0 ${-count} ${width} ${count}`);
  svg.querySelector("polyline")?.setAttribute("points", run.join(" "));
  const label = own.querySelector("span") as Element;
  if (tileCount) {
    const [a, b, most, share] = [first, last, peak, count].map((it) => shareOf(it, tileCount));
    const shares = { first: a, last: b, peak: most };
    svg.ariaLabel = phrase("The density goes from {first} to {last}, and peaks at {peak}.", shares);
    write(label, phrase("density, up to {share}", { share }));
    return;
  }
  svg.ariaLabel = phrase("The population goes from {first} to {last}, and peaks at {peak}.", {
    first,
    last,
    peak,
  });
  write(label, phrase("population, up to {count}", { count }));
}

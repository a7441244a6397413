/** The population under a board: its whole run faintly, and boldly as far as it has gone. */

import { make } from "../ui/elements";
import { imported } from "../ui/imported";
import type { FigureBoard } from "./figure-board";

/** A generation and its population, which are also the picture's own units. */
export type Count = [generation: number, population: number];

export function drawCurve(figure: FigureBoard): void {
  const { board, driver } = figure;
  const built = board.querySelector(".curve") as HTMLElement;
  const points = built.querySelector("polyline")?.getAttribute("points") ?? "";
  const builtRun = points
    .trim()
    .split(" ")
    .map((pair) => pair.split(",").map(Number) as Count);
  /** Stands in for the build's, which stays to be printed with the poster. */
  const own = make("div", { className: "curve live-only" });
  let run = builtRun;
  let stamp = 0;

  const trace = () => {
    const gone = run.filter(([generation]) => generation <= (board.frame?.generation ?? 0));
    const line = (own.isConnected ? own : built).querySelector(".so-far");
    line?.setAttribute("points", gone.join(" "));
  };
  const review = async () => {
    const mine = ++stamp;
    run = driver.departed ? [] : builtRun;
    if (!driver.departed) own.remove();
    trace();
    if (!driver.departed) return;
    const { runOf, plot } = await imported(() => import("./own-curve"));
    for await (const found of runOf(figure)) {
      if (mine !== stamp) return;
      run = found;
      plot(figure, built, own, run);
      trace();
    }
  };
  // The board itself reports a lost worker, and its new session brings us back here.
  const start = () => review().catch(() => {});
  board.addEventListener("frame", trace);
  for (const type of ["session", "changed"]) board.addEventListener(type, start);
  board.onAct(({ name }) => name !== "advance" && start());
}

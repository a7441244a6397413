import { figureBoard, type Settings } from "../article/figure-board";
import type { LifeBoard } from "../board/life-board";
import { strokeAll } from "../board/polygons";
import type { Point } from "../board/types";
import { find, write } from "../ui/elements";
import { phrase } from "../ui/words";

/** Written by `tilesite.figures.situations`. Cards are numbered in the order that they are met. */
interface Itinerary {
  /** For each generation, its card, and where that situation's origin lies. */
  route: [card: number, x: number, y: number][];
  /** For each card, the outlines of its empty tiles. */
  empty: number[][];
  outlines: Point[][];
}

function light(board: LifeBoard, { route, empty }: Itinerary, generation: number): void {
  const cards = find(".cards svg", board);
  const columns = Number(cards.dataset.columns);
  const rows = Math.ceil(empty.length / columns);
  const place = (card: number) => [card % columns, Math.floor(card / columns)];
  const met = 1 + Math.max(...route.slice(0, generation + 1).map(([card]) => card));
  const [card] = route[generation];
  const last = generation ? route[generation - 1][0] : card - 1;
  const [[x, y], [lastX, lastY]] = [card, last].map(place);
  const [across, down] = place(met);

  const veil = `M${across} ${down}H${columns}V${rows}H0V${down + 1}H${across}z`;
  find(".veil", cards).setAttribute("d", met < empty.length ? veil : "");
  find(".now", cards).setAttribute("transform", `translate(${x} ${y})`);
  // From the middle of the last card to the edge of this one.
  const [dx, dy] = [x - lastX, y - lastY];
  const share = 1 - 0.5 / Math.max(0.5, Math.abs(dx), Math.abs(dy));
  const hop = `M${lastX + 0.5} ${lastY + 0.5}l${dx * share} ${dy * share}`;
  find(".hop", cards).setAttribute("d", card === last + 1 ? "" : hop);
  const values = { number: card + 1, count: empty.length, met };
  write(find(".met", board), phrase("Situation {number} of {count} · {met} met so far", values));
}

for (const board of document.querySelectorAll<LifeBoard>(".figure-situations life-board")) {
  const settings: Settings & { itinerary?: string } = figureBoard(board).settings;
  let itinerary: Itinerary | null = null;
  let asked: Promise<Itinerary | null> | null = null;
  const generation = () => board.frame?.generation ?? 0;

  board.addEventListener("frame", async () => {
    asked ??= fetch(settings.itinerary ?? "")
      .then((response) => response.json())
      .catch(() => null);
    if (!itinerary) {
      itinerary = await asked;
      // If it could not be had, the next frame asks again.
      if (itinerary) board.redraw();
      else asked = null;
    }
    if (itinerary?.route[generation()]) light(board, itinerary, generation());
  });

  board.overlays.add((context, camera, { palette }) => {
    if (!itinerary?.route[generation()]) return;
    const { route, empty, outlines } = itinerary;
    const [card, x, y] = route[generation()];
    const ground = empty[card].map((k) => outlines[k].map(([a, b]): Point => [a + x, b + y]));
    strokeAll(context, ground, camera, palette.get("neighbour"), 1.5, 0.25);
  });
}

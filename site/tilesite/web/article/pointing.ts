/** Shows the neighbours of the tile that the reader points at. */

import { centreOf, strokeAll } from "../board/polygons";
import type { Tile } from "../board/types";
import type { Neighbourhood } from "../python/declarations";
import { oneAtATime } from "../ui/one-at-a-time";
import { language } from "../ui/words";
import type { FigureBoard } from "./figure-board";

/** The board passes each neighbourhood on, in a `neighbourhood` event. */
export function pointAtTiles({ board, settings, driver }: FigureBoard): void {
  let tile: Tile | null = settings.focus;
  let shown: Neighbourhood | null = null;

  const look = oneAtATime(async () => {
    if (tile === null) return;
    const asked = { tile, offsets: settings.point === "offsets" };
    shown = await board.study("neighbourhood.neighbourhood", asked).catch(() => null);
    const summary = board.querySelector(".summary");
    if (summary && shown) summary.textContent = language.translated(shown.summary);
    board.dispatchEvent(new CustomEvent("neighbourhood", { detail: shown }));
    board.redraw();
  });
  board.addEventListener("point", (event) => {
    tile = (event as CustomEvent<Tile>).detail;
    driver.want();
    look();
  });
  board.addEventListener("geometry", () => {
    [tile, shown] = [settings.focus, null];
  });
  board.addEventListener("frame", look);

  board.overlays.add((context, camera, { palette }) => {
    const { painter } = board;
    if (!shown || !painter) return;
    const paint = (tile: Tile, colour: string, tint: number) =>
      strokeAll(context, [painter.outline(tile)], camera, palette.get(colour), 1.5, tint);
    for (const { tile, by_corner } of shown.neighbours) {
      paint(tile, "neighbour", by_corner ? 0.2 : 0.55);
    }
    paint(shown.tile, "focus", 0.85);

    const size = camera.scale * (settings.point === "offsets" ? 0.16 : 0.34);
    context.font = `600 ${Math.min(18, size)}px ${palette.get("sans")}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = palette.get("ink");
    for (const { tile, label } of shown.neighbours) {
      context.fillText(label, ...camera.toScreen(centreOf(painter.outline(tile))));
    }
  });
}

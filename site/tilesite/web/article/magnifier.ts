/** A finger cannot pick one small tile, so its first tap enlarges the tiles about that place. */

import { boundsOf } from "../board/polygons";
import type { Point, Tile } from "../board/types";
import { make } from "../ui/elements";
import { phrase } from "../ui/words";
import type { FigureBoard } from "./figure-board";

/** In pixels. A board for drawing on has to be seen whole, and a slip there costs little. */
const SMALLEST_TAPPED = { drawing: 7, other: 14 };
const ENLARGED = 28;

/** The result is given each tap, and says whether it was spent on enlarging. */
export function magnifier(figure: FigureBoard, forDrawing: boolean) {
  const { board } = figure;
  const leave = make("button", { type: "button", className: "zoom-out" }, phrase("Zoom out"));
  leave.onclick = () => figure.frameView();
  board.addEventListener("framed", () => leave.remove());

  return (tile: Tile, place: Point): boolean => {
    const { camera, painter, geometry } = board;
    if (!painter || !geometry || leave.isConnected) return false;
    const [left, bottom, right, top] = boundsOf(painter.outline(tile));
    // Only in the disc does a tile's size depend on where it is.
    const size = painter.drag ? Math.max(right - left, top - bottom) : geometry.tileSize;
    if (size * camera.scale >= SMALLEST_TAPPED[forDrawing ? "drawing" : "other"]) return false;
    camera.zoomTo(ENLARGED / size, place);
    // In the corner furthest from the finger.
    leave.style[place[0] < camera.width / 2 ? "right" : "left"] = "6px";
    leave.style[place[0] < camera.width / 2 ? "left" : "right"] = "";
    board.stage.append(leave);
    board.redraw();
    return true;
  };
}

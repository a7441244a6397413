/** What Python tells a page about a board, and what a painter has to do with it. */

import type { Answer, CellWindow, Frame, Neighbour, Point, Rect } from "../python/declarations";
import type { Camera } from "./camera";
import type { Palette } from "./palette";

/** World coordinates have y up; screen coordinates are CSS pixels, y down. */
export type * from "../python/declarations";

/** A tile as drawn: on the cover, unwrapped. Python works out which tile of the surface it is. */
export type Tile = Neighbour["tile"];

/** A scene, in the keys of the explorer's fragment. */
export type Fields = Record<string, string>;

export type Geometry = NonNullable<Answer["geometry"]>;

export interface Look {
  palette: Palette;
  colour: "state" | "shape" | "kind" | "age" | "envelope";
  /** How the repeats of a glued board beyond its seams are shown. */
  copies: "faint" | "solid" | "none";
}

/**
 * The point of the Poincaré disc that is brought to the middle, and the angle then turned.
 * An endless disc is seen from the tile `anchor`.
 */
export type Pose = [x: number, y: number, angle: number, anchor?: string];

export interface Painter {
  /** The board puts this on its stage. The painter keeps its pixel size in step with the camera. */
  readonly canvas: HTMLCanvasElement;
  /** The cells that a frame must hold for this camera. */
  window(camera: Camera): CellWindow | null;
  /** The frame may have been made for an earlier camera. */
  draw(frame: Frame, camera: Camera, look: Look): void;
  tileAt(world: Point): Tile | null;
  outline(tile: Tile): Point[];
  /** Where dragging is not a translation, moves the world point `from` to `to`. */
  drag?(from: Point, to: Point): void;
  /** Where `drag` has brought the view. Moving it fires a bubbling `pose` event on the canvas. */
  pose?(): Pose;
  /** With no pose, undoes every `drag`. */
  setPose?(pose?: Pose): void;
  /** Where the camera cannot follow a pattern, has the tiles slide under it instead. */
  chase?(chasing: boolean): void;
  /** Where a rectangle means something only on screen: the tiles in it. */
  tilesIn?(rect: Rect, scale: number): Tile[];
  /** There, the outlines of the tiles that are selected, and of those that are held. */
  marked?(scale: number): Point[][][];
  dispose?(): void;
}

/** Draws on top of the tiles, in screen coordinates. */
export type Overlay = (context: CanvasRenderingContext2D, camera: Camera, look: Look) => void;

/** A machine of guns and eaters, as `tilesite.computing.machines` describes it. */

import type { Settings } from "../article/figure-board";
import { moved } from "../board/polygons";
import type { CellWindow, Frame, LatticeTile, Point, Rect } from "../board/types";

/** The part of a lane between two meetings, in edges from its gun. */
export interface Wire {
  from: number;
  to: number;
  label: string;
  /** The palette's name for it when it is lit. */
  colour: string;
  /** A place in the machine's `truths`. */
  truth: number;
}

/** The straight way from a gun or a reflector to an eater or a reflector. */
export interface Lane {
  start: Point;
  /** One edge long. */
  heading: Point;
  /** A generation in which a ship is at the start. */
  time: number;
  wires: Wire[];
}

export interface MachineSettings extends Settings {
  /** The view of all of it. */
  whole: Rect;
  /** In place of `autoplay`, where the recording holds only the start. */
  playsWithPython?: boolean;
  period: number;
  /** So many generations after a switch is thrown, the outputs are final. */
  settledBy: number;
  /** The edges from one ship of a stream to the next. */
  spacing: number;
  switches: { name: string; tiles: LatticeTile[]; isOn: boolean; place: Point }[];
  probes: { name: string; tiles: LatticeTile[] }[];
  lanes: Lane[];
  /** Truth tables, in hexadecimal. In row r, switch k is on if bit k of r is. */
  truths: string[];
  /** Where each part's name goes. */
  guns: Point[];
  eaters: Point[];
  reflectors: Point[];
}

/** In pixels to an edge: the scale at which a ship is easily followed. */
export const CLOSE = 9;

export function along({ start, heading }: Lane, edges: number): Point {
  return moved(start, heading, edges);
}

/** The least window that holds these tiles. */
export function windowAbout(tiles: LatticeTile[]): CellWindow {
  const [is, js] = [tiles.map(([i]) => i), tiles.map(([, j]) => j)];
  const [i, j] = [Math.min(...is), Math.min(...js)];
  return { i, j, width: Math.max(...is) + 1 - i, height: Math.max(...js) + 1 - j, shrink: 1 };
}

/** In a shrunk frame, whether any tile near this one is. Beyond the frame there is no telling. */
export function isAlive({ window, states }: Frame, [i, j, slot]: LatticeTile): boolean | null {
  if (!window) return null;
  const { width, height, shrink } = window;
  const [column, row] = [i - window.i, j - window.j];
  if (column < 0 || column >= width || row < 0 || row >= height) return null;
  if (shrink === 1) return states[(slot * height + row) * width + column] > 0;
  return states[Math.floor(row / shrink) * (width / shrink) + Math.floor(column / shrink)] > 0;
}

/** Finds a lane's ships on the board. They keep to the clock, so each has one place to be. */

import type { Lattice } from "../board/lattice";
import { centreOf, moved } from "../board/polygons";
import type { Frame, Point } from "../board/types";
import { along, isAlive, type Lane, type MachineSettings } from "./machine";

/** In edges: so near a meeting, live tiles may be those of another ship, or of a collision. */
const CONFUSED = 6;
/** In edges: so near the start of a lane, they may be those of a switch. */
const SWITCH = 11;
/** In edges: some tile of a ship is this near to its middle. */
const NEARBY: Point[] = [
  [-0.8, -0.8],
  [-0.8, 0.8],
  [0.8, -0.8],
  [0.8, 0.8],
];

/** In edges from the gun. */
export interface Traffic {
  ships: number[];
  lit: [from: number, to: number][];
}

export class Lookout {
  /** Of the tiles of cell (0, 0). */
  private readonly middle: Point;

  constructor(
    private readonly lattice: Lattice,
    private readonly machine: MachineSettings,
  ) {
    this.middle = centreOf(lattice.polygons.map(centreOf));
  }

  /**
   * A ship lights the lane behind it, as far as the place of the next. `reach` is where the stream
   * should end. It joins the last ship to that end, and stands in where the board cannot be read.
   */
  traffic(frame: Frame, lane: Lane, reach: number): Traffic {
    const { spacing, period } = this.machine;
    const { wires } = lane;
    const length = wires[wires.length - 1].to;
    const phase = (((frame.generation - lane.time) % period) + period) % period;
    const places: number[] = [];
    for (let at = (phase / period) * spacing; at < length + spacing; at += spacing) places.push(at);
    const seen = places.map((at) => {
      if (at > length) return false;
      const isConfused = at < SWITCH || wires.some(({ to }) => Math.abs(at - to) < CONFUSED);
      return isConfused ? null : this.holdsShip(frame, along(lane, at));
    });

    const traffic: Traffic = { ships: places.filter((_, k) => seen[k]), lit: [] };
    let follows = true;
    places.forEach((at, k) => {
      const isThere = seen[k] ?? Boolean((follows && at < reach) || seen[k + 1]);
      const behind = Math.max(0, at - spacing);
      if (isThere) traffic.lit.push([behind, at]);
      else if (follows && behind < reach && reach <= at) traffic.lit.push([behind, reach]);
      follows = isThere;
    });
    return traffic;
  }

  private holdsShip(frame: Frame, place: Point): boolean | null {
    const { lattice, middle } = this;
    const answers = NEARBY.flatMap((offset) => {
      const [i, j] = lattice.toLattice(moved(moved(place, offset, 1), middle, -1)).map(Math.round);
      return lattice.polygons.map((_, slot) => isAlive(frame, [i, j, slot]));
    });
    return answers.includes(true) || (answers.includes(null) ? null : false);
  }
}

/** Where a lane's stream ends, once the machine has settled on this row of its truth table. */
export function reachOf(lane: Lane, truths: bigint[], row: number): number {
  const carries = lane.wires.filter(({ truth }) => (truths[truth] >> BigInt(row)) & 1n);
  return carries.at(-1)?.to ?? 0;
}

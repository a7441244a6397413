import { huesOf } from "../lattice";
import { channelsOf } from "../palette";
import type { Look, PeriodicGeometry } from "../types";

export const STATES = 256;

/** RGBA: a row for each slot, with a colour for each state or age. */
export function colourTable(geometry: PeriodicGeometry, look: Look): Uint8Array {
  const { palette, colour } = look;
  const table = new Uint8Array(4 * STATES * geometry.polygons.length);
  const rows = new Map<number, number[]>();
  const row = (sides: number) =>
    Array.from({ length: STATES }, (_, value) => [
      ...channelsOf(palette.fill(value, colour, sides)),
      255,
    ]).flat();
  huesOf(geometry, look).forEach((sides, slot) => {
    const colours = rows.get(sides) ?? row(sides);
    rows.set(sides, colours);
    table.set(colours, 4 * STATES * slot);
  });
  return table;
}

/** The site's colours as they are now, light or dark. They are defined in tilelife.drawing. */

import type { Look } from "./types";

/** As in `tilelife.live.workbench.envelope`. */
const LIVED = 255;

export class Palette {
  private readonly style = getComputedStyle(document.documentElement);
  private readonly known = new Map<string, string>();

  /** `own` are a rule table's, light and dark, in place of the site's of the same names. */
  constructor(private readonly own: Record<string, [string, string]> = {}) {
    for (const [name, pair] of Object.entries(own)) {
      this.known.set(name, pair[Number(darkScheme.matches)]);
    }
  }

  /** A colour as #rrggbb, by the name of its CSS variable: "live", "dead", "grid"... */
  get(name: string): string {
    let colour = this.known.get(name);
    if (colour === undefined) {
      colour = this.style.getPropertyValue(`--${name}`).trim();
      this.known.set(name, colour);
    }
    return colour;
  }

  /** Red, green and blue, from 0 to 255. */
  channels(name: string): [number, number, number] {
    return channelsOf(this.get(name));
  }

  /** The same from 0 to 1, for a shader. */
  shares(name: string): number[] {
    return this.channels(name).map((channel) => channel / 255);
  }

  /** The colour of a tile in `state`; with `sides`, a live one takes its shape's colour. */
  tile(state: number, sides?: number): string {
    if (state === 0) return this.get("dead");
    if (state > 1) return this.get(`state-${state}`) || this.get("state-last");
    return (sides && !this.own.live && this.get(`shape-${sides}`)) || this.get("live");
  }

  /** The colour of a tile that has lived `age` generations: newborn at 1, settled by 32. */
  age(age: number): string {
    if (age === 0) return this.get("dead");
    const settled = Math.min(1, Math.log2(age) / 5);
    // Straight from orange to blue would pass through brown.
    if (settled < 0.5) return this.blend("state-2", "shape-8", 2 * settled);
    return this.blend("shape-8", "live", 2 * settled - 1);
  }

  private blend(from: string, to: string, share: number): string {
    const goal = this.channels(to);
    const blend = this.channels(from).map((start, k) => start + (goal[k] - start) * share);
    return `#${blend.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
  }

  /** The colour of one byte of a frame, on a tile that takes the colour of `sides` if any. */
  fill(value: number, colour: Look["colour"], sides: number): string {
    if (colour === "age") return this.age(value);
    if (colour === "envelope" && value === LIVED) return this.blend("dead", "live", 0.35);
    return this.tile(value, colour === "shape" || colour === "kind" ? sides : undefined);
  }
}

export function channelsOf(colour: string): [number, number, number] {
  const digits = colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour;
  const value = Number.parseInt(digits.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

const { theme } = document.documentElement.dataset;
export const darkScheme = matchMedia(
  theme ? (theme === "dark" ? "all" : "not all") : "(prefers-color-scheme: dark)",
);

/** Keeps a picture from flashing more than three times a second, as it would under a rule with B0. */

import type { Frame, Look } from "./types";

const LEAST_GAP_MS = 350;
/** A flash is a change in how many tiles have each colour, by this share of them all. */
const FLASH = 0.2;
const MOST_SAMPLES = 4096;

export class FlashGuard {
  private shown: Frame | null = null;
  /** The shares of the colours just after the last flash. */
  private shares: number[] = [];
  private lastFlash = -Infinity;
  private timer = 0;

  /** `again` is called when a frame that was held back may be shown. */
  constructor(private readonly again: () => void) {}

  /** Call when earlier frames no longer fit the picture. */
  forget(): void {
    this.shown = null;
  }

  /** This frame, or the one before if this would be a flash too soon after the last. */
  steadied(frame: Frame, colour: Look["colour"]): Frame {
    const { shown } = this;
    // An endless tiling's frame lists only live tiles, and its rules have no B0.
    if (frame === shown || frame.visible || !frame.states.length) return frame;
    const shares = sharesOf(frame, colour);
    const change = shares.reduce((sum, it, n) => sum + Math.abs(it - (this.shares[n] ?? 0)), 0) / 2;
    if (!shown || change > FLASH) {
      const early = this.lastFlash + LEAST_GAP_MS - performance.now();
      if (shown && early > 0 && frame.generation !== shown.generation) {
        clearTimeout(this.timer);
        this.timer = window.setTimeout(this.again, early + 1);
        return shown;
      }
      [this.shares, this.lastFlash] = [shares, performance.now()];
    }
    this.shown = frame;
    return frame;
  }
}

function sharesOf({ states, window }: Frame, colour: Look["colour"]): number[] {
  const shares = Array(256).fill(0);
  const isDensity = (window?.shrink ?? 1) > 1;
  const count = Math.min(states.length, MOST_SAMPLES);
  for (let n = 0; n < count; n++) {
    // Steps of the golden ratio fall in with no stripe of the pattern.
    const byte =
      states[count < MOST_SAMPLES ? n : Math.floor(((n * 0.618034) % 1) * states.length)];
    const lit = isDensity ? byte / 255 : Math.sign(byte);
    shares[isDensity || colour === "age" ? 1 : byte] += lit / count;
    shares[0] += (1 - lit) / count;
  }
  return shares;
}

/** The visible tiles of a recording on an endless tiling, as `endless_recordings.py` writes them. */

import type { CellWindow, Frame, Point } from "../../board/types";
import { composed, motionAt, numbers, RECORD, STILL, undone } from "./motions";

export interface RecordedTiles {
  live: string;
  ground?: string;
  states?: string;
  anchor?: string;
  shift?: string;
  focus?: Point;
}

export const bytes = (text: unknown = ""): Uint8Array =>
  Uint8Array.from(atob(String(text)), (c) => c.charCodeAt(0));

type Sight = Pick<Frame, "states" | "visible">;

/** `states` has one for each tile that the recording lists. */
export function recordedSight(
  sights: RecordedTiles[],
  moment: number,
  states: Uint8Array,
  window: CellWindow,
): Sight {
  if (sights[0].anchor) return inDisc(sights, moment, window);
  const records = numbers(bytes(sights[0].live));
  const live = records.filter((_, at) => states[Math.floor(at / RECORD)]);
  const visible = { live: new Uint8Array(live.buffer), ground: bytes(sights[0].ground) };
  return { states: states.filter(Boolean), visible };
}

function inDisc(sights: RecordedTiles[], moment: number, window: CellWindow): Sight {
  const { live, states, anchor, focus } = sights[moment];
  const asked = window.anchor?.split("/")[0];
  const from = sights.findIndex((visible) => visible.anchor === asked);
  let shift = STILL;
  for (let at = Math.min(from, moment) + 1; from >= 0 && at <= Math.max(from, moment); at++) {
    const step = numbers(bytes(sights[at].shift));
    if (step.length) shift = composed(shift, motionAt(step, 0));
  }
  const record = Float64Array.of(0, ...(from > moment ? undone(shift) : shift));
  const isNear = from >= 0 && Math.hypot(shift[0], shift[1]) < 1e4;
  const visible = { live: bytes(live), anchor, focus };
  return {
    states: bytes(states),
    visible: isNear ? { ...visible, shift: new Uint8Array(record.buffer) } : visible,
  };
}

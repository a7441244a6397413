/** Names on a machine: the tags of its inputs and outputs, and more as there is room for them. */

import type { Camera } from "../board/camera";
import type { LifeBoard } from "../board/life-board";
import { moved } from "../board/polygons";
import type { Overlay, Point, Rect } from "../board/types";
import { phrase } from "../ui/words";
import { along, type Lane, type MachineSettings, type Wire } from "./machine";

/** In pixels to an edge: from here, the parts are named. */
const PARTS_NAMED = 3;
/** In pixels: a wire is named if it shows this much longer than its name. */
const SPARE = 24;
/** A name of up to so many letters is not slanted to its wire. */
const UPRIGHT = 2;
/** In edges: a ring marks each switch, whether its eater is there or not. */
const SWITCH_RADIUS = 5.5;
/** In pixels: how far apart two labels stay, and two that say the same. */
const [APART, REPEAT] = [17, 200];

/** The build has placed the tags on the poster. From then on they follow the camera. */
export function moveTags(board: LifeBoard, { whole }: MachineSettings): void {
  const tags = [...board.querySelectorAll<HTMLElement>(".tag")];
  board.addEventListener("framed", () => {
    const poster = board.camera.copy();
    poster.fit(whole);
    for (const tag of tags) {
      const [now, built] = [board.camera, poster].map((it) => it.toScreen(placeOf(tag)));
      tag.style.setProperty("--across", `${now[0] - built[0]}px`);
      tag.style.setProperty("--down", `${now[1] - built[1]}px`);
    }
  });
}

function placeOf(tag: HTMLElement): Point {
  return [Number(tag.dataset.x), Number(tag.dataset.y)];
}

/** The room that a label takes on the stage: a row of discs along its words. */
interface Written {
  text: string;
  discs: Point[];
}

function roomFor(text: string, middle: Point, width: number, angle = 0): Written {
  const count = Math.ceil(width / APART);
  const way: Point = [Math.cos(angle), Math.sin(angle)];
  const disc = (k: number) => moved(middle, way, (k / count - 0.5) * width);
  return { text, discs: Array.from({ length: count + 1 }, (_, k) => disc(k)) };
}

function isCrowded({ text, discs }: Written, other: Written, repeat: number): boolean {
  const least = text === other.text ? Math.max(APART, repeat) : APART;
  return discs.some(([x, y]) => other.discs.some(([u, v]) => Math.hypot(x - u, y - v) < least));
}

export function labels(board: LifeBoard, machine: MachineSettings): Overlay {
  const tags = [...board.querySelectorAll<HTMLElement>(".tag")];
  const named = machine.lanes
    .flatMap((lane) => signalsOn(lane).map((wire) => ({ lane, ...wire })))
    // The shortest names, on the longest wires, have the first claim on the room.
    .sort((a, b) => a.label.length - b.label.length || b.to - b.from - (a.to - a.from));

  return (context, camera, { palette }) => {
    const written = tags.map((tag) =>
      roomFor(`${tag.dataset.name}`, camera.toScreen(placeOf(tag)), 50),
    );
    const write = (text: string, at: Point, angle: number, colour: string, repeat: number) => {
      const room = roomFor(text, at, context.measureText(text).width, angle);
      if (written.some((other) => isCrowded(room, other, repeat))) return;
      written.push(room);
      context.save();
      context.translate(...at);
      context.rotate(angle);
      context.fillStyle = palette.get(colour);
      context.strokeText(text, 0, 0);
      context.fillText(text, 0, 0);
      context.restore();
    };
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineWidth: 4 });
    context.strokeStyle = palette.get("dead");
    context.font = `650 ${camera.width < 600 ? 11 : 13}px ${palette.get("sans")}`;
    for (const { lane, from, to, label, colour } of named) {
      // From afar its tag is enough, and a second name might be taken for another wire's.
      if (!board.hasAttribute("data-zoomed") && tags.some((it) => it.dataset.name === label))
        continue;
      const shown = visible(camera, along(lane, from), along(lane, to));
      if (!shown || shown.length < context.measureText(label).width + SPARE) continue;
      // Along the wire and the right way up, just clear of its ships.
      const angle = Math.atan(-lane.heading[1] / lane.heading[0]);
      const at = moved(shown.middle, [Math.sin(angle), -Math.cos(angle)], 10 + 1.7 * camera.scale);
      write(label, at, label.length > UPRIGHT ? angle : 0, colour, REPEAT);
    }
    if (camera.scale < PARTS_NAMED) return;
    context.font = `italic 13px ${palette.get("sans")}`;
    context.save();
    context.setLineDash([2, 4]);
    Object.assign(context, { strokeStyle: palette.get("focus"), lineWidth: 1.5 });
    for (const { place } of machine.switches) {
      context.beginPath();
      context.arc(...camera.toScreen(place), SWITCH_RADIUS * camera.scale, 0, 2 * Math.PI);
      context.stroke();
    }
    context.restore();
    const parts = [
      [phrase("switch"), machine.switches.map(({ place }) => moved(place, [0, -1], SWITCH_RADIUS))],
      [phrase("gun"), machine.guns],
      [phrase("eater"), machine.eaters],
      [phrase("reflector"), machine.reflectors],
    ] as const;
    for (const [name, places] of parts) {
      for (const [x, y] of places.map((place) => camera.toScreen(place))) {
        const isInView = x > 0 && x < camera.width && y > 0 && y < camera.height;
        if (isInView) write(name, [x, y + 8], 0, "muted", 0);
      }
    }
  };
}

/** Its named wires, joined where a meeting leaves the signal as it was. */
function signalsOn({ wires }: Lane): Wire[] {
  return wires
    .filter(({ label, truth }, k) => label && truth !== wires[k - 1]?.truth)
    .map((wire) => ({ ...wire, to: wires.findLast((it) => it.truth === wire.truth)?.to ?? 0 }));
}

/** The part of a line that is well within the stage, in pixels. */
function visible(
  camera: Camera,
  start: Point,
  end: Point,
): { middle: Point; length: number } | null {
  const from = camera.toScreen(start);
  const way = moved(camera.toScreen(end), from, -1);
  const stage: Rect = [20, 20, camera.width - 20, camera.height - 20];
  let [first, last] = [0, 1];
  for (const axis of [0, 1]) {
    const shares = [stage[axis], stage[axis + 2]].map((side) => (side - from[axis]) / way[axis]);
    [first, last] = [Math.max(first, Math.min(...shares)), Math.min(last, Math.max(...shares))];
  }
  if (!(last > first)) return null;
  return {
    middle: moved(from, way, (first + last) / 2),
    length: (last - first) * Math.hypot(...way),
  };
}

/** A board in words, for a screen reader: its live tiles, and the one under the keyboard's cursor. */

import { make, write } from "../ui/elements";
import { capitalised, phrase } from "../ui/words";
import { liveTiles } from "./lattice";
import type { LifeBoard } from "./life-board";
import { centreOf } from "./polygons";
import type { Point, Tile } from "./types";

/** Nobody could hold a longer list in mind. */
const MOST_LISTED = 100;
const REST_MS = 150;

export class Voice {
  private readonly listing = make("p", { className: "visually-hidden listing live-only" });
  private readonly spoken = make("p", { className: "visually-hidden spoken", ariaLive: "polite" });
  readonly elements = [this.listing, this.spoken];
  private resting = 0;
  private sayings = 0;

  constructor(private readonly board: LifeBoard) {}

  /** The text is a new node, so that it is heard even if it is the same again. */
  say(text: string): void {
    this.sayings++;
    this.spoken.replaceChildren(text);
  }

  /** Says a tile's state and its live neighbours, and where it is unless the stage is covered. */
  async describe(tile: Tile): Promise<void> {
    const { board } = this;
    const [row, column] = this.placeOf(tile);
    const place = board.covered ? "" : phrase("Row {row}, column {column}.", { row, column });
    if (board.recording) this.say(place);
    const mine = ++this.sayings;
    const seen = await board.study("neighbourhood.neighbourhood", { tile }).catch(() => null);
    if (!seen || mine !== this.sayings) return;
    const state =
      [phrase("dead"), phrase("alive")][seen.state] ??
      phrase("state {number}", { number: seen.state });
    const around = phrase("Live neighbours: {count}.", { count: seen.count });
    this.say(`${capitalised(state)}. ${place} ${around}`);
  }

  /** Call when the picture has changed. The live tiles are listed once it is at rest. */
  review(): void {
    write(this.listing, "");
    clearTimeout(this.resting);
    if (this.board.playback.running) return;
    this.resting = window.setTimeout(() => write(this.listing, this.list()), REST_MS);
  }

  /** Row and column, in tiles' widths from the top left of the view. Off the view, both are 0. */
  private placeOf(tile: Tile): Point {
    const { camera, painter, geometry } = this.board;
    const [x, y] = camera.toScreen(centreOf(painter?.outline(tile) ?? []));
    const side = camera.scale * (geometry?.tileSize ?? 1);
    if (!(x >= 0 && x <= camera.width && y >= 0 && y <= camera.height)) return [0, 0];
    // Nudged, so that centres that lie on a boundary all fall the same way.
    return [Math.floor(y / side + 1.001), Math.floor(x / side + 1.001)];
  }

  private list(): string {
    const { frame, geometry, covered } = this.board;
    if (!frame || !geometry || covered || geometry.kind === "endless") return "";
    if (!frame.population) return phrase("No tile is alive.");
    if (frame.population > MOST_LISTED) return "";
    const { window, states } = frame;
    const tiles: Tile[] = [];
    if (geometry.kind !== "periodic") {
      for (let tile = 0; tile < states.length; tile++) if (states[tile]) tiles.push(tile);
    } else if (window?.shrink === 1) {
      for (const [tile] of liveTiles(window, states)) tiles.push(tile);
    }
    const places = tiles.map((tile) => this.placeOf(tile)).filter(([row]) => row);
    if (!places.length || places.length > MOST_LISTED) return "";
    const rows = new Map<number, number[]>();
    for (const [row, column] of places.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
      rows.set(row, [...(rows.get(row) ?? []), column]);
    }
    const lines = [...rows].map(([row, columns]) =>
      phrase("Row {row}: {columns}.", { row, columns: columns.join(", ") }),
    );
    return [phrase("The columns of the live tiles."), ...lines].join(" ");
  }
}

/** Plays back the start of a figure's run, as the build wrote it down. It knows no rule. */

import { bytes, type RecordedTiles, recordedSight } from "../patches/endless/recorded";
import type { Answer } from "../python/declarations";
import { Lattice } from "./lattice";
import type { CellWindow, Frame, Geometry, LatticeTile, Point, Rect, Tile } from "./types";

/** Written by `tilesite.computing.recordings`. Each list by moment starts at `generation`. */
export interface RecordingFile {
  version: number;
  /** A patch's bytes are in base 64, and are those of the tiles in `placed` alone. */
  geometry: Geometry;
  placed: number[] | null;
  sights?: RecordedTiles[];
  generation: number;
  tiles: Tile[];
  /** The gaps between codes, each a place in `tiles` × the number of states + the new state. */
  changes: number[][];
  populations: number[];
  rims: boolean[] | null;
  /** The last moment is the one at `start`, moved by `shift` cells. */
  repeat: { start: number; shift: Point } | null;
  studies: { name: string; arguments: object; answers: unknown[]; at: number[] }[];
}

interface Asked {
  generations?: number | null;
  window?: CellWindow | null;
  epoch?: number;
}

const VERSION = 1;
/** A session's first, so that the painter is kept when one takes over. */
const EPOCH = 0;

/** Null if it cannot be had. The figure then waits for Python. */
export async function fetchRecording(url: string): Promise<Recording | null> {
  try {
    const file: RecordingFile = await (await fetch(url)).json();
    return file.version === VERSION ? new Recording(file) : null;
  } catch {
    return null;
  }
}

export class Recording {
  /** Generations since the start. */
  steps = 0;
  private readonly geometry: Geometry;
  /** Of each of the file's tiles, at the moment `unwound`. */
  private readonly states: Uint8Array;
  private unwound = -1;

  constructor(private readonly file: RecordingFile) {
    this.geometry = wholeGeometry(file);
    this.states = new Uint8Array(file.tiles.length);
  }

  /** How many more generations it holds. */
  get ahead(): number {
    return this.file.repeat ? Infinity : this.file.changes.length - 1 - this.steps;
  }

  /** A function that does what a session would for this call, if the recording holds enough. */
  answerer(name: string, asked: object): (() => unknown) | undefined {
    const { generations, window = null, epoch }: Asked = asked;
    switch (name) {
      case "show":
        return () => this.show(window, epoch);
      case "frame":
        return () => this.frame(window);
      case "reset":
        return () => this.goTo(0);
      case "advance":
        if ((generations ?? 1) > this.ahead) return undefined;
        return () => this.goTo(this.steps + (generations ?? 1));
    }
    const study = this.file.studies.find(
      (each) => each.name === name && JSON.stringify(each.arguments) === JSON.stringify(asked),
    );
    if (!study) return undefined;
    const answer = study.answers[study.at[this.place.moment]];
    return () => (name === "extent" && answer ? this.carried(answer as Rect) : answer);
  }

  private goTo(steps: number): void {
    this.steps = steps;
  }

  /** The recorded moment that is on show, and how many cells the laps before it have moved it. */
  private get place(): { moment: number; shift: Point } {
    const { repeat, changes } = this.file;
    if (!repeat || this.steps < repeat.start) return { moment: this.steps, shift: [0, 0] };
    const period = changes.length - 1 - repeat.start;
    const laps = Math.floor((this.steps - repeat.start) / period);
    const [i, j] = repeat.shift;
    return { moment: this.steps - laps * period, shift: [laps * i, laps * j] };
  }

  private carried([left, bottom, right, top]: Rect): Rect {
    const { geometry } = this;
    const [x, y] =
      geometry.kind === "periodic" ? new Lattice(geometry).toWorld(...this.place.shift) : [0, 0];
    return [left + x, bottom + y, right + x, top + y];
  }

  private show(window: CellWindow | null, epoch?: number): Answer {
    const geometry = epoch === EPOCH ? null : this.geometry;
    return { epoch: EPOCH, frame: this.frame(geometry ? null : window), geometry };
  }

  private frame(window: CellWindow | null): Frame {
    const { file, geometry } = this;
    const { moment } = this.place;
    this.unwind(moment);
    let states = new Uint8Array("count" in geometry ? geometry.count : 0);
    if ("count" in geometry) {
      this.states.forEach((state, place) => {
        states[file.tiles[place] as number] = state;
      });
    } else if (window && geometry.kind === "periodic")
      states = this.view(window, geometry.periods, geometry.polygons.length);
    return {
      generation: file.generation + this.steps,
      population: file.populations[moment],
      window,
      states,
      rim: file.rims?.[moment] ?? null,
      ...(file.sights && window && recordedSight(file.sights, moment, this.states, window)),
    };
  }

  private unwind(moment: number): void {
    if (moment < this.unwound) {
      this.states.fill(0);
      this.unwound = -1;
    }
    const { states } = this.geometry;
    while (this.unwound < moment) {
      let code = 0;
      for (const gap of this.file.changes[++this.unwound]) {
        code += gap;
        this.states[Math.floor(code / states)] = code % states;
      }
    }
  }

  /** As `Board.view`, or `Board.density` if the window is shrunk. */
  private view(window: CellWindow, periods: (number | null)[], slots: number) {
    const { width, height, shrink } = window;
    const [columns, rows] = [width / shrink, height / shrink];
    const samples = new Uint32Array(columns * rows * (shrink === 1 ? slots : 1));
    const { shift } = this.place;
    this.states.forEach((state, place) => {
      if (!state) return;
      const [i, j, slot] = this.file.tiles[place] as LatticeTile;
      for (const row of copies(j + shift[1] - window.j, periods[1], height)) {
        for (const column of copies(i + shift[0] - window.i, periods[0], width)) {
          if (shrink === 1) samples[(slot * height + row) * width + column] = state;
          else samples[Math.floor(row / shrink) * columns + Math.floor(column / shrink)]++;
        }
      }
    });
    if (shrink === 1) return new Uint8Array(samples);
    return Uint8Array.from(samples, (live) => Math.ceil((255 * live) / (shrink ** 2 * slots)));
  }
}

/** Where a cell shows along one side of a window. */
function copies(place: number, period: number | null, length: number): number[] {
  const found = [];
  const first = period ? ((place % period) + period) % period : place;
  for (let at = first; at >= 0 && at < length; at += period ?? Infinity) found.push(at);
  return found;
}

/** A patch's tiles keep their numbers. Those that are never in view lie infinitely far away. */
function wholeGeometry({ geometry, placed }: RecordingFile): Geometry {
  if (geometry.kind === "endless") return { ...geometry, chunks: geometry.chunks.map(bytes) };
  if (geometry.kind === "periodic" || !placed) return geometry;
  const spread = (values: ArrayLike<number>, whole: Float64Array | Uint8Array) => {
    placed.forEach((tile, place) => {
      whole[tile] = values[place];
    });
    return new Uint8Array(whole.buffer);
  };
  const floats = (text: unknown, absent: number) =>
    spread(new Float64Array(bytes(text).buffer), new Float64Array(geometry.count).fill(absent));
  return {
    ...geometry,
    shapes: spread(bytes(geometry.shapes), new Uint8Array(geometry.count)),
    xs: floats(geometry.xs, Infinity),
    ys: floats(geometry.ys, Infinity),
    turns: floats(geometry.turns, 0),
    openSides: bytes(geometry.openSides),
  };
}

/** Population, births and deaths against generation, in bounded memory. */

import type { Palette } from "../board/palette";
import { brief } from "../ui/numbers";

/** Births and deaths are NaN after a leap, and a canvas leaves such points out. */
export interface Sample {
  generation: number;
  population: number;
  births: number;
  deaths: number;
}

const MOST_SAMPLES = 1200;
const SERIES = [
  ["deaths", "death", [3, 3]],
  ["births", "birth", []],
  ["population", "live", []],
] as const;
const MARGIN = { top: 18, bottom: 18, side: 3 };

const label = (count: number) => brief(BigInt(count), 12);

export class PopulationGraph {
  private samples: Sample[] = [];
  private run = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  /** Anything recorded from this generation on has been undone, and is forgotten, as is any other run. */
  record(sample: Sample, run: number): void {
    if (run !== this.run) [this.samples, this.run] = [[], run];
    const { samples } = this;
    while ((samples.at(-1)?.generation ?? -1) >= sample.generation) samples.pop();
    samples.push(sample);
    if (samples.length > MOST_SAMPLES) this.thin();
  }

  draw(palette: Palette): void {
    const { canvas, samples } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (width === 0) return;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.scale(devicePixelRatio, devicePixelRatio);

    const first = samples[0]?.generation ?? 0;
    const last = Math.max(samples.at(-1)?.generation ?? 0, first + 10);
    const most = Math.max(
      1,
      ...samples.map((sample) => Math.max(sample.population, sample.deaths || 0)),
    );
    const x = (generation: number) =>
      MARGIN.side + ((generation - first) / (last - first)) * (width - 2 * MARGIN.side);
    const y = (count: number) =>
      height - MARGIN.bottom - (count / most) * (height - MARGIN.top - MARGIN.bottom);

    context.fillStyle = palette.get("line");
    for (const count of [0, most]) context.fillRect(0, y(count), width, 1);
    context.fillStyle = palette.get("muted");
    context.font = `12px ${getComputedStyle(canvas).fontFamily}`;
    context.fillText(label(most), 0, y(most) - 5);
    context.fillText(label(first), 0, height - 3);
    context.textAlign = "right";
    context.fillText(label(last), width, height - 3);

    context.lineJoin = "round";
    for (const [name, colour, dashes] of SERIES) {
      context.beginPath();
      for (const sample of samples) context.lineTo(x(sample.generation), y(sample[name]));
      context.strokeStyle = palette.get(colour);
      context.lineWidth = name === "population" ? 1.75 : 1;
      context.setLineDash(dashes);
      context.stroke();
    }
    const latest = samples[samples.length - 1];
    context.beginPath();
    context.arc(x(latest.generation), y(latest.population), 3, 0, 2 * Math.PI);
    context.fillStyle = palette.get("live");
    context.fill();
  }

  /** Keeps at most one sample in each of half as many equal spans of generations. */
  private thin(): void {
    const { samples } = this;
    const first = samples[0].generation;
    const span = (samples[samples.length - 1].generation - first) / (MOST_SAMPLES / 2);
    const spanOf = (sample: Sample) => Math.floor((sample.generation - first) / span);
    this.samples = samples.filter((sample, n) => !n || spanOf(sample) > spanOf(samples[n - 1]));
  }
}

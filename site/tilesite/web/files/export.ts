/** Saves the pattern, or the view as a PNG, an SVG or an animated GIF. */

import { generationOf } from "../board/counts";
import { darkScheme } from "../board/palette";
import type { Explorer } from "../explorer/api";
import { toClipboard } from "../explorer/clipboard";
import { statusOf } from "../explorer/status";
import { Mistake } from "../python/client";
import { button, field, hint, row } from "../ui/controls";
import { make } from "../ui/elements";
import { download } from "./download";
import { Photographer } from "./photograph";

export function mount(root: HTMLElement, explorer: Explorer): void {
  const { board } = explorer;

  /** Named before it is made, since the board may have moved on by then. */
  async function save(extension: string, made: () => Promise<Blob | null>): Promise<void> {
    const stem = `tilelife-${explorer.setup.tiling}-${generationOf(board.frame)}`;
    const file = await made();
    if (file) download(file, `${stem.replace(/[^\w.]+/g, "-")}.${extension}`);
  }

  const saver = (label: string, extension: string, made: () => Promise<Blob | null>) =>
    button(label, () => explorer.attempt(() => save(extension, made)));

  async function written(format: "pattern" | "macrocell"): Promise<string> {
    const comments = await board.ask("about");
    return explorer.call(`files.${format}`, { name: statusOf(board).name, comments });
  }

  async function copyPattern(): Promise<void> {
    const text = written("pattern");
    const [, copied] = await Promise.all([text, toClipboard(text)]);
    explorer.say(
      copied ? "The pattern is copied." : "The browser would not copy it. Use Save RLE.",
    );
  }

  function png(): Promise<Blob | null> {
    const { canvas } = new Photographer(explorer, () => devicePixelRatio).take();
    return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
  }

  async function svg(): Promise<Blob> {
    if (statusOf(board).viewOrigin.some(Number))
      throw new Mistake("An SVG cannot be made so far from the origin. Save a PNG.");
    const { rect, width } = board.camera;
    const [x, y = 0, angle = 0, anchor = "h"] = board.painter?.pose?.() ?? [];
    const pose = x === undefined ? [] : [x, y, angle];
    const view = { rect, width, pose, anchor, colour: board.look.colour, dark: darkScheme.matches };
    const text = await explorer.call("files.svg", view);
    if (explorer.covering) explorer.say("An SVG shows the flat board. A PNG shows it in 3D.");
    else if (view.colour === "age" || view.colour === "envelope")
      explorer.say(`An SVG colours by state. A PNG shows the ${view.colour}.`);
    return new Blob([text], { type: "image/svg+xml" });
  }

  const number = (value: string, min: string, max: string) =>
    make("input", { type: "number", required: true, value, min, max });
  const frames = number("60", "2", "1000");
  const stride = number("1", "1", "1000000");
  const rate = number("10", "1", "50");
  const animation = make(
    "form",
    { className: "stack" },
    row(field("Frames", frames), field("Stride", stride), field("Per second", rate)),
    make("button", {}, "Record a GIF"),
  );
  animation.onsubmit = (event) => {
    event.preventDefault();
    const [a, b, c] = [frames, stride, rate].map((input) => input.valueAsNumber);
    explorer.task(async (task) => {
      const { record } = await import("./gif");
      await save("gif", () => record(explorer, task, { frames: a, stride: b, rate: c }));
    });
  };

  root.classList.add("stack");
  root.append(
    row(
      button("Copy RLE", () => explorer.attempt(copyPattern)),
      saver("Save RLE", "rle", async () => new Blob([await written("pattern")])),
    ),
    row(saver("Save macrocell", "mc", async () => new Blob([await written("macrocell")]))),
    hint(
      "Golly opens RLE on squares and hexagons. The others name their tiling. A macrocell holds vast patterns on the plane, but Golly reads none at a range above 1.",
    ),
    row(saver("Save PNG", "png", png), saver("Save SVG", "svg", svg)),
    animation,
    hint(
      "Pictures show what is in view. A GIF runs a copy onwards, by a stride of so many generations a frame.",
    ),
  );
}

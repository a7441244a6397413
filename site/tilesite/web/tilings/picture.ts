/** A tiling as a mosaic. Tiles that a symmetry exchanges have the same colour. */

import { Camera } from "../board/camera";
import { Lattice } from "../board/lattice";
import { darkScheme, Palette } from "../board/palette";
import { boundsOf, cornersOf, freshContext, strokeAll, trace } from "../board/polygons";
import type { TilingFile } from "./catalogue";

/** A dual's tiles are nearly all of one or two shapes, so further kinds borrow these hues. */
const HUES = [3, 6, 8, 4, 5];
/** How much of its hue each further kind of tile takes, the rest being paper. */
const STRENGTHS = [0.62, 0.38, 0.8, 0.5, 0.27, 0.7];

export class TilingPicture extends HTMLElement {
  private static readonly sizes = new ResizeObserver((changes) => {
    for (const { target } of changes) (target as TilingPicture).draw();
  });
  private readonly canvas = document.createElement("canvas");
  private readonly redraw = () => this.draw();
  private file: TilingFile | null = null;
  /** How many tiles across to show: more than the least if the cell needs it, up to the most. */
  span: [least: number, most: number] = [8, 15];
  outlinesCell = false;

  connectedCallback(): void {
    this.replaceChildren(this.canvas);
    TilingPicture.sizes.observe(this);
    darkScheme.addEventListener("change", this.redraw);
  }

  disconnectedCallback(): void {
    TilingPicture.sizes.unobserve(this);
    darkScheme.removeEventListener("change", this.redraw);
  }

  /** Shows a tiling, or a ready-made SVG, or nothing. */
  show(subject: TilingFile | string | null): void {
    const isSvg = typeof subject === "string";
    this.file = isSvg ? null : subject;
    this.style.backgroundImage = isSvg
      ? `url("data:image/svg+xml,${encodeURIComponent(subject)}")`
      : "";
    this.toggleAttribute("drawn", this.file !== null);
    this.draw();
  }

  private draw(): void {
    const { file, clientWidth: width, clientHeight: height } = this;
    if (!file || width === 0 || height === 0) return;
    const lattice = new Lattice(file);
    const longest = Math.max(...file.basis.map((vector) => Math.hypot(...vector)));
    const [least, most] = this.span.map((tiles) => tiles * lattice.tileSize);
    const scale = Math.min(width, height) / Math.min(most, Math.max(least, 1.6 * longest));
    const [x, y] = file.facts.focus;
    const camera = Object.assign(new Camera(), { x, y, scale, width, height });
    const context = freshContext(this.canvas, camera);
    const palette = new Palette();

    const colours = coloursOf(file, palette);
    const paths = colours.map(() => new Path2D());
    const view = camera.rect;
    for (const tile of lattice.tiles(lattice.cover(view))) {
      const outline = lattice.outline(tile);
      const [left, bottom, right, top] = boundsOf(outline);
      if (right > view[0] && top > view[1] && left < view[2] && bottom < view[3]) {
        trace(paths[file.facts.kinds[tile[2]]], outline, camera);
      }
    }
    paths.forEach((path, kind) => {
      context.fillStyle = colours[kind];
      context.fill(path);
    });
    context.strokeStyle = palette.get("paper");
    context.lineWidth = Math.min(2, Math.max(0.7, (lattice.tileSize * scale) / 16));
    for (const path of paths) context.stroke(path);

    if (!this.outlinesCell) return;
    const [i, j] = lattice.toLattice([x, y]);
    const corners = cornersOf([i - 0.5, j - 0.5, i + 0.5, j + 0.5]);
    const cell = corners.map((corner) => lattice.toWorld(...corner));
    strokeAll(context, [cell], camera, palette.get("ink"), 2);
  }
}

/** A colour for each kind of tile. The first kind of each shape has that shape's own hue. */
function coloursOf({ id, k, polygons, facts }: TilingFile, palette: Palette): string[] {
  const regular = k !== null && !id.startsWith("V");
  const shapes = [...new Set(facts.kinds)].map(
    (kind) => polygons[facts.kinds.indexOf(kind)].length,
  );
  const spare = [...HUES.filter((hue) => !shapes.includes(hue)), ...HUES];
  const paper = palette.channels("paper");
  const used: number[] = [];
  let borrowed = 0;
  return shapes.map((sides, kind) => {
    const ownHue = palette.get(`shape-${sides}`) && (regular || shapes.indexOf(sides) === kind);
    const hue = ownHue ? sides : spare[borrowed++ % spare.length];
    const light = STRENGTHS[used.filter((other) => other === hue).length % STRENGTHS.length];
    used.push(hue);
    // Dark paper muddies a hue sooner than light paper washes it out.
    const strength = darkScheme.matches ? light + 0.2 : light;
    const mixed = palette
      .channels(`shape-${hue}`)
      .map((value, channel) => Math.round(paper[channel] + (value - paper[channel]) * strength));
    return `rgb(${mixed.join(" ")})`;
  });
}

customElements.define("tiling-picture", TilingPicture);

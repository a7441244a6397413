/** The board as the material of a surface: its tiling, its states and its seams' marks. */

import {
  CanvasTexture,
  DataTexture,
  DoubleSide,
  FloatType,
  type IUniform,
  Matrix3,
  RedFormat,
  RGBAFormat,
  ShaderMaterial,
  Texture,
} from "three";
import { colourTable, STATES } from "../board/gl/colours";
import { indexEdges } from "../board/gl/edge-index";
import { Lattice } from "../board/lattice";
import { boundsOf, cornersOf } from "../board/polygons";
import type { CellWindow, Frame, LatticeTile, Look, PeriodicGeometry, Point } from "../board/types";
import type { Solid } from "../python/declarations";
import { FRAGMENT, ROW, VERTEX } from "./shaders";

/** A sheet with more tiles than this is shown by its densities. */
const MOST_TILES = 1_000_000;
const MARKS_SIZE: Point = [2048, 1024];
const NO_TILE = [0, 0, -1];

export class Skin {
  /** The cells that a frame must hold. */
  readonly window: CellWindow;
  readonly solid: ShaderMaterial;
  /** The dead tiles, when they are see-through. */
  readonly panes: ShaderMaterial;
  private readonly lattice: Lattice;
  private readonly uniforms: Record<string, IUniform> = {};
  private look: Look | null = null;

  constructor(
    private readonly geometry: PeriodicGeometry,
    private readonly source: Solid,
  ) {
    this.lattice = new Lattice(geometry);
    this.window = this.cover();
    const { i, j, width, height, shrink } = this.window;
    const { origin, along, across } = source.sheet;
    const [o, s, t] = [origin, along, across].map((point) => this.lattice.toLattice(point));
    const { grid, buckets, edges, owners } = indexEdges(this.lattice);
    const shared = { uniforms: this.uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT };
    this.solid = new ShaderMaterial({ ...shared, side: DoubleSide });
    this.panes = new ShaderMaterial({ ...shared, side: DoubleSide, defines: { PANES: true } });
    Object.assign(this.panes, { transparent: true, depthWrite: false });
    this.set({
      toCells: new Matrix3(s[0], t[0], o[0] - i, s[1], t[1], o[1] - j, 0, 0, 1),
      basis: geometry.basis.flat(),
      window: [width / shrink, height / shrink, shrink],
      tileSize: this.lattice.tileSize,
      buckets: new DataTexture(Float32Array.from(buckets), grid, grid, RGBAFormat, FloatType),
      edges: floatList(edges),
      owners: floatList(owners),
    });
  }

  tileAt(place: Point): LatticeTile | null {
    return this.lattice.tileAt(this.toWorld(place));
  }

  /** False if the frame does not fit, because the board changed while it was being asked for. */
  showFrame({ states }: Frame): boolean {
    const { width, height, shrink } = this.window;
    const perCell = shrink > 1 ? shrink ** -2 : this.lattice.polygons.length;
    if (states.length !== width * height * perCell) return false;
    const rows = Math.ceil(states.length / ROW);
    const texture: DataTexture =
      this.uniforms.states?.value ??
      new DataTexture(new Uint8Array(rows * ROW), ROW, rows, RedFormat);
    texture.image.data?.set(states);
    this.set({ states: texture });
    return true;
  }

  prepare(look: Look, pointed: LatticeTile | null, glass: boolean, pixelRatio: number): void {
    const { i, j } = this.window;
    const tile = pointed ? [pointed[0] - i, pointed[1] - j, pointed[2]] : NO_TILE;
    this.set({ pointed: tile, glass, pixelRatio });
    if (look.palette === this.look?.palette && look.colour === this.look.colour) return;
    this.look = { ...look };
    const { polygons } = this.lattice;
    const rgb = (name: string) => look.palette.shares(name);
    const muted = rgb("muted");
    this.set({
      colours: new DataTexture(colourTable(this.geometry, look), STATES, polygons.length),
      marks: this.marks(look),
      dead: rgb("dead"),
      live: rgb("live"),
      focus: rgb("focus"),
      muted,
      line: rgb("grid").map((channel, k) => 0.82 * channel + 0.18 * muted[k]),
    });
  }

  dispose(): void {
    for (const { value } of Object.values(this.uniforms)) {
      if (value instanceof Texture) value.dispose();
    }
    this.solid.dispose();
    this.panes.dispose();
  }

  private set(values: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(values)) {
      this.uniforms[name] ??= { value };
      const old = this.uniforms[name].value;
      if (old instanceof Texture && old !== value) old.dispose();
      if (value instanceof Texture) value.needsUpdate = true;
      this.uniforms[name].value = value;
    }
  }

  private toWorld([s, t]: Point): Point {
    const { origin, along, across } = this.source.sheet;
    return [origin[0] + s * along[0] + t * across[0], origin[1] + s * along[1] + t * across[1]];
  }

  /** Bounded in the lattice's own coordinates, where a leaning sheet wastes nothing. */
  private cover(): CellWindow {
    const { lattice } = this;
    const corners = cornersOf([0, 0, 1, 1]).map((corner) =>
      lattice.toLattice(this.toWorld(corner)),
    );
    const [left, bottom, right, top] = boundsOf(corners);
    const [low, high] = [lattice.spread.slice(0, 2), lattice.spread.slice(2)];
    const cells = (right - left + 2) * (top - bottom + 2);
    const halvings = Math.max(1, Math.ceil(Math.log2(cells / MOST_TILES) / 2));
    const shrink = cells * lattice.polygons.length > MOST_TILES ? 2 ** halvings : 1;
    const down = (value: number) => Math.floor(value / shrink) * shrink;
    const [i, j] = [down(left - high[0]), down(bottom - high[1])];
    const [width, height] = [down(right - low[0]) + shrink - i, down(top - low[1]) + shrink - j];
    return { i, j, width, height, shrink };
  }

  private marks({ palette }: Look): Texture {
    const canvas = new OffscreenCanvas(...MARKS_SIZE);
    const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.scale(...MARKS_SIZE);
    for (const [colour, polygon] of this.source.marks) {
      context.beginPath();
      for (const corner of polygon) context.lineTo(...corner);
      context.fillStyle = palette.get(colour);
      context.fill();
    }
    const texture = new CanvasTexture(canvas);
    return Object.assign(texture, { flipY: false, premultiplyAlpha: true, anisotropy: 4 });
  }
}

function floatList(values: ArrayLike<number>): DataTexture {
  const rows = Math.ceil(values.length / 4 / ROW);
  const padded = new Float32Array(4 * ROW * rows);
  padded.set(values);
  return new DataTexture(padded, ROW, rows, RGBAFormat, FloatType);
}

/** One WebGL2 context for the life of the page, with its programs and named textures. */

import { isSoftware } from "../../board/gl/software";
import { fitCanvas, type Size } from "../../board/polygons";
import { ROW, VERTEX } from "./shaders";

const GL = globalThis.WebGL2RenderingContext;

/** Each sampler's name gives its texture unit, and its format. */
const SAMPLERS = ["states", "densities", "colours", "buckets", "edges", "owners"] as const;
type Sampler = (typeof SAMPLERS)[number];
type Texels = Uint8Array | Int32Array | Float32Array;

function formatOf(sampler: Sampler): [internal: number, format: number, type: number] {
  if (sampler === "states") return [GL.R8UI, GL.RED_INTEGER, GL.UNSIGNED_BYTE];
  if (sampler === "densities") return [GL.R8, GL.RED, GL.UNSIGNED_BYTE];
  if (sampler === "colours") return [GL.RGBA8, GL.RGBA, GL.UNSIGNED_BYTE];
  if (sampler === "edges") return [GL.RGBA32F, GL.RGBA, GL.FLOAT];
  return [GL.RGBA32I, GL.RGBA_INTEGER, GL.INT];
}

/** Fires `restored` when a lost context is back, empty. */
export class Device extends EventTarget {
  private readonly programs = new Map<string, WebGLProgram>();
  private readonly textures = new Set<Sampler>();
  /** Whose tiling the textures hold. */
  user: object | null = null;
  readonly software: boolean;

  /** Null where the browser has no WebGL2. */
  static open(): Device | null {
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    return gl && new Device(canvas, gl);
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    readonly gl: WebGL2RenderingContext,
  ) {
    super();
    this.software = isSoftware(gl);
    // Unless the loss is cancelled, the browser never gives the context back.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.programs.clear();
      this.textures.clear();
      this.user = null;
      this.dispatchEvent(new Event("restored"));
    });
  }

  get pixelRatio(): number {
    return Math.min(devicePixelRatio, this.software ? 1 : 2);
  }

  /** Sizes the canvas for a stage, and gives its width and height. */
  fit(stage: Size): [number, number] {
    const [width, height] = fitCanvas(this.canvas, stage, this.pixelRatio);
    this.gl.viewport(0, 0, width, height);
    return [width, height];
  }

  /** Makes the program of a fragment shader current, and gives the finder of its uniforms. */
  use(fragment: string, vertex = VERTEX): (name: string) => WebGLUniformLocation | null {
    const program = this.programs.get(fragment) ?? this.link(fragment, vertex);
    this.gl.useProgram(program);
    return (name) => this.gl.getUniformLocation(program, name);
  }

  upload(sampler: Sampler, width: number, height: number, texels: Texels | null): void {
    const { gl } = this;
    const [internal, format, type] = formatOf(sampler);
    gl.activeTexture(gl.TEXTURE0 + SAMPLERS.indexOf(sampler));
    if (!this.textures.has(sampler)) this.makeTexture(sampler);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.texImage2D(gl.TEXTURE_2D, 0, internal, width, height, 0, format, type, texels);
  }

  /** Uploads a flat list, folded into rows. */
  uploadList(sampler: Sampler, texels: Texels, channels: number): void {
    const { gl } = this;
    const [, format, type] = formatOf(sampler);
    const length = texels.length / channels;
    const [rows, rest] = [Math.floor(length / ROW), length % ROW];
    this.upload(sampler, ROW, rows + 1, null);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ROW, rows, format, type, texels);
    const done = rows * ROW * channels;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, rows, rest, 1, format, type, texels, done);
  }

  private makeTexture(sampler: Sampler): void {
    const { gl } = this;
    const filter = sampler === "densities" ? gl.LINEAR : gl.NEAREST;
    this.textures.add(sampler);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }

  private link(fragment: string, vertex: string): WebGLProgram {
    const { gl } = this;
    const program = gl.createProgram();
    for (const kind of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = gl.createShader(kind) as WebGLShader;
      gl.shaderSource(shader, kind === gl.VERTEX_SHADER ? vertex : fragment);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`A shader did not link: ${gl.getProgramInfoLog(program)}`);
    }
    gl.useProgram(program);
    for (const [unit, name] of SAMPLERS.entries()) {
      gl.uniform1i(gl.getUniformLocation(program, name), unit);
    }
    this.programs.set(fragment, program);
    return program;
  }
}

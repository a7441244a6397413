/** Draws an endless tiling with WebGL2: a mesh for each shape, and an instance for each tile. */

import { Earcut } from "three/src/extras/Earcut.js";
import type { Camera } from "../../board/camera";
import type { EndlessGeometry, Look, Painter, Point } from "../../board/types";
import type { Device } from "../../explorer/gl/device";
import { arcs } from "../disc";
import { shapeColour } from "../layout";
import { packed } from "../raster";
import type { Brush, Land } from "./land";
import { composed, motionAt, RECORD } from "./motions";
import { endlessPainter } from "./painter";

/** A vertex is a place, and its three distances in from the triangle's edges that are outline. */
const VERTEX = 5;
const NO_OUTLINE = 1e3;
/** The disc's meshes are for tiles of at least these radii, in pixels, and have sides in pieces. */
const DETAILS = [
  { pixels: 60, pieces: 24 },
  { pixels: 8, pieces: 6 },
  { pixels: 0.4, pieces: 1 },
];

const TILE_VERTEX = `#version 300 es
layout(location = 0) in vec2 corner;
layout(location = 1) in vec3 inset;
layout(location = 2) in vec4 motion;
layout(location = 3) in vec4 ink;
uniform bool curved;
uniform float growth;
uniform vec4 toClip;
out vec3 within;
flat out vec3 colour;

vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
vec2 mirrored(vec2 a) { return vec2(a.x, -a.y); }

void main() {
  vec2 place = times(motion.xy, corner * growth) + motion.zw;
  if (curved) {
    vec2 below = times(mirrored(motion.zw), corner) + mirrored(motion.xy);
    place = times(place, mirrored(below)) / dot(below, below);
  }
  gl_Position = vec4((place + toClip.zw) * toClip.xy, 0.0, 1.0);
  within = inset;
  colour = ink.rgb;
}`;

/** Both sides of an edge fade to the line's colour, which anti-aliases it. */
const TILE_FRAGMENT = `#version 300 es
precision highp float;
in vec3 within;
flat in vec3 colour;
uniform vec3 line;
uniform float halfLine;
out vec4 pixel;

void main() {
  vec3 dx = dFdx(within), dy = dFdy(within);
  vec3 pixels = within * inversesqrt(dx * dx + dy * dy + 1e-20);
  float inside = min(pixels.x, min(pixels.y, pixels.z));
  pixel = vec4(mix(colour, line, clamp(min(halfLine - inside + 0.5, 2.0 * halfLine), 0.0, 1.0)), 1.0);
}`;

/** The disc behind the tiles, since those too small to draw would be all outline. */
const DISC = `#version 300 es
precision highp float;
uniform vec3 circle, paper, line, rim;
out vec4 pixel;

void main() {
  float beyond = distance(gl_FragCoord.xy, circle.xy) - circle.z;
  pixel = vec4(mix(beyond > 0.5 ? paper : line, rim, max(0.0, 1.0 - abs(beyond - 0.5))), 1.0);
}`;

/** `triangles` are the outline's corners by threes. Any point after the outline's is inside it. */
function meshOf(points: Point[], corners: number, triangles: number[]): Float32Array {
  const mesh: number[] = [];
  for (let first = 0; first < triangles.length; first += 3) {
    const three = triangles.slice(first, first + 3);
    for (const own of three) {
      const [x, y] = points[own];
      const insets = three.map((from, k) => {
        const to = three[(k + 1) % 3];
        const apart = Math.abs(from - to);
        if (Math.max(from, to) >= corners || (apart !== 1 && apart !== corners - 1))
          return NO_OUTLINE;
        const [[ax, ay], [bx, by]] = [points[from], points[to]];
        return Math.abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / Math.hypot(bx - ax, by - ay);
      });
      mesh.push(x, y, ...insets);
    }
  }
  return Float32Array.from(mesh);
}

function flatMesh(outline: Point[]): Float32Array {
  // A straight corner would hide the side that it lies on.
  const bent = outline.filter(([x, y], k) => {
    const [[ax, ay], [bx, by]] = [k + outline.length - 1, k + 1].map(
      (other) => outline[other % outline.length],
    );
    return Math.abs((x - ax) * (by - y) - (y - ay) * (bx - x)) > 1e-6;
  });
  return meshOf(bent, bent.length, Earcut.triangulate(bent.flat()));
}

function curvedMesh(outline: Point[], pieces: number): Float32Array {
  const arc = arcs(outline, Infinity, pieces);
  const fan = arc.flatMap((_, k) => [arc.length, k, (k + 1) % arc.length]);
  return meshOf([...arc, [0, 0]], arc.length, fan);
}

export function glPainter(device: Device, geometry: EndlessGeometry): Painter {
  return endlessPainter(geometry, (land) => new GlBrush(device, land));
}

class GlBrush implements Brush {
  readonly canvas: HTMLCanvasElement;
  private readonly meshes: Float32Array[];
  private readonly buffers: WebGLBuffer[];
  private readonly vertices: WebGLVertexArrayObject;
  /** The dead tiles as they were last drawn, which is most of the work. */
  private readonly backdrop: WebGLFramebuffer;
  private readonly pixels: WebGLRenderbuffer;
  private drawn: unknown[] = [];

  constructor(
    private readonly device: Device,
    private readonly land: Land,
  ) {
    const { gl } = device;
    const { curved, outlines } = land.geometry;
    this.canvas = device.canvas;
    this.meshes = curved
      ? DETAILS.map(({ pieces }) => curvedMesh(outlines[0], pieces))
      : outlines.map(flatMesh);
    this.buffers = [gl.createBuffer(), gl.createBuffer()];
    this.vertices = gl.createVertexArray();
    this.backdrop = gl.createFramebuffer();
    this.pixels = gl.createRenderbuffer();
  }

  dispose(): void {
    const { gl } = this.device;
    for (const buffer of this.buffers) gl.deleteBuffer(buffer);
    gl.deleteVertexArray(this.vertices);
    gl.deleteFramebuffer(this.backdrop);
    gl.deleteRenderbuffer(this.pixels);
  }

  draw(camera: Camera, look: Look): void {
    const { device, land } = this;
    const { gl } = device;
    if (gl.isContextLost()) return;
    const [width, height] = device.fit(camera);
    const now = [`${width},${height}`, camera.key, look.palette, land.ground, String(land.view)];
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.backdrop);
    if (now[0] !== this.drawn[0]) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, this.pixels);
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGB8, width, height);
      gl.framebufferRenderbuffer(
        gl.FRAMEBUFFER,
        gl.COLOR_ATTACHMENT0,
        gl.RENDERBUFFER,
        this.pixels,
      );
    }
    if (now.some((each, k) => each !== this.drawn[k])) this.drawGround(camera, look);
    this.drawn = now;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    // Chromium clears a canvas that it has shown at the next drawing, and a blit does not count.
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.backdrop);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    this.paint(land.live, camera, look);
  }

  private drawGround(camera: Camera, look: Look): void {
    const { device, land } = this;
    const { gl, pixelRatio } = device;
    if (land.geometry.curved) {
      const uniform = device.use(DISC);
      const [x, y] = camera.toScreen([0, 0]);
      const circle = [x, camera.height - y, camera.scale].map((length) => length * pixelRatio);
      gl.uniform3fv(uniform("circle"), circle);
      for (const [name, colour] of Object.entries({ paper: "paper", line: "grid", rim: "muted" }))
        gl.uniform3fv(uniform(name), look.palette.shares(colour));
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    } else {
      gl.clearBufferfv(gl.COLOR, 0, [...look.palette.shares("dead"), 1]);
    }
    this.paint(land.ground, camera, look);
  }

  private paint(records: Float64Array, camera: Camera, look: Look): void {
    const { device, land } = this;
    const { gl } = device;
    const { curved } = land.geometry;
    const line = land.ground.length ? land.lineWidth(camera.scale) * device.pixelRatio : 0;
    const uniform = device.use(TILE_FRAGMENT, TILE_VERTEX);
    gl.uniform1i(uniform("curved"), Number(curved));
    gl.uniform1f(uniform("growth"), land.growth(camera.scale));
    gl.uniform1f(uniform("halfLine"), line / 2);
    gl.uniform3fv(uniform("line"), look.palette.shares("grid"));
    const zoom = [camera.width, camera.height].map((side) => (2 * camera.scale) / side);
    gl.uniform4fv(uniform("toClip"), [...zoom, ...(curved ? [-camera.x, -camera.y] : [0, 0])]);

    gl.bindVertexArray(this.vertices);
    this.instances(records, camera, look).forEach((instances, mesh) => {
      if (!instances.length) return;
      const feed = (place: number, size: number, type: number, offset: number) => {
        gl.enableVertexAttribArray(place);
        gl.vertexAttribPointer(place, size, type, type !== gl.FLOAT, 20, offset);
        gl.vertexAttribDivisor(place, Number(place > 1));
      };
      gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[0]);
      gl.bufferData(gl.ARRAY_BUFFER, this.meshes[mesh], gl.STREAM_DRAW);
      feed(0, 2, gl.FLOAT, 0);
      feed(1, 3, gl.FLOAT, 8);
      gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[1]);
      gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
      feed(2, 4, gl.FLOAT, 0);
      feed(3, 4, gl.UNSIGNED_BYTE, 16);
      const vertices = this.meshes[mesh].length / VERTEX;
      gl.drawArraysInstanced(gl.TRIANGLES, 0, vertices, instances.length / RECORD);
    });
    gl.bindVertexArray(null);
  }

  /** For each mesh, a motion and a colour for each tile in view. Large numbers cancel here. */
  private instances(records: Float64Array, camera: Camera, look: Look): Uint32Array[] {
    const { land } = this;
    const inks = this.meshes.map(() => new Uint32Array(records.length));
    const motions = inks.map(({ buffer }) => new Float32Array(buffer));
    const ends = inks.map(() => 0);
    const known = new Uint32Array(256 * land.geometry.outlines.length);
    const [across, up] = [camera.width, camera.height].map(
      (side) => side / 2 / camera.scale + land.radius * land.growth(camera.scale),
    );
    for (let at = 0; at < records.length; at += RECORD) {
      const shape = records[at];
      let [mesh, motion] = [shape, motionAt(records, at)];
      if (land.geometry.curved) {
        motion = composed(land.view, motion);
        const size = (land.radius * camera.scale) / (motion[0] ** 2 + motion[1] ** 2);
        mesh = DETAILS.findIndex(({ pixels }) => size >= pixels);
      } else {
        motion[2] -= camera.x;
        motion[3] -= camera.y;
        if (Math.abs(motion[2]) > across || Math.abs(motion[3]) > up) mesh = -1;
      }
      if (mesh < 0) continue;
      const value = land.valueAt(records, at);
      known[shape * 256 + value] ||= packed(shapeColour(land.geometry, value, shape, look));
      motions[mesh].set(motion, ends[mesh]);
      inks[mesh][ends[mesh] + 4] = known[shape * 256 + value];
      ends[mesh] += RECORD;
    }
    return inks.map((each, mesh) => each.subarray(0, ends[mesh]));
  }
}

/** Three ways to colour a pixel, from nearest to furthest. Each costs the same on any board. */

import { CELL_BIAS } from "../../board/gl/edge-index";

/** Long lists are folded into textures this wide, which every WebGL2 device allows. */
export const ROW = 2048;

export const VERTEX = `#version 300 es
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}`;

const SHARED = `#version 300 es
precision highp float;
precision highp int;
precision highp isampler2D;
precision highp usampler2D;
precision highp sampler2D;

// Both map a pixel: to samples from the window's corner, and to the unit square of the board.
uniform mat3x2 toCells, toDomain;
uniform ivec2 windowSize;
// Zero along a direction in which the window does not hold a whole period.
uniform vec2 period;
uniform vec4 veil;
uniform sampler2D colours;
out vec4 pixel;

ivec2 fold(int index) { return ivec2(index & ${ROW - 1}, index >> ${Math.log2(ROW)}); }

vec2 cellsHere() { return toCells * vec3(gl_FragCoord.xy, 1.0); }

vec2 wrap(vec2 cells) { return cells - period * floor(cells / max(period, 1.0)); }

void finish(vec3 colour) {
  vec2 fromMiddle = abs(toDomain * vec3(gl_FragCoord.xy, 1.0) - 0.5);
  pixel = vec4(mix(colour, veil.rgb, veil.a * step(0.5, max(fromMiddle.x, fromMiddle.y))), 1.0);
}
`;

const TILES = `${SHARED}
uniform usampler2D states;
uniform isampler2D buckets;
uniform int grid;

ivec4 bucketAt(vec2 within) {
  return texelFetch(buckets, min(ivec2(within * float(grid)), grid - 1), 0);
}

vec3 colourOf(vec2 cell, int slot) {
  ivec2 at = ivec2(floor(wrap(cell + 0.5)));
  bool known = all(lessThan(uvec2(at), uvec2(windowSize)));
  int index = known ? (slot * windowSize.y + at.y) * windowSize.x + at.x : 0;
  int state = known ? int(texelFetch(states, fold(index), 0).r) : 0;
  return texelFetch(colours, ivec2(state, slot), 0).rgb;
}
`;

/** Exact polygons. Both sides of an edge fade to the line's colour, which anti-aliases it. */
export const OUTLINED = `${TILES}
uniform sampler2D edges;
uniform isampler2D owners;
uniform mat2 basis;
uniform float scale, halfLine;
uniform vec3 line;

void main() {
  vec2 cells = cellsHere();
  vec2 cell = floor(cells);
  vec2 point = basis * (cells - cell);
  ivec4 bucket = bucketAt(cells - cell);
  float nearest = 1e30;
  int chosen = bucket.x;
  for (int n = bucket.x; n < bucket.x + bucket.y; n++) {
    vec4 edge = texelFetch(edges, fold(n), 0);
    vec2 from = point - edge.xy;
    vec2 away = from - edge.zw * clamp(dot(from, edge.zw) / dot(edge.zw, edge.zw), 0.0, 1.0);
    float squared = dot(away, away);
    // The allowance keeps a point exactly on an edge from falling to the right of both its sides.
    bool better = edge.z * from.y - edge.w * from.x > -1e-5 && squared < nearest;
    nearest = better ? squared : nearest;
    chosen = better ? n : chosen;
  }
  ivec4 owner = texelFetch(owners, fold(chosen), 0);
  float inside = sqrt(nearest) * scale;
  float lined = clamp(min(halfLine - inside + 0.5, 2.0 * halfLine), 0.0, 1.0);
  finish(mix(colourOf(cell + vec2(owner.xy), owner.z), line, lined));
}`;

/** Tiles of a few pixels are smaller than their buckets' error, so the buckets name them. */
export const DOTTED = `${TILES}
vec3 colourAt(vec2 cells) {
  vec2 cell = floor(cells);
  ivec4 bucket = bucketAt(cells - cell);
  return colourOf(cell + vec2(ivec2(bucket.w >> 8, bucket.w & 255) - ${CELL_BIAS}), bucket.z);
}

void main() {
  vec2 aside = toCells * vec3(0.25, 0.25, 0.0);
  finish(0.5 * (colourAt(cellsHere() - aside) + colourAt(cellsHere() + aside)));
}`;

/** The root lifts thin patterns, so that a lone glider stays visible from far away. */
export const DENSITY = `${SHARED}
uniform sampler2D densities;
uniform vec3 dead, live;

void main() {
  vec2 at = wrap(cellsHere()) / vec2(windowSize);
  float density = texture(densities, at).r * step(max(abs(at.x - 0.5), abs(at.y - 0.5)), 0.5);
  finish(mix(dead, live, min(density * 400.0, 0.35) + 0.65 * sqrt(density)));
}`;

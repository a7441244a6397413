/** Reading what people type into the search box. */

import type { Catalogue, Entry, Vertex } from "./catalogue";
import { SHAPES } from "./wording";

/** A test that a tiling must pass, and how to tell the reader what was understood. */
export interface Condition {
  meaning?: string;
  holds(entry: Entry): boolean;
}

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const FILLER = /\b(?:tilings?|tessellations?|lattices?|grids?|the|of|with)\b/g;
const WORDS = new Map<string, Condition>([
  ["dual", { meaning: "duals", holds: (entry) => entry.dual }],
  ["chiral", { meaning: "chiral", holds: (entry) => entry.group.chiral }],
  ["achiral", { meaning: "not chiral", holds: (entry) => !entry.group.chiral }],
  ["uniform", { meaning: "k = 1", holds: (entry) => entry.k === 1 }],
  ["archimedean", { meaning: "k = 1, no duals", holds: (entry) => entry.k === 1 && !entry.dual }],
  ["regular", { meaning: "one regular polygon", holds: (entry) => isUniform(entry, true) }],
  ["semiregular", { meaning: "k = 1, mixed shapes", holds: (entry) => isUniform(entry, false) }],
  ["laves", { meaning: "duals with k = 1", holds: (entry) => entry.k === 1 && entry.dual }],
]);
// The crystallographers' long names.
const LONG_GROUPS = new Map(
  Object.entries({ p2mm: "pmm", p2mg: "pmg", p2gg: "pgg", c2mm: "cmm", p4mm: "p4m" }).concat(
    Object.entries({ p4gm: "p4g", p6mm: "p6m", p1m1: "pm", p1g1: "pg", c1m1: "cm" }),
  ),
);

function isUniform({ k, dual, shapes }: Entry, hasOneShape: boolean): boolean {
  return k === 1 && !dual && (shapes.length === 1) === hasOneShape;
}

export function conditionsOf(query: string, catalogue: Catalogue): Condition[] {
  const typed = query.trim().toLowerCase();
  const own = catalogue.entries.find((entry) => !entry.k && entry.id.toLowerCase() === typed);
  if (own) return [{ holds: (entry) => entry === own }];
  const text = tidy(typed);
  if (!text) return [];
  const named = byName(text);
  if (!WORDS.has(text) && /^\p{L}{3}/u.test(text) && !byGroup(text, catalogue)) {
    if (catalogue.entries.some(named.holds)) return [named];
  }

  const conditions: Condition[] = [];
  const wanted: Vertex[][] = [];
  // A word, or a run of numbers, which may be one vertex written with spaces.
  const terms = /v?k\d-\d*|v?\d[\d.^, ]*(?![^\s;])|[^\s;,]+/g;
  for (const term of text.match(terms) ?? []) {
    const whole = term.trim();
    const isOne = byVertex(whole, catalogue).length > 0;
    for (const part of isOne ? [whole] : whole.split(/[\s,]+/).filter(Boolean)) {
      const known = byWord(part) ?? byNumber(part) ?? byGroup(part, catalogue);
      const vertices = known ? [] : byVertex(part, catalogue);
      if (vertices.length === 0) conditions.push(known ?? byShape(part) ?? byName(part));
      else wanted.push(vertices);
      if (vertices.length > 0 && part.startsWith("v")) conditions.push(byWord("dual") as Condition);
    }
  }
  return [...conditions, ...[...new Set(wanted.map(textOf))].map((key) => having(key, wanted))];
}

/** Those whose name or id is what was typed come first, and then those whose name starts so. */
export function ranked(matches: Entry[], query: string): Entry[] {
  const typed = squashed(query);
  if (!typed) return matches;
  const rank = ({ id, names }: Entry) => {
    const spellings = names.map(squashed);
    if (id.toLowerCase() === typed || spellings.includes(typed)) return 0;
    return spellings.some((name) => name.startsWith(typed)) ? 1 : 2;
  };
  return [0, 1, 2].flatMap((place) => matches.filter((entry) => rank(entry) === place));
}

/** One spelling for powers, Schläfli symbols, dashes, brackets, and the ways of writing k. */
function tidy(typed: string): string {
  return typed
    .replace(/[⁰¹²³⁴-⁹]/g, (digit) => `^${SUPERSCRIPTS.indexOf(digit)}.`)
    .normalize("NFKC")
    .replace(/\.json$/, "")
    .replace(/[‐-―−_]/g, "-")
    .replace(/\\cdot|[·•⋅∙]/g, ".")
    .replace(/\s*(?:\^|(?<=\d)\*\*)\s*\{?(\d)\}?/g, "^$1.")
    .replace(/\(([\d.]+)\)\^(\d)/g, (_, part, power) => `${part}.`.repeat(Number(power)))
    .replace(/\{(\d+),\s*(\d)\}/g, "$1^$2")
    .replace(/\bv[\s([]+(?=k?\d)/g, "v")
    .replace(/[/+&|)\]]|\band\b/g, ";")
    .replace(/[([{}$"'“”]/g, " ")
    .replace(/(\d)[\s-]*uniform|\bk\s*=\s*(\d)/g, "k$1$2")
    .replace(/(k\d)\s+(\d{1,4})$/, "$1-$2")
    .replace(/(?<![k\d])(\d+)-(?=\d)/g, "$1.")
    .replace(/\b(?:not|non)[\s-]*chiral/g, "achiral")
    .replace(/\bsemi[\s-]*regular/g, "semiregular")
    .replace(FILLER, " ")
    .trim();
}

function squashed(text: string): string {
  return tidy(text.toLowerCase()).replace(/[\s-]/g, "");
}

function nameHolds(name: string, query: string): boolean {
  return squashed(name).includes(squashed(query));
}

function byName(text: string): Condition {
  return { holds: (entry) => entry.names.some((name) => nameHolds(name, text)) };
}

function byWord(word: string): Condition | undefined {
  return WORDS.get(word) ?? WORDS.get(word.replace(/s$/, ""));
}

function byShape(word: string): Condition | undefined {
  const [sides, shape] = [...SHAPES].find(([, shape]) => [shape, `${shape}s`].includes(word)) ?? [];
  if (!sides) return undefined;
  return { meaning: `with ${shape}s`, holds: (entry) => entry.shapes.includes(sides) };
}

/** k3, k3-7, Vk3-007, and what is on the way to them. */
function byNumber(word: string): Condition | undefined {
  const [found, dual, k, digits = ""] = word.match(/^(v?)k(\d?)(?:-(\d*))?$/) ?? [];
  if (!found) return undefined;
  const holds = (entry: Entry) => {
    if ((dual && !entry.dual) || (k && entry.k !== Number(k))) return false;
    const number = entry.id.split("-")[1] ?? "";
    return Number(digits) ? Number(number) === Number(digits) : number.startsWith(digits);
  };
  return { meaning: k && !digits ? `k = ${k}` : undefined, holds };
}

function byGroup(word: string, catalogue: Catalogue): Condition | undefined {
  const orbifold = word.replaceAll("x", "×").replace(/[∗⋆]/g, "*");
  const name = LONG_GROUPS.get(word) ?? word;
  const group = catalogue.groups.find((each) => each.name === name || each.orbifold === orbifold);
  if (!group) return undefined;
  const meaning = `group ${group.name} (${group.orbifold})`;
  return { meaning, holds: (entry) => entry.group === group };
}

/** The vertex that the text spells, or else those that it is the start of. */
function byVertex(text: string, { vertices }: Catalogue): Vertex[] {
  if (!/^v?\d[\d.^, ]*$/.test(text)) return [];
  const terms = text.match(/\d+(?:\^\d)?/g) ?? [];
  const digits = terms
    .map((term) => term.replace(/(\d+)\^(\d)/, (_, sides, power) => sides.repeat(Number(power))))
    .join("");
  const whole = vertices.filter(
    (vertex) => vertex.digits.includes(digits) || vertex.flattened.includes(terms.join(".")),
  );
  if (whole.length > 0) return whole;
  return vertices.filter((vertex) => vertex.digits.some((way) => way.startsWith(digits)));
}

function textOf(vertices: Vertex[]): string {
  return vertices.map((vertex) => vertex.text).join(" or ");
}

/** A vertex typed twice asks for two kinds of vertex that both read that way. */
function having(text: string, wanted: Vertex[][]): Condition {
  const repeats = wanted.filter((vertices) => textOf(vertices) === text);
  const [choices] = repeats;
  const what = choices.length > 3 ? "that starts so" : text;
  return {
    meaning: repeats.length > 1 ? `${repeats.length} vertices ${what}` : `a vertex ${what}`,
    holds: (entry) => entry.vertices.filter((v) => choices.includes(v)).length >= repeats.length,
  };
}

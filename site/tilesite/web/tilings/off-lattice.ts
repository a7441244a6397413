/** The tilings that the gallery has no cards for, since they do not repeat. It has no Python. */

import { make } from "../ui/elements";

interface Patch {
  id: string;
  name: string;
}

/** From layouts/tilings.py. `most` is the highest p or q of a hyperbolic {p,q}. */
export interface Patches {
  featured: (Patch & { keywords: string[] })[];
  most: number;
}

const FILLER = /\b(?:the|and|tiles?|tilings?|patch(?:es)?)\b/g;
/** Fewer letters are on their way to anything. */
const SHORTEST = 3;

function matching(query: string, { featured, most }: Patches): Patch[] {
  const [, p, q] = (/^\s*\{?\s*(\d+)\s*,\s*(\d+)\s*\}?\s*$/.exec(query) ?? []).map(Number);
  if (Math.min(p, q) > 2 && (p - 2) * (q - 2) > 4 && Math.max(p, q) <= most) {
    return [{ id: `{${p},${q}}`, name: `Hyperbolic {${p},${q}}` }];
  }
  const typed = query.toLowerCase().replace(FILLER, "").trim();
  if (typed.length < SHORTEST) return [];
  const words = typed.split(/[\s_-]+/);
  return featured.filter(({ keywords }) =>
    words.every((word) => keywords.some((keyword) => keyword.startsWith(word))),
  );
}

/** Each match, as a link to the explorer if the site has one. */
export function offLattice(query: string, patches: Patches, explorer?: string): (Node | string)[] {
  const links = matching(query, patches).map(({ id, name }) => {
    const href = `${explorer}#tiling=${encodeURIComponent(id)}&soup=0.3&seed=1&play=1`;
    return explorer ? make("a", { className: "button", href }, name) : make("b", {}, name);
  });
  const where = explorer ? "Off the lattice, in the explorer:" : "Off the lattice, with no card:";
  return links.length ? [make("span", {}, where), ...links] : [];
}

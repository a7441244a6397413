/** What a reader has typed in a page's cells, as the browser keeps it. See docs/formats.md. */

import { ifStorageWorks } from "../ui/storage";
import { STORAGE_KEY } from "./storage-key";

export interface Edit {
  /** Among the cells that can be edited, from 0. */
  place: number;
  /** The author's code, when the reader changed it. */
  original: string;
  text: string;
  /** The reader's other versions, which Reset or the author has displaced. The latest is last. */
  aside: string[];
}

const VERSION = 1;

function isEdit(it: Partial<Edit> | null): it is Edit {
  const texts = Array.isArray(it?.aside) ? [it.original, it.text, ...it.aside] : [null];
  return Number.isInteger(it?.place) && texts.every((text) => typeof text === "string");
}

/** Null is for a later version's value, which must be left as it is. */
function read(): Edit[] | null {
  const kept = ifStorageWorks(() => JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null"));
  if (kept?.version > VERSION) return null;
  return Array.isArray(kept?.cells) ? kept.cells.filter(isEdit) : [];
}

function write(edits: Edit[]): boolean {
  const cells = edits.filter((it) => it.text !== it.original || it.aside.length);
  const written = ifStorageWorks(() => {
    if (cells.length)
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: VERSION, cells }));
    else localStorage.removeItem(STORAGE_KEY);
    return true;
  });
  return Boolean(written);
}

/** Whether it could be kept. Other cells may have been edited in another tab, so they are read again. */
export function keep(edit: Edit): boolean {
  const others = read()?.filter(({ place }) => place !== edit.place);
  return Boolean(others && write([...others, edit]));
}

/**
 * An edit for each of the author's cells as they are now. One follows its cell, if that has moved.
 * If the cell has changed or gone, the edit is set aside in the nearest, which is then `displaced`.
 */
export function recall(originals: string[]): { edits: Edit[]; displaced: Set<Edit> } {
  const edits = originals.map((text, place): Edit => ({ place, original: text, text, aside: [] }));
  const [found, displaced] = [new Set<Edit>(), new Set<Edit>()];
  const kept = read() ?? [];
  const nearest = (among: Edit[], { place }: Edit): Edit | undefined =>
    among.toSorted((a, b) => Math.abs(a.place - place) - Math.abs(b.place - place))[0];
  const strays = kept.filter((old) => {
    const same = nearest(
      edits.filter((it) => it.original === old.original && !found.has(it)),
      old,
    );
    if (same) found.add(Object.assign(same, { text: old.text, aside: old.aside }));
    return !same;
  });
  for (const old of strays) {
    const home = nearest(edits, old);
    if (!home) continue;
    const isEdited = old.text !== old.original && old.text !== home.original;
    home.aside.push(...old.aside, ...(isEdited ? [old.text] : []));
    if (isEdited) displaced.add(home);
  }
  if (kept.length && edits.length) write(edits);
  return { edits, displaced };
}
